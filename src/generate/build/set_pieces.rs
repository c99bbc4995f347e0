//! Stretches of ground that are built round one thing, which comes again and again in them.

use super::site::{Site, Support};
use crate::generate::flight::Flight;
use crate::generate::plan::{Beat, Below, Foe};
use crate::generate::trail::{Arrival, Gait};
use crate::map::{Tile, TilePos};

impl Site<'_> {
    pub fn hill(&mut self, beat: &Beat) {
        let height = self.dice.roll(2..=3);
        let width = beat.span - 2 * height;
        self.slope(height);
        let top = self.lay(width, Support::Mesa);
        self.slope(-height);
        match beat.foe {
            Some(Foe::Walker) => {
                self.canvas.put(top.offset(width / 2, -1), Tile::Walker);
                self.coins(top.offset(width / 2 - 1, -4), 2, 2);
            }
            _ => self.coins(top.offset(1, -1), width / 2, 2),
        }
    }

    /// The hollow keeps its foes in, so they can be looked at first.
    pub fn parade(&mut self, beat: &Beat) {
        let first = self.edge;
        self.edge.row += 1;
        let floor = self.lay(beat.span, Support::Mesa);
        self.pave(floor.offset(1, 0), beat.span - 2, beat.surface);
        for side in [0, beat.span - 1] {
            self.canvas.put(first.offset(side, 0), Tile::Crate);
        }
        let bay = (beat.span - 5) / beat.repeats;
        for number in 0..beat.repeats {
            let place = first.offset(beat.span - 3 - number * bay, 0);
            self.canvas.put(place, patroller(beat));
            self.coin(place.offset(-(bay + 1) / 2, 0));
        }
    }

    /// Every other pen is safe to land in, and has a coin to say so.
    pub fn pens(&mut self, beat: &Beat) {
        let first = self.lay(beat.span, Support::Mesa);
        let bay = (beat.span - 1) / (2 * beat.repeats - 1);
        self.pave(first, beat.span, beat.surface);
        for (post, number) in bays(first, 2 * beat.repeats, bay).zip(1..) {
            self.canvas.put(post.offset(0, -1), Tile::Crate);
            let middle = post.offset(bay / 2, -1);
            if number % 2 == 1 {
                self.canvas.put(middle, patroller(beat));
                self.coin(middle.offset(0, -4));
            } else if number < 2 * beat.repeats {
                self.canvas.put(middle, if beat.heat.0 >= 7 { Tile::Walker } else { Tile::Coin });
                self.mark_way(post.offset(1, 0), Arrival::Past, Gait::Run);
            }
        }
    }

    pub fn colonnade(&mut self, beat: &Beat) {
        const HEIGHT: i32 = 5;
        let first = self.lay(beat.span, Support::Mesa);
        let bay = (beat.span - 9) / (beat.repeats - 1).max(1);
        self.pave(first.offset(2, 0), beat.span - 4, beat.surface);
        self.pediment(first.offset(0, -HEIGHT - 1), beat.span, 1 + beat.span / 7);
        for pillar in [1, beat.span - 2] {
            self.canvas.fill(first.offset(pillar, -HEIGHT), (1, HEIGHT), Tile::Earth);
        }
        for under in bays(first.offset(4, 0), beat.repeats, bay) {
            self.canvas.put(under.offset(0, -HEIGHT), Tile::Crusher);
            self.coin(under.offset(0, -1));
        }
    }

    /// The shots fly over the trenches, and a crate stops them where the stretch begins.
    pub fn trenches(&mut self, beat: &Beat) {
        let first = self.lay(beat.span, Support::Mesa);
        let bay = (beat.span - 11) / beat.repeats;
        self.pave(first, beat.span, beat.surface);
        self.canvas.put(first.offset(1, -1), Tile::Crate);
        for trench in bays(first.offset(5, 0), beat.repeats, bay + 1) {
            self.canvas.fill(trench, (5, 2), Tile::Crate);
            self.canvas.fill(trench.offset(1, 0), (3, 1), Tile::Coin);
        }
        self.canvas.put(first.offset(beat.span - 1, -1), Tile::Turret);
    }

    /// The last step is the landing.
    pub fn battery(&mut self, beat: &Beat) {
        let tread = beat.span / beat.repeats;
        self.canvas.put(self.edge.offset(0, -1), Tile::Crate);
        for number in 0..beat.repeats {
            let first = self.lay(tread, Support::Mesa);
            if number > 0 {
                self.face(first);
                self.mark_way(first, Arrival::Past, Gait::Run);
            }
            self.canvas.put(self.edge.offset(0, -1), Tile::Turret);
            self.coins(self.edge.offset(0, -4), 2, 2);
            self.edge.row -= 2;
        }
    }

    /// The hurdles are crates at first, and spikes where it is harder.
    pub fn track(&mut self, beat: &Beat) {
        let first = self.lay(beat.span, Support::Mesa);
        let bay = beat.span / beat.repeats;
        self.pave(first, beat.span, beat.surface);
        let is_spiked = beat.below == Below::Spikes || beat.heat.0 >= 3;
        for (hurdle, number) in bays(first.offset(bay / 2 - 1, -1), beat.repeats, bay).zip(0..) {
            let width = (beat.heat.between(1, 3) + number).min(beat.heat.between(2, 4));
            self.canvas.fill(
                hurdle,
                (width, 1),
                if is_spiked { Tile::Spikes } else { Tile::Crate },
            );
            self.show_flight(Flight::JUMP, hurdle.offset(width / 2 - 4, 1), 0, self.coin_pattern);
            self.mark_way(hurdle.offset(width, 1), Arrival::Past, Gait::Run);
        }
    }
}

/// `count` places in a row, `bay` columns from one to the next.
fn bays(first: TilePos, count: i32, bay: i32) -> impl Iterator<Item = TilePos> {
    (0..count).map(move |number| first.offset(number * bay, 0))
}

fn patroller(beat: &Beat) -> Tile {
    if beat.foe == Some(Foe::Urchin) { Tile::Urchin } else { Tile::Walker }
}
