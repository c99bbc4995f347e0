//! A map made straight from tiles, to be drawn but not judged.

use super::Map;
use super::diagnostic::Place;
use super::grid::{Grid, TilePos};
use super::header::Header;
use super::places::Places;
use super::start::Start;
use super::things::Things;
use super::tile::Tile;

/// A start that no picture shows.
const OUT_OF_SIGHT: TilePos = TilePos::new(0, -10_000);

impl Map {
    /// The map of `tiles`, given in whole rows of `width`, with none of the parser's checks.
    pub(crate) fn sketch(
        header: Header,
        width: usize,
        tiles: Vec<Tile>,
        start: Option<TilePos>,
    ) -> Self {
        let (grid, start) = (Grid::new(width, tiles), start.unwrap_or(OUT_OF_SIGHT));
        let things = Things::gather(&grid, grid.things().collect(), start);
        let mut places = Places::default();
        places.note(TilePos::new(0, 0), Place { line: 1, column: 1 });
        Map::new(header, grid, things, Start::new(start), places)
    }
}
