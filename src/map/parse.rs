//! Reads a grid of default glyphs.

use strum::IntoEnumIterator;

use super::{Grid, Header, Map, Tile};

/// Why text is not a map.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl std::str::FromStr for Map {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let rows: Vec<&str> = text.trim_matches('\n').trim_end().lines().collect();
        let width = rows.iter().map(|row| row.trim_end().len()).max();
        let width = width.ok_or_else(|| ParseError("no grid".into()))?;
        let mut tiles = Vec::new();
        for row in rows {
            for glyph in row.replace(' ', ".").chars().chain(std::iter::repeat('.')).take(width) {
                let tile = Tile::iter().find(|tile| tile.glyph() == glyph);
                tiles.push(tile.ok_or_else(|| ParseError(format!("unknown glyph {glyph:?}")))?);
            }
        }
        let grid = Grid::new(width, tiles);
        let start = grid.tiles().find(|&(_, tile)| tile == Tile::Start);
        let (start, _) = start.ok_or_else(|| ParseError("no start".into()))?;
        Ok(Map::new(Header::default(), grid, start))
    }
}
