//! Writes the cells that still differ, grouped by style: a cursor move is shorter than a colour.

use std::ops::Range;

use super::cell::{Cell, Style, Symbols};
use super::grid::{BLOCK, Grid, compare};
use super::writer::{Writer, style_cost};

/// Writing this many unchanged cells again is no longer than moving over them.
const LONGEST_GAP: usize = 4;
/// How many groups, and how many segments of a group, are looked at to find the cheapest next one.
const GROUPS_AHEAD: usize = 16;
const SEGMENTS_AHEAD: usize = 8;

/// Holds only scratch space, so that a frame allocates nothing.
#[derive(Default)]
pub(super) struct Painter {
    masks: Vec<u8>,
    segments: Vec<Segment>,
    /// Each segment's pen and index, sorted.
    order: Vec<(Pen, u32)>,
    /// The part of `order` that each pen has.
    groups: Vec<(Pen, Range<usize>)>,
}

/// ASCII cells side by side that one style draws.
#[derive(Clone, Copy)]
struct Segment {
    y: usize,
    start: usize,
    end: usize,
    style: Style,
    /// Any ink will do.
    is_blank: bool,
}

impl Painter {
    /// Makes the terminal show `wanted`. Afterwards `shown` is out of date.
    pub fn paint(
        &mut self,
        shown: &mut Grid,
        wanted: &Grid,
        symbols: &Symbols,
        writer: &mut Writer,
    ) {
        self.segments.clear();
        for y in 0..wanted.height {
            if !symbols.are_absent_from(wanted.row(y)) {
                paint_symbols(y, shown.row_mut(y), wanted.row(y), symbols, writer);
            }
            self.gather(y, shown.row(y), wanted.row(y));
        }
        self.sort();
        self.groups.clear();
        for group in self.order.chunk_by(|a, b| a.0 == b.0) {
            let start = self.groups.last().map_or(0, |last| last.1.end);
            self.groups.push((group[0].0, start..start + group.len()));
        }
        let mut groups = &mut self.groups[..];
        while let Some((style, range)) = take_cheapest(&mut groups, GROUPS_AHEAD, |group| {
            style_cost(writer.pen(), group.0.after(writer.pen()))
        }) {
            let (style, mut order) = (style.after(writer.pen()), &mut self.order[range.clone()]);
            let segment = |&(_, index): &(_, u32)| &self.segments[index as usize];
            while let Some(next) = take_cheapest(&mut order, SEGMENTS_AHEAD, |next| {
                writer.move_cost(segment(next).start, segment(next).y)
            }) {
                let Segment { y, start, end, .. } = *segment(next);
                writer.write_part(y, wanted.row(y), start..end, style);
            }
        }
    }

    /// Adds the segments that cover a row's changed ASCII cells.
    fn gather(&mut self, y: usize, shown: &[Cell], wanted: &[Cell]) {
        compare(wanted, shown, 0, &mut self.masks);
        let mut open: Option<Segment> = None;
        for (block, &(mut mask)) in self.masks.iter().enumerate() {
            while mask != 0 {
                let x = block * BLOCK + mask.trailing_zeros() as usize;
                mask &= mask - 1;
                let cell = wanted[x];
                if cell.is_ascii()
                    && !open.as_mut().is_some_and(|segment| segment.extend(wanted, x))
                {
                    let (style, is_blank) = (cell.style(), cell.is_blank());
                    self.segments.extend(open.replace(Segment {
                        y,
                        start: x,
                        end: x + 1,
                        style,
                        is_blank,
                    }));
                }
            }
        }
        self.segments.extend(open);
    }

    fn sort(&mut self) {
        // A blank segment joins the ink that was last used on its paper, which is likely nearby, or
        // else the first that is.
        let slot = |segment: &Segment| segment.style.paper().0 as usize % 256;
        let mut inked = [Style::PLAIN; 256];
        for segment in self.segments.iter().rev().filter(|segment| !segment.is_blank) {
            inked[slot(segment)] = segment.style;
        }
        self.order.clear();
        self.order.extend(self.segments.iter().zip(0..).map(|(segment, index)| {
            let last = &mut inked[slot(segment)];
            if !segment.is_blank {
                *last = segment.style;
            }
            let is_alone = segment.is_blank && last.background() != segment.style.background();
            (if is_alone { Pen::Paper(segment.style) } else { Pen::Exactly(*last) }, index)
        }));
        self.order.sort_unstable();
    }
}

/// What a group of segments needs the pen to be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pen {
    /// They are all blank, so any ink will do.
    Paper(Style),
    Exactly(Style),
}

impl Pen {
    /// The style that is nearest to `pen` and will do.
    fn after(self, pen: Style) -> Style {
        match self {
            Pen::Paper(paper) => paper.with_ink_of(pen),
            Pen::Exactly(style) => style,
        }
    }
}

/// Takes the cheapest of the first few `items` off them. The others keep their order.
fn take_cheapest<'a, T>(
    items: &mut &'a mut [T],
    few: usize,
    cost: impl Fn(&T) -> usize,
) -> Option<&'a T> {
    let (cheapest, _) = items.iter().take(few).enumerate().min_by_key(|(_, item)| cost(item))?;
    items[..=cheapest].rotate_right(1);
    items.split_off_first_mut().map(|item| &*item)
}

impl Segment {
    /// Takes in the cells up to and including `x`, if they are near and one style draws them all.
    fn extend(&mut self, row: &[Cell], x: usize) -> bool {
        if x - self.end > LONGEST_GAP {
            return false;
        }
        let (mut style, mut is_blank) = (self.style, self.is_blank);
        for &cell in &row[self.end..=x] {
            if is_blank && !cell.is_blank() {
                (style, is_blank) = (style.with_ink_of(cell.style()), false);
            }
            if !cell.is_ascii() || cell.style_from(style) != style {
                return false;
            }
        }
        (self.end, self.style, self.is_blank) = (x + 1, style, is_blank);
        true
    }
}

/// Writes a row's changed symbols beyond ASCII. A terminal may draw one wider or narrower than
/// Unicode says, so its cells are blanked first and the rest of the row is written again.
fn paint_symbols(
    y: usize,
    shown: &mut [Cell],
    wanted: &[Cell],
    symbols: &Symbols,
    writer: &mut Writer,
) {
    let is_new_symbol = |&x: &usize| !wanted[x].is_ascii() && wanted[x] != shown[x];
    let Some(first) = (0..wanted.len()).find(is_new_symbol) else { return };
    shown[first..].fill(Cell::UNKNOWN);
    for (x, &cell) in wanted.iter().enumerate().skip(first) {
        if !cell.is_ascii() && !cell.is_tail() {
            if wanted.get(x + 1).is_some_and(|next| next.is_tail()) {
                writer.write(x, y, cell.style(), &[Cell::BLANK; 2]);
            }
            writer.write_symbol(x, y, cell, symbols);
        }
    }
}
