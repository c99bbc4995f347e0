//! Where the gem is. A coin or two is the tell of each place.

use super::site::{Site, Support};
use crate::generate::plan::HIDEOUT;
use crate::map::{Theme, Tile, TilePos};

impl Site<'_> {
    pub fn hideout(&mut self) {
        let first = self.lay(HIDEOUT, Support::Mesa);
        let aloft = match self.theme {
            Theme::Meadow | Theme::Reef => Site::treetop,
            Theme::Dunes | Theme::Works => Site::attic,
            Theme::Cavern | Theme::Summit => Site::eyrie,
        };
        self.dice.pick(&[aloft, aloft, Site::heap, Site::crypt])(self, first);
    }

    /// Inside a heap of crates, which is open at the back.
    fn heap(&mut self, first: TilePos) {
        self.canvas.fill(first.offset(0, -2), (4, 2), Tile::Crate);
        self.canvas.fill(first.offset(1, -3), (self.dice.roll(0..=2), 1), Tile::Crate);
        self.canvas.fill(first.offset(2, -1), (2, 1), Tile::Veil);
        self.canvas.put(first.offset(1, -1), Tile::Gem);
        self.coin(first.offset(4, -1));
    }

    /// Under a trapdoor.
    fn crypt(&mut self, first: TilePos) {
        self.canvas.fill(first.offset(0, 1), (6, 5), Tile::Crate);
        self.canvas.fill(first.offset(1, 4), (4, 1), Tile::Sky);
        self.canvas.fill(first.offset(1, 1), (2, 3), Tile::Veil);
        self.canvas.fill(first.offset(1, 0), (2, 1), Tile::SkyIsland);
        self.canvas.fill(first.offset(1, 3), (2, 1), Tile::SkyIsland);
        self.canvas.put(first.offset(4, 4), Tile::Gem);
        self.coins(first.offset(1, -1), 2, 1);
    }

    fn treetop(&mut self, first: TilePos) {
        let bough = self.dice.roll(3..=4);
        let crown = bough + self.dice.roll(3..=4);
        self.canvas.fill(first.offset(2, -crown), (1, crown), Tile::Earth);
        self.canvas.fill(first.offset(0, -bough), (5, 1), Tile::SkyIsland);
        self.canvas.fill(first.offset(1, -crown), (3, 1), Tile::SkyIsland);
        self.coins(first.offset(1, -bough - 2), 2, 2);
        self.canvas.put(first.offset(2, -crown - 3), Tile::Gem);
        self.canvas.keep_row_clear(first.offset(0, -crown - 6), 5);
    }

    /// In the roof of a porch, whose eaves can be stood on.
    fn attic(&mut self, first: TilePos) {
        const EAVES: i32 = 3;
        for pillar in [1, 3] {
            self.canvas.fill(first.offset(pillar, -EAVES), (1, EAVES), Tile::Earth);
        }
        self.canvas.fill(first.offset(0, -EAVES), (5, 1), Tile::SkyIsland);
        self.casket(first.offset(2, -EAVES - 1));
    }

    /// On a crag that floats, above a ledge.
    fn eyrie(&mut self, first: TilePos) {
        let (ledge, side) = (self.dice.roll(3..=4), self.dice.pick(&[0, 3]));
        let crag = first.offset(0, -ledge - self.dice.roll(3..=4));
        self.canvas.fill(first.offset(side, -ledge), (2, 1), Tile::SkyIsland);
        self.coins(first.offset(side, -ledge - 1), 2, 1);
        self.canvas.fill(crag, (5, 1), Tile::Earth);
        self.canvas.fill(crag.offset(1, 1), (3, 1), Tile::Earth);
        self.casket(crag.offset(2, -1));
    }

    /// Puts the gem `at`, in what looks like a pile of crates.
    fn casket(&mut self, at: TilePos) {
        self.canvas.fill(at.offset(-1, -1), (3, 2), Tile::Veil);
        self.canvas.put(at, Tile::Gem);
        self.coins(at.offset(-2, 0), 2, 4);
        self.canvas.keep_row_clear(at.offset(-2, -5), 5);
    }
}
