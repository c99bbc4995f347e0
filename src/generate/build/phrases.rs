//! A phrase's landings, its foes, and what lies under its gaps.

use super::site::{Build, Figure, Site};
use crate::generate::plan::{Beat, Below, Crossing, Foe, Surface};
use crate::map::{Theme, Tile, TilePos};

impl Site<'_> {
    pub fn phrase(&mut self, beats: &[Beat]) {
        use Build::*;
        let look = self.dice.pick(match self.theme {
            Theme::Meadow => &[Mesa, Mesa, Tree, Tree, Isle][..],
            Theme::Dunes => &[Mesa, Mesa, Pillar, Deck, Plank],
            Theme::Cavern => &[Mesa, Mesa, Pillar, Plank],
            Theme::Summit => &[Isle, Isle, Isle, Plank, Mesa],
            Theme::Reef => &[Mesa, Tree, Tree, Isle],
            Theme::Works => &[Deck, Deck, Pillar, Plank],
        });
        let figure = self.dice.pick(&[Figure::Arc, Figure::Arc, Figure::Peak, Figure::Descent]);
        // The gaps whose floor is still to be laid, which is one floor as far as the next mesa.
        let mut hollow: Option<(TilePos, Below)> = None;
        for (index, beat) in beats.iter().enumerate() {
            let from = self.edge;
            self.cross(beat, figure);
            let next = beats.get(index + 1);
            let floats = beat.is_over_a_gap()
                && next.is_some_and(|next| next.is_over_a_gap() && next.below == beat.below);
            let is_loose = beat.surface == Surface::Crumble || beat.crossing == Crossing::Flip;
            let build = if floats && beat.surface == Surface::Firm { look } else { Mesa };
            if beat.is_over_a_gap() {
                let (first, _) = hollow.get_or_insert((from, beat.below));
                first.row = first.row.max(self.edge.row);
            }
            let stands = matches!(build, Mesa | Pillar) && !(is_loose && beat.is_over_a_gap());
            let first = self.edge;
            self.landing(beat, build, from.row);
            let end = if stands { first.column } else { self.edge.column };
            if let Some((hollow, below)) = hollow.take_if(|_| stands || !floats) {
                self.hollow(hollow, end, below);
            }
            if let Some(foe) = beat.foe {
                self.post(foe, beat, first);
            }
        }
    }

    fn landing(&mut self, beat: &Beat, build: Build, floor_before: i32) {
        let (first, size) = (self.edge, (beat.landing, 1));
        let surface = match beat.surface {
            _ if beat.crossing == Crossing::Flip => Some(self.blocks().1),
            Surface::Firm => None,
            Surface::Crumble => Some(Tile::Crumble),
            Surface::Ice => Some(Tile::Ice),
            Surface::BeltWith => Some(Tile::BeltRight),
            Surface::BeltAgainst => Some(Tile::BeltLeft),
        };
        let is_loose = surface == Some(Tile::Crumble) || beat.crossing == Crossing::Flip;
        if is_loose && beat.is_over_a_gap() {
            self.lay(beat.landing, Build::Plank);
        } else {
            self.lay(beat.landing, build);
            let is_sheer =
                beat.is_over_a_gap() || beat.crossing == Crossing::Swim || first.row < floor_before;
            let is_inset = beat.below == Below::Spikes && beat.is_over_a_gap() && beat.rise <= 0;
            if build == Build::Mesa && is_sheer && !is_inset && beat.crossing != Crossing::Slope {
                self.face(first);
            }
        }
        if let Some(tile) = surface.filter(|_| !is_loose || beat.is_over_a_gap()) {
            self.canvas.fill(first, size, tile);
        }
    }

    /// Lays what is `below` the gaps from `first`, which is at their lowest side, to column `end`.
    fn hollow(&mut self, first: TilePos, end: i32, below: Below) {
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

    /// Puts `foe` at the landing of `beat`, whose first tile is `first`.
    fn post(&mut self, foe: Foe, beat: &Beat, first: TilePos) {
        let width = beat.landing;
        match foe {
            Foe::Walker | Foe::Urchin => {
                let tile = if foe == Foe::Walker { Tile::Walker } else { Tile::Urchin };
                let count =
                    if width >= 8 && beat.heat.0 >= 4 && foe == Foe::Walker { 2 } else { 1 };
                for number in 1..=count {
                    let column = (width * number / (count + 1) + self.dice.roll(-1..=0)).max(1);
                    self.canvas.put(first.offset(column, -1), tile);
                }
                if !beat.is_over_a_gap() && width >= 7 {
                    self.coins(first.offset(width / 2 - 1, -4), 2, 2);
                }
            }
            Foe::Crusher => {
                const HEIGHT: i32 = 6;
                let roof = first.offset(beat.spare() - 2, -HEIGHT - 1);
                let length = width - beat.spare() + 1;
                self.canvas.fill(roof, (length, 1), Tile::Crate);
                self.canvas.fill(roof.offset(1, -1), (length - 2, 1), Tile::Crate);
                for column in (1..length - 1).step_by(2) {
                    self.canvas.put(roof.offset(column, 1), Tile::Crusher);
                    self.coins(roof.offset(column, HEIGHT), 1, 0);
                }
            }
            Foe::Turret => {
                self.canvas.put(first.offset(width - 1, -1), Tile::Turret);
                self.coins(first.offset(width / 2, -3), 1, 0);
            }
            Foe::Follower => self.canvas.put(first.offset(0, -6), Tile::Follower),
        }
    }
}
