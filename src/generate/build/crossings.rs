//! The ground that each kind of move crosses.

use super::site::{CoinPattern, DOORWAY, SHEER, Site, Support};
use crate::generate::flight::Flight;
use crate::generate::plan::{Beat, Below, Crossing, FLYER_SPACING, Foe, SPRING_PAD};
use crate::generate::trail::{Arrival, Gait};
use crate::map::{Tile, TilePos};

impl Site<'_> {
    /// Builds the crossing of `beat`, and leaves the edge where its landing begins.
    pub fn cross(&mut self, beat: &Beat) {
        let (from, pattern) = (self.edge, self.coin_pattern);
        let to = from.offset(beat.span, -beat.rise);
        let take_off = from.offset(-beat.spare() / 2, 0);
        match beat.crossing {
            Crossing::Step if beat.rise < 0 => self.bank(from.offset(-1, 0), to.row),
            Crossing::Step => {}
            Crossing::Slope => self.slope(beat.rise),
            Crossing::Hurdle => {
                self.hurdle(beat);
                self.show_flight(Flight::JUMP, take_off.offset(-1, 0), 0, pattern);
            }
            Crossing::Leap => self.show_flight(Flight::JUMP, take_off, beat.rise, pattern),
            Crossing::Spring => self.spring(from.offset(-SPRING_PAD, 0), beat.rise),
            Crossing::Vault => {
                self.lay(beat.span, Support::Mesa);
                self.spring(from.offset(1, 0), beat.rise);
            }
            Crossing::Ferry => {
                self.canvas.fill(from, (beat.span, 1), Tile::LiftH);
                self.coins(from.offset(beat.span / 2 - 2, -1), 3, 2);
            }
            Crossing::Hoist => {
                self.lay(beat.span, Support::Mesa);
                self.canvas.fill(to.offset(-1, 0), (1, beat.rise), Tile::LiftV);
                (2..beat.rise).step_by(2).for_each(|up| self.coin(from.offset(1, -1 - up)));
            }
            Crossing::Bounce => self.flyers(beat),
            Crossing::Dash => {
                self.give_boots();
                self.coins(from.offset(3, -5), 4, 1);
            }
            Crossing::Gate => {
                self.lay(beat.span, Support::Mesa);
                let shut = self.switch(from.offset(1, -1)).0;
                self.gate(to.offset(-2, 0), SHEER + 1, shut);
            }
            Crossing::Flip => {
                let peak = Flight::JUMP.reach(0) / 2;
                self.switch(take_off.offset(peak, -1 - Flight::JUMP.height(peak)));
            }
            Crossing::Drawbridge => self.drawbridge(beat),
            Crossing::Duck => self.duck(beat),
            Crossing::Bridge => self.bridge(beat),
            Crossing::Swim => self.pool(beat),
            Crossing::Chimney => self.chimney(beat),
            Crossing::Ladder => self.ladder(beat),
            Crossing::Trapdoor => self.trapdoor(beat),
            Crossing::Stairs => self.stairs(beat),
            Crossing::Switchback => self.switchback(beat),
            Crossing::Hill => self.hill(beat),
            Crossing::Parade => self.parade(beat),
            Crossing::Pens => self.pens(beat),
            Crossing::Colonnade => self.colonnade(beat),
            Crossing::Trenches => self.trenches(beat),
            Crossing::Battery => self.battery(beat),
            Crossing::Track => self.track(beat),
        }
        self.edge = to;
        let gait = match beat.crossing {
            Crossing::Ferry | Crossing::Hoist => Gait::Ride,
            Crossing::Dash | Crossing::Duck => Gait::Dash,
            Crossing::Chimney => Gait::Climb,
            Crossing::Swim => Gait::Swim,
            _ => Gait::Run,
        };
        self.mark_way(to, Arrival::Past, gait);
    }

    /// Puts a spring on the floor from `first` on, for a landing that is `rise` higher.
    fn spring(&mut self, first: TilePos, rise: i32) {
        self.canvas.fill(first.offset(0, -1), (SPRING_PAD, 1), Tile::Spring);
        self.show_flight(Flight::SPRING, first, rise, self.coin_pattern);
    }

    fn flyers(&mut self, beat: &Beat) {
        let first = self.edge.offset(Flight::JUMP.reach(0) - 2, 0);
        self.show_flight(Flight::JUMP, self.edge.offset(-1, 0), 0, CoinPattern::Descent);
        for flyer in (0..beat.repeats).map(|number| first.offset(number * FLYER_SPACING, 0)) {
            self.canvas.put(flyer, Tile::Flyer);
            self.coin(flyer.offset(3, -4));
            self.canvas.keep_clear(flyer.offset(3, -6));
            self.mark_way(flyer.offset(0, 1), Arrival::Past, Gait::Run);
        }
    }

    fn give_boots(&mut self) {
        if !std::mem::replace(&mut self.has_boots, true) {
            self.errand(self.edge.offset(-2, -1), Tile::Boots);
        }
    }

    /// A gatehouse hangs so low over a gap that there is no room to jump.
    fn duck(&mut self, beat: &Beat) {
        const GAP: i32 = 4;
        self.give_boots();
        let first = self.lay(beat.span - GAP - 2, Support::Mesa);
        let (gap, columns) = (self.edge, GAP + 4);
        self.edge.column += GAP;
        self.lay(2, Support::Mesa);
        self.face_both(gap.offset(-1, 0), GAP + 2);
        self.hollow(gap, gap.column + GAP, beat.below);
        self.canvas.fill(gap.offset(-2, -SHEER), (columns, SHEER - 2), Tile::Crate);
        for column in [0, 1, 3, 4, 6, 7] {
            self.canvas.put(gap.offset(column - 2, -SHEER - 1), Tile::Crate);
        }
        for column in [-2, GAP + 1] {
            self.canvas.fill(gap.offset(column, -2), (1, 2), Tile::Earth);
        }
        self.coins(gap.offset(0, -1), GAP, 1);
        self.mark_way(first.offset(1, 0), Arrival::Past, Gait::Run);
    }

    fn drawbridge(&mut self, beat: &Beat) {
        const APPROACH: i32 = 5;
        let first = self.lay(APPROACH, Support::Mesa);
        let (solid, columns) = (self.switch(first.offset(1, -1)).1, beat.span - APPROACH);
        self.face(self.edge.offset(-1, 0));
        self.canvas.fill(self.edge, (columns, 1), solid);
        self.coins(self.edge.offset(1, -1), columns / 2, 2);
        // A ditch would have the bridge for a lid.
        let below = if beat.below == Below::Ditch { Below::Spikes } else { beat.below };
        self.hollow(self.edge.offset(0, 1), self.edge.column + columns, below);
    }

    /// Each span ends in a gap.
    fn bridge(&mut self, beat: &Beat) {
        let (first, bay, gap) = (self.edge, beat.span / beat.repeats, beat.heat.between(2, 4));
        for span in (0..beat.repeats).map(|number| first.offset(number * bay, 0)) {
            self.canvas.fill(span, (bay - gap, 1), Tile::Crumble);
            self.mark_way(span, Arrival::Past, Gait::Run);
            self.show_flight(Flight::JUMP, span.offset(bay - gap / 2 - 5, 0), 0, self.coin_pattern);
        }
        self.hollow(first, first.column + beat.span, beat.below);
    }

    /// Puts a switch in the player's way. Gives the blocks that are open after it, and the solid.
    fn switch(&mut self, at: TilePos) -> (Tile, Tile) {
        self.errand(at, Tile::Switch);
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
        let first = self.lay(beat.span, Support::Mesa);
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

    /// Rocks stand in the water, and the way is under them.
    fn pool(&mut self, beat: &Beat) {
        const ROCK: i32 = 3;
        let (first, depth) = (self.edge, beat.heat.between(4, 6));
        self.edge.row += depth;
        let bed = self.lay(beat.span, Support::Mesa);
        self.face(first);
        self.canvas.fill(first.offset(1, 0), (beat.span - 1, depth), Tile::Water);
        self.canvas.fill(bed, (beat.span, 1), Tile::Crate);
        let height = if beat.below == Below::Ditch { 2 } else { SHEER - 1 };
        for number in 1..=beat.repeats {
            let rock = first.offset((beat.span + ROCK) * number / (beat.repeats + 1) - ROCK + 1, 0);
            let under = rock.offset(0, depth - DOORWAY);
            self.canvas.fill(rock.offset(0, 1 - height), (ROCK, height - 1), Tile::Crate);
            self.canvas.fill(rock, (ROCK, (depth - DOORWAY - 1).max(1)), Tile::Crate);
            self.canvas.fill(rock.offset(1, -height), (1, height + depth - DOORWAY), Tile::Crate);
            self.canvas.fill(under.offset(0, 1), (ROCK, 1), Tile::Coin);
            self.mark_way(under.offset(ROCK, 2), Arrival::Past, Gait::Swim);
            let floor = under.offset(ROCK, DOORWAY - 1);
            if beat.foe == Some(Foe::Urchin) {
                self.canvas.put(floor, Tile::Urchin);
            } else if beat.heat.0 >= 4 {
                self.canvas.fill(floor, (beat.heat.between(0, 3), 1), Tile::Spikes);
            }
        }
    }
}
