//! Nobody can get where only a restart helps.
//!
//! A survey finds real games that seem to have no way out. Only those from which [`Reach`] proves
//! that the goal is lost, even by way of a death, are warned of.

use super::outcomes::Outcomes;
use super::survey::{StandId, Survey};
use super::warning::{Warning, WarningKind};
use crate::map::Map;
use crate::replay::Inputs;
use crate::sim::State;
use crate::solver::Reach;
use crate::solver::halt::Halt;

/// A proof takes time in proportion to the map, so they may cover only this many tiles in all.
const PROVED_TILES: usize = 4_000_000;
const FEWEST_PROOFS: usize = 8;

#[derive(Default)]
pub(super) struct Traps {
    pub warnings: Vec<Warning>,
    pub doubts: Vec<State>,
}

/// The traps of `map`, which `route` wins.
pub(super) fn traps(map: &Map, route: &Inputs, outcomes: &mut Outcomes, halt: &Halt) -> Traps {
    let Survey { stands, mut turns, .. } = Survey::along(map, route, outcomes, halt);
    let mut ways_in = vec![Vec::new(); stands.len()];
    for (from, stand) in stands.iter().enumerate() {
        stand.leads_to.iter().for_each(|&to| ways_in[to].push(from));
    }
    let mut settled = vec![false; stands.len()];
    let free = (0..stands.len()).filter(|&id| stands[id].has_way_out);
    spread(free, &mut settled, |id| &ways_in[id]);

    let mut proofs = (PROVED_TILES / (map.width() * map.height()) as usize).max(FEWEST_PROOFS);
    // No proof can tell against a turn that leads to the win, or to where there is hope of it.
    let mut has_hope = vec![false; stands.len()];
    spread((0..stands.len()).filter(|&id| stands[id].wins), &mut has_hope, |id| &ways_in[id]);
    for &id in turns.iter().rev().take(proofs) {
        if !has_hope[id] && !halt.is_called() && may_win_alive(map, &stands[id].state) {
            spread([id], &mut has_hope, |id| &ways_in[id]);
        }
    }
    turns.retain(|&id| !has_hope[id]);

    let (mut traps, mut warned) = (Traps::default(), vec![false; stands.len()]);
    // The last to be found is likely to be the deepest in.
    let suspects = (0..stands.len()).rev().map(|id| (id, false));
    for (id, is_turn) in suspects.chain(turns.into_iter().map(|id| (id, true))) {
        if warned[id] || (settled[id] && !is_turn) {
            continue;
        }
        let state = &stands[id].state;
        if proofs > 0 && !halt.is_called() && Reach::after(map, state).excludes_goal() {
            let within = spread([id], &mut warned, |id| &stands[id].leads_to);
            within.iter().for_each(|&id| settled[id] = true);
            let (first, message) = match is_turn {
                true => (id, "from here there is no way to the goal, and a death does not help"),
                false => (
                    within.into_iter().min().unwrap_or(id),
                    "a player who gets here has no way to the goal, and no way back",
                ),
            };
            let at = stands[first].state.player.tile();
            // Games with other keys or switches fall into the same trap.
            if traps.warnings.iter().all(|known| known.at != Some(at)) {
                traps.warnings.push(Warning::new(map, WarningKind::Stuck, at, message));
            }
            spread(ways_in[first].iter().copied(), &mut settled, |id| &ways_in[id]);
        } else if !is_turn {
            traps.doubts.push(state.clone());
            spread([id], &mut settled, |id| &ways_in[id]);
        }
        proofs = proofs.saturating_sub(1);
    }
    traps
}

/// Whether there is hope from `state` that owes nothing to its checkpoint, and so holds for every
/// game that gets there.
fn may_win_alive(map: &Map, state: &State) -> bool {
    let mut state = state.clone();
    state.checkpoint = state.player.tile();
    state.changes.mark_checkpoint();
    !Reach::after(map, &state).excludes_goal()
}

/// Marks `first` and all that follows from it by `next`. Gives those that were not marked before.
fn spread<'a>(
    first: impl IntoIterator<Item = StandId>,
    marks: &mut [bool],
    next: impl Fn(StandId) -> &'a Vec<StandId>,
) -> Vec<StandId> {
    let (mut pending, mut marked): (Vec<StandId>, _) = (first.into_iter().collect(), Vec::new());
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut marks[id], true) {
            marked.push(id);
            pending.extend(next(id));
        }
    }
    marked
}
