//! skyhop's own format: header lines, then rows of one glyph a tile. Text is read in that one way.
//! Titles and other languages' comments are looked for only to refuse them by name.

mod assemble;
mod comments;
mod fit;
mod glyph_grid;
mod header;
mod keys;
mod prose;
mod rows;
mod start;
mod stray_text;
mod values;

pub(super) use assemble::assemble;
pub(crate) use comments::{foreign_comment, is_comment};
pub(super) use glyph_grid::{read_row, uneven_list};
pub(super) use header::HeaderReader;
pub(super) use keys::{has_header_shape, has_key};
pub(super) use prose::spells_words;
pub(crate) use rows::{LONGEST_SIDE, MOST_TILES};
pub(super) use rows::{Rows, Sheet, excess};

use super::Map;
use super::diagnostic::{Diagnostic, Errors, ParseError};
use super::legend::{Glyphs, Legend};
use super::text::{Line, Lines};

/// Reads the lines of a map on top of `legend`.
pub(super) fn map<'a>(lines: impl Lines<'a>, legend: &Legend) -> Result<Map, ParseError> {
    let mut errors = Errors::default();
    let mut header = HeaderReader::new(legend.clone());
    let mut rows = lines.clone().peekable();
    while rows.next_if(|&line| !errors.is_full() && header.read(line, &mut errors)).is_some() {}
    let sheet = grid(rows, &header.legend, &mut errors);
    Ok(assemble(errors.finish(sheet)?, header, lines)?)
}

/// Reads rows of glyphs. An error that is returned, such as a limit's, ends the reading; the others
/// are added to `errors`.
pub(super) fn grid<'a>(
    lines: impl Lines<'a>,
    legend: &Legend,
    errors: &mut Errors,
) -> Result<Sheet, Diagnostic> {
    let lines = lines.filter(|line| !is_comment(line.text));
    let glyphs = Glyphs::for_rows(legend, lines.clone().map(|line| line.text));
    let lines = stray_text::remove(lines, &glyphs, errors);
    let mut rows = Rows::new(glyphs, legend.width, errors);
    glyph_grid::read(lines, &mut rows)?;
    rows.finish()
}

/// Reads a file that holds header lines only, on top of the legend `below`.
pub(super) fn legend<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    below: Legend,
) -> Result<Legend, ParseError> {
    let mut errors = Errors::default();
    let mut header = HeaderReader::new(below);
    for line in lines {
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
