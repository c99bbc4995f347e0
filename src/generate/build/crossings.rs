//! The ground that each kind of move crosses.

use super::site::{Build, Figure, Site};
use crate::generate::flight::Flight;
use crate::generate::plan::{Beat, Below, Crossing, SPRING_PAD};
use crate::map::{Tile, TilePos};

/// A wall that one wall jump does not get over.
pub(super) const SHEER: i32 = 8;

impl Site<'_> {
    /// Builds the crossing of `beat`, and leaves the edge where its landing begins.
    pub fn cross(&mut self, beat: &Beat, figure: Figure) {
        let from = self.edge;
        let to = from.offset(beat.span, -beat.rise);
        let take_off = from.offset(-beat.spare() / 2, 0);
        match beat.crossing {
            Crossing::Step if beat.rise < 0 => self.bank(from.offset(-1, 0), to.row),
            Crossing::Step => {}
            Crossing::Slope => self.slope(beat.rise),
            Crossing::Hurdle => {
                self.hurdle(beat);
                self.trace(Flight::JUMP, take_off.offset(-1, 0), 0, figure);
            }
            Crossing::Leap => self.trace(Flight::JUMP, take_off, beat.rise, figure),
            Crossing::Spring => {
                self.canvas.fill(from.offset(-SPRING_PAD, -1), (SPRING_PAD, 1), Tile::Spring);
                self.trace(Flight::SPRING, from.offset(-SPRING_PAD, 0), beat.rise, figure);
            }
            Crossing::Ferry => {
                self.canvas.fill(from, (beat.span, 1), Tile::LiftH);
                self.coins(from.offset(beat.span / 2 - 2, -1), 3, 2);
            }
            Crossing::Hoist => {
                self.lay(beat.span, Build::Mesa);
                self.canvas.fill(to.offset(-1, 0), (1, beat.rise), Tile::LiftV);
                (2..beat.rise).step_by(2).for_each(|up| self.coins(from.offset(1, -1 - up), 1, 0));
            }
            Crossing::Chimney => self.chimney(beat),
            Crossing::Ladder => self.ladder(beat),
            Crossing::Trapdoor => self.trapdoor(beat),
            Crossing::Bounce => {
                let flyer = from.offset(Flight::JUMP.reach(0) - 2, 0);
                self.canvas.put(flyer, Tile::Flyer);
                self.trace(Flight::JUMP, from.offset(-1, 0), 0, Figure::Descent);
                self.coins(flyer.offset(3, -4), 1, 0);
            }
            Crossing::Swim => self.pool(beat),
            Crossing::Dash => {
                if !std::mem::replace(&mut self.has_boots, true) {
                    self.canvas.put(from.offset(-2, -1), Tile::Boots);
                }
                self.coins(from.offset(3, -5), 4, 1);
            }
            Crossing::Gate => {
                self.lay(beat.span, Build::Mesa);
                let shut = self.switch(from.offset(1, -1)).0;
                self.canvas.fill(to.offset(-1, -SHEER), (1, SHEER - 4), Tile::Crate);
                self.canvas.fill(to.offset(-1, -4), (1, 4), shut);
            }
            Crossing::Flip => {
                let peak = Flight::JUMP.reach(0) / 2;
                self.switch(take_off.offset(peak, -1 - Flight::JUMP.height(peak)));
            }
        }
        self.edge = to;
    }

    /// Puts a switch in the player's way. Gives the blocks that are open after it, and the solid.
    fn switch(&mut self, at: TilePos) -> (Tile, Tile) {
        self.canvas.put(at, Tile::Switch);
        self.is_switched = !self.is_switched;
        self.blocks()
    }

    /// The blocks that are open for a player who has got this far, and those that are solid.
    pub fn blocks(&self) -> (Tile, Tile) {
        match self.is_switched {
            true => (Tile::BlockOn, Tile::BlockOff),
            false => (Tile::BlockOff, Tile::BlockOn),
        }
    }

    /// Walls in the near side of a floor at row `lower`, under the floor that ends at `last`.
    pub fn bank(&mut self, last: TilePos, lower: i32) {
        if self.canvas.tile(last) == Tile::Earth {
            self.canvas.put(last, Tile::Crate);
        }
        self.canvas.fill(last.offset(0, 1), (1, lower - last.row - 1), Tile::Crate);
    }

    pub fn slope(&mut self, rise: i32) {
        for _ in 0..rise.abs() {
            let (tile, row) = if rise > 0 { (Tile::SlopeUp, -1) } else { (Tile::SlopeDown, 0) };
            self.canvas.put(self.edge.offset(0, row), tile);
            self.canvas.ground(self.edge.offset(0, row + 1), 1, Tile::Earth);
            self.edge = self.edge.offset(1, -rise.signum());
        }
    }

    fn hurdle(&mut self, beat: &Beat) {
        let first = self.lay(beat.span, Build::Mesa);
        let is_spiked = beat.below == Below::Spikes;
        let tallest = beat.heat.between(1, 3) + self.dice.roll(0..=1) - i32::from(is_spiked);
        let peak = self.dice.roll(0..=beat.span - 1);
        for column in 0..beat.span {
            let height = (tallest.min(3 - i32::from(is_spiked)) - (column - peak).abs()).max(1);
            self.canvas.fill(first.offset(column, -height), (1, height), Tile::Crate);
            if is_spiked {
                self.canvas.put(first.offset(column, -height - 1), Tile::Spikes);
            }
        }
    }

    /// A tower with a doorway stands before the cliff, and the way up is between the two.
    fn chimney(&mut self, beat: &Beat) {
        const DOORWAY: i32 = 3;
        let first = self.lay(beat.span, Build::Mesa);
        let top = first.offset(2, -beat.rise - 3);
        let height = beat.rise + 3 - DOORWAY;
        self.canvas.fill(top.offset(-1, 0), (1, height + DOORWAY), Tile::Earth);
        self.canvas.fill(top.offset(-1, 0), (2, height), Tile::Crate);
        (DOORWAY..=beat.rise).step_by(2).for_each(|up| self.coins(first.offset(4, -up), 1, 0));
    }

    /// The last ledge is the one against the cliff.
    fn ladder(&mut self, beat: &Beat) {
        const RUNG: i32 = 3;
        let first = self.lay(beat.span, Build::Mesa);
        let width = (beat.span - 2).min(beat.heat.between(5, 3));
        for up in (RUNG..beat.rise).step_by(RUNG as usize) {
            let is_near_cliff = (beat.rise - up) / RUNG % 2 == 1;
            let ledge = first.offset(if is_near_cliff { beat.span - width } else { 0 }, -up);
            self.canvas.fill(ledge, (width, 1), Tile::SkyIsland);
            self.coins(ledge.offset(width / 2, -1), 1, 0);
        }
        (0..beat.span).for_each(|it| self.canvas.keep_clear(first.offset(it, -beat.rise - 6)));
    }

    fn trapdoor(&mut self, beat: &Beat) {
        const DOORWAY: i32 = 3;
        let (first, depth, width) = (self.edge, -beat.rise, beat.span - 2);
        self.face(first);
        self.edge = first.offset(1, depth);
        self.lay(beat.span - 1, Build::Mesa);
        for down in (0..depth - DOORWAY).step_by(3) {
            self.canvas.fill(first.offset(1, down), (width, 1), Tile::SkyIsland);
            self.coins(first.offset(1 + width / 2, down + 2), 1, 0);
        }
        (0..beat.span).for_each(|column| self.canvas.keep_clear(first.offset(column, -SHEER)));
        self.canvas.fill(
            first.offset(width + 1, -SHEER),
            (1, SHEER + depth - DOORWAY),
            Tile::Crate,
        );
    }

    /// Walls hang into the water, and the way is under them.
    fn pool(&mut self, beat: &Beat) {
        let (first, depth) = (self.edge, beat.heat.between(4, 6));
        self.edge.row += depth;
        self.lay(beat.span, Build::Mesa);
        self.face(first);
        self.canvas.fill(first.offset(1, 0), (beat.span - 1, depth), Tile::Water);
        let walls = 1 + i32::from(beat.span >= 15);
        for wall in 1..=walls {
            let column = beat.span * wall / (walls + 1);
            let height = if beat.below == Below::Ditch { 2 } else { SHEER - 1 };
            self.canvas.fill(first.offset(column, -height), (1, height + depth - 3), Tile::Crate);
            self.canvas.fill(first.offset(column - 1, depth - 2), (3, 1), Tile::Coin);
            if beat.heat.0 >= 4 {
                let spikes = beat.heat.between(0, 3);
                self.canvas.fill(first.offset(column + 2, depth), (spikes, 1), Tile::Spikes);
                self.canvas.ground(first.offset(column + 2, depth + 1), spikes, Tile::Earth);
            }
        }
    }
}
