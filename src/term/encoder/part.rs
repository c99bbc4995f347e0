//! Paints only the part of a frame that is nearest to the player, when the whole is too many bytes.

use std::ops::Range;

use ratatui::layout::Position;

use super::cell::Symbols;
use super::grid::Grid;

/// A row away from the centre counts as this many columns, which makes a part wider than high.
const COLUMNS_IN_A_ROW: usize = 3;
/// The cost of getting to a cell and changing the pen, where that of writing it is 1.
const START: usize = 6;
/// This much is sent whatever it costs.
const SMALLEST_REACH: usize = 24;

/// How much of a frame to send at once.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// A part takes about this many bytes.
    pub bytes: usize,
    /// The cell that it grows from.
    pub centre: Position,
}

/// The status line, and the cells within `reach` columns of a centre: a diamond.
#[derive(Clone, Copy)]
pub(super) struct Part {
    centre: Position,
    reach: usize,
}

/// Roughly what each part of a frame takes to paint.
pub(super) struct Costs {
    centre: Position,
    /// By the part's reach.
    within: Vec<usize>,
}

impl Costs {
    pub fn new(centre: Position, shown: &Grid, wanted: &Grid) -> Self {
        let mut within = vec![0; SMALLEST_REACH + wanted.width + COLUMNS_IN_A_ROW * wanted.height];
        let (furthest, middle) = (within.len() - 1, usize::from(centre.x).min(wanted.width));
        for y in 0..wanted.height {
            let mut last = None;
            for (x, (&old, &new)) in shown.row(y).iter().zip(wanted.row(y)).enumerate() {
                let style = (old != new).then(|| new.style());
                let is_start = std::mem::replace(&mut last, style) != style;
                let reach = match y {
                    0 => 0,
                    _ => x.abs_diff(middle) + 1 + COLUMNS_IN_A_ROW * y.abs_diff(centre.y.into()),
                };
                within[reach.min(furthest)] +=
                    style.map_or(0, |_| if is_start { START } else { 1 });
            }
        }
        (1..within.len()).for_each(|reach| within[reach] += within[reach - 1]);
        Costs { centre, within }
    }
}

impl Part {
    /// The smallest part that takes about `bytes` to paint, of a frame whose whole takes `all`.
    /// `paint` tells what a part really takes, and is last called with the one that is chosen.
    pub fn paint_about(
        bytes: usize,
        all: usize,
        costs: &Costs,
        mut paint: impl FnMut(Part) -> usize,
    ) {
        let (mut estimate, mut real) = (costs.within.last().copied().unwrap_or(0), all);
        // Painting is too slow to search with, so the estimates are scaled by what it last took.
        for _ in 0..2 {
            let wanted = (bytes * estimate).div_ceil(real.max(1)).max(1);
            let reach = costs.within.partition_point(|&cost| cost < wanted);
            let reach = reach.clamp(SMALLEST_REACH, costs.within.len() - 1);
            (estimate, real) = (costs.within[reach], paint(Part { centre: costs.centre, reach }));
        }
    }

    /// Makes `out` what the terminal shows once this part of `wanted` is painted over `shown`.
    pub fn merge(self, shown: &Grid, wanted: &Grid, symbols: &Symbols, out: &mut Grid) {
        out.reset(shown.width, shown.height);
        for y in 0..shown.height {
            // A wide character must not be cut in two, so a row that has any is always whole.
            let is_ascii = [shown, wanted].iter().all(|it| symbols.are_absent_from(it.row(y)));
            let columns = if is_ascii { self.columns(y, shown.width) } else { 0..shown.width };
            out.row_mut(y).copy_from_slice(shown.row(y));
            out.row_mut(y)[columns.clone()].copy_from_slice(&wanted.row(y)[columns]);
        }
    }

    fn columns(self, y: usize, width: usize) -> Range<usize> {
        if y == 0 {
            return 0..width;
        }
        let reach = self.reach.saturating_sub(COLUMNS_IN_A_ROW * y.abs_diff(self.centre.y.into()));
        let x = usize::from(self.centre.x).min(width);
        x.saturating_sub(reach)..width.min(x + reach)
    }
}
