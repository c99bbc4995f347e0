//! Where the tiles of a plane are in the way of a swarm.

use super::span::{Span, Spans};
use super::swarm::{HALF_WIDTH, Swarm};
use crate::sim::tuning::SPIKES;
use crate::sim::{Length, Side};
use crate::solver::plane::{Plane, Strip};

/// The places across, near `across`, at which the player's box is in a column that `plane` holds
/// in `row`. They go from left to right.
#[inline]
pub(super) fn columns(plane: &Plane, row: i32, across: Span) -> impl Iterator<Item = Span> {
    strips(row, across.grown(HALF_WIDTH)).flat_map(|tiles| tiles.within(plane).stretches()).map(
        |(first, last)| {
            Span::between(Length::tiles(first), Length::tiles(last + 1)).grown(HALF_WIDTH)
        },
    )
}

/// The parts of `across` at which the box is in a column that `plane` holds in `row`.
#[inline]
pub(super) fn over(plane: &Plane, row: i32, across: Span) -> impl Iterator<Item = Span> {
    columns(plane, row, across).filter_map(move |part| part.and(across))
}

/// The parts of `across` at which a box that covers `heights` is clear of the tiles of `plane`.
#[inline]
pub(super) fn clear_of(plane: &Plane, heights: Span, across: Span) -> Spans {
    let (upper, lower) = (heights.first.tile(), heights.last.tile());
    let parts = across.without(columns(plane, upper, across));
    if upper == lower {
        return parts;
    }
    parts.into_iter().flat_map(|part| part.without(columns(plane, lower, part))).collect()
}

/// The parts of a swarm in which someone is clear of `spikes`.
#[inline]
pub(super) fn clear_of_spikes(spikes: &Plane, swarm: Swarm) -> Spans {
    let (core, margin) = (swarm.motion.core(), (Length::TILE - SPIKES.width) / 2);
    let mut parts = Spans::from_slice(&[swarm.across]);
    for row in core.first.tile()..=core.last.tile() {
        if core.last >= Length::tiles(row + 1) - SPIKES.height {
            let deadly = |part| columns(spikes, row, part).map(|span| span.grown(-margin));
            parts = parts.into_iter().flat_map(|part| part.without(deadly(part))).collect();
        }
    }
    parts
}

/// Each place in `across` at which a box that covers `heights` has a tile of `plane` right beside
/// it, and on which side.
#[inline]
pub(super) fn contacts(
    plane: &Plane,
    heights: Span,
    across: Span,
) -> impl Iterator<Item = (Length, Side)> {
    let (upper, lower) = (heights.first.tile(), heights.last.tile());
    strips(upper, across.grown(HALF_WIDTH + Length::STEP))
        .flat_map(move |tiles| (tiles.within(plane) | tiles.with(plane, 0, lower - upper)).tiles())
        .flat_map(|at| {
            let (left, right) = (Length::tiles(at.column), Length::tiles(at.column + 1));
            [(left - HALF_WIDTH, Side::Right), (right + HALF_WIDTH, Side::Left)]
        })
        .filter(move |&(x, _)| across.contains(x))
}

#[inline]
fn strips(row: i32, across: Span) -> impl Iterator<Item = Strip> {
    Strip::covering(row, across.first.tile(), across.last.tile())
}
