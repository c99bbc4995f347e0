//! Reads a grid of glyphs.

use super::diagnostic::{Diagnostic, Errors};
use super::legend::Glyphs;
use super::text::Line;
use super::{Grid, Legend, Map, ParseError, Places, Tile, TilePos};

pub(crate) fn map<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    legend: &Legend,
) -> Result<Map, ParseError> {
    let rows = lines.filter(|line| !line.text.starts_with("//") && !line.text.contains(':'));
    let mut rows: Vec<_> = rows.skip_while(|line| line.text.trim().is_empty()).collect();
    while rows.pop_if(|line| line.text.trim().is_empty()).is_some() {}
    let width = rows.iter().map(|row| row.text.trim_end().len()).max();
    let width = width.ok_or_else(|| Diagnostic::of_file("no grid"))?;
    let (glyphs, mut places, mut tiles) = (Glyphs::new(legend), Places::default(), Vec::new());
    for (line, row) in rows.iter().zip(0..) {
        places.note(TilePos::new(0, row), line.place_of(line.text));
        for glyph in line.text.chars().chain(std::iter::repeat(' ')).take(width) {
            tiles.push(glyphs.tile(glyph).ok_or_else(|| line.error(line.text, "unknown glyph"))?);
        }
    }
    let grid = Grid::new(width, tiles);
    let start = grid.tiles().find(|&(_, tile)| tile == Tile::Start);
    let (start, _) = start.ok_or_else(|| Diagnostic::of_file("no start"))?;
    Ok(Map::new(legend.header.clone(), grid, start, places))
}

pub(super) fn legend<'a>(_: impl Iterator<Item = Line<'a>>) -> Result<Legend, ParseError> {
    Errors::default().finish(Err(Diagnostic::of_file("legends cannot be read yet")))
}
