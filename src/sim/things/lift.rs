//! Lifts: one-way floors that go to and fro along a track. Where one is follows from the clock.

use super::description::{Access, Behaviour, Description, Path, Touch};
use super::shuttle::Shuttle;
use super::thing::{Kind, Thing};
use crate::map::things::Track;
use crate::map::{Map, Near};
use crate::sim::geometry::{Point, Rect, Velocity};
use crate::sim::tuning::{LIFT, LIFT_SPEED};
use crate::sim::units::{Length, Speed, Ticks};
use crate::sim::world::World;

/// Landing and riding are part of the player's own movement, so a touch does nothing more.
pub(super) const DESCRIPTION: Description = Description {
    size: LIFT,
    touch: Touch::Nothing,
    access: Access::Floor,
    behaviour: Behaviour::NONE,
};

/// Visits the lifts that a player's `body` could meet within a tick, in which they close by under
/// half a tile.
#[inline(always)]
pub(in crate::sim) fn lifts_within_reach(
    world: World,
    clock: Ticks,
    body: &Rect,
    visit: impl FnMut(Thing),
) {
    if !world.map.things.tracks.all().is_empty() && world.near(body).contains(Near::TRACK) {
        lifts_in(world.map, clock, &body.grown(Length::TILE / 2), visit);
    }
}

/// Visits the lifts whose box overlaps `area`.
#[inline]
pub(crate) fn lifts_in(map: &Map, clock: Ticks, area: &Rect, mut visit: impl FnMut(Thing)) {
    // A platform is wider than a narrow track.
    map.things.tracks.near(area.grown(Length::TILE / 2).tiles(), |track| {
        let lift = lift_on(track, clock);
        if lift.rect.overlaps(area) {
            visit(lift);
        }
    });
}

pub(super) fn path(track: &Track) -> Path {
    let shuttle = shuttle(track);
    let ends = match shuttle.length > Length::ZERO {
        true => [Length::ZERO, shuttle.length],
        false => [shuttle.length / 2; 2],
    };
    let [first, last] = ends.map(|offset| platform(track, offset));
    shuttle.path(kind(track), Rect { right: last.right, bottom: last.bottom, ..first })
}

#[inline]
fn lift_on(track: &Track, clock: Ticks) -> Thing {
    let shuttle = shuttle(track);
    let (offset, speed) = match shuttle.length > Length::ZERO {
        true => shuttle.place(shuttle.travelled(clock)),
        // Centred on a track too short to move along.
        false => (shuttle.length / 2, Speed::ZERO),
    };
    let velocity = match track.is_sideways {
        true => Velocity { x: speed, y: Speed::ZERO },
        false => Velocity { x: Speed::ZERO, y: speed },
    };
    Thing::still(track.id, kind(track), platform(track, offset)).going(velocity)
}

fn kind(track: &Track) -> Kind {
    if track.is_sideways { Kind::LiftH } else { Kind::LiftV }
}

fn shuttle(&Track { is_sideways, first, last, .. }: &Track) -> Shuttle {
    let length = match is_sideways {
        true => Length::tiles(last.column + 1 - first.column) - LIFT.width,
        false => Length::tiles(last.row - first.row),
    };
    Shuttle { length, speed: LIFT_SPEED }
}

/// The lift's box at `offset` from the start of its track.
fn platform(track: &Track, offset: Length) -> Rect {
    let first = Rect::of_tile(track.first);
    let bottom = first.top + LIFT.height;
    let feet = match track.is_sideways {
        true => Point::new(first.left + LIFT.width / 2 + offset, bottom),
        false => Point::new(first.feet().x, bottom + offset),
    };
    Rect::standing(feet, LIFT)
}
