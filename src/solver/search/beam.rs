//! A search that goes forward in time, and keeps only the best few moments at each step.
//!
//! Its moments are all equally old, so it finds quicker routes than the best-first search does, and
//! it needs no progress to go on, which suits a fight. But it cannot back out of a dead end.

use rustc_hash::{FxHashMap, FxHashSet};

use super::likeness::Grain;
use super::moves::{CHANGE, Move, SHORTEST_HOLD, worth_trying};
use super::node::{Effort, Node, Outcome};
use crate::sim::{Buttons, State, Ticks};
use crate::solver::cost::Cost;
use crate::solver::course::{Course, LegsDone};
use crate::solver::fight;
use crate::solver::guide::Guide;
use crate::solver::history::History;

/// How many moments of one step may be in one tile, doing much the same.
const ALIKE: u32 = 2;
/// How long it goes on without getting nearer: on the way, and in a fight.
const PATIENCE: (Ticks, Ticks) = (Ticks(150), Ticks(1800));

/// Looks for moves without a death from `start` through `course`, keeping `width` moments at each
/// step and trying at most about `most` states.
pub(in crate::solver) fn beam<'map>(
    guide: &Guide<'map>,
    course: &Course<'map>,
    start: State,
    width: usize,
    most: usize,
) -> Outcome {
    let map = guide.map();
    let legs_done = course.legs_done(&start, LegsDone::NONE);
    let mut best = (course.estimate(guide, legs_done, &start), None, start.clone(), legs_done);
    let (mut nearest, mut nearest_at) = (best.0, start.tick);
    let mut nodes = vec![(Node { state: start, legs_done, spent: Cost::ZERO }, None)];
    let (mut history, mut effort) = (History::<Move>::default(), Effort::default());
    'steps: while let Some((first, _)) = nodes.first()
        && effort.tried < most
        && !guide.halt.is_called()
        && first.state.tick - nearest_at
            <= if fight::has_begun(&first.state) { PATIENCE.1 } else { PATIENCE.0 }
    {
        let (mut options, mut seen) = (Vec::new(), FxHashSet::default());
        for (from, latest) in nodes.drain(..) {
            let held = latest.map_or(Buttons::NONE, |latest| history.choice(latest).buttons);
            let moves = worth_trying(Grain::Coarse, map, &from.state, held);
            for by in moves.into_iter().filter(|by| by.ticks == SHORTEST_HOLD) {
                let mut state = from.state.clone();
                let by = Move { ticks: by.play_until_death(map, &mut state), ..by };
                let legs_done = course.legs_done(&state, from.legs_done);
                effort.tried += 1;
                if state.deaths > from.state.deaths {
                    continue;
                } else if course.is_finished(legs_done, &state) {
                    best = (Cost::ZERO, Some(history.add(latest, by)), state, legs_done);
                    break 'steps;
                } else if !state.is_won() && seen.insert((Grain::Fine.key(map, &state), legs_done))
                {
                    let spent = from.spent + if by.buttons == held { Cost::ZERO } else { CHANGE };
                    let estimate = course.estimate(guide, legs_done, &state);
                    options.push((estimate, Some(Node { state, legs_done, spent }), (latest, by)));
                }
            }
        }
        let mut order: Vec<usize> = (0..options.len()).collect();
        order.sort_by_key(|&index| options[index].1.as_ref().map(|it| it.spent + options[index].0));
        let mut crowds = FxHashMap::<_, u32>::default();
        for index in order {
            let (estimate, node, (before, by)) = &mut options[index];
            let Some(node) = node.take().filter(|_| nodes.len() < width) else { break };
            let player = &node.state.player;
            let doing = (
                player.is_grounded(),
                player.velocity.y.0.signum(),
                player.is_boosted(),
                player.can_dash(),
            );
            let crowd = crowds.entry((player.tile(), doing)).or_default();
            *crowd += 1;
            if *crowd > ALIKE {
                continue;
            }
            let latest = Some(history.add(*before, *by));
            if *estimate < nearest {
                (nearest, nearest_at) = (*estimate, node.state.tick);
            }
            if *estimate < best.0 && player.is_grounded() {
                best = (*estimate, latest, node.state.clone(), node.legs_done);
            }
            nodes.push((node, latest));
        }
    }
    let (_, last, end, legs_done) = best;
    Outcome { moves: history.up_to(last), end, legs_done, effort }
}
