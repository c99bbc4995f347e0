//! Moves what the terminal already shows toward where it is wanted, wherever that saves bytes.
//!
//! Costs are estimates, in bytes. A bad one wastes some, but the painter still puts all right.

use std::ops::Range;

use smallvec::SmallVec;

use super::cell::{Cell, Symbols};
use super::grid::{BLOCK, Grid, compare};
use super::writer::Writer;

/// How far the camera moved since the last encoded frame. A wrong hint only costs bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scroll {
    /// Positive if the camera went right, so that contents move left.
    pub columns: i32,
    /// Positive if the camera went down, so that contents move up.
    pub rows: i32,
}

type Cost = i32;

/// Getting to a stray cell, and a share of changing the pen for it.
const VISIT: Cost = 8;
/// Shifting a whole row, and getting to the cells that this exposes.
const ROW_SHIFT: Cost = 6;
/// The extra for a shift that spares the start of its row.
const INNER_START: Cost = 4;
/// The extra for a shift that spares the end of its row.
const INNER_END: Cost = 14;
/// Setting a scrolling region, getting to its edge and back.
const REGION_SHIFT: Cost = 27;

const SHIFTS_IN_A_ROW: usize = 3;

/// The cost of painting the cells that a block's mask names.
const PAINTING: [u8; 256] = {
    let mut costs = [0; 256];
    let mut mask = 1;
    while mask < costs.len() {
        let rest = mask & (mask - 1);
        let gap = rest.trailing_zeros() - mask.trailing_zeros();
        costs[mask] = costs[rest] + if gap <= 4 { gap as u8 } else { VISIT as u8 + 1 };
        mask += 1;
    }
    costs
};

/// Holds only scratch space, so that a frame allocates nothing.
#[derive(Default)]
pub(super) struct Shifter {
    still_masks: Vec<u8>,
    masks: Vec<u8>,
    still_costs: Vec<Cost>,
    gains: Vec<Cost>,
}

/// A range of rows or columns, and what shifting it saves.
#[derive(Default)]
struct Plan {
    range: Range<usize>,
    by: isize,
    gain: Cost,
}

impl Shifter {
    pub fn shift(
        &mut self,
        shown: &mut Grid,
        wanted: &Grid,
        scroll: Scroll,
        symbols: &Symbols,
        writer: &mut Writer,
    ) {
        let across = distances(scroll.columns, shown.width);
        for by in distances(scroll.rows, shown.height - 1) {
            let plan = self.plan_rows(shown, wanted, by, &across);
            if plan.gain > 0 {
                writer.shift_rows(plan.range.clone(), by);
                shown.shift_rows(plan.range, by, writer.exposed());
            }
        }
        if across.is_empty() {
            return;
        }
        for y in 1..shown.height {
            // A shift could cut a wide character in two.
            if !symbols.are_absent_from(shown.row(y)) {
                continue;
            }
            // Layers that share a row move by different distances, so one shift may not be all.
            for _ in 0..SHIFTS_IN_A_ROW {
                let Some(plan) = self.plan_columns(shown.row(y), wanted.row(y), &across) else {
                    break;
                };
                writer.shift_columns(y, plan.range.clone(), plan.by);
                shown.shift_columns(y, plan.range.clone(), plan.by, writer.exposed());
                if plan.range.len() == shown.width && across.len() == 1 {
                    break;
                }
            }
        }
    }

    /// Finds the rows that gain most from moving up `by` rows. The status line is never one.
    fn plan_rows(&mut self, shown: &Grid, wanted: &Grid, by: isize, across: &[isize]) -> Plan {
        let (count, height) = (by.unsigned_abs(), shown.height);
        self.still_costs.clear();
        self.gains.clear();
        // Rows are listed in the direction that they come from, so exposed ones follow moved ones.
        let row_at = |index: usize| if by > 0 { 1 + index } else { height - 1 - index };
        for index in 0..height - 1 {
            let y = row_at(index);
            let still = self.row_cost(shown.row(y), wanted.row(y), across);
            self.still_costs.push(still);
            if index + count < height - 1 {
                let moved = self.row_cost(shown.row(row_at(index + count)), wanted.row(y), across);
                self.gains.push(still - moved);
            }
        }
        let repaint = shown.width as Cost + VISIT;
        let (moved, gain) = best_stretch(self.gains.iter().copied(), 0, |end| {
            let exposed = &self.still_costs[end..end + count];
            REGION_SHIFT + exposed.iter().map(|still| (repaint - still).max(0)).sum::<Cost>()
        });
        let (first, last) = (row_at(moved.start), row_at(moved.end + count - 1));
        Plan { range: first.min(last)..first.max(last) + 1, by, gain }
    }

