//! What a whole window shows: a picture in coloured ASCII, with ratatui's widgets over it.
//!
//! A cell of a ratatui buffer is six times the size of a [`Dot`], and going through one would be a
//! third of the cost of a frame. So each row stays in dots until a widget is drawn on it.

mod colour;
mod dot;
mod paint;

use std::ops::Range;

pub use colour::Depth;
pub(crate) use colour::{Colour, Tone};
#[cfg(test)]
pub(crate) use colour::{Rgb, contrast, light};
pub(crate) use dot::{Brush, Dot};
#[cfg(test)]
pub(crate) use paint::READABLE;
pub(crate) use paint::{Emphasis, Paint, Weight};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};

/// The picture of one moment.
#[derive(Clone, Default)]
pub struct Frame {
    /// Its corner is at 0, 0.
    pub(crate) area: Rect,
    dots: Vec<Dot>,
    /// Empty until a widget needs it.
    cells: Buffer,
    /// For each row, whether `cells` holds it rather than `dots`.
    is_in_cells: Vec<bool>,
}

/// A row of a frame, in the form that it is in.
pub(crate) enum Row<'a> {
    Dots(&'a [Dot]),
    Cells(&'a [Cell]),
}

impl Frame {
    /// At a new size it is blank.
    pub(crate) fn resize(&mut self, size: Size) {
        if size != self.area.as_size() {
            *self = Frame {
                area: size.into(),
                dots: vec![Dot::blank(Tone::default()); size.area() as usize],
                cells: Buffer::default(),
                is_in_cells: vec![false; size.height.into()],
            };
        }
    }

    pub(crate) fn render(&mut self, widget: impl Widget, area: Rect) {
        let area = area.intersection(self.area);
        widget.render(area, self.cells(area));
    }

    /// Blanks `area` to the colours of `paint`.
    pub(crate) fn clear(&mut self, area: Rect, paint: Paint, depth: Depth) {
        let (area, style) = (area.intersection(self.area), paint.style(depth));
        if area.width == self.area.width && !area.is_empty() {
            self.dots(area.top()..area.bottom()).fill(Dot::blank(Tone::default()).styled(style));
        } else {
            self.render(Clear, area);
            self.cells.set_style(area, style);
        }
    }

    /// Writes `text` from `at` on, in at most `room` columns, and gives the column after it. It is
    /// quicker than a widget, since ASCII leaves its row in dots.
    pub(crate) fn print(&mut self, at: Position, text: &str, room: u16, style: Style) -> u16 {
        if !self.area.contains(at) {
            return at.x;
        }
        let is_ascii = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        if self.is_in_cells[usize::from(at.y)] || !is_ascii {
            let cells = self.cells(Rect::new(0, at.y, 0, 1));
            return cells.set_stringn(at.x, at.y, text, room.into(), style).0;
        }
        let dots = &mut self.dots(at.y..at.y + 1)[at.x.into()..];
        let count = text.len().min(room.into()).min(dots.len());
        for (dot, glyph) in dots[..count].iter_mut().zip(text.bytes()) {
            *dot = dot.styled(style).with_glyph(glyph);
        }
        at.x + count as u16
    }

    /// A buffer as large as the frame, of which only the rows of `area` are to be used.
    pub(crate) fn cells(&mut self, area: Rect) -> &mut Buffer {
        self.cells.resize(self.area);
        for y in area.top()..area.bottom().min(self.area.height) {
            if !std::mem::replace(&mut self.is_in_cells[usize::from(y)], true) {
                let row = self.span(y..y + 1);
                widen(&self.dots[row.clone()], &mut self.cells.content[row]);
            }
        }
        &mut self.cells
    }

    /// Whole `rows`, to draw on. Any widget on them is lost.
    pub(crate) fn dots(&mut self, rows: Range<u16>) -> &mut [Dot] {
        self.is_in_cells[rows.start.into()..rows.end.into()].fill(false);
        let span = self.span(rows);
        &mut self.dots[span]
    }

    pub(crate) fn row(&self, y: u16) -> Row<'_> {
        match self.is_in_cells[usize::from(y)] {
            true => Row::Cells(&self.cells.content[self.span(y..y + 1)]),
            false => Row::Dots(&self.dots[self.span(y..y + 1)]),
        }
    }

    /// Copies it into `buffer` from `corner` on, where it must fit.
    pub(crate) fn copy_to(&self, buffer: &mut Buffer, corner: Position) {
        for y in (0..self.area.height).filter(|_| self.area.width > 0) {
            let first = buffer.index_of(corner.x, corner.y + y);
            let target = &mut buffer.content[first..][..self.area.width.into()];
            match self.row(y) {
                Row::Dots(dots) => widen(dots, target),
                Row::Cells(cells) => target.clone_from_slice(cells),
            }
        }
    }

    pub(crate) fn to_buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty(self.area);
        self.copy_to(&mut buffer, Position::ORIGIN);
        buffer
    }

    fn span(&self, rows: Range<u16>) -> Range<usize> {
        let start = |y| usize::from(y) * usize::from(self.area.width);
        start(rows.start)..start(rows.end)
    }
}

impl From<&Buffer> for Frame {
    fn from(buffer: &Buffer) -> Frame {
        let mut frame = Frame::default();
        frame.resize(buffer.area.as_size());
        frame.cells = Buffer { area: frame.area, content: buffer.content.clone() };
        frame.is_in_cells.fill(true);
        frame
    }
}

fn widen(dots: &[Dot], cells: &mut [Cell]) {
    for (cell, dot) in cells.iter_mut().zip(dots) {
        // Most glyphs are as they were, and looking is far quicker than setting.
        if cell.symbol().as_bytes() != [dot.glyph()] {
            cell.set_char(dot.glyph().into());
        }
        (cell.fg, cell.bg, cell.modifier) =
            (dot.ink().into(), dot.paper().into(), dot.emphasis().into());
    }
}
