//! A phrase's landings, its foes, and what lies under its gaps.

use super::site::{Site, Support};
use crate::generate::plan::{Beat, Below, Crossing, Foe, SPRING_PAD, Surface};
use crate::map::{Tile, TilePos};

impl Site<'_> {
    pub fn phrase(&mut self, beats: &[Beat]) {
        use Support::{Mesa, Pillar};
        // One phrase in three keeps to the ground, for a change.
        let floating = if self.dice.one_in(3) { Mesa } else { self.support };
        // The gaps whose floor is still to be laid, which is one floor as far as the next mesa.
        let mut hollow: Option<(TilePos, Below)> = None;
        for (index, beat) in beats.iter().enumerate() {
            let from = self.edge;
            self.cross(beat);
            let next = beats.get(index + 1);
            let floats = beat.is_over_a_gap()
                && beat.below != Below::Ditch
                && next.is_some_and(|next| next.is_over_a_gap() && next.below == beat.below);
            let is_loose = beat.surface == Surface::Crumble || beat.crossing == Crossing::Flip;
            let support = if floats && beat.surface == Surface::Firm { floating } else { Mesa };
            if beat.is_over_a_gap() {
                let (first, _) = hollow.get_or_insert((from, beat.below));
                first.row = first.row.max(self.edge.row);
            }
            let stands = matches!(support, Mesa | Pillar) && !(is_loose && beat.is_over_a_gap());
            let first = self.edge;
            self.landing(beat, support, from.row);
            let end = if stands { first.column } else { self.edge.column };
            if let Some((hollow, below)) = hollow.take_if(|_| stands || !floats) {
                self.hollow(hollow, end, below);
            }
            let is_sprung = next.is_some_and(|next| next.crossing == Crossing::Spring);
            let free = beat.landing - if is_sprung { SPRING_PAD } else { 0 };
            match beat.foe {
                Some(foe) if !beat.houses(foe) => self.post(foe, beat, first, free),
                _ => {}
            }
        }
    }

    fn landing(&mut self, beat: &Beat, support: Support, floor_before: i32) {
        use Crossing::*;
        let first = self.edge;
        let loose = match beat.surface {
            _ if beat.crossing == Flip => Some(self.blocks().1),
            Surface::Crumble if beat.is_over_a_gap() => Some(Tile::Crumble),
            _ => None,
        };
        if let Some(tile) = loose {
            self.lay(beat.landing, Support::Plank);
            return self.canvas.fill(first, (beat.landing, 1), tile);
        }
        self.lay(beat.landing, support);
        let is_sheer = match beat.crossing {
            Slope => false,
            Swim | Bridge | Drawbridge => true,
            _ if beat.is_over_a_gap() => beat.below != Below::Spikes || beat.rise > 0,
            _ => first.row < floor_before,
        };
        if support == Support::Mesa && is_sheer {
            self.face(first);
        }
        self.pave(first, beat.landing, beat.surface);
    }

    /// Lays what is `below` the gaps from `first`, which is at their lowest side, to column `end`.
    pub fn hollow(&mut self, first: TilePos, end: i32, below: Below) {
        let columns = first.column..end;
        let is_free = |column| self.canvas.tile(TilePos::new(column, first.row)) == Tile::Sky;
        let depth = match below {
            Below::Pit => return,
            Below::Spikes if columns.len() <= 7 && columns.clone().all(is_free) => 1,
            Below::Spikes => 4,
            Below::Ditch => 3,
        };
        for column in columns {
            let floor = TilePos::new(column, first.row + depth);
            if below == Below::Spikes {
                self.canvas.offer(floor.offset(0, -1), Tile::Spikes);
            }
            self.canvas.underlay(floor);
        }
    }

    /// Puts `foe` at the landing of `beat`, whose first tile is `first` and which has `free` columns.
    fn post(&mut self, foe: Foe, beat: &Beat, first: TilePos, free: i32) {
        let width = beat.landing;
        match foe {
            Foe::Walker | Foe::Urchin => {
                let count =
                    if width >= 8 && beat.heat.0 >= 4 && foe == Foe::Walker { 2 } else { 1 };
                for number in 1..=count {
                    let column = (free * number / (count + 1) + self.dice.roll(-1..=0)).max(1);
                    self.canvas.put(first.offset(column, -1), foe.tile());
                }
                if !beat.is_over_a_gap() && width >= 7 {
                    self.coins(first.offset(width / 2 - 1, -4), 2, 2);
                }
            }
            Foe::Crusher => {
                const HEIGHT: i32 = 6;
                let roof = first.offset(beat.spare() - 2, -HEIGHT - 1);
                let length = width - beat.spare() + 1;
                self.pediment(roof, length, 2);
                for column in (1..length - 1).step_by(2) {
                    self.canvas.put(roof.offset(column, 1), Tile::Crusher);
                    self.coin(roof.offset(column, HEIGHT));
                }
            }
            Foe::Turret => {
                self.canvas.put(first.offset(free - 1, -1), Tile::Turret);
                self.coin(first.offset(width / 2, -3));
            }
            Foe::Follower => self.canvas.put(first.offset(0, -6), Tile::Follower),
        }
    }
}
