//! Makes a map of a header and a grid, however they were written.

use super::header::HeaderReader;
use super::rows::Sheet;
use super::{fit, start};
use crate::map::diagnostic::Diagnostic;
use crate::map::start::Start;
use crate::map::text::Line;
use crate::map::{Grid, Legend, Map, Things, TilePos};

const MOST_THINGS: usize = 250_000;

/// `lines` are the map's text, for errors to quote.
pub(in crate::map) fn assemble<'a>(
    sheet: Sheet,
    header: HeaderReader,
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<Map, Diagnostic> {
    let Sheet { width, tiles, start, mut places } = sheet;
    places.keys = header.key_lines();
    let Legend { header, start_rule: rule, .. } = header.legend;
    let start = start.map(Start::new).or_else(|| start::choose(&tiles, width, header.goal, rule));
    let grid = Grid::new(width, tiles);
    let found: Vec<_> = grid.things().take(MOST_THINGS + 1).collect();
    if let Some(&(at, _)) = found.get(MOST_THINGS) {
        let message = "the map has more than the limit of 250,000 things";
        return Err(Diagnostic::at_place(places.find(at), message));
    }
    let start = start.ok_or_else(|| {
        let message = "the map has no start, and no safe place to stand";
        Diagnostic::at_place(places.find(TilePos::new(0, 0)), message)
            .suggest("put `@` where the player should start")
    })?;
    let things = Things::gather(&grid, found, start.own);
    let map = Map::new(header, grid, things, start, places);
    fit::check(&map, lines)?;
    Ok(map)
}
