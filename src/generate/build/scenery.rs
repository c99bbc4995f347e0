//! What is there only to make it a place.

use super::site::Site;
use crate::map::{Theme, Tile, TilePos};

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
        const THICKEST: i32 = 4;
        let mut thickness = 0;
        for column in 0..self.canvas.width() {
            let Some(own) = self.canvas.depth(column) else { continue };
            let along = |side: i32| {
                let depths = (1..=THICKEST).map_while(|far| self.canvas.depth(column + far * side));
                // Under a cliff it slopes down to the floor at its foot.
                depths.zip(0..).fold((0, own), |(far, deepest), (depth, away)| {
                    (far + 1, deepest.max(depth - away * away / 2))
                })
            };
            let [(left, one), (right, other)] = [along(-1), along(1)];
            thickness = (thickness + self.dice.roll(-1..=1)).clamp(2, THICKEST);
            let row = one.max(other) + thickness.min(left.min(right) + 1);
            self.canvas.undercut(TilePos::new(column, row));
        }
    }

    /// Roofs the level with a lid of crates, which nobody gets above, and hangs rock from it.
    pub fn roof_over(&mut self) {
        const MARGIN: i32 = 3;
        let width = self.canvas.width();
        let clearance = |column: i32| {
            let near = (column - MARGIN..=column + MARGIN).filter_map(|it| self.canvas.top(it));
            near.min()
        };
        let carry_on = |last: &mut i32, column| {
            *last = clearance(column).unwrap_or(*last);
            Some(*last)
        };
        let clear: Vec<i32> = (0..width).scan(0, carry_on).collect();

        let (mut first, mut lid_before, mut hanging) = (0, None, 0);
        while first < width {
            let end = (first + self.dice.roll(14..=30)).min(width);
            let lid = clear[first as usize..end as usize].iter().min().map_or(0, |row| row - 3);
            for column in first..end {
                self.canvas.roof(TilePos::new(column, lid));
                let room = clear[column as usize] - lid - 1;
                hanging = (hanging + self.dice.roll(-1..=1)).max(room - 3).clamp(0, room);
                self.canvas.fill(TilePos::new(column, lid + 1), (1, hanging), Tile::Earth);
            }
            if let Some(before) = lid_before.replace(lid) {
                let column = if lid > before { first } else { first - 1 };
                let joint = TilePos::new(column, lid.min(before));
                self.canvas.fill(joint, (1, (lid - before).abs()), Tile::Crate);
            }
            first = end;
        }
    }
}
