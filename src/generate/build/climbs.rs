//! The ways far up and far down.

use super::site::{DOORWAY, SHEER, Site, Support};
use crate::generate::plan::{Beat, Below, Foe, STOREY};
use crate::generate::trail::{Arrival, Gait};
use crate::map::{Tile, TilePos};

/// From one ledge to the next.
const RUNG: i32 = 3;
/// The width of the way from one storey to the next.
const HATCH: i32 = 4;

impl Site<'_> {
    /// A tower with a doorway stands before the cliff, and the way up is between the two.
    pub fn chimney(&mut self, beat: &Beat) {
        /// The battlements are out of the way of the last jump.
        const ABOVE_CLIFF: i32 = 5;
        let first = self.lay(beat.span, Support::Mesa);
        let top = first.offset(1, -beat.rise - ABOVE_CLIFF);
        let height = beat.rise + ABOVE_CLIFF - DOORWAY;
        self.canvas.fill(top, (1, height + DOORWAY), Tile::Earth);
        self.tower(top, height);
        (DOORWAY..=beat.rise).step_by(2).for_each(|up| self.coin(first.offset(4, -up)));
        self.mark_way(first.offset(2, 0), Arrival::Past, Gait::Run);
    }

    /// The last ledge is the one against the cliff.
    pub fn ladder(&mut self, beat: &Beat) {
        let first = self.lay(beat.span, Support::Mesa);
        let width = (beat.span - 2).min(beat.heat.between(5, 3));
        for up in (RUNG..beat.rise).step_by(RUNG as usize) {
            let is_near_cliff = (beat.rise - up) / RUNG % 2 == 1;
            self.ledge(first.offset(if is_near_cliff { beat.span - width } else { 0 }, -up), width);
        }
        self.canvas.keep_row_clear(first.offset(0, -beat.rise - 6), beat.span);
    }

    /// A few islands with a coin on them, which the way leads over.
    pub fn ledge(&mut self, first: TilePos, width: i32) {
        self.canvas.fill(first, (width, 1), Tile::SkyIsland);
        self.coin(first.offset(width / 2, -1));
        self.mark_way(first.offset(width / 2, 0), Arrival::On, Gait::Run);
    }

    pub fn trapdoor(&mut self, beat: &Beat) {
        let (first, depth, width) = (self.edge, -beat.rise, beat.span - 3);
        self.face(first);
        self.edge = first.offset(1, depth);
        self.lay(beat.span - 1, Support::Mesa);
        for down in (0..depth - DOORWAY).step_by(RUNG as usize) {
            self.canvas.fill(first.offset(1, down), (width, 1), Tile::SkyIsland);
            self.coin(first.offset(1 + width / 2, down + 2));
        }
        self.canvas.keep_row_clear(first.offset(0, -SHEER), beat.span);
        self.tower(first.offset(width + 1, -SHEER), SHEER + depth - DOORWAY);
        self.mark_way(first.offset(1 + width / 2, depth), Arrival::On, Gait::Drop);
    }

    pub fn stairs(&mut self, beat: &Beat) {
        for _ in 0..beat.repeats {
            self.edge.row += 2;
            let tread = self.lay(beat.span / beat.repeats, Support::Mesa);
            self.coin(tread.offset(1, -2));
        }
    }

    /// A hall of two storeys and a roof. The way leads along each of the three, to a hatch at its end.
    pub fn switchback(&mut self, beat: &Beat) {
        let (first, span, goes_up) = (self.edge, beat.span, beat.rise > 0);
        let ground = first.offset(0, (-beat.rise).max(0));
        let [middle, roof] = [1, 2].map(|storeys| ground.offset(0, -storeys * STOREY));
        self.edge = ground;
        self.lay(span, Support::Mesa);
        self.canvas.keep_row_clear(roof.offset(0, -SHEER), span);
        // Between the two hatches, each storey has a corridor.
        let (near, far) = (1, span - HATCH - if goes_up { 0 } else { 2 });
        let (corridor, length) = (near + HATCH, far - near - HATCH);
        if goes_up {
            self.canvas.fill(roof.offset(0, -2), (1, 2 * STOREY + 2 - DOORWAY), Tile::Crate);
            self.canvas.fill(middle, (far, 1), Tile::Crate);
            self.canvas.fill(roof.offset(corridor, 0), (span - corridor, 1), Tile::Crate);
            for (floor, hatch) in [(ground, far), (middle, near)] {
                self.ledge(floor.offset(hatch, -RUNG), HATCH);
                self.ledge(floor.offset(hatch, -STOREY), HATCH);
            }
        } else {
            self.face(roof);
            self.canvas.fill(roof, (far, 1), Tile::Crate);
            self.canvas.fill(middle.offset(corridor, 0), (span - corridor, 1), Tile::Crate);
            self.tower(roof.offset(span - 2, -SHEER), SHEER + 2 * STOREY - DOORWAY);
            for (floor, hatch) in [(middle, far), (ground, near)] {
                let foot = floor.offset(hatch + HATCH / 2, 0);
                self.canvas.put(foot.offset(0, -STOREY + 1), Tile::Coin);
                self.canvas.put(foot.offset(0, -2), Tile::Coin);
                self.mark_way(foot, Arrival::On, Gait::Run);
            }
        }
        for floor in [ground, middle] {
            self.corridor(beat, floor.offset(corridor, 0), length);
        }
        self.coins(roof.offset(corridor + 2, -1), length / 3, 3);
    }

    /// Puts the ideas of `beat` into a corridor whose floor begins at `first`.
    fn corridor(&mut self, beat: &Beat, first: TilePos, length: i32) {
        self.pave(first.offset(1, 0), length - 2, beat.surface);
        let middle = first.offset(length / 2, -1);
        match beat.foe.filter(|&foe| beat.houses(foe)) {
            Some(Foe::Crusher) => {
                for column in (-2..=2).step_by(beat.heat.between(4, 2).max(2) as usize) {
                    self.canvas.put(middle.offset(column, 2 - STOREY), Tile::Crusher);
                    self.coin(middle.offset(column, 0));
                }
                return;
            }
            Some(foe) => {
                self.canvas.put(middle, foe.tile());
                self.canvas.put(middle.offset(-2, 0), Tile::Crate);
                self.canvas.put(middle.offset(2, 0), Tile::Crate);
            }
            None if beat.below == Below::Spikes || beat.heat.0 >= 4 => {
                self.canvas.fill(middle.offset(-1, 0), (beat.heat.between(1, 3), 1), Tile::Spikes);
            }
            None => self.canvas.fill(middle.offset(-1, 0), (2, 1), Tile::Crate),
        }
        self.coins(middle.offset(-1, -3), 2, 2);
    }
}
