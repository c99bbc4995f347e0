//! A frame as lines of text.

use ratatui::buffer::Buffer;

use super::cell::{Cell, Style, Symbols};
use super::palette::Palette;
use super::writer::change_style;

/// The frame as lines, each ended by a line feed, with SGR sequences for its colours.
///
/// A frame without colours or modifiers has no escapes. Uncoloured trailing spaces are left out.
///
/// ```
/// use ratatui::buffer::Buffer;
///
/// assert_eq!(skyhop::term::print(&Buffer::with_lines([" @  ", "####"])), " @\n####\n");
/// ```
pub fn print(frame: &Buffer) -> String {
    let mut out = Vec::new();
    let mut cells = vec![Cell::BLANK; frame.area.width.into()];
    for row in frame.content.chunks(cells.len().max(1)) {
        let (mut symbols, mut palette) = (Symbols::default(), Palette::default());
        symbols.pack(row, &mut cells, &mut palette);
        let end = cells.iter().rposition(|&cell| cell != Cell::BLANK).map_or(0, |last| last + 1);
        let mut pen = Style::PLAIN;
        for &cell in &cells[..end] {
            let style = cell.style_from(pen);
            change_style(pen, style, &palette, &mut out);
            symbols.write(cell, &mut out);
            pen = style;
        }
        change_style(pen, Style::PLAIN, &palette, &mut out);
        out.push(b'\n');
    }
    String::from_utf8_lossy(&out).into_owned()
}
