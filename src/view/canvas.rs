//! A grid of ASCII glyphs to draw layer upon layer on. Its cells are a quarter the size of a
//! ratatui buffer's, which is written once, at the end.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::art::{Mark, Sprite};
use super::colour::{Colour, Depth};
use super::paint::{Paint, Weight};
use super::scale::Spot;
use crate::sim::Side;

#[derive(Clone, Debug, Default)]
pub(super) struct Canvas {
    size: Spot,
    depth: Depth,
    dots: Vec<Dot>,
}

/// Aligned, it is copied in one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
struct Dot {
    glyph: u8,
    weight: Weight,
    ink: Colour,
    paper: Colour,
}

impl Dot {
    #[inline(always)]
    fn paint(&mut self, glyph: u8, paint: &Paint, depth: Depth) {
        let is_filled =
            paint.weight == Weight::Outline && matches!(depth, Depth::True | Depth::Full);
        let glyph = if is_filled { b' ' } else { glyph };
        match paint.paper {
            Some(paper) if paint.cover == Paint::OPAQUE => {
                *self = Dot { glyph, weight: paint.weight, ink: paint.ink, paper };
            }
            None if glyph == b' ' => {}
            _ => self.paint_thinly(glyph, paint, depth),
        }
    }

    /// Paints with something that lets the paper behind it show.
    #[inline(never)]
    fn paint_thinly(&mut self, glyph: u8, paint: &Paint, depth: Depth) {
        let paper = paint.paper_over(self.paper);
        // A space hides the glyph behind it only if its paper does.
        if glyph != b' ' || (paint.paper.is_some() && paint.cover >= Paint::OPAQUE / 2) {
            (self.glyph, self.weight) = (glyph, paint.weight);
            self.ink = paint.ink_over(paper, depth);
        }
        self.paper = paper;
    }
}

impl Canvas {
    /// What the canvas then holds is left over from before: every row must be filled anew.
    pub fn prepare(&mut self, size: Size, depth: Depth) {
        self.size = Spot::new(size.width.into(), size.height.into());
        self.depth = depth;
        self.dots.resize(size.area() as usize, Dot::default());
    }

    pub fn width(&self) -> i32 {
        self.size.x
    }

    pub fn height(&self) -> i32 {
        self.size.y
    }

    pub fn depth(&self) -> Depth {
        self.depth
    }

    /// Blanks row `y` to `paper`.
    pub fn fill(&mut self, y: i32, paper: Colour) {
        let blank = Dot { glyph: b' ', weight: Weight::Plain, ink: paper, paper };
        let row = self.span(y, 0..self.size.x).1;
        // Whole blocks are copied several times quicker than single dots are stored.
        let block = [blank; 8];
        let (blocks, rest) = row.as_chunks_mut();
        blocks.fill(block);
        rest.fill(blank);
    }

    /// Draws `mark(x)` in each of `columns` of row `y`.
    #[inline(always)]
    pub fn draw(
        &mut self,
        y: i32,
        columns: Range<i32>,
        pens: &[Paint],
        mark: impl Fn(i32) -> Mark,
    ) {
        let depth = self.depth;
        let (first, dots) = self.span(y, columns);
        for (dot, x) in dots.iter_mut().zip(first..) {
            let Mark { glyph, pen } = mark(x);
            if let Some(paint) = pens.get(usize::from(pen)) {
                dot.paint(glyph, paint, depth);
            }
        }
    }

    /// Draws `sprite` in `pens` from its top-left `corner`, mirrored if it faces left.
    pub fn sprite(&mut self, corner: Spot, sprite: Sprite, pens: &[Paint], facing: Side) {
        let columns = corner.x..corner.x + sprite.drawing.width;
        if columns.end <= 0 || columns.start >= self.size.x {
            return;
        }
        for y in corner.y.max(0)..(corner.y + sprite.drawing.height).min(self.size.y) {
            let row = sprite.row(y - corner.y);
            match facing {
                Side::Right => {
                    self.draw(y, columns.clone(), pens, |x| row[(x - corner.x) as usize])
                }
                Side::Left => self.draw(y, columns.clone(), pens, |x| {
                    mirrored(row[(columns.end - 1 - x) as usize])
                }),
            }
        }
    }

    pub fn put(&mut self, at: Spot, glyph: u8, paint: Paint) {
        self.draw(at.y, at.x..at.x + 1, &[paint], |_| Mark { glyph, pen: 0 });
    }

    /// Draws `glyph` unless that would hide part of a sprite.
    pub fn put_behind(&mut self, at: Spot, glyph: u8, paint: Paint) {
        if self.span(at.y, at.x..at.x + 1).1.iter().all(|dot| dot.weight != Weight::Block) {
            self.put(at, glyph, paint);
        }
    }

    /// `text` must be printable ASCII.
    pub fn text(&mut self, at: Spot, text: &str, paint: Paint) {
        let mark = |x| Mark { glyph: text.as_bytes()[(x - at.x) as usize], pen: 0 };
        self.draw(at.y, at.x..at.x + text.len() as i32, &[paint], mark);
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
    pub fn copy_to(&self, frame: &mut Buffer, area: Rect) {
        // With the depth known to it, each copy of the loop has far less to decide.
        match self.depth {
            Depth::Full => self.copy_at(Depth::Full, frame, area),
            depth @ (Depth::True | Depth::Basic | Depth::Mono) => self.copy_at(depth, frame, area),
        }
    }

    #[inline(always)]
    fn copy_at(&self, depth: Depth, frame: &mut Buffer, area: Rect) {
        for (dots, y) in self.dots.chunks(area.width.max(1).into()).zip(area.y..) {
            let first = frame.index_of(area.x, y);
            for (cell, dot) in frame.content[first..].iter_mut().zip(dots) {
                // Most glyphs are as they were, and looking is far quicker than setting.
                if cell.symbol().as_bytes() != [dot.glyph] {
                    cell.set_char(char::from(dot.glyph & 0x7f));
                }
                cell.fg = depth.colour(dot.ink);
                cell.bg = depth.colour(dot.paper);
                cell.modifier = dot.weight.modifier(depth);
            }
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

fn mirrored(mark: Mark) -> Mark {
    const PAIRS: &[u8] = br"()<>[]{}/\dbqp";
    let other = PAIRS.iter().position(|&half| half == mark.glyph).map(|index| PAIRS[index ^ 1]);
    Mark { glyph: other.unwrap_or(mark.glyph), ..mark }
}
