//! On the dash course, skill pays.

use std::collections::HashSet;

use skyhop::map::{Map, TilePos};
use skyhop::sim::{Buttons, State, step};

use super::LEVELS;
use super::proofs::seconds;

/// Plays on to the right without a stop. It runs if that leads to the door, or else jumps, and
/// dashes into a jump only where neither does.
fn plod(map: &Map, from: State, tried: &mut HashSet<TilePos>) -> Option<State> {
    if from.is_won() {
        return Some(from);
    } else if from.deaths > 0 || !tried.insert(from.player.tile()) {
        return None;
    }
    let (run, jump, dash) = (Buttons::NONE, Buttons::JUMP, Buttons::DASH);
    [(run, run), (jump, jump), (dash, jump)].into_iter().find_map(|(first, then)| {
        let mut state = from.clone();
        step(map, &mut state, Buttons::RIGHT | first);
        for tick in 0..300 {
            step(map, &mut state, Buttons::RIGHT | then);
            if state.is_won() || state.deaths > 0 || (tick > 6 && state.player.is_grounded()) {
                break;
            }
        }
        step(map, &mut state, Buttons::RIGHT);
        plod(map, state, tried)
    })
}

#[test]
fn an_expert_is_a_fifth_quicker_than_one_who_dashes_only_where_they_must() {
    let level = LEVELS.iter().find(|level| level.name.ends_with("express-lane")).unwrap();
    let plodder = plod(&level.map, State::new(&level.map), &mut HashSet::new()).unwrap();
    let expert = level.recorded_win("star.replay").unwrap();
    let [plodder, expert] = [plodder, expert].map(|end| seconds(end.tick));
    println!("{expert:.1} s against {plodder:.1} s");
    assert!(expert <= plodder * 0.8, "{expert:.1} s against {plodder:.1} s");
}
