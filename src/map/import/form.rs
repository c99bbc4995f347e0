//! Tells a table, whose cells are separated, from rows of glyphs.

use super::tokens::{BLANKS, Syntax, is_bracket, is_comment_line};
use crate::map::Tile;
use crate::map::legend::{Glyphs, Legend};
use crate::map::numbers::whole_number;
use crate::map::text::Lines;

/// In bytes.
const LONGEST_COMMENT: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// One character a tile.
    Glyphs,
    Table(Syntax),
}

impl Form {
    pub fn of<'a>(lines: impl Lines<'a>, legend: &Legend, is_declared: bool) -> Form {
        let rows = lines.map(|line| line.text.trim_end_matches(BLANKS));
        let rows = rows.filter(|row| !row.is_empty() && !is_comment(row));
        let first =
            rows.clone().flat_map(str::chars).find(|&c| !c.is_whitespace() && !is_bracket(c));
        let is_code = is_declared || first.is_some_and(|c| "\"'`".contains(c) && !legend.gives(c));

        // Most grids have no mark. With no early exit, many bytes are compared at a time.
        let is_mark = |byte| (byte == b',') | (byte == b';') | (byte == b'\t');
        let has_marks =
            rows.clone().any(|row| row.bytes().fold(false, |any, byte| any | is_mark(byte)));
        let separates = |&mark: &char| has_marks && separates(mark, rows.clone(), legend);
        let count = |&mark: &char| rows.clone().map(|row| row.matches(mark).count()).sum::<usize>();
        let marks: Vec<char> =
            [';', ','].into_iter().filter(|mark| !is_declared && separates(mark)).collect();
        let separator = match marks[..] {
            [mark] => Some(mark),
            _ => marks.into_iter().max_by_key(count),
        };
        let separator = separator
            .or_else(|| (is_code && count(&',') > 0).then_some(','))
            .or_else(|| is_spaced(rows.clone(), legend).then_some(' '))
            .or_else(|| Some('\t').filter(|tab| !is_declared && separates(tab)))
            .or(is_code.then_some(' '));
        separator.map_or(Form::Glyphs, |separator| Form::Table(Syntax { separator, is_declared }))
    }

    /// The mark between a spreadsheet's cells, which pads its header lines too.
    pub fn separator(self) -> Option<char> {
        match self {
            Form::Table(Syntax { separator, is_declared: false }) if separator != ' ' => {
                Some(separator)
            }
            Form::Table(_) | Form::Glyphs => None,
        }
    }
}

fn is_comment(row: &str) -> bool {
    // A row of glyphs may well begin with `#`, and a long one would take long to search for a word.
    row.len() < LONGEST_COMMENT && is_comment_line(row.trim_start_matches('"'))
}

/// Whether most of the rows that have several cells have `mark` between them. So a slip in either
/// form is an error at the slip.
fn separates<'a>(mark: char, rows: impl Iterator<Item = &'a str> + Clone, legend: &Legend) -> bool {
    // A legend's glyph separates only in a spreadsheet that also quotes it as a cell.
    let quoted = format!("\"{mark}\"");
    if legend.gives(mark) && !rows.clone().any(|row| row.contains(&quoted)) {
        return false;
    }
    let vote = |row: &str| {
        let row = row.split("//").next().unwrap_or(row);
        let cells = row.trim_matches(|c| c == ' ' || c == '"' || is_bracket(c));
        // `];` ends a statement, and one cell needs no separator.
        match cells.contains(mark) && cells != ";" && !(mark == ';' && row.ends_with("];")) {
            true => 1,
            false => -i64::from(
                cells.chars().nth(1).is_some()
                    && whole_number(cells).is_none_or(|_| cells.len() > 3),
            ),
        }
    };
    rows.map(vote).sum::<i64>() > 0
}

/// Whether the blanks stand between cells, rather than for sky. They do if every word could be a
/// cell, and either the sky is written in another way or the words make an even block.
fn is_spaced<'a>(rows: impl Iterator<Item = &'a str> + Clone, legend: &Legend) -> bool {
    let glyphs = Glyphs::new(legend);
    let is_margin = |mark: char| {
        BLANKS.contains(&mark) || (mark == ';' || is_bracket(mark)) && !legend.gives(mark)
    };
    let (mut widest, mut widest_word, mut has_gap) = (0, 0, false);
    let (mut spells_sky, mut spells_dots, mut is_dense, mut is_block) = (false, false, true, true);
    let mut first_shape = None;
    for row in rows {
        let row = without_comment(row);
        let inside = row.trim_matches(is_margin);
        let mut count = 0;
        for word in inside.split(BLANKS).filter(|word| !word.is_empty()) {
            match whole_number(word) {
                // Digits that are not all glyphs cannot be a row of them, whatever they stand for.
                Some(number) => {
                    spells_sky |= number <= 0 && (word.len() == 1 || !word.starts_with("00"))
                        || legend.numbers.get(number) == Some(Tile::Sky)
                        || !glyphs.spell(word);
                }
                None if word.chars().nth(1).is_none() => spells_dots |= word == ".",
                None => return false,
            }
            (count, widest_word) = (count + 1, widest_word.max(word.len()));
        }
        if count > 0 {
            let shape = (count, row.len() - row.trim_start_matches(' ').len());
            is_block &= *first_shape.get_or_insert(shape) == shape;
            is_dense &= !inside.contains("  ");
            has_gap |= inside.split('\t').any(|cell| cell.trim().contains(' '));
            widest = widest.max(inside.len());
        }
    }
    // A floor of `11111` under `0 0 0` is drawn, not counted.
    has_gap && widest_word < widest && (spells_sky || is_dense && (is_block || spells_dots))
}

fn without_comment(row: &str) -> &str {
    let marks = row.match_indices(['#', '/']).take(4).map(|(at, _)| row.split_at(at));
    let mut comments =
        marks.filter(|(before, after)| before.ends_with(BLANKS) && is_comment(after));
    comments.next().map_or(row, |(before, _)| before)
}
