//! The last resort: random play, which owes nothing to the guide and so finds what it overlooks.
//!
//! Each burst goes on from a moment that broke new ground, which gets much further than starting
//! over. The seed is fixed, so a map always gets the same answer.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

use super::moves::{Move, SHORTEST_HOLD};
use crate::map::Map;
use crate::sim::{Buttons, Length, Speed, State, Ticks};
use crate::solver::history::History;

/// The moves of one burst.
const BURST: usize = 8;
/// Half of the bursts begin at one of this many latest moments.
const LATEST: usize = 40;
/// Memory is bounded by keeping no more moments than this.
const MOST_MOMENTS: usize = 100_000;

/// Moves that win, if any are found in `most` tries. They may branch off anywhere along `known`.
pub(in crate::solver) fn wander(map: &Map, known: &[Move], most: usize) -> Option<Vec<Move>> {
    let mut random = Pcg32::seed_from_u64(0);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let (mut history, mut moments) = (History::default(), vec![(State::new(map), None)]);
    let (mut state, mut latest) = (State::new(map), None);
    for (index, &by) in known.iter().enumerate() {
        by.play(map, &mut state);
        latest = Some(history.add(latest, by));
        if known.len() - index < MOST_MOMENTS / 10 {
            moments.push((state.clone(), latest));
        }
    }

    let mut indices = FxHashMap::default();
    for _ in 0..most / BURST {
        let first = if below(2) == 0 { 0 } else { moments.len().saturating_sub(LATEST) };
        let (mut state, mut latest) = moments[first + below(moments.len() - first)].clone();
        // The moves of this burst are kept only as far as a kept moment needs them.
        let mut needed = history.len();
        for _ in 0..BURST {
            let by = random_move(&mut below);
            latest = Some(history.add(latest, Move { ticks: by.play(map, &mut state), ..by }));
            if state.is_won() {
                return Some(history.up_to(latest));
            }
            let index = *indices.entry(ground(&state)).or_insert(moments.len());
            if index == moments.len() {
                moments.push((state.clone(), latest));
            } else if state.tick < moments[index].0.tick {
                moments[index] = (state.clone(), latest);
            } else {
                continue;
            }
            needed = history.len();
        }
        history.truncate(needed);
        if moments.len() > MOST_MOMENTS {
            break;
        }
    }
    None
}

/// Mostly a side and often jump, as those get furthest, and now and then any other button.
fn random_move(below: &mut impl FnMut(usize) -> usize) -> Move {
    let side =
        [Buttons::LEFT, Buttons::RIGHT, Buttons::LEFT, Buttons::RIGHT, Buttons::NONE][below(5)];
    let others = (Buttons::all() - Buttons::LEFT - Buttons::RIGHT).iter();
    let others: Buttons =
        others.filter(|&it| below(16) < if it == Buttons::JUMP { 10 } else { 1 }).collect();
    let longer = if below(4) == 0 { below(24) } else { below(4) };
    Move { buttons: side | others, ticks: SHORTEST_HOLD + Ticks(longer as u32) }
}

/// Equal for moments that cover the same ground.
fn ground(state: &State) -> impl std::hash::Hash + Eq + use<> {
    const CELL: Length = Length(Length::TILE.0 / 3);
    const FALLING: Speed = Speed(600);
    let player = &state.player;
    let place = (player.feet.x.0 / CELL.0, player.feet.y.0.div_euclid(CELL.0));
    let doing = (player.velocity.y.0 / FALLING.0, player.footing, player.spent_wall);
    (place, doing, state.checkpoint, state.baddies.awake.len().min(2), state.progress())
}
