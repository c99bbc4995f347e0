//! Forgives a jump that was in time on the player's screen, but that a slow link delivered late.
//!
//! The picture takes half a round trip to reach the player, and their key the other half to come
//! back. So a key answers the game as it was one round trip ago. If the jump would be lost now,
//! the game goes back to that moment and plays the same ticks again with the jump in its place.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::devices::Controls;
use crate::map::Map;
use crate::sim::tuning::JUMP_MEMORY;
use crate::sim::{Events, State, Ticks, step};

/// The rules' own grace at a ledge covers a round trip this short, so nothing is ever moved.
const QUICK_LINK: Duration = Duration::from_millis(40);
/// Going back further would show as the world jumping.
const MOST_FORGIVEN: Duration = Duration::from_millis(250);

/// The last few moments of an attempt.
#[derive(Clone, Debug, Default)]
pub struct LateJumps {
    /// Oldest first. Each is the state after a tick, so the newest is the present.
    recent: VecDeque<State>,
}

impl LateJumps {
    /// Takes note of the tick that led to `state`.
    pub fn observe(&mut self, state: &State, events: Events, round_trip: Duration) {
        // Going back past these would undo what an earlier key did, or a whole life.
        if is_jump(events) || events.dashed || events.respawned {
            self.recent.clear();
        }
        if round_trip < QUICK_LINK || state.is_won() {
            return self.recent.clear();
        }
        let lateness = Ticks::within(round_trip.min(MOST_FORGIVEN) + Ticks::ONE.duration() / 2);
        self.recent.push_back(state.clone());
        self.recent.drain(..self.recent.len().saturating_sub(lateness.0 as usize + 1));
    }

    /// The moment to go back to, if `controls` hold a new jump that works then but not now.
    pub fn rewind(&mut self, now: Instant, map: &Map, controls: &Controls) -> Option<State> {
        let present = self.recent.back().filter(|_| controls.has_new_jump(now))?;
        let end = present.tick + Ticks(JUMP_MEMORY.0.into());
        let works = |from: &State| jump_works(now, map, controls.clone(), from.clone(), end);
        if works(present) {
            return None;
        }
        // The oldest is what the player saw. If it is too early, the link was quicker this time.
        let place = self.recent.iter().position(works)?;
        self.recent.truncate(place + 1);
        self.recent.back().cloned()
    }
}

fn is_jump(events: Events) -> bool {
    events.jumped || events.wall_jumped || events.stroked
}

/// Whether playing on from `state` makes a jump, with the player still alive at the tick `end`.
fn jump_works(
    now: Instant,
    map: &Map,
    mut controls: Controls,
    mut state: State,
    end: Ticks,
) -> bool {
    let mut has_jumped = false;
    while state.tick < end && !state.is_dead() {
        let buttons = controls.buttons(now, map, &state);
        let events = step(map, &mut state, buttons);
        controls.observe(map, &state, events);
        has_jumped |= is_jump(events) || events.won;
    }
    has_jumped && !state.is_dead()
}
