//! What a cell of the grid can hold, and how cells are addressed.

use strum::{Display, EnumIter, EnumString, IntoStaticStr};

/// One cell of a map. Its name in legends and messages is the variant's, in `snake_case`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(Display, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Tile {
    /// Free movement.
    #[default]
    Sky,
    /// Stood on from above, passed through from below and from the sides.
    Earth,
    /// Solid on all four sides.
    Crate,
    /// As earth, but holding down drops through it.
    SkyIsland,
    /// Where the player stands at first.
    Start,
    // From here on they are things.
    /// Touching it wins.
    Door,
    /// Collected on touch.
    Coin,
    /// A baddy that patrols its floor.
    Walker,
    /// A baddy that chases through the air.
    Follower,
    /// A baddy that drops on whoever is beneath it.
    Crusher,
    /// Deadly in the lower half of the tile.
    Spikes,
    /// Throws the player up.
    Spring,
    /// Where the player comes back after a death.
    Checkpoint,
    /// Track of a lift that moves sideways.
    LiftH,
    /// Track of a lift that moves up and down.
    LiftV,
}

impl Tile {
    /// Whether it stops a body from every side.
    pub fn is_solid(self) -> bool {
        self == Tile::Crate
    }

    /// Whether a body falling onto it rests there.
    pub fn is_floor(self) -> bool {
        matches!(self, Tile::Earth | Tile::Crate | Tile::SkyIsland)
    }

    /// The glyph that stands for it when no legend says otherwise.
    pub fn glyph(self) -> char {
        match self {
            Tile::Sky => '.',
            Tile::Earth => '#',
            Tile::Crate => 'X',
            Tile::SkyIsland => '=',
            Tile::Start => '@',
            Tile::Door => 'D',
            Tile::Coin => 'o',
            Tile::Walker => 'W',
            Tile::Follower => 'F',
            Tile::Crusher => 'C',
            Tile::Spikes => '^',
            Tile::Spring => 'S',
            Tile::Checkpoint => '!',
            Tile::LiftH => '-',
            Tile::LiftV => '|',
        }
    }
}

/// The address of a tile, from 0 at the grid's top-left corner. It may lie outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TilePos {
    /// Tiles from the left edge.
    pub column: i32,
    /// Tiles from the top edge.
    pub row: i32,
}

impl TilePos {
    /// The tile at `column` and `row`.
    pub const fn new(column: i32, row: i32) -> Self {
        TilePos { column, row }
    }

    /// The tile that many columns to the right and rows down.
    pub const fn offset(self, columns: i32, rows: i32) -> Self {
        TilePos::new(self.column + columns, self.row + rows)
    }
}

/// A rectangle of tiles, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileArea {
    pub first: TilePos,
    pub last: TilePos,
}

impl TileArea {
    pub fn single(at: TilePos) -> Self {
        TileArea { first: at, last: at }
    }

    pub fn grown(&self, tiles: i32) -> Self {
        TileArea { first: self.first.offset(-tiles, -tiles), last: self.last.offset(tiles, tiles) }
    }

    pub fn overlaps(&self, other: &TileArea) -> bool {
        self.first.column <= other.last.column
            && other.first.column <= self.last.column
            && self.first.row <= other.last.row
            && other.first.row <= self.last.row
    }
}

/// A rectangle of tiles under open sky.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    width: i32,
    height: i32,
    tiles: Vec<Tile>,
}

impl Grid {
    /// A grid of `tiles`, given row by row, which must fill whole rows of `width`.
    pub fn new(width: usize, tiles: Vec<Tile>) -> Self {
        assert!(width > 0 && tiles.len().is_multiple_of(width), "rows must be whole");
        Grid { width: width as i32, height: (tiles.len() / width) as i32, tiles }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// Everything outside the grid is sky.
    #[inline]
    pub fn tile(&self, at: TilePos) -> Tile {
        if (at.column as u32) < self.width as u32 && (at.row as u32) < self.height as u32 {
            self.tiles[(at.row * self.width + at.column) as usize]
        } else {
            Tile::Sky
        }
    }

    /// Every tile, in reading order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Every thing with its place, in reading order. A track counts once, at its first tile.
    pub fn things(&self) -> impl Iterator<Item = (TilePos, Tile)> {
        // Most of a large map is terrain, which a whole block is tested for at once.
        const BLOCK: usize = 32;
        let is_thing = |tile: Tile| tile as u8 > Tile::Start as u8;
        let blocks = self.tiles.chunks(BLOCK).zip((0..).step_by(BLOCK));
        blocks
            .filter(move |(block, _)| block.iter().fold(false, |any, &tile| any | is_thing(tile)))
            .flat_map(|(block, first): (_, i32)| block.iter().copied().zip(first..))
            .filter(move |&(tile, _)| is_thing(tile))
            .map(|(tile, index)| (TilePos::new(index % self.width, index / self.width), tile))
            .filter(|&(at, tile)| match tile {
                Tile::LiftH => self.tile(at.offset(-1, 0)) != tile,
                Tile::LiftV => self.tile(at.offset(0, -1)) != tile,
                _ => true,
            })
    }
}
