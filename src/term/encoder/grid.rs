//! A screen of packed cells, and where two rows differ.

use std::ops::Range;

use super::cell::Cell;

/// Rows are compared in blocks of this many cells, which gives a byte for each block.
pub(super) const BLOCK: usize = 8;

#[derive(Default, PartialEq)]
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
    cells: Vec<Cell>,
}

impl Grid {
    /// Makes it blank, at this size.
    pub fn reset(&mut self, width: usize, height: usize) {
        (self.width, self.height) = (width, height);
        self.cells.clear();
        self.cells.resize(width * height, Cell::BLANK);
    }

    pub fn row(&self, y: usize) -> &[Cell] {
        &self.cells[y * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [Cell] {
        &mut self.cells[y * self.width..][..self.width]
    }

    pub fn shift_columns(&mut self, y: usize, columns: Range<usize>, by: isize, exposed: Cell) {
        shift(&mut self.row_mut(y)[columns], by, exposed);
    }

    pub fn shift_rows(&mut self, rows: Range<usize>, by: isize, exposed: Cell) {
        let cells = &mut self.cells[rows.start * self.width..rows.end * self.width];
        shift(cells, by * self.width as isize, exposed);
    }
}

/// Moves cells toward the start, or the end if `by` is negative.
fn shift(cells: &mut [Cell], by: isize, exposed: Cell) {
    let count = by.unsigned_abs();
    let kept = cells.len() - count;
    if by > 0 {
        cells.copy_within(count.., 0);
        cells[kept..].fill(exposed);
    } else {
        cells.copy_within(..kept, count);
        cells[..count].fill(exposed);
    }
}

/// Sets a bit of `masks` for each cell of `wanted` that `shown` would get wrong after a shift
/// left `by` cells. Those that the shift would expose are left out.
pub(super) fn compare(wanted: &[Cell], shown: &[Cell], by: isize, masks: &mut Vec<u8>) {
    let width = wanted.len();
    masks.clear();
    masks.resize(width.div_ceil(BLOCK), 0);
    let (start, end) = (by.min(0).unsigned_abs(), width - by.max(0).unsigned_abs());
    let whole_start = start.next_multiple_of(BLOCK).min(end);
    let whole_end = (end / BLOCK * BLOCK).max(whole_start);
    let wanted_blocks = wanted[whole_start..whole_end].as_chunks::<BLOCK>().0;
    let shown_blocks = shown[whole_start.wrapping_add_signed(by)..].as_chunks::<BLOCK>().0;
    let whole_masks = &mut masks[whole_start / BLOCK..];
    for (mask, (wanted, shown)) in
        whole_masks.iter_mut().zip(wanted_blocks.iter().zip(shown_blocks))
    {
        *mask = (0..BLOCK).fold(0, |mask, x| mask | u8::from(wanted[x] != shown[x]) << x);
    }
    for x in (start..whole_start).chain(whole_end..end) {
        masks[x / BLOCK] |= u8::from(wanted[x] != shown[x.wrapping_add_signed(by)]) << (x % BLOCK);
    }
}
