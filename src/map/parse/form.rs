//! Tells which form a grid is written in. A grid with a slip in it is still taken for the form
//! that it nearly has, so that the error is at the slip.

use super::cells::{BLANKS, is_bracket};
use super::code;
use crate::map::Legend;
use crate::map::text::Line;

/// Digits with more missing or extra spaces than this were not meant to have one between each two.
const MOST_SLIPS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// One character a tile.
    Glyphs,
    /// One character a tile, each row between two of this quote.
    Strings(char),
    Separated(Separator),
}

/// What stands between the cells of a separated grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// A comma, a semicolon or a tab.
    Mark(char),
    Space,
}

impl Form {
    pub fn of<'a>(lines: impl Iterator<Item = Line<'a>> + Clone, legend: &Legend) -> Form {
        let rows = lines.map(|line| line.text.trim_end_matches(BLANKS));
        let rows = rows.filter(|row| !row.is_empty());
        if let Some(quote) = code::quote_of_rows(rows.clone(), legend) {
            return Form::Strings(quote);
        }
        match mark(rows.clone(), legend) {
            Some(mark) => Form::Separated(Separator::Mark(mark)),
            None if is_spaced(rows, legend) => Form::Separated(Separator::Space),
            None => Form::Glyphs,
        }
    }
}

/// The separator, if every row has it or there are more of it than there are glyphs that touch.
fn mark<'a>(rows: impl Iterator<Item = &'a str> + Clone, legend: &Legend) -> Option<char> {
    // Most grids have none. With no early exit, many bytes are compared at a time.
    let is_mark = |byte| (byte == b',') | (byte == b';') | (byte == b'\t');
    if !rows.clone().any(|row| row.bytes().fold(false, |found, byte| found | is_mark(byte))) {
        return None;
    }
    let count = |mark: char| -> usize {
        // A legend's glyph separates only in a spreadsheet that also quotes it as a cell.
        let quoted = format!("\"{mark}\"");
        if legend.gives(mark) && !rows.clone().any(|row| row.contains(&quoted)) {
            return 0;
        }
        let rows = rows.clone().filter(|row| row.contains(mark));
        rows.map(|row| row.bytes().filter(|&byte| byte == mark as u8).count()).sum()
    };
    let (most, mark) = [';', ','].map(|mark| (count(mark), mark)).into_iter().max()?;
    let tabs = count('\t');
    let touching: usize = rows.clone().map(touching).sum();
    let every_row_has = |mark| rows.clone().all(|row| row.contains(mark) || is_one_cell(row));
    // Tabs also indent arrays, and get typed among glyphs, so they need more proof.
    if most > touching || most > 1 && every_row_has(mark) {
        Some(mark)
    } else {
        (tabs > touching && every_row_has('\t')).then_some('\t')
    }
}

/// How many glyphs of `row` come straight after another.
fn touching(row: &str) -> usize {
    let is_glyph = |character| !matches!(character, ' ' | '\t' | ',' | ';' | '"' | '\'');
    let glyphs = row.chars().map(|character| is_glyph(character) && !is_bracket(character));
    glyphs.clone().zip(glyphs.skip(1)).filter(|&(one, next)| one && next).count()
}

fn is_one_cell(row: &str) -> bool {
    row.trim_matches([' ', '"']).chars().nth(1).is_none()
}

/// Whether there is one space between every two glyphs.
fn is_spaced<'a>(rows: impl Iterator<Item = &'a str> + Clone, legend: &Legend) -> bool {
    let is_margin = |mark: char| mark == ' ' || is_bracket(mark) && !legend.gives(mark);
    let insides = rows.clone().map(|row| row.trim_matches(is_margin)).filter(|row| !row.is_empty());
    // Where sky is spelled out, a space is unlikely to be sky too.
    let spells_sky = |sky: char| rows.clone().any(|row| row.contains(sky));

    let (mut gaps, mut slips) = (0, 0);
    for row in insides.clone() {
        for (index, word) in row.split(' ').enumerate() {
            gaps += usize::from(index > 0);
            slips += word.chars().take(MOST_SLIPS + 2).count().abs_diff(1);
            if slips > MOST_SLIPS {
                return false;
            }
        }
    }
    let indent = |row: &str| row.len() - row.trim_start_matches(' ').len();
    let is_block = || {
        let first = rows.clone().next().map(indent);
        rows.clone().all(|row| Some(indent(row)) == first)
            && insides.clone().all(|row| row.contains(' '))
    };
    gaps > 10 * slips && (spells_sky('0') || slips == 0 && (spells_sky('.') || is_block()))
}
