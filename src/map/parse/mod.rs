//! The parser: the header, then the grid in whichever form it has, then the start.

mod aside;
mod cells;
mod code;
mod fit;
mod form;
mod glyph_grid;
mod header;
mod rows;
mod separated;
mod start;
mod title;

pub(crate) use aside::foreign_comment;
use form::Form;
use header::HeaderReader;
use rows::{Rows, Sheet};

use super::diagnostic::{Diagnostic, Errors, ParseError};
use super::legend::{Glyphs, Legend};
use super::start::{Start, StartRule};
use super::text::Line;
use super::{Grid, Header, Map, Things, TilePos};

const MOST_THINGS: usize = 250_000;

/// Reads the lines of a map on top of `legend`.
pub(crate) fn map<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    legend: &Legend,
) -> Result<Map, ParseError> {
    let mut errors = Errors::default();
    let all_lines = lines.clone();
    let mut lines = lines.filter(|line| !is_comment(line.text)).peekable();
    let mut header = HeaderReader::new(legend.clone());
    let declared = loop {
        let declared = code::past_declaration(lines.clone(), &header.legend);
        let is_header = |&line: &_| !errors.is_full() && header.read(line, &mut errors);
        if declared.is_some() || lines.next_if(is_header).is_none() {
            break declared;
        }
    };
    let lines = lines.map(move |line| match declared {
        Some(first) if first.number == line.number => code::before_ending(first),
        Some(_) => code::before_ending(line),
        None => line,
    });

    let glyphs = Glyphs::new(&header.legend);
    let lines = aside::remove(lines, &glyphs, &mut errors);
    let form = Form::of(lines.clone(), &header.legend);
    let sheet = read_grid(lines, form, Rows::new(glyphs, header.legend.width, &mut errors));
    let sheet = errors.finish(sheet)?;
    let keys = header.key_lines();
    let map = assemble(sheet, header.finish(form), legend.start_rule)?;
    fit::check(&map, &keys, all_lines)?;
    Ok(map)
}

/// Reads a file that holds header lines only, on top of the legend `below`.
pub(super) fn legend<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    below: Legend,
) -> Result<Legend, ParseError> {
    let mut errors = Errors::default();
    let mut header = HeaderReader::new(below);
    for line in lines.filter(|line| !is_comment(line.text)) {
        if errors.is_full() {
            break;
        }
        if !header.read(line, &mut errors) {
            errors.add(|| {
                line.error(line.text.trim(), "a legend holds header lines only")
                    .suggest("give a tile's name and its glyphs, as in `crate: # S ?`")
            });
        }
    }
    errors.finish(Ok(header.legend))
}

/// A spreadsheet puts quotes around a comment that holds its separator.
fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    text.strip_prefix('"').unwrap_or(text).starts_with("//")
}

/// An error that is returned, such as a limit's, ends the reading. `rows` gathers the others.
fn read_grid<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    form: Form,
    mut rows: Rows<'_>,
) -> Result<Sheet, Diagnostic> {
    match form {
        Form::Glyphs => glyph_grid::read(lines, &mut rows)?,
        Form::Strings(quote) => {
            let strings = lines.flat_map(move |line| {
                code::strings(line.text, quote).map(move |string| line.narrowed(string))
            });
            glyph_grid::read(strings, &mut rows)?;
        }
        Form::Separated(separator) => separated::read(lines, separator, &mut rows)?,
    }
    rows.finish()
}

fn assemble(sheet: Sheet, header: Header, rule: StartRule) -> Result<Map, Diagnostic> {
    let Sheet { width, tiles, start, places } = sheet;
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
    Ok(Map::new(header, grid, things, start, places))
}
