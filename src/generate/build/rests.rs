//! The safe ground at the start, at the flags and at the door.

use super::site::{Site, Support};
use crate::generate::plan::LESSON;
use crate::generate::trail::{Arrival, Gait};
use crate::map::{Theme, Tile, TilePos};

impl Site<'_> {
    pub fn opening(&mut self, columns: i32) {
        let first = self.lay(columns, Support::Mesa);
        let hill = self.dice.roll(0..=3);
        self.canvas.fill(first.offset(0, -hill), (1, hill), Tile::Earth);
        self.canvas.fill(first.offset(1, 1 - hill), (1, hill - 1), Tile::Earth);
        self.haven(first.offset(2, -1), Tile::Start);
        let (count, apart) = self.dice.pick(&[(2, 2), (3, 1), (0, 0), (1, 0)]);
        self.coins(first.offset(4, -1), count, apart);
        if self.dice.one_in(3) {
            self.landmark(first.offset(5, 0));
        }
    }

    pub fn lesson(&mut self) {
        let first = self.lay(LESSON, Support::Mesa);
        self.canvas.put(first.offset(0, -1), Tile::Sign);
    }

    pub fn rest(&mut self, columns: i32, is_bare: bool) {
        let first = self.lay_faced(columns);
        self.haven(first.offset(2, -1), Tile::Checkpoint);
        self.mark_way(first.offset(2, 0), Arrival::Past, Gait::Run);
        if !is_bare && !self.dice.one_in(3) {
            self.landmark(first.offset(3, 0));
        }
    }

    /// The door stands on a rise, if there is room for one.
    pub fn finale(&mut self, columns: i32) {
        let end = self.edge.column + columns;
        self.lay_faced(2 + (columns - 8) / 3);
        let rise = ((columns - 7) / 2).min(3);
        if self.dice.one_in(2) {
            self.slope(rise);
        } else {
            for _ in 0..rise.min(2) {
                self.edge.row -= 1;
                self.lay(2.min(end - self.edge.column - 5), Support::Pillar);
            }
        }
        let top = self.lay(end - self.edge.column, Support::Mesa);
        let door = TilePos::new(end - 3, top.row - 1);
        if matches!(self.theme, Theme::Dunes | Theme::Works) {
            self.pediment(door.offset(-2, -3), 5, 2);
            for side in [-2, 2] {
                self.canvas.fill(door.offset(side, -2), (1, 3), Tile::Earth);
            }
        }
        self.coins(top.offset(0, -1), (door.column - top.column) / 2, 2);
        self.canvas.put(door, Tile::Door);
        self.mark_way(door.offset(0, 1), Arrival::Past, Gait::Run);
    }

    /// Keeps those who patrol the floor before `first` off the floor from there on.
    pub fn fence(&mut self, first: TilePos) {
        self.canvas.put(first.offset(0, -1), Tile::Crate);
    }

    /// Lays a mesa, and faces it if the floor before it floats.
    fn lay_faced(&mut self, columns: i32) -> TilePos {
        let first = self.lay(columns, Support::Mesa);
        if self.canvas.tile(first.offset(-1, 1)) == Tile::Sky {
            self.face(first);
        }
        first
    }

    fn haven(&mut self, at: TilePos, tile: Tile) {
        self.canvas.put(at, tile);
        self.havens.push(at);
    }

    /// Makes sure that no follower wakes at the start or at a flag, and that no shot gets there.
    pub fn shelter_havens(&mut self) {
        const WAKES: i32 = 10;
        /// Further than a shot flies while a player takes stock.
        const RANGE: i32 = 48;
        for haven in std::mem::take(&mut self.havens) {
            for column in -WAKES..=WAKES {
                self.canvas.remove(haven.column + column, Tile::Follower);
            }
            let mut ahead = (1..RANGE).map(|column| self.canvas.tile(haven.offset(column, 0)));
            if ahead.find(|&tile| matches!(tile, Tile::Turret | Tile::Crate)) == Some(Tile::Turret)
            {
                self.canvas.put(haven.offset(1, 0), Tile::Crate);
            }
        }
    }
}
