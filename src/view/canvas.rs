//! Rows of ASCII glyphs to draw layer upon layer on.

use std::ops::Range;

use super::art::{Mark, Sprite};
use super::scale::Spot;
use crate::frame::{Brush, Colour, Depth, Dot, Frame, Paint};
use crate::sim::Side;

pub(super) struct Canvas<'a> {
    size: Spot,
    depth: Depth,
    dots: &'a mut [Dot],
}

impl<'a> Canvas<'a> {
    /// Whole `rows` of `frame`. They hold what was there before, so each must be filled anew.
    pub fn new(frame: &'a mut Frame, rows: Range<u16>, depth: Depth) -> Self {
        let size = Spot::new(frame.area.width.into(), rows.len() as i32);
        Canvas { size, depth, dots: frame.dots(rows) }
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
        let blank = Dot::blank(self.depth.tone(paper));
        self.span(y, 0..self.size.x).1.fill(blank);
    }

    /// Draws `marks` side by side, from `at` on.
    #[inline]
    pub fn marks(&mut self, at: Spot, marks: &[Mark], brushes: &[Brush]) {
        let (first, dots) = self.span(at.y, at.x..at.x + marks.len() as i32);
        let shown = marks.get((first - at.x) as usize..).unwrap_or_default();
        paint(dots, shown.iter().copied(), brushes);
    }

    /// Draws `sprite` from its top-left `corner`, mirrored if it faces left.
    pub fn sprite(&mut self, corner: Spot, sprite: Sprite, facing: Side) {
        self.sprite_in(sprite.drawing.brushes(self.depth), corner, sprite, facing);
    }

    /// The same, with `brushes` in place of its own pens.
    pub fn sprite_in(&mut self, brushes: &[Brush], corner: Spot, sprite: Sprite, facing: Side) {
        let columns = corner.x..corner.x + sprite.drawing.width;
        if columns.end <= 0 || columns.start >= self.size.x {
            return;
        }
        for y in corner.y.max(0)..(corner.y + sprite.drawing.height).min(self.size.y) {
            let row = sprite.row(y - corner.y);
            match facing {
                Side::Right => self.marks(Spot::new(corner.x, y), row, brushes),
                Side::Left => {
                    let (first, dots) = self.span(y, columns.clone());
                    let shown = row.iter().rev().skip((first - corner.x) as usize);
                    paint(dots, shown.map(mirrored), brushes);
                }
            }
        }
    }

    pub fn put(&mut self, at: Spot, glyph: u8, paint: Paint) {
        self.marks(at, &[Mark { glyph, pen: 0 }], &[Brush::new(&paint, self.depth)]);
    }

    /// Draws `glyph` unless that would hide part of a sprite.
    pub fn put_behind(&mut self, at: Spot, glyph: u8, paint: Paint) {
        if self.span(at.y, at.x..at.x + 1).1.iter().all(|dot| !dot.is_block()) {
            self.put(at, glyph, paint);
        }
    }

    /// `text` must be printable ASCII.
    pub fn text(&mut self, at: Spot, text: &str, paint: Paint) {
        let brush = Brush::new(&paint, self.depth);
        let (first, dots) = self.span(at.y, at.x..at.x + text.len() as i32);
        let shown = text.bytes().skip((first - at.x) as usize);
        dots.iter_mut().zip(shown).for_each(|(dot, glyph)| brush.paint(dot, glyph));
    }

    /// Blanks `columns` of row `y` and keeps their paper.
    pub fn erase(&mut self, y: i32, columns: Range<i32>) {
        self.span(y, columns).1.iter_mut().for_each(|dot| *dot = dot.with_glyph(b' '));
    }

    /// The same, for the glyphs of scenery alone.
    pub fn erase_scenery(&mut self, y: i32, columns: Range<i32>) {
        for dot in self.span(y, columns).1.iter_mut().filter(|dot| dot.is_scenery()) {
            *dot = dot.with_glyph(b' ');
        }
    }

    /// Changes the paper of `columns` of row `y` and keeps their glyphs.
    pub fn tint(&mut self, y: i32, columns: Range<i32>, paper: Colour) {
        let depth = self.depth;
        self.span(y, columns).1.iter_mut().for_each(|dot| *dot = dot.tinted(paper, depth));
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

#[inline(always)]
fn paint(dots: &mut [Dot], marks: impl Iterator<Item = Mark>, brushes: &[Brush]) {
    for (dot, Mark { glyph, pen }) in dots.iter_mut().zip(marks) {
        if let Some(brush) = brushes.get(usize::from(pen)) {
            brush.paint(dot, glyph);
        }
    }
}

fn mirrored(&mark: &Mark) -> Mark {
    const PAIRS: &[u8] = br"()<>[]{}/\dbqp";
    let other = PAIRS.iter().position(|&half| half == mark.glyph).map(|index| PAIRS[index ^ 1]);
    Mark { glyph: other.unwrap_or(mark.glyph), ..mark }
}
