//! Lifts. Where one is follows from the clock alone.

use smallvec::SmallVec;

use super::shuttle::Shuttle;
use super::{Mood, Thing};
use crate::map::things::Track;
use crate::map::{Map, Tile};
use crate::sim::geometry::{Point, Rect, Velocity};
use crate::sim::player::Player;
use crate::sim::tuning::{LIFT, LIFT_SPEED};
use crate::sim::units::{Length, Speed, Ticks};

/// The lifts that `player` could meet within a tick, in which neither moves half a tile.
#[inline]
pub(in crate::sim) fn lifts_within_reach(
    map: &Map,
    clock: Ticks,
    player: &Player,
) -> SmallVec<[Thing; 2]> {
    let mut lifts = SmallVec::new();
    if !map.things.tracks.all().is_empty() && map.things.vicinity.is_occupied(player.feet.tile()) {
        lifts_in(map, clock, &player.rect().grown(Length::TILE / 2), |lift| lifts.push(lift));
    }
    lifts
}

/// Visits the lifts whose box overlaps `area`.
#[inline]
pub(super) fn lifts_in(map: &Map, clock: Ticks, area: &Rect, mut visit: impl FnMut(Thing)) {
    // A platform is wider than a narrow track.
    map.things.tracks.near(area.grown(Length::TILE / 2).tiles(), |track| {
        let lift = lift_on(track, clock);
        if lift.rect.overlaps(area) {
            visit(lift);
        }
    });
}

fn lift_on(track: &Track, clock: Ticks) -> Thing {
    let (first, last) = (Rect::of_tile(track.first), Rect::of_tile(track.last));
    let sideways = track.kind == Tile::LiftH;
    let length = if sideways { last.right - first.left - LIFT.width } else { last.top - first.top };
    let (offset, speed) = if length > Length::ZERO {
        let shuttle = Shuttle { length, speed: LIFT_SPEED };
        shuttle.place(shuttle.travelled(clock))
    } else {
        // Centred on a track too short to move along.
        (length / 2, Speed::ZERO)
    };

    let bottom = first.top + LIFT.height;
    let (feet, velocity) = if sideways {
        let x = first.left + LIFT.width / 2 + offset;
        (Point::new(x, bottom), Velocity { x: speed, y: Speed::ZERO })
    } else {
        (Point::new(first.feet().x, bottom + offset), Velocity { x: Speed::ZERO, y: speed })
    };
    Thing {
        id: track.id,
        kind: track.kind,
        rect: Rect::standing(feet, LIFT),
        velocity,
        mood: Mood::Calm,
    }
}
