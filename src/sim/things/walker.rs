//! Walkers. Where one is follows from the clock alone.

use super::shuttle::Shuttle;
use super::{Mood, Thing};
use crate::map::Tile;
use crate::map::things::{Beat, Patroller};
use crate::sim::geometry::{Point, Rect, Velocity};
use crate::sim::tuning::{WALKER, WALKER_SPEED};
use crate::sim::units::{Length, Speed, Ticks};

/// Visits the walkers of `beat` that are between the sides of `area`.
///
/// They all go round at one speed and so keep their order. Those in a stretch of the beat are
/// therefore found by a binary search, however many share a long floor.
pub(super) fn near(beat: &Beat, clock: Ticks, area: &Rect, visit: &mut impl FnMut(Thing)) {
    let origin = Point::foot_of(beat.first);
    let mut report = |walker: &Patroller, (offset, speed): (Length, Speed)| {
        let rect = Rect::standing(origin + Point::new(offset, Length::ZERO), WALKER);
        let velocity = Velocity { x: speed, y: Speed::ZERO };
        visit(Thing { id: walker.id, kind: Tile::Walker, rect, velocity, mood: Mood::Calm });
    };
    if beat.length() == 0 {
        beat.walkers.iter().for_each(|walker| report(walker, (Length::ZERO, Speed::ZERO)));
        return;
    }

    let shuttle = Shuttle { length: Length::tiles(beat.length()), speed: WALKER_SPEED };
    let (travelled, round_trip) = (shuttle.travelled(clock), shuttle.round_trip());
    let from = (area.left - WALKER.width / 2 - origin.x).max(Length::ZERO);
    let to = (area.right + WALKER.width / 2 - origin.x).min(shuttle.length);

    // The stretch is passed twice on a trip, and a walker may be a whole trip past its start.
    for stretch in [from..to, round_trip - to..round_trip - from] {
        for laps in [Length::ZERO, round_trip] {
            let along = |walker: &Patroller| Length::tiles(walker.head_start) + travelled - laps;
            let first = beat.walkers.partition_point(|walker| along(walker) < stretch.start);
            for walker in
                beat.walkers[first..].iter().take_while(|walker| along(walker) < stretch.end)
            {
                report(walker, shuttle.place(along(walker)));
            }
        }
    }
}
