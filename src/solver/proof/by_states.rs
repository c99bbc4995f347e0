//! The proof for a player who has next to no choice, as one who starts inside a baddy has: it plays
//! every game that there is.

use rustc_hash::FxHashSet;

use super::touched::Touched;
use crate::map::Map;
use crate::sim::{Buttons, State, Ticks, step};

/// With more different states than this, the player has a real choice, and there are far too many.
const MOST_STATES: usize = 3000;

/// All that is touched after `start`, if the games from it are few and none of them wins.
pub(super) fn flood(map: &Map, start: &State) -> Option<Touched> {
    let mut touched = Touched::new(map);
    let (mut pending, mut seen) = (vec![start.clone()], FxHashSet::default());
    while let Some(before) = pending.pop() {
        if before.is_won() || seen.len() > MOST_STATES {
            return None;
        }
        touched.tiles.fill(before.player.rect().tiles());
        for buttons in (0..=Buttons::all().bits()).filter_map(Buttons::from_bits) {
            let mut state = before.clone();
            step(map, &mut state, buttons);
            // These only count, and change nothing that follows.
            (state.tick, state.deaths, state.stomps) = (Ticks::ZERO, 0, 0);
            if seen.insert(state.clone()) {
                pending.push(state);
            }
        }
    }
    Some(touched)
}
