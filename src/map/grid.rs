//! The grid of tiles, and how its cells are addressed.

use super::tile::{Placing, Spawn, Tile};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TileArea {
    pub first: TilePos,
    pub last: TilePos,
}

impl TileArea {
    pub fn single(at: TilePos) -> Self {
        TileArea { first: at, last: at }
    }

    pub fn width(&self) -> i32 {
        self.last.column - self.first.column + 1
    }

    pub fn height(&self) -> i32 {
        self.last.row - self.first.row + 1
    }

    /// The least area that holds both this one and `at`.
    pub fn including(self, at: TilePos) -> Self {
        let TileArea { first, last } = self;
        TileArea {
            first: TilePos::new(first.column.min(at.column), first.row.min(at.row)),
            last: TilePos::new(last.column.max(at.column), last.row.max(at.row)),
        }
    }

    /// Its tile that is nearest to `at`.
    pub fn nearest(&self, at: TilePos) -> TilePos {
        let TileArea { first, last } = self;
        TilePos::new(at.column.clamp(first.column, last.column), at.row.clamp(first.row, last.row))
    }

    pub fn grown(&self, tiles: i32) -> Self {
        TileArea { first: self.first.offset(-tiles, -tiles), last: self.last.offset(tiles, tiles) }
    }

    pub fn contains(&self, at: TilePos) -> bool {
        self.overlaps(&TileArea::single(at))
    }

    /// Its tiles, in reading order.
    pub fn tiles(self) -> impl Iterator<Item = TilePos> + Clone {
        let TileArea { first, last } = self;
        (first.row..=last.row)
            .flat_map(move |row| (first.column..=last.column).map(move |at| TilePos::new(at, row)))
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
        self.index(at).map_or(Tile::Sky, |index| self.tiles[index])
    }

    /// Every tile, in reading order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The tiles of `area` that are in the grid, with their places, in reading order.
    #[inline]
    pub fn within(
        &self,
        TileArea { first, last }: TileArea,
    ) -> impl Iterator<Item = (TilePos, Tile)> {
        let left = first.column.clamp(0, self.width);
        let right = (last.column + 1).clamp(left, self.width);
        (first.row.max(0)..(last.row + 1).min(self.height)).flat_map(move |row| {
            let tiles =
                &self.tiles[(row * self.width + left) as usize..][..(right - left) as usize];
            tiles.iter().zip(left..).map(move |(&tile, column)| (TilePos::new(column, row), tile))
        })
    }

    /// Every thing with its place, in reading order. A track counts once, at its first tile.
    pub fn things(&self) -> impl Iterator<Item = (TilePos, Spawn)> {
        let things = self.features().filter_map(|(at, tile)| Some((at, tile.spawn()?)));
        things.filter(|&(at, spawn)| match spawn.placing() {
            Placing::Track { columns, rows } => {
                self.tile(at.offset(-columns, -rows)) != self.tile(at)
            }
            Placing::Fixture | Placing::Actor { .. } | Placing::Patrol | Placing::Arena => true,
        })
    }

    /// Every tile but plain sky and ground, with its place, in reading order.
    pub fn features(&self) -> impl Iterator<Item = (TilePos, Tile)> {
        // Most of a large map is plain, which a whole block is tested for at once.
        const BLOCK: usize = 32;
        let is_feature =
            |tile: Tile| !matches!(tile, Tile::Sky | Tile::Earth | Tile::Crate | Tile::SkyIsland);
        let blocks = self.tiles.chunks(BLOCK).zip((0..).step_by(BLOCK));
        blocks
            .filter(move |(block, _)| block.iter().fold(false, |any, &tile| any | is_feature(tile)))
            .flat_map(|(block, first): (_, i32)| block.iter().copied().zip(first..))
            .filter(move |&(tile, _)| is_feature(tile))
            .map(|(tile, index)| (TilePos::new(index % self.width, index / self.width), tile))
    }

    /// Where the tile `at` is among [`Grid::tiles`], if it is in the grid.
    #[inline]
    pub fn index(&self, at: TilePos) -> Option<usize> {
        let is_inside =
            (at.column as u32) < self.width as u32 && (at.row as u32) < self.height as u32;
        is_inside.then(|| (at.row * self.width + at.column) as usize)
    }
}
