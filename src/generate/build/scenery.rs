//! What is there only to make it a place.

use super::site::Site;
use crate::map::{Theme, Tile, TilePos};
use crate::sim::Side;

impl Site<'_> {
    /// A tree, a ruin or the like, that stands on the floor tile `foot` and may hold coins.
    pub fn landmark(&mut self, foot: TilePos) {
        let height = self.dice.roll(3..=4);
        let top = foot.offset(-1, -height);
        match self.theme {
            Theme::Meadow | Theme::Reef => {
                self.canvas.fill(top.offset(1, 0), (1, height), Tile::Earth);
                self.canvas.fill(top.offset(-1, 0), (5, 1), Tile::SkyIsland);
            }
            Theme::Dunes | Theme::Works => {
                self.canvas.fill(top.offset(-1, 0), (1, height), Tile::Earth);
                self.canvas.fill(top.offset(2, 0), (1, height), Tile::Earth);
                self.canvas.fill(top.offset(-1, 0), (4, 1), Tile::SkyIsland);
            }
            Theme::Cavern | Theme::Summit => self.canvas.fill(top, (3, 1), Tile::SkyIsland),
        }
        self.coins(top.offset(0, -1), 2 + i32::from(self.theme == Theme::Meadow), 1);
        (-2..=4).for_each(|column| self.canvas.keep_clear(top.offset(column, -6)));
    }

    /// Cuts all ground loose from the bottom, as islands that are thickest in the middle.
    pub fn set_afloat(&mut self) {
        const FAR: i32 = 8;
        let swell = self.arches(1);
        for column in 0..self.canvas.width() {
            let Some(own) = self.canvas.depth(column) else { continue };
            let along = |side: i32| {
                let depths = (1..=FAR).map_while(|far| self.canvas.depth(column + far * side));
                // Under a cliff it slopes down to the floor at its foot.
                depths.zip(0..).fold((0, own), |(far, deepest), (depth, away)| {
                    (far + 1, deepest.max(depth - away * away / 3))
                })
            };
            let [(left, one), (right, other)] = [along(-1), along(1)];
            let thickness = ((left.min(right) + 1) * 2 / 3).min(3 + swell[column as usize]);
            self.canvas.undercut(TilePos::new(column, one.max(other) + thickness));
            if left == 0 {
                self.canvas.unface(column);
            }
        }
    }

    /// Roofs the level with a lid of crates, which nobody gets above, and hangs rock from it.
    pub fn roof_over(&mut self) {
        let (clear, arches) = (self.clearance(), self.arches(3));
        let (mut first, mut lid_before) = (0, None);
        while first < clear.len() {
            let end = (first + self.dice.roll(24..=44) as usize).min(clear.len());
            let lid = clear[first..end].iter().min().map_or(0, |row| row - 4);
            for column in first..end {
                let at = TilePos::new(column as i32, lid);
                self.canvas.roof(at);
                let hanging = clear[column] - arches[column] - lid - 1;
                self.canvas.fill(at.offset(0, 1), (1, hanging), Tile::Earth);
            }
            if let Some(before) = lid_before.replace(lid) {
                let column = first as i32 - i32::from(lid <= before);
                let joint = TilePos::new(column, lid.min(before));
                self.canvas.fill(joint, (1, (lid - before).abs()), Tile::Crate);
            }
            first = end;
        }
    }

    /// The highest row of each column that a roof has to leave free. It slopes, and never steps.
    fn clearance(&self) -> Vec<i32> {
        /// The columns in which it falls by a row.
        const SLOPE: i32 = 2;
        let needed = |column| self.canvas.top(column).map_or(i32::MAX - 1, |row| row * SLOPE);
        let mut rows: Vec<i32> = (0..self.canvas.width()).map(needed).collect();
        for _ in [Side::Right, Side::Left] {
            (1..rows.len())
                .for_each(|column| rows[column] = rows[column].min(rows[column - 1] + 1));
            rows.reverse();
        }
        rows.into_iter().map(|row| row.div_euclid(SLOPE)).collect()
    }

    /// For each column, its height in a row of arches that are at most `height` high.
    fn arches(&mut self, height: i32) -> Vec<i32> {
        let mut heights = Vec::new();
        while heights.len() < self.canvas.width() as usize {
            let width = self.dice.roll(9..=24);
            let rise = |column: i32| ((column.min(width - column) + 1) / 2).min(height);
            heights.extend((0..width).map(rise));
        }
        heights
    }
}
