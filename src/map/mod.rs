//! Text to [`Map`].

mod campaign;
pub(crate) mod diagnostic;
mod document;
pub(crate) mod file;
mod grid;
pub(crate) mod groups;
mod header;
mod import;
mod legend;
mod names;
mod numbers;
pub(crate) mod parse;
mod places;
mod read;
mod regions;
mod sketch;
pub(crate) mod spatial;
mod start;
pub(crate) mod text;
pub(crate) mod things;
mod tile;
mod vicinity;
mod write;

pub(crate) use campaign::built_in_text;
pub use campaign::{BuiltIn, LevelNumber, built_in, campaign, numbered_campaign};
pub use diagnostic::{Diagnostic, LoadError, ParseError, Place};
pub use document::Document;
use grid::Grid;
pub(crate) use grid::TileArea;
pub use grid::TilePos;
pub use header::{Edge, Fight, Header, Medals, Theme};
pub(crate) use import::map_of_lines;
pub use legend::Legend;
pub(crate) use parse::{LONGEST_SIDE, MOST_TILES};
use places::Places;
pub(crate) use regions::RegionId;
use regions::Regions;
use sha2::{Digest, Sha256};
use start::Start;
pub use start::StartError;
pub(crate) use start::StartRule;
pub(crate) use text::clean;
pub use things::ThingId;
use things::Things;
pub(crate) use tile::Spawn;
pub use tile::{Shape, Terrain, Tile};
pub(crate) use vicinity::Near;
use vicinity::Vicinity;

/// A level. It never changes: all that moves is in [`State`](crate::sim::State).
#[derive(Clone, Debug)]
pub struct Map {
    header: Header,
    grid: Grid,
    pub(crate) start: Start,
    goal: Goal,
    places: Places,
    pub(crate) things: Things,
    pub(crate) regions: Regions,
    pub(crate) vicinity: Vicinity,
}

/// What wins a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Touching any door.
    Door,
    /// Reaching this side of the grid.
    Edge(Edge),
    /// Taking every coin.
    Coins,
}

/// Identifies what a map contains: its tiles, start and goal, but not its name, comments or glyphs,
/// nor its signs, veils and gems.
/// It is displayed as 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fingerprint(pub(crate) [u8; 32]);

impl Map {
    fn new(header: Header, grid: Grid, things: Things, start: Start, places: Places) -> Self {
        let has_door = things.fixtures.all().iter().any(|thing| thing.spawn == Spawn::Door);
        let goal = match (has_door, header.needs_coins) {
            (true, _) => Goal::Door,
            (false, true) => Goal::Coins,
            (false, false) => Goal::Edge(header.goal),
        };
        let regions = Regions::of(&grid);
        let vicinity = Vicinity::of(&grid, &things, &regions);
        Map { header, grid, start, goal, places, things, regions, vicinity }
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

    /// The tiles of `area` that are not plain sky, in reading order.
    #[inline]
    pub(crate) fn filled_tiles(&self, area: TileArea) -> impl Iterator<Item = (TilePos, Tile)> {
        self.grid.within(area).filter(|&(_, tile)| tile != Tile::Sky)
    }

    /// The tile that the player starts in. It may be just above the grid.
    pub fn start(&self) -> TilePos {
        self.start.tile()
    }

    /// This map with the player starting in the tile `at`. It has a fingerprint of its own.
    pub fn starting_at(mut self, at: TilePos) -> Result<Self, StartError> {
        if !(0..self.width()).contains(&at.column) || !(0..self.height()).contains(&at.row) {
            return Err(StartError::Outside(TilePos::new(self.width() - 1, self.height() - 1)));
        }
        if self.tile(at).is_solid() {
            return Err(StartError::Solid);
        }
        self.start.asked = Some(at);
        Ok(self)
    }

    /// What wins the map, once [`State::is_goal_open`](crate::sim::State::is_goal_open).
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// How many coins there are to take.
    pub fn coins(&self) -> u32 {
        self.things.coins
    }

    /// How many gems there are to find.
    pub fn gems(&self) -> u32 {
        self.things.gems
    }

    /// The text of the sign at `at`.
    pub fn sign_text(&self, at: TilePos) -> Option<&str> {
        let number = self.things.signs.binary_search(&at).ok()?;
        self.header.says.get(number).map(String::as_str)
    }

    #[inline]
    pub(crate) fn is_water(&self, at: TilePos) -> bool {
        self.grid.index(at).is_some_and(|index| self.regions.is_water(index))
    }

    /// The group of locks, or the hidden room, that the tile `at` is part of.
    pub(crate) fn region(&self, at: TilePos) -> Option<RegionId> {
        self.regions.group(self.grid.index(at)?)
    }

    /// Where the tile `at` was written in the map's text. Outside the grid, the nearest tile counts.
    pub fn place(&self, at: TilePos) -> Place {
        let column = at.column.clamp(0, self.width() - 1);
        self.places.find(TilePos::new(column, at.row.clamp(0, self.height() - 1)))
    }

    /// Where the map's own `medals:` line is.
    pub fn place_of_medals(&self) -> Option<Place> {
        self.places.keys.medals.map(|line| Place { line, column: 1 })
    }

    /// The key that records are stored under. Changing how it is made would orphan them.
    pub fn fingerprint(&self) -> Fingerprint {
        let mut goal = match self.goal {
            Goal::Door if self.header.needs_coins => "door and coins".to_owned(),
            goal => goal.to_string(),
        };
        if let Some(fight) = self.header.fight.filter(|_| self.things.arena.is_some()) {
            goal += &format!(" after {fight}");
        }
        let played = |(index, &tile): (usize, &Tile)| match tile.is_decoration() {
            true if self.regions.is_water(index) => Tile::Water,
            true => Tile::Sky,
            false => tile,
        };
        let tiles = self.grid.tiles().iter().enumerate().map(played);
        let glyphs: Vec<u8> = tiles.map(|tile| tile.glyph() as u8).collect();
        let start = self.start.distinction();
        let digest = Sha256::new().chain_update(format!("{} {goal}{start}\n", self.width()));
        Fingerprint(digest.chain_update(glyphs).finalize().into())
    }
}

/// `door`, `coins`, or the edge's name.
impl std::fmt::Display for Goal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Goal::Door => f.write_str("door"),
            Goal::Coins => f.write_str("coins"),
            Goal::Edge(edge) => edge.fmt(f),
        }
    }
}

impl std::fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}
