//! Where the way forks or doubles back: the short cut and the key.

use super::site::{SHEER, Site, Support};
use crate::generate::plan::Heat;
use crate::generate::trail::{Arrival, Gait};
use crate::map::{Theme, Tile, TilePos};

/// The firm ground that each of these ends with, for the next move to start from.
const RUN_UP: i32 = 3;

impl Site<'_> {
    /// Stepping stones lead over a ferry, a lake or a gorge, any of which is slower.
    pub fn short_cut(&mut self, columns: i32, heat: Heat) {
        let (first, span) = (self.edge, columns - RUN_UP);
        let is_wet = self.theme == Theme::Reef;
        let up = match self.dice.roll(1..=5) {
            1 | 2 if !is_wet => {
                self.canvas.fill(first, (span, 1), Tile::LiftH);
                2
            }
            roll if is_wet
                || (roll == 3 && matches!(self.theme, Theme::Meadow | Theme::Cavern)) =>
            {
                self.lake(first, span, heat);
                1
            }
            _ => {
                self.gorge(first, span, heat);
                self.dice.roll(0..=1)
            }
        };
        let width = heat.between(3, 2);
        let stone =
            if heat.0 >= 4 && self.dice.one_in(2) { Tile::Crumble } else { Tile::SkyIsland };
        let stones = (span - 4) / 7;
        for number in 1..=stones {
            let column = (span + width) * number / (stones + 1) - width;
            let up = up + if number > 1 { self.dice.roll(0..=1) } else { 0 };
            self.canvas.fill(first.offset(column, -up), (width, 1), stone);
            self.coins(first.offset(column, -up - 1), width, 1);
            self.mark_way(first.offset(column + width / 2, -up), Arrival::On, Gait::Run);
        }
        self.canvas.keep_row_clear(first.offset(0, -up - SHEER), span);
        self.edge = first.offset(span, 0);
        let landing = self.lay(RUN_UP, Support::Mesa);
        self.face(landing);
        self.mark_way(landing, Arrival::Past, Gait::Run);
    }

    fn lake(&mut self, first: TilePos, span: i32, heat: Heat) {
        let depth = self.dice.roll(3..=4);
        self.canvas.ground(first.offset(0, depth), span, Tile::Earth);
        self.face(first);
        self.canvas.fill(first.offset(1, 0), (span - 1, depth), Tile::Water);
        if heat.0 >= 2 {
            let column = self.dice.roll(4..=span - 6);
            self.canvas.fill(
                first.offset(column, depth - 1),
                (heat.between(1, 4), 1),
                Tile::Spikes,
            );
        }
    }

    /// Two steps down, and a ledge on the way back up.
    fn gorge(&mut self, first: TilePos, span: i32, heat: Heat) {
        let shelf = self.dice.roll(3..=5);
        self.canvas.ground(first.offset(0, 3), shelf, Tile::Earth);
        self.canvas.ground(first.offset(shelf, 6), span - shelf, Tile::Earth);
        self.face(first.offset(shelf - 1, 3));
        self.canvas.fill(first.offset(span - 3, 3), (3, 1), Tile::SkyIsland);
        self.coins(first.offset(shelf + 1, 5), 2, 2);
        if heat.0 >= 2 {
            self.canvas.put(first.offset(span - 4, 5), Tile::Walker);
        }
    }

    /// A tower with a lock in it, and before it a gallery or a cellar that leads back to the key.
    pub fn key_hunt(&mut self, columns: i32, heat: Heat) {
        let first = self.lay(columns, Support::Mesa);
        let yard = columns - RUN_UP - 2;
        let above = match self.dice.one_in(2) {
            true => self.gallery(first, yard, heat),
            false => self.cellar(first, yard, heat),
        };
        self.gate(first.offset(yard, 0), above + SHEER + 1, Tile::Lock);
        self.mark_way(first.offset(yard + 2, 0), Arrival::Past, Gait::Run);
    }

    /// Ledges by the tower lead up to treetops or perches. Gives their height.
    fn gallery(&mut self, first: TilePos, yard: i32, heat: Heat) -> i32 {
        const HEIGHT: i32 = 6;
        let (width, has_trees) =
            (heat.between(5, 3), matches!(self.theme, Theme::Meadow | Theme::Reef));
        self.ledge(first.offset(yard - 4, -HEIGHT / 2), 4);
        self.ledge(first.offset(yard - 5, -HEIGHT), 5);
        let middle = first.offset((yard - 4) / 2, -HEIGHT - self.dice.roll(0..=1));
        // Any lower, and a jump from a crate on the floor would touch the key.
        let last = first.offset(1, -HEIGHT - 1);
        for perch in [middle, last] {
            if has_trees {
                let trunk = (1, first.row - perch.row);
                self.canvas.fill(perch.offset(width / 2, 0), trunk, Tile::Earth);
            }
            self.ledge(perch, width);
        }
        // The way to the last perch is the way to the key.
        self.marks.pop();
        self.errand(last.offset(width / 2, -1), Tile::Key);
        self.canvas.keep_row_clear(first.offset(0, -HEIGHT - SHEER), yard);
        if heat.0 >= 2 && !has_trees {
            self.canvas.fill(first.offset(8, -1), (heat.between(1, 4), 1), Tile::Spikes);
        }
        HEIGHT
    }

    /// A trapdoor by the tower leads down, and a spring up again. Gives its height, which is none.
    fn cellar(&mut self, first: TilePos, yard: i32, heat: Heat) -> i32 {
        let depth = self.dice.roll(4..=5);
        let floor = first.offset(0, depth);
        self.canvas.fill(first, (yard + 2, depth + 1), Tile::Crate);
        self.canvas.fill(first.offset(1, 1), (yard - 1, depth - 1), Tile::Sky);
        self.canvas.fill(first.offset(1, 0), (3, 1), Tile::Earth);
        self.canvas.fill(first.offset(yard - 4, 0), (4, 1), Tile::SkyIsland);
        self.canvas.put(floor.offset(1, -1), Tile::Spring);
        if heat.0 >= 2 {
            let guard = floor.offset(self.dice.roll(10..=12), -1);
            if self.dice.one_in(2) {
                self.canvas.put(guard, Tile::Spikes);
            } else {
                // It is penned, so that nobody drops on to the floor beside it.
                self.canvas.put(guard, Tile::Walker);
                self.canvas.put(guard.offset(-3, 0), Tile::Crate);
                self.canvas.put(guard.offset(3, 0), Tile::Crate);
            }
        }
        self.coin(floor.offset(yard - 2, -2));
        self.coins(floor.offset(6, -1), yard / 3 - 2, 3);
        self.mark_way(floor.offset(yard - 2, 0), Arrival::On, Gait::Drop);
        self.errand(floor.offset(4, -1), Tile::Key);
        self.mark_way(first.offset(1, 0), Arrival::On, Gait::Run);
        0
    }
}
