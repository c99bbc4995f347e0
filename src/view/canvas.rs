//! A grid of ASCII glyphs to draw layer upon layer on. Its cells are an eighth the size of a
//! ratatui buffer's, which is written once, at the end.

use std::ops::Range;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};

use super::paint::{Colour, Depth, Paint, Weight};
use super::scale::Spot;

#[derive(Clone, Debug, Default)]
pub(super) struct Canvas {
    size: Spot,
    dots: Vec<Dot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Dot {
    glyph: u8,
    weight: Weight,
    ink: Colour,
    paper: Colour,
}

impl Canvas {
    /// What the canvas then holds is left over from before: every row must be filled anew.
    pub fn resize(&mut self, size: Size) {
        self.size = Spot::new(size.width.into(), size.height.into());
        self.dots.resize(size.area() as usize, Dot::default());
    }

    pub fn width(&self) -> i32 {
        self.size.x
    }

    pub fn height(&self) -> i32 {
        self.size.y
    }

    /// Blanks `columns` of row `y` to `paper`.
    pub fn fill(&mut self, y: i32, columns: Range<i32>, paper: Colour) {
        let blank = Dot { glyph: b' ', weight: Weight::Plain, ink: paper, paper };
        self.span(y, columns).1.fill(blank);
    }

    /// Draws `glyph(x)` in each of `columns` of row `y`.
    #[inline]
    pub fn draw(
        &mut self,
        y: i32,
        columns: Range<i32>,
        paint: Paint,
        mut glyph: impl FnMut(i32) -> u8,
    ) {
        let (first, dots) = self.span(y, columns);
        for (dot, x) in dots.iter_mut().zip(first..) {
            let glyph = glyph(x);
            if glyph != b' ' || paint.paper.is_some() {
                let paper = paint.paper.unwrap_or(dot.paper);
                *dot = Dot { glyph, weight: paint.weight, ink: paint.ink_over(dot.paper), paper };
            }
        }
    }

    pub fn put(&mut self, at: Spot, glyph: u8, paint: Paint) {
        self.draw(at.y, at.x..at.x + 1, paint, |_| glyph);
    }

    /// Draws `glyph` unless that would hide part of a sprite.
    pub fn put_behind(&mut self, at: Spot, glyph: u8, paint: Paint) {
        if self.span(at.y, at.x..at.x + 1).1.iter().all(|dot| dot.weight != Weight::Block) {
            self.put(at, glyph, paint);
        }
    }

    /// `text` must be printable ASCII.
    pub fn text(&mut self, at: Spot, text: &str, paint: Paint) {
        let columns = at.x..at.x + text.len() as i32;
        self.draw(at.y, columns, paint, |x| text.as_bytes()[(x - at.x) as usize]);
    }

    /// Blanks `columns` of row `y` and keeps their paper.
    pub fn erase(&mut self, y: i32, columns: Range<i32>) {
        self.span(y, columns).1.iter_mut().for_each(|dot| dot.glyph = b' ');
    }

    /// Changes the paper of `columns` of row `y` and keeps their glyphs.
    pub fn tint(&mut self, y: i32, columns: Range<i32>, paper: Colour) {
        for dot in self.span(y, columns).1 {
            *dot = Dot { paper, weight: Weight::Block, ..*dot };
        }
    }

    /// Copies the canvas into `area`, which is as large and lies within `frame`.
    pub fn copy_to(&self, frame: &mut Buffer, area: Rect, depth: Depth) {
        for (dots, y) in self.dots.chunks(area.width.max(1).into()).zip(area.y..) {
            let first = frame.index_of(area.x, y);
            Canvas::copy_row(dots, &mut frame.content[first..], depth);
        }
    }

    fn copy_row(dots: &[Dot], cells: &mut [Cell], depth: Depth) {
        for (cell, dot) in cells.iter_mut().zip(dots) {
            // Most cells are blank, and storing a constant is several times quicker.
            if dot.glyph == b' ' {
                *cell = const { Cell::new(" ") };
            } else {
                cell.set_char(char::from(dot.glyph & 0x7f));
            }
            cell.fg = depth.colour(dot.ink);
            cell.bg = depth.colour(dot.paper);
            cell.modifier = depth.modifier(dot.weight);
        }
    }

    /// The part of `columns` of row `y` that is on the canvas, and its first column.
    #[inline]
    fn span(&mut self, y: i32, columns: Range<i32>) -> (i32, &mut [Dot]) {
        let (first, end) = (columns.start.max(0), columns.end.min(self.size.x));
        if first >= end || !(0..self.size.y).contains(&y) {
            return (first, &mut []);
        }
        let row = y * self.size.x;
        (first, &mut self.dots[(row + first) as usize..(row + end) as usize])
    }
}
