//! Writes the cells that still differ, grouped by style: a cursor move is shorter than a colour.

use super::cell::{Cell, Style, Symbols};
use super::grid::{BLOCK, Grid, compare};
use super::wire::Wire;

/// Writing this many unchanged cells again is no longer than moving over them.
const LONGEST_GAP: usize = 4;

/// Holds only scratch space, so that a frame allocates nothing.
#[derive(Default)]
pub(super) struct Painter {
    masks: Vec<u8>,
    runs: Vec<Run>,
    /// Each run's style and index.
    order: Vec<(Style, u32)>,
}

/// ASCII cells side by side that one style draws.
#[derive(Clone, Copy)]
struct Run {
    y: usize,
    start: usize,
    end: usize,
    style: Style,
    /// Any ink will do.
    is_blank: bool,
}

impl Painter {
    /// Makes the terminal show `wanted`. Afterwards `shown` is out of date.
    pub fn paint(&mut self, shown: &mut Grid, wanted: &Grid, symbols: &Symbols, wire: &mut Wire) {
        self.runs.clear();
        for y in 0..wanted.height {
            if !symbols.are_absent_from(wanted.row(y)) {
                paint_symbols(y, shown.row_mut(y), wanted.row(y), symbols, wire);
            }
            self.gather(y, shown.row(y), wanted.row(y));
        }
        self.sort();
        // Begin with the paper that is already in the pen, and on each paper with the ink that is.
        let first = self.order.partition_point(|run| run.0 < wire.pen().background());
        self.order.rotate_left(first);
        for group in self.order.chunk_by_mut(|a, b| a.0.background() == b.0.background()) {
            let first = group[0].0.with_ink_of(wire.pen());
            group.rotate_left(group.partition_point(|run| run.0 < first));
            for &(_, index) in &*group {
                let run = self.runs[index as usize];
                let style = match run.style.background() {
                    Style::PLAIN if run.is_blank && wire.pen().background() != Style::PLAIN => {
                        Style::PLAIN
                    }
                    paper if run.is_blank => paper.with_ink_of(wire.pen()),
                    _ => run.style,
                };
                wire.write(run.start, run.y, style, &wanted.row(run.y)[run.start..run.end]);
            }
        }
    }

    /// Adds the runs that cover a row's changed ASCII cells.
    fn gather(&mut self, y: usize, shown: &[Cell], wanted: &[Cell]) {
        compare(wanted, shown, 0, &mut self.masks);
        let mut open: Option<Run> = None;
        for (block, &(mut mask)) in self.masks.iter().enumerate() {
            while mask != 0 {
                let x = block * BLOCK + mask.trailing_zeros() as usize;
                mask &= mask - 1;
                let cell = wanted[x];
                if cell.is_ascii() && !open.as_mut().is_some_and(|run| run.extend(wanted, x)) {
                    let (style, is_blank) = (cell.style(), cell.is_blank());
                    self.runs.extend(open.replace(Run {
                        y,
                        start: x,
                        end: x + 1,
                        style,
                        is_blank,
                    }));
                }
            }
        }
        self.runs.extend(open);
    }

    fn sort(&mut self) {
        // Blank runs join whichever ink was last used on their paper, which is likely nearby.
        let mut last_inks = [Style::PLAIN; 16];
        self.order.clear();
        self.order.extend(self.runs.iter().zip(0..).map(|(run, index)| {
            let last = &mut last_inks[usize::from(run.style.paper().unwrap_or(0)) % 16];
            *last = if run.is_blank { run.style.with_ink_of(*last) } else { run.style };
            (*last, index)
        }));
        self.order.sort_unstable();
    }
}

impl Run {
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
    wire: &mut Wire,
) {
    let is_new_symbol = |&x: &usize| !wanted[x].is_ascii() && wanted[x] != shown[x];
    let Some(first) = (0..wanted.len()).find(is_new_symbol) else { return };
    shown[first..].fill(Cell::UNKNOWN);
    for (x, &cell) in wanted.iter().enumerate().skip(first) {
        if !cell.is_ascii() && !cell.is_tail() {
            if wanted.get(x + 1).is_some_and(|next| next.is_tail()) {
                wire.write(x, y, cell.style(), &[Cell::BLANK; 2]);
            }
            wire.write_symbol(x, y, cell, symbols);
        }
    }
}
