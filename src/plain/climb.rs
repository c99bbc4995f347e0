//! Where to steer around walls, so that the jump key alone climbs a shaft and gets out at the top.

use super::rehearsal::{Rehearsal, Stop, is_supported};
use crate::map::Map;
use crate::sim::{Length, Point, Ray, Side, Speed, State, Ticks};

/// How far, and how many tiles up, a wall jump can carry.
const WALL_JUMP_REACH: (Length, i32) = (Length::tiles(7), 3);
/// A climber's last jump but one may have carried them this far above the ledge that they want.
const OVERSHOOT: Length = Length::tiles(5);
/// A flight is not followed for longer than this.
const LONGEST_FLIGHT: Ticks = Ticks(120);

/// How to steer through the flight that follows a wall jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crossing {
    pub side: Side,
    /// When to let go, so as to drop onto a narrow ledge.
    pub brake_at: Option<Ticks>,
}

/// How a flight ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    /// At rest, somewhere safe and high enough.
    Ledge,
    /// Sliding down a wall that can be jumped from.
    Wall,
    Fall,
}

/// Plans the flight from a wall jump that has just been made: to the other wall, or onto a ledge.
/// With neither in reach there is no plan, and the jump is only a short kick.
///
/// `is_climbing` says that the wall was itself reached by a wall jump. A climber also takes a ledge
/// below them, or the top of the wall that they have just left.
pub fn plan_crossing(map: &Map, state: &State, is_climbing: bool) -> Option<Crossing> {
    let lowest = state.player.feet.y + if is_climbing { OVERSHOOT } else { Length::ZERO };
    let (mut start, away) = (Rehearsal::new(map, state), state.player.facing);
    start.floor = lowest;
    let toward = |side| {
        if fly(start.clone(), Some(side), lowest) != Outcome::Fall {
            return Some(Crossing { side, brake_at: None });
        }
        let brake_at = braking_tick_for_ledge(start.clone(), side, lowest)?;
        Some(Crossing { side, brake_at: Some(brake_at) })
    };
    let has_far_wall = || has_wall_toward(map, state, away);
    toward(away)
        .or_else(|| is_climbing.then(|| toward(away.opposite())).flatten())
        .or_else(|| has_far_wall().then_some(Crossing { side: away, brake_at: None }))
}

/// The nearer wall of the shaft that the player is in the air of, if they can get to it.
pub fn nearer_shaft_wall(map: &Map, state: &State) -> Option<Side> {
    let (reach, height) = WALL_JUMP_REACH;
    let walls_at = |up| {
        let [left, right] =
            [Side::Left, Side::Right].map(|side| wall_distance(map, state, side, up));
        left.zip(right).filter(|&(left, right)| left + right <= reach)
    };
    let (left, right) = walls_at(0).and(walls_at(height / 2))?;
    let side = if left < right { Side::Left } else { Side::Right };
    let outcome = fly(Rehearsal::new(map, state), Some(side), state.player.feet.y);
    (outcome != Outcome::Fall).then_some(side)
}

/// Whether the present rise gets over the wall that the player is facing.
pub fn will_clear_wall(map: &Map, state: &State) -> bool {
    let mut rise = Rehearsal::new(map, state);
    while rise.player().velocity.y < Speed::ZERO && !rise.is_harmed && !rise.state.is_won() {
        rise.step(Some(state.player.facing));
    }
    rise.player().feet.x != state.player.feet.x
}

/// Whether a wall jump from here toward `side` would have another wall to carry on to.
pub fn has_wall_toward(map: &Map, state: &State, side: Side) -> bool {
    (0..=WALL_JUMP_REACH.1).any(|up| wall_distance(map, state, side, up).is_some())
}

/// How far it is to a wall, `up` tiles above the player's middle.
fn wall_distance(map: &Map, state: &State, side: Side, up: i32) -> Option<Length> {
    let origin = state.player.rect().centre() - Point::new(Length::ZERO, Length::tiles(up));
    let hit = Ray { origin, direction: side.into(), reach: WALL_JUMP_REACH.0 }
        .hit_tiles(state.world(map))?;
    Some((hit.point.x - origin.x).abs())
}

/// The middle one of the first ticks in a row at which letting go drops the player onto a ledge.
fn braking_tick_for_ledge(mut flight: Rehearsal, side: Side, lowest: Length) -> Option<Ticks> {
    let give_up = flight.state.tick + LONGEST_FLIGHT;
    let mut good = Vec::new();
    while !flight.is_harmed && !is_supported(flight.player()) && flight.state.tick < give_up {
        if fly(flight.clone(), None, lowest) == Outcome::Ledge {
            good.push(flight.state.tick);
        } else if !good.is_empty() {
            break;
        }
        flight.step(Some(side));
    }
    good.get(good.len() / 2).copied()
}

/// Steers toward `side` until the flight ends. Nothing below `lowest` is a ledge.
fn fly(mut flight: Rehearsal, side: Option<Side>, lowest: Length) -> Outcome {
    for _ in 0..LONGEST_FLIGHT.0 {
        let events = flight.step(side);
        let player = *flight.player();
        let is_falling = player.velocity.y >= Speed::ZERO;
        if flight.is_harmed {
            break;
        } else if events.won {
            return Outcome::Ledge;
        } else if is_supported(&player) {
            let is_ledge = player.feet.y < lowest && matches!(flight.stop(), Stop::Safe { .. });
            return if is_ledge { Outcome::Ledge } else { Outcome::Fall };
        } else if is_falling && player.wall.is_some() && player.wall != player.spent_wall {
            return Outcome::Wall;
        }
    }
    Outcome::Fall
}
