//! Patrolling a floor. Where a walker is follows from the clock alone.

use super::description::Path;
use super::shuttle::Shuttle;
use super::thing::{Kind, Thing};
use crate::map::things::{Patrol, Patroller};
use crate::sim::geometry::{Point, Rect, Velocity};
use crate::sim::tuning::{WALKER, WALKER_SPEED};
use crate::sim::units::{Length, Speed, Ticks};

/// Visits the walkers of `patrol` that are between the sides of `area`.
///
/// They all go round at one speed and so keep their order. Those in a stretch of the patrol are
/// therefore found by a binary search, however many share a long floor.
pub(super) fn near(patrol: &Patrol, clock: Ticks, area: &Rect, visit: &mut impl FnMut(Thing)) {
    let origin = Point::foot_of(patrol.first);
    let mut report = |walker: &Patroller, (offset, speed): (Length, Speed)| {
        let rect = Rect::standing(origin + Point::new(offset, Length::ZERO), WALKER);
        let velocity = Velocity { x: speed, y: Speed::ZERO };
        visit(Thing::still(walker.id, Kind::of(walker.spawn), rect).going(velocity));
    };
    if patrol.length() == 0 {
        patrol.walkers.iter().for_each(|walker| report(walker, (Length::ZERO, Speed::ZERO)));
        return;
    }

    let shuttle = shuttle(patrol);
    let (travelled, round_trip) = (shuttle.travelled(clock), shuttle.round_trip());
    let from = (area.left - WALKER.width / 2 - origin.x).max(Length::ZERO);
    let to = (area.right + WALKER.width / 2 - origin.x).min(shuttle.length);

    // The stretch is passed twice on a trip, and a walker may be a whole trip past its start.
    for stretch in [from..to, round_trip - to..round_trip - from] {
        for laps in [Length::ZERO, round_trip] {
            let along = |walker: &Patroller| Length::tiles(walker.head_start) + travelled - laps;
            let first = patrol.walkers.partition_point(|walker| along(walker) < stretch.start);
            for walker in
                patrol.walkers[first..].iter().take_while(|walker| along(walker) < stretch.end)
            {
                report(walker, shuttle.place(along(walker)));
            }
        }
    }
}

/// Visits the path of each kind of walker on `patrol`.
pub(super) fn paths(patrol: &Patrol, visit: &mut impl FnMut(Path)) {
    let [first, last] =
        [patrol.first, patrol.last].map(|at| Rect::standing(Point::foot_of(at), WALKER));
    let swept = Rect { right: last.right, ..first };
    for &spawn in &patrol.spawns {
        visit(shuttle(patrol).path(Kind::of(spawn), swept));
    }
}

fn shuttle(patrol: &Patrol) -> Shuttle {
    Shuttle { length: Length::tiles(patrol.length()), speed: WALKER_SPEED }
}
