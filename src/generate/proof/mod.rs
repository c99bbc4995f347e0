//! Wins a level on plain keys, by following the trail that its builder left.
//!
//! From each footing it tries a few whole moves, the plainest first, and goes on from whichever game
//! is nearest to the door along the trail. It looks back only a few marks, so the time that it takes
//! is in proportion to the level's length. The trail is only advice: the script that is found is
//! played again from the start, and that game is the proof.

mod moves;
mod runner;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use moves::Move;
use runner::{Likeness, Runner, StrokeLog};

use super::trail::{Arrival, Gait, Mark, Trail};
use crate::map::Map;
use crate::sim::tuning::RUN;
use crate::sim::{Length, Point, Ticks};
use crate::solver::pilot::Script;

/// How many marks the search may go back.
const HINDSIGHT: usize = 6;
/// How many moves it tries without getting to a new mark, before it gives up.
const PATIENCE: u32 = 6000;
/// What getting to a mark is worth, beyond the way that it saves.
const ARRIVAL: Length = Length::tiles(3);

/// A script that wins `map` with no death, and the time that it takes.
pub(super) fn prove(map: &Map, trail: &Trail) -> Option<(Script, Ticks)> {
    let script = Search::new(trail).run(map)?;
    let end = script.play(map, |_, _| {});
    end.won_at().filter(|_| end.deaths == 0).map(|time| (script, time))
}

struct Search<'a> {
    trail: &'a Trail,
    /// How far it is from each mark to the door.
    onward: Vec<Length>,
    /// The moves that are yet to be tried, each with the branch that it starts from.
    agenda: BinaryHeap<(Reverse<Length>, usize, Move)>,
    /// Those from `first_kept` on. The ones before are too far back.
    branches: Vec<Branch<'a>>,
    first_kept: usize,
    /// How many games have been alike, on the way to each mark.
    seen: BTreeMap<(usize, Likeness), i32>,
}

/// A game that has got to a footing, from which moves are tried.
struct Branch<'a> {
    runner: Runner<'a>,
    /// The time that has been lost since the last mark, as the way that a run would have gone in it.
    lost: Length,
}

impl<'a> Search<'a> {
    fn new(trail: &'a Trail) -> Self {
        let mut onward = vec![Length::ZERO; trail.marks.len()];
        for (index, pair) in trail.marks.windows(2).enumerate().rev() {
            let leg = distance(Point::foot_of(pair[0].at), &pair[1]);
            onward[index] = onward[index + 1] + leg + ARRIVAL;
        }
        let (agenda, branches, seen) = Default::default();
        Search { trail, onward, agenda, branches, first_kept: 0, seen }
    }

    fn run(mut self, map: &'a Map) -> Option<Script> {
        let mut log = StrokeLog::default();
        self.add(Branch { runner: Runner::new(map, self.trail), lost: Length::ZERO });
        let (mut furthest, mut tries) = (0, 0);
        while let Some((_, from, next)) = self.agenda.pop().filter(|_| tries < PATIENCE) {
            tries += 1;
            let before = &self.branches[from - self.first_kept];
            let mut runner = before.runner.clone();
            if next.make(&mut runner, &mut log).is_none() || runner.is_buried() {
                continue;
            } else if runner.state().is_won() {
                return Some(runner.script(&log));
            }
            let (marks, lost) = (runner.marks, self.lost(before, &runner));
            self.add(Branch { runner, lost });
            if marks > furthest {
                (furthest, tries) = (marks, 0);
                self.forget_before(furthest.saturating_sub(HINDSIGHT));
            }
        }
        None
    }

    /// A game counts for less where others have been, so the search spreads out from a dead end.
    fn add(&mut self, branch: Branch<'a>) {
        let [in_place, in_time, in_motion] = branch.runner.likenesses().map(|likeness| {
            let count = self.seen.entry((branch.runner.marks, likeness)).or_default();
            std::mem::replace(count, *count + 1)
        });
        if in_motion == 0 {
            let crowding = Length::tiles(in_place) / (2 * slowness(branch.runner.mark()))
                + Length::tiles((in_time - 2).max(0));
            let cost = self.way_left(&branch.runner) + branch.lost + crowding;
            let number = self.first_kept + self.branches.len();
            let moves = Move::all(&branch.runner);
            self.agenda.extend(moves.map(|(next, odds)| (Reverse(cost + odds), number, next)));
            self.branches.push(branch);
        }
    }

    /// Drops the games that have passed fewer `marks`.
    fn forget_before(&mut self, marks: usize) {
        let old = self.branches.iter().take_while(|it| it.runner.marks < marks).count();
        self.branches.drain(..old);
        self.first_kept += old;
        self.agenda.retain(|&(_, from, _)| from >= self.first_kept);
        self.seen.retain(|&(passed, _), _| passed >= marks);
    }

    fn way_left(&self, runner: &Runner) -> Length {
        distance(runner.state().player.feet, runner.mark()) + self.onward[runner.marks]
    }

    /// Time that is lost counts against a game, or it would wait for ever before a hard move.
    fn lost(&self, before: &Branch, after: &Runner) -> Length {
        if after.marks > before.runner.marks {
            return Length::ZERO;
        }
        let time = after.state().tick - before.runner.state().tick;
        let gained = (self.way_left(&before.runner) - self.way_left(after)).max(Length::ZERO);
        let lost = (RUN.per_tick() * time.0 as i32 - gained).max(Length::ZERO);
        before.lost + lost / slowness(after.mark())
    }
}

/// How many times as long as a run the way to `mark` may well take.
fn slowness(mark: &Mark) -> i32 {
    if matches!(mark.gait, Gait::Ride | Gait::Swim) { 24 } else { 3 }
}

/// To be above a mark is little harm, unless the player has to get down to its very floor.
fn distance(feet: Point, mark: &Mark) -> Length {
    let to = Point::foot_of(mark.at);
    let above = to.y - feet.y;
    let harm = if mark.arrival == Arrival::Past { above / 2 } else { above * 2 };
    (to.x - feet.x).abs() + harm.max(-above)
}
