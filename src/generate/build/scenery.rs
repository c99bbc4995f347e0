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
        self.canvas.keep_row_clear(top.offset(-2, -6), 7);
    }

    /// Cuts all ground loose from the bottom, as islands that are thickest in the middle.
    pub fn set_afloat(&mut self) {
        const FAR: i32 = 8;
        let mut undersides = self.arches(1);
        for (column, underside) in (0..).zip(&mut undersides) {
            let Some(own) = self.canvas.depth(column) else {
                *underside = i32::MIN;
                continue;
            };
            let along = |side: i32| {
                let depths = (1..=FAR).map_while(|far| self.canvas.depth(column + far * side));
                // Under a cliff it slopes down to the floor at its foot.
                depths.zip(0..).fold((0, own), |(far, deepest), (depth, away)| {
                    (far + 1, deepest.max(depth - away * away / 3))
                })
            };
            let [(left, one), (right, other)] = [along(-1), along(1)];
            *underside = one.max(other) + ((left.min(right) + 1) * 2 / 3).min(3 + *underside);
            if left == 0 {
                self.canvas.unface(column);
            }
        }
        for (column, row) in (0..).zip(without_notches(&undersides)) {
            if self.canvas.depth(column).is_some() {
                self.canvas.undercut(TilePos::new(column, row));
            }
        }
    }

    /// Roofs the level with a lid of crates, which nobody gets above, and hangs rock from it.
    pub fn roof_over(&mut self) {
        // The highest row of air, counted upward, in each column.
        let heights =
            self.arches(3).into_iter().zip(self.clearance()).map(|(arch, row)| arch - row);
        let heights = without_notches(&heights.collect::<Vec<_>>());
        let mut props = std::mem::take(&mut self.props).into_iter().peekable();
        let (mut first, mut lid_before) = (0, None);
        while first < self.canvas.width() {
            // A tower divides the rock, or there would be a way over it. So it begins a stretch.
            let prop = props.next_if(|prop| prop.column == first);
            let limit = props.peek().map_or(self.canvas.width(), |prop| prop.column);
            let end = (first + self.dice.roll(24..=44)).min(limit);
            // Each stretch of the lid is bare somewhere, so whoever climbs into the rock can drop out.
            let open = first + if prop.is_some() { 2 } else { 0 }..end;
            let lid = open.map(|column| -heights[column as usize] - 1).min().unwrap_or(0);
            for column in first..end {
                let hanging = -heights[column as usize] - lid - 1;
                self.canvas.roof(TilePos::new(column, lid));
                self.canvas.fill(TilePos::new(column, lid + 1), (1, hanging), Tile::Earth);
            }
            if let Some(before) = lid_before.replace(lid) {
                // The joint goes on down through the rock, which is then no road over the level.
                let joint = TilePos::new(first - i32::from(lid <= before), lid.min(before));
                let air = -heights[joint.column as usize];
                self.canvas.fill(joint, (1, air - joint.row), Tile::Crate);
            }
            if let Some(top) = prop {
                self.canvas.fill(TilePos::new(first, lid), (2, top.row - lid), Tile::Crate);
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

/// `numbers`, with each that is less than both its neighbours raised to the lesser of them.
fn without_notches(numbers: &[i32]) -> Vec<i32> {
    let beside =
        |at: usize| numbers[at.saturating_sub(1)].min(numbers[(at + 1).min(numbers.len() - 1)]);
    (0..numbers.len()).map(|at| numbers[at].max(beside(at))).collect()
}
