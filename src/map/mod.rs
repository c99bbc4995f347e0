//! Text to [`Map`].

mod header;
mod parse;
mod spatial;
pub(crate) mod things;
mod tile;

pub use header::{Edge, Header, Medals, Theme};
pub use parse::ParseError;
use sha2::{Digest, Sha256};
pub use things::ThingId;
use things::Things;
use tile::Grid;
pub(crate) use tile::TileArea;
pub use tile::{Tile, TilePos};

/// A level. It never changes: all that moves is in [`State`](crate::sim::State).
#[derive(Clone, Debug)]
pub struct Map {
    header: Header,
    grid: Grid,
    start: TilePos,
    goal: Goal,
    pub(crate) things: Things,
}

/// What wins a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Touching any door.
    Door,
    /// Reaching this side of the grid.
    Edge(Edge),
}

/// Identifies what a map contains: its tiles and its goal, but not its name, comments or glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fingerprint(pub(crate) [u8; 32]);

impl Map {
    fn new(header: Header, grid: Grid, start: TilePos) -> Self {
        let things = Things::gather(&grid, start);
        let has_door = things.fixtures.all().iter().any(|thing| thing.kind == Tile::Door);
        let goal = if has_door { Goal::Door } else { Goal::Edge(header.goal) };
        Map { header, grid, start, goal, things }
    }

    /// What the map says about itself.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Columns of tiles.
    pub fn width(&self) -> i32 {
        self.grid.width()
    }

    /// Rows of tiles.
    pub fn height(&self) -> i32 {
        self.grid.height()
    }

    /// The tile at `at`. Everything outside the grid is sky.
    #[inline]
    pub fn tile(&self, at: TilePos) -> Tile {
        self.grid.tile(at)
    }

    /// The tile that the player starts in.
    pub fn start(&self) -> TilePos {
        self.start
    }

    /// What wins the map.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// How many coins there are to take.
    pub fn coins(&self) -> u32 {
        self.things.coins
    }

    /// The key that records are stored under. Changing how it is made would orphan them.
    pub fn fingerprint(&self) -> Fingerprint {
        let goal = match self.goal {
            Goal::Door => "door".to_owned(),
            Goal::Edge(edge) => edge.to_string(),
        };
        let glyphs: Vec<u8> = self.grid.tiles().map(|(_, tile)| tile.glyph() as u8).collect();
        let digest = Sha256::new().chain_update(format!("{} {goal}\n", self.width()));
        Fingerprint(digest.chain_update(glyphs).finalize().into())
    }
}