    /// The cost of turning one row into another, with a shift of the whole row if that helps.
    fn row_cost(&mut self, shown: &[Cell], wanted: &[Cell], across: &[isize]) -> Cost {
        compare(wanted, shown, 0, &mut self.masks);
        let mut best: Cost = block_costs(&self.masks).sum();
        for &by in across {
            if best > shift_cost(by) {
                compare(wanted, shown, by, &mut self.masks);
                best = best.min(shift_cost(by) + block_costs(&self.masks).sum::<Cost>());
            }
        }
        best
    }

    /// Finds the part of a row that gains most from a shift, if any does.
    fn plan_columns(&mut self, shown: &[Cell], wanted: &[Cell], across: &[isize]) -> Option<Plan> {
        compare(wanted, shown, 0, &mut self.still_masks);
        let still: Cost = block_costs(&self.still_masks).sum();
        let mut best = Plan::default();
        for &by in across {
            if still - shift_cost(by) <= best.gain {
                continue;
            }
            compare(wanted, shown, by, &mut self.masks);
            let costs = block_costs(&self.still_masks).zip(block_costs(&self.masks));
            let (blocks, gain) =
                best_stretch(costs.map(|(still, moved)| still - moved), INNER_START, |end| {
                    shift_cost(by) + if end < self.masks.len() { INNER_END } else { 0 }
                });
            let range = blocks.start * BLOCK..shown.len().min(blocks.end * BLOCK);
            if gain > best.gain && range.len() > by.unsigned_abs() {
                best = Plan { range, by, gain };
            }
        }
        (best.gain > 0).then_some(best)
    }
}

/// How far things may have moved: with the camera, or at down to an eighth of its speed.
fn distances(camera: i32, extent: usize) -> SmallVec<[isize; 8]> {
    let full = camera.unsigned_abs() as usize;
    let mut distances: SmallVec<_> = [8, 6, 2, 1]
        .into_iter()
        .flat_map(|eighths| [(full * eighths).div_ceil(8), full * eighths / 8])
        .filter(|distance| (1..extent).contains(distance))
        .map(|distance| distance as isize * camera.signum() as isize)
        .collect();
    distances.dedup();
    distances
}

fn shift_cost(by: isize) -> Cost {
    ROW_SHIFT + by.unsigned_abs() as Cost
}

fn block_costs(masks: &[u8]) -> impl Iterator<Item = Cost> {
    masks.iter().scan(0, |previous, &mask| {
        let carries_on = (std::mem::replace(previous, mask) >> 6 != 0) & (mask & 0b11 != 0);
        Some(Cost::from(PAINTING[usize::from(mask)]) - VISIT * Cost::from(carries_on))
    })
}

/// The stretch of `gains` with the greatest sum, and that sum, after paying for its two ends.
/// A stretch from the first gain pays no `start_cost`.
fn best_stretch(
    gains: impl Iterator<Item = Cost>,
    start_cost: Cost,
    end_cost: impl Fn(usize) -> Cost,
) -> (Range<usize>, Cost) {
    let (mut best, mut best_sum) = (0..0, 0);
    let (mut start, mut sum) = (0, 0);
    for (index, gain) in gains.enumerate() {
        if sum < -start_cost {
            (start, sum) = (index, -start_cost);
        }
        sum += gain;
        let total = sum - end_cost(index + 1);
        if total > best_sum {
            (best, best_sum) = (start..index + 1, total);
        }
    }
    (best, best_sum)
}
