//! Where the way forks or doubles back: the short cut, the key and the gem.

use super::crossings::SHEER;
use super::site::{Build, Site};
use crate::generate::plan::{HIDEOUT, Heat, KEY_HUNT};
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
        }
        (0..span).for_each(|column| self.canvas.keep_clear(first.offset(column, -up - SHEER)));
        self.edge = first.offset(span, 0);
        let landing = self.lay(RUN_UP, Build::Mesa);
        self.face(landing);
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
    pub fn key_hunt(&mut self, heat: Heat) {
        const GALLERY: i32 = 6;
        let first = self.lay(KEY_HUNT, Build::Mesa);
        let tower = KEY_HUNT - RUN_UP - 1;
        let mut height = SHEER;
        if self.dice.one_in(2) {
            height += GALLERY;
            let width = heat.between(4, 2);
            self.canvas.fill(first.offset(tower - 3, -3), (3, 1), Tile::SkyIsland);
            self.canvas.fill(first.offset(tower - 5, -GALLERY), (5, 1), Tile::SkyIsland);
            for column in [0, 7] {
                self.canvas.fill(first.offset(column + 1, -GALLERY), (width, 1), Tile::SkyIsland);
                self.coins(first.offset(column + 6, -GALLERY - 4), 1, 0);
            }
            self.coins(first.offset(tower - 2, -4), 1, 0);
            self.coins(first.offset(tower - 4, -GALLERY - 1), 2, 2);
            self.canvas.put(first.offset(2, -GALLERY - 1), Tile::Key);
            (0..tower)
                .for_each(|column| self.canvas.keep_clear(first.offset(column, -GALLERY - 7)));
            let spikes = heat.between(1, 4);
            self.canvas.fill(first.offset(9, -1), (spikes, 1), Tile::Spikes);
        } else {
            self.canvas.fill(first, (tower + 1, 5), Tile::Crate);
            self.canvas.fill(first.offset(1, 1), (tower - 1, 3), Tile::Sky);
            self.canvas.fill(first.offset(1, 0), (3, 1), Tile::Earth);
            self.canvas.fill(first.offset(tower - 4, 0), (4, 1), Tile::SkyIsland);
            self.canvas.put(first.offset(1, 3), Tile::Spring);
            self.canvas.put(first.offset(3, 3), Tile::Key);
            self.coins(first.offset(tower - 2, 2), 1, 0);
            self.coins(first.offset(6, 3), 4, 3);
            if heat.0 >= 4 {
                self.canvas.put(first.offset(10, 3), Tile::Spikes);
            }
        }
        self.canvas.fill(first.offset(tower, -height), (1, height), Tile::Crate);
        self.canvas.fill(first.offset(tower, -3), (1, 3), Tile::Lock);
    }

    /// The gem is inside a heap of crates, over a tall tree, or under a trapdoor.
    pub fn hideout(&mut self) {
        let first = self.lay(HIDEOUT, Build::Mesa);
        match self.dice.roll(1..=3) {
            1 => {
                self.canvas.fill(first.offset(0, -2), (4, 2), Tile::Crate);
                self.canvas.fill(first.offset(2, -1), (2, 1), Tile::Veil);
                self.canvas.put(first.offset(1, -1), Tile::Gem);
                self.coins(first.offset(4, -1), 1, 0);
            }
            2 => {
                self.canvas.fill(first.offset(2, -8), (1, 8), Tile::Earth);
                self.canvas.fill(first.offset(0, -4), (5, 1), Tile::SkyIsland);
                self.canvas.fill(first.offset(1, -8), (3, 1), Tile::SkyIsland);
                self.coins(first.offset(1, -6), 2, 2);
                self.canvas.put(first.offset(2, -11), Tile::Gem);
                (0..5).for_each(|column| self.canvas.keep_clear(first.offset(column, -14)));
            }
            _ => {
                self.canvas.fill(first.offset(0, 1), (6, 5), Tile::Crate);
                self.canvas.fill(first.offset(1, 4), (4, 1), Tile::Sky);
                self.canvas.fill(first.offset(1, 1), (2, 3), Tile::Veil);
                self.canvas.fill(first.offset(1, 0), (2, 1), Tile::SkyIsland);
                self.canvas.fill(first.offset(1, 3), (2, 1), Tile::SkyIsland);
                self.canvas.put(first.offset(4, 4), Tile::Gem);
            }
        }
    }
}
