//! What comes with a grid that is pasted from code: a declaration around it, and quotes around
//! its rows.

use super::cells::{CLOSERS, OPENERS, SEPARATORS, is_bracket};
use super::header;
use crate::map::Legend;
use crate::map::legend::Glyphs;
use crate::map::text::Line;

/// If `lines` begin by declaring an array, as `const level = [` does, the first without that.
pub(super) fn past_declaration<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    legend: &Legend,
) -> Option<Line<'a>> {
    let line = lines.next()?;
    let (name, value) = line.text.trim_start().split_once('=')?;
    let is_name = name.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first))
        && !name.trim_end_matches(' ').ends_with(SEPARATORS)
        && !header::has_key(&format!("{name}:"));
    // A constructor may come first: `np.array(`, `vec!`, `new int[][]`.
    let value = match value.trim_start().starts_with("new ") {
        true => value.trim_start_matches(|next| next != '{'),
        false => value.trim_start_matches(|c: char| c.is_alphabetic() || " \t&.!(".contains(c)),
    };
    let array = if value.is_empty() { lines.next()?.text.trim_start() } else { value };
    let is_row = || legend.gives('[') && Glyphs::new(legend).spell(line.text);
    (is_name && array.starts_with(OPENERS) && !is_row()).then(|| line.narrowed(value))
}

/// `line` without the `);` that may follow a declared array's last bracket.
pub(super) fn before_ending(line: Line<'_>) -> Line<'_> {
    let text = line.text.trim_end_matches([' ', '\t', ')', ';']);
    if text.is_empty() || text.ends_with(CLOSERS) { line.narrowed(text) } else { line }
}

/// The quote, if `lines` are one list of strings that are rows rather than cells.
pub(super) fn quote_of_rows<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    legend: &Legend,
) -> Option<char> {
    let is_between = |mark: char| " \t,;()+".contains(mark) || is_bracket(mark);
    let first = lines.clone().flat_map(str::chars).find(|&mark| !is_between(mark))?;
    let quote = Some(first).filter(|&mark| matches!(mark, '"' | '\'') && !legend.gives(mark))?;

    let (mut lists, mut rows, mut cells) = (0, 0, 0);
    for line in lines {
        for between in line.split(quote).step_by(2) {
            lists += between.matches(OPENERS).count();
            between.chars().all(is_between).then_some(())?;
        }
        // A spreadsheet that quotes every cell has no brackets.
        let quotes = line.matches(quote).count();
        if quotes % 2 == 1 || lists > 1 || lists == 0 && quotes > 2 {
            return None;
        }
        for string in strings(line, quote) {
            match string.chars().take(2).count() {
                1 => cells += 1,
                2 => rows += 1,
                _ => {}
            }
        }
    }
    (rows > cells).then_some(quote)
}

/// What stands between each pair of `quote` in `text`, without a last `\n`.
pub(super) fn strings(text: &str, quote: char) -> impl Iterator<Item = &str> + Clone {
    text.split(quote).skip(1).step_by(2).map(|row| row.strip_suffix("\\n").unwrap_or(row))
}
