//! A search that only runs toward the goal, and chooses when to jump.
//!
//! That finishes most easy levels in far less time than a guide takes to make. It gives up as soon
//! as it is stuck, or has lost so much time that another way might well be quicker.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use super::likeness::Grain;
use super::moves::{CHANGE, Move, SHORTEST_HOLD, jump_counts};
use crate::map::{Edge, Goal, Map, Spawn};
use crate::sim::{Buttons, Length, Point, Side, State};
use crate::solver::cost::Cost;
use crate::solver::history::walk_back;

/// On a narrower map a guide takes no time to make, and may find a slightly quicker route.
const LEAST_WIDTH: i32 = 32;
/// The states that are tried in a row with no progress.
const PATIENCE: usize = 1500;
/// How many of the latest states are kept to go back to, which bounds memory on a long level.
const KEPT: usize = 4096;

/// For each moment but the first, the number of the one before and the move from it.
type Origin = Option<(usize, Move)>;

/// Moves that win `map` without a death, if they are found among the first `most` states.
pub(in crate::solver) fn sprint(map: &Map, most: usize) -> Option<Vec<Move>> {
    let (start, finish) = (State::new(map), finish_line(map)?);
    let side = if finish < start.player.feet.x { Side::Left } else { Side::Right };
    let rest = |state: &State| Cost::of_running((finish - state.player.feet.x) * side.sign());
    let slowest = rest(&start) * 6 / 5;

    let (mut origins, mut latest) = (vec![Origin::None], VecDeque::from([start]));
    // Each move that is yet to be tried: its priority, the moment before it, and whether it jumps.
    let mut untried =
        BinaryHeap::from([(Reverse(Cost::ZERO), 0, false), (Reverse(CHANGE), 0, true)]);
    let (mut soonest, mut nearest, mut wasted) = (FxHashMap::default(), Cost::NO_WAY, 0);
    for _ in 0..most {
        let (_, from, jumps) = untried.pop().filter(|_| wasted < PATIENCE)?;
        let mut state = latest[(from + latest.len()).checked_sub(origins.len())?].clone();
        let buttons = Buttons::toward(side) | if jumps { Buttons::JUMP } else { Buttons::NONE };
        let ticks = Move { buttons, ticks: SHORTEST_HOLD }.play_until_death(map, &mut state);
        let origin = Some((from, Move { buttons, ticks }));
        if state.is_won() {
            return Some(walk_back(origin, |from| origins[from]));
        }

        wasted += 1;
        let (spent, left) = (Cost::from(state.tick), rest(&state));
        if state.is_dead() || left < Cost::ZERO || spent + left > slowest {
            continue;
        }
        let seen = soonest.entry(Grain::Coarse.player_key(&state.player)).or_insert(Cost::NO_WAY);
        if *seen <= spent {
            continue;
        }
        *seen = spent;
        if left < nearest {
            (nearest, wasted) = (left, 0);
        }
        let mut offer = |next_jumps: bool| {
            let change = if next_jumps == jumps { Cost::ZERO } else { CHANGE };
            // With so little greed, it goes well back to mend a jump that lost time.
            untried.push((Reverse(spent + left * 4 / 3 + change), origins.len(), next_jumps));
        };
        offer(false);
        if jump_counts(Grain::Coarse, &state.player) {
            offer(true);
        }
        if latest.len() == KEPT {
            latest.pop_front();
        }
        latest.push_back(state);
        origins.push(origin);
    }
    None
}

/// Where the goal is, unless there is a boss to beat or a dash to be quicker with.
fn finish_line(map: &Map) -> Option<Length> {
    let all = |spawn| map.things.fixtures.all().iter().filter(move |it| it.spawn == spawn);
    if map.width() < LEAST_WIDTH || map.things.arena.is_some() || all(Spawn::Boots).next().is_some()
    {
        return None;
    }
    match map.goal() {
        Goal::Door => all(Spawn::Door)
            .min_by_key(|door| (door.at.column - map.start().column).abs())
            .map(|door| Point::foot_of(door.at).x),
        Goal::Edge(Edge::Left) => Some(Length::ZERO),
        Goal::Edge(Edge::Right) => Some(Length::tiles(map.width())),
        Goal::Edge(Edge::Top | Edge::Bottom) | Goal::Coins => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::search::inputs_of;

    /// The ticks of the sprint through `text`, which must win if there is one.
    fn ticks(text: &str) -> Option<u32> {
        let map: Map = text.parse().unwrap();
        let end = inputs_of(&sprint(&map, usize::MAX)?).play(&map);
        assert!(end.is_won() && end.deaths == 0, "the sprint fails on\n{map}");
        Some(end.tick.0)
    }

    #[test]
    fn pits_walls_and_baddies_cost_it_no_time_either_way() {
        let rows = [
            "..................X...................",
            "@.................X......^^.....W....D",
            "#######....###########################",
        ];
        let flat = ticks(&format!("@{}D\n{}", ".".repeat(36), "#".repeat(38))).unwrap();
        let mirrored = rows.map(|row| row.chars().rev().collect::<String>());
        for text in [rows.join("\n"), mirrored.join("\n")] {
            assert!(ticks(&text).unwrap() <= flat + 2, "slower than {flat} ticks on\n{text}");
        }
    }

    #[test]
    fn it_goes_on_past_the_states_that_it_keeps() {
        let ground = "#######...".repeat(KEPT / 4);
        assert!(ticks(&format!("@\n{ground}####")).is_some());
    }

    #[test]
    fn it_leaves_to_the_guide_what_a_run_does_not_do_well() {
        let corridor = |start| ticks(&format!("{0}\n{start:.<39}D\n{0}", "X".repeat(40)));
        assert!(corridor("@..K..L").is_some());
        assert_eq!(corridor("K..@..L"), None, "the key is behind");
        assert_eq!(corridor("@..Z"), None, "a dash is quicker");
    }
}
