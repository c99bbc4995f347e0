//! How far the player runs on after a jump, on the guess that the direction is still held.

use super::rehearsal::{Rehearsal, Stop, is_supported};
use crate::map::Map;
use crate::sim::{Side, Speed, State, Ticks};

/// The longest that a guess moves the player after a landing, braking included.
pub const LONGEST_RUN_ON: Ticks = Ticks(89);
/// Stopping this many ticks before the last safe one leaves a little floor to spare.
const SPARE_TICKS: usize = 2;

/// The tick at which to stop pushing toward `side`, so as to be safely at rest within `longest`.
///
/// The rules are exact, so the answer holds until the next key. Where no stop is safe, as with a
/// follower close behind, it is the stop that leaves the player the most time.
pub fn braking_tick(map: &Map, state: &State, side: Side, longest: Ticks) -> Ticks {
    let deadline = state.tick + longest;
    let mut run = Rehearsal::new(map, state);
    let mut places = vec![run.clone()];
    while run.state.tick < deadline {
        let events = run.step(Some(side));
        if run.is_harmed || events.stomped || run.is_near_baddy() {
            break;
        } else if events.won {
            return run.state.tick;
        } else if is_supported(run.player()) {
            places.push(run.clone());
        }
        if is_supported(run.player()) && run.player().velocity.x == Speed::ZERO {
            break;
        }
    }
    if run.is_harmed {
        places.truncate(places.len().saturating_sub(SPARE_TICKS).max(1));
    }

    // Each is when harm comes, and the tick to brake at.
    let mut least_bad = (Ticks::ZERO, state.tick);
    for place in places.into_iter().rev() {
        let tick = place.state.tick;
        match place.stop() {
            Stop::Safe { at, is_near_baddy: false } if at <= deadline => return tick,
            Stop::Safe { .. } if tick == state.tick => return tick,
            Stop::Safe { .. } => least_bad = least_bad.max((Ticks(u32::MAX), tick)),
            Stop::Harmed { at } => least_bad = least_bad.max((at, tick)),
        }
    }
    least_bad.1
}
