//! Paints only the part of a frame that is nearest to the player, when the whole is too many bytes.

use std::ops::Range;

use ratatui::layout::Position;

use super::cell::Symbols;
use super::grid::Grid;

/// A row away from the centre counts as this many columns, which makes a part wider than high.
const COLUMNS_IN_A_ROW: usize = 3;
/// This much is sent whatever it costs.
const SMALLEST_REACH: usize = 24;

/// How much of a frame to send at once.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// A part stops growing once it takes this many bytes.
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

impl Part {
    /// The smallest part that `is_enough`, of a frame whose whole is.
    pub fn smallest(
        centre: Position,
        frame: &Grid,
        mut is_enough: impl FnMut(Part) -> bool,
    ) -> Part {
        let (mut low, mut high) = (SMALLEST_REACH, frame.width + COLUMNS_IN_A_ROW * frame.height);
        while low < high {
            let reach = low.midpoint(high);
            if is_enough(Part { centre, reach }) { high = reach } else { low = reach + 1 }
        }
        Part { centre, reach: low }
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
