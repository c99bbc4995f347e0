//! Reads a grid of one character a tile.

use super::rows::{Rows, excess};
use crate::map::diagnostic::Diagnostic;
use crate::map::text::{Line, Lines};

pub(super) fn read<'a>(lines: impl Lines<'a>, rows: &mut Rows<'_>) -> Result<(), Diagnostic> {
    let lines = lines.map(|line| line.narrowed(line.text.trim_end_matches([' ', '\t'])));
    if let Some(width) = rows.given_width {
        let mut written = lines.clone().filter(|line| !line.text.is_empty());
        if let (Some(only), None) = (written.next(), written.next()) {
            return fold(only, width, rows);
        }
    }
    for line in lines {
        read_row(line, rows)?;
    }
    Ok(())
}

pub(in crate::map) fn uneven_list(
    line: Line<'_>,
    text: &str,
    cells: usize,
    width: usize,
) -> Diagnostic {
    line.error(text, format!("{cells} cells do not make whole rows of {width}"))
        .suggest("correct `width:`, or look for a missing or extra cell")
}

/// Reads one line as rows of `width`.
fn fold(line: Line<'_>, width: usize, rows: &mut Rows<'_>) -> Result<(), Diagnostic> {
    let length = line.text.chars().count();
    if !length.is_multiple_of(width) {
        return Err(uneven_list(line, line.text, length, width));
    }
    let mut rest = line.text;
    while !rest.is_empty() {
        let end = rest.char_indices().nth(width).map_or(rest.len(), |(end, _)| end);
        read_row(line.narrowed(&rest[..end]), rows)?;
        rest = &rest[end..];
    }
    Ok(())
}

pub(in crate::map) fn read_row(line: Line<'_>, rows: &mut Rows<'_>) -> Result<(), Diagnostic> {
    let text = line.text;
    if let Some(excess) = excess(text.chars().count(), 1) {
        return Err(line.error(text, excess));
    }
    rows.locate(line, text);
    if !rows.try_push_plain(text) {
        let mut last = None;
        for (index, glyph) in text.char_indices() {
            // A run of one unknown glyph is one error.
            let repeats = last.replace(glyph) == Some(glyph) && rows.glyphs.tile(glyph).is_none();
            let length = if repeats { 0 } else { glyph.len_utf8() };
            rows.push(line, &text[index..index + length]);
        }
    }
    rows.end_row(line, text)
}
