//! A beam search that goes forward in time, a beat at a time.
//!
//! Most of a level is easy, so the beam starts narrow. Where it dies out or stops getting nearer,
//! it goes back a little and tries again wider, and it narrows once it is past.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::steering::Steering;
use crate::map::TilePos;
use crate::sim::{Progress, State, Ticks};
use crate::solver::cost::Cost;
use crate::solver::halt::Halt;
use crate::solver::history::{Entry, History};

/// How often a choice can be made.
pub(super) const BEAT: Ticks = Ticks(3);

/// How many beats go by between two places that the search can go back to, and how many it keeps.
const MARK_EVERY: u32 = 6;
const MARKS: usize = 120;
/// The most candidates that such a place remembers.
const MARKED: usize = 96;
/// How far past trouble the search must get before it narrows again.
const PAST: Cost = Cost::ticks(20);
/// A beat that gains this much is as good as a beat can be.
const FLAWLESS: Cost = Cost(Cost::ticks(BEAT.0 as i32).0 * 3 / 4);

/// In trouble, one in this many places is for attempts with other keys or switches than the best
/// has, if they are no further behind than the head start.
const OUTSIDERS: usize = 4;
const HEAD_START: Cost = Cost::ticks(60);

/// A game in progress, with whatever plays it.
pub(super) trait Attempt: Clone {
    type Choice: Copy;

    fn state(&self) -> &State;

    /// What can be done now, other than going on as before.
    fn choices(&self) -> impl Iterator<Item = Self::Choice>;

    /// The attempt a beat later or, after a choice, two. None if that comes to grief.
    fn then(self: &Rc<Self>, choice: Option<Self::Choice>) -> Option<Self>;

    /// Makes the checks that are too dear for `then`, now that the attempt is to be kept.
    fn vet(&mut self, _guide: &Steering) -> bool {
        true
    }

    /// Whether the search can end here.
    fn is_done(&self) -> bool {
        self.state().is_won()
    }

    /// What counts for or against it, beside the way that is left.
    fn burden(&self) -> Cost;

    /// Tells apart attempts in the same place that are about to do different things.
    fn manner(&self) -> u8;
}

/// How wide the beam is, and when that is found to be too narrow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Breadth {
    /// How many attempts go on from each beat.
    pub width: usize,
    /// How many of them may be in one tile, doing much the same.
    pub alike: u8,
    /// What counts against an attempt for each better one in its tile. It spreads the beam out, so
    /// that it finds the way round where the guide is wrong.
    pub crowding: Cost,
    /// How long they may get no nearer.
    pub patience: Ticks,
    /// How long before the trouble a search of this breadth takes over.
    pub run_up: Ticks,
}

impl Breadth {
    pub const fn new(
        width: usize,
        alike: u8,
        crowding_ticks: i32,
        patience_seconds: u32,
        run_up: Ticks,
    ) -> Self {
        Breadth {
            width,
            alike,
            crowding: Cost::ticks(crowding_ticks),
            patience: Ticks(patience_seconds * Ticks::SECOND.0),
            run_up,
        }
    }
}

/// The choices that win, each with its time, or else the furthest place that any got to.
///
/// It tries each of `breadths` in turn at each trouble, and plays at most `budget` beats in all.
/// Times are counted from `first`. It ends at the first attempt that `is_done`.
pub(super) fn search<A: Attempt>(
    guide: &Steering,
    first: A,
    breadths: &[Breadth],
    budget: usize,
    halt: &Halt,
    mut is_done: impl FnMut(&A) -> bool,
) -> Result<Vec<(Ticks, A::Choice)>, TilePos> {
    let start = Nearest { cost: Cost::NO_WAY * 4, beat: 0, at: first.state().player.tile() };
    let way = guide.cost_to_goal(first.state());
    let root = Candidate { rank: way, way, attempt: first, latest: None, choice: None };
    let mut front = Front {
        beat: 0,
        due: [vec![root], Vec::new(), Vec::new()],
        nearest: start,
        foothold: start,
    };
    let mut beam =
        Beam { guide, history: History::default(), crowds: FxHashMap::default(), played: 0 };
    let mut marks = VecDeque::from([front.mark()]);
    let (mut level, mut trouble) = (0, start);

    while beam.played < budget && !halt.is_called() {
        let breadth = breadths[level];
        if let Some(latest) = beam.advance(&mut front, breadth, level > 0, &mut is_done) {
            return Ok(beam.history.up_to(latest));
        }
        if front.foothold.cost + PAST < trouble.cost {
            level = 0;
        }
        let stalled = (front.beat - front.nearest.beat) * BEAT.0 > breadth.patience.0;
        if stalled || front.due.iter().all(Vec::is_empty) {
            if front.foothold.cost < trouble.cost {
                trouble = front.foothold;
            }
            level += 1;
            let Some(wider) = breadths.get(level) else { break };
            let back_to = front.foothold.beat.saturating_sub(wider.run_up.0 / BEAT.0);
            marks.truncate(marks.partition_point(|mark| mark.beat <= back_to).max(1));
            front = marks[marks.len() - 1].clone();
        } else if front.beat.is_multiple_of(MARK_EVERY) {
            if marks.len() == MARKS {
                marks.pop_front();
            }
            marks.push_back(front.mark());
        }
    }
    Err(if front.foothold.cost < trouble.cost { front.foothold.at } else { trouble.at })
}

#[derive(Clone)]
struct Candidate<A: Attempt> {
    rank: Cost,
    /// The guide's part of the rank.
    way: Cost,
    attempt: A,
    /// Its last choice in the history.
    latest: Option<Entry>,
    /// The choice that it has just made, which is not yet in the history.
    choice: Option<A::Choice>,
}

#[derive(Clone, Copy)]
struct Nearest {
    cost: Cost,
    beat: u32,
    at: TilePos,
}

/// The search at one moment.
#[derive(Clone)]
struct Front<A: Attempt> {
    beat: u32,
    /// The candidates for this beat and the next two.
    due: [Vec<Candidate<A>>; 3],
    nearest: Nearest,
    /// The nearest that was not in the air, where the guide may take a lost game for a good one.
    foothold: Nearest,
}

impl<A: Attempt> Front<A> {
    /// A copy to come back to.
    fn mark(&self) -> Self {
        let best = |all: &Vec<Candidate<A>>| {
            let mut all: Vec<_> = all.iter().collect();
            all.sort_by_key(|candidate| candidate.rank);
            all.into_iter().take(MARKED).cloned().collect()
        };
        Front { due: self.due.each_ref().map(best), ..*self }
    }
}

struct Beam<'a, 'map, A: Attempt> {
    guide: &'a Steering<'a, 'map>,
    /// The choices of the attempts that were kept, each with its time.
    history: History<(Ticks, A::Choice)>,
    crowds: FxHashMap<u64, u8>,
    played: usize,
}

impl<A: Attempt> Beam<'_, '_, A> {
    /// Goes on from the best candidates of one beat. Gives the last choice of one that is done.
    fn advance(
        &mut self,
        front: &mut Front<A>,
        breadth: Breadth,
        is_in_trouble: bool,
        is_done: &mut impl FnMut(&A) -> bool,
    ) -> Option<Option<Entry>> {
        let mut order: Vec<(Cost, usize)> =
            front.due[0].iter().map(|it| it.rank).zip(0..).collect();
        order.sort_unstable();
        if breadth.crowding > Cost::ZERO {
            let mut better = FxHashMap::<TilePos, i64>::default();
            for (rank, index) in &mut order {
                let Candidate { attempt, .. } = &front.due[0][*index];
                let count = better.entry(attempt.state().player.tile()).or_default();
                *rank += breadth.crowding * *count;
                *count += 1;
            }
            order.sort_unstable();
        }
        let mut due: Vec<_> = std::mem::take(&mut front.due[0]).into_iter().map(Some).collect();
        self.crowds.clear();
        let (mut kept, mut leader) = (0, None);
        order.reverse();
        while let Some((_, index)) = order.pop() {
            let Some(mut candidate) = due[index].take() else { continue };
            let crowd = self.crowds.entry(likeness(&candidate.attempt)).or_default();
            if *crowd == breadth.alike || !candidate.attempt.vet(self.guide) {
                continue;
            }
            *crowd += 1;
            if let Some(choice) = candidate.choice {
                let time = Ticks((front.beat - 2) * BEAT.0);
                candidate.latest = Some(self.history.add(candidate.latest, (time, choice)));
            }
            if is_done(&candidate.attempt) {
                return Some(candidate.latest);
            }
            let player = &candidate.attempt.state().player;
            let here = Nearest { cost: candidate.way, beat: front.beat, at: player.tile() };
            if here.cost < front.nearest.cost {
                front.nearest = here;
            }
            if here.cost < front.foothold.cost && (player.is_grounded() || player.is_swimming) {
                (front.foothold, front.nearest.beat) = (here, here.beat);
            }
            let leader = leader.get_or_insert_with(|| candidate.attempt.state().progress());
            self.branch(candidate, front, breadth);
            kept += 1;
            if kept == breadth.width {
                break;
            } else if is_in_trouble && kept == breadth.width - breadth.width / OUTSIDERS {
                favour_outsiders(&mut order, &due, leader);
            }
        }
        front.due.rotate_left(1);
        front.beat += 1;
        None
    }

    fn branch(&mut self, parent: Candidate<A>, front: &mut Front<A>, breadth: Breadth) {
        let Candidate { way: way_before, attempt: parent, latest, .. } = parent;
        let parent = Rc::new(parent);
        for choice in [None].into_iter().chain(parent.choices().map(Some)) {
            self.played += 1;
            let Some(attempt) = parent.then(choice) else { continue };
            let way = self.guide.cost_to_goal(attempt.state());
            let next = Candidate { rank: way + attempt.burden(), way, attempt, latest, choice };
            front.due[1 + usize::from(choice.is_some())].push(next);
            // A lone attempt is in a hurry, and changes nothing while all goes well.
            if breadth.width == 1 && choice.is_none() && way + FLAWLESS <= way_before {
                break;
            }
        }
    }
}

/// Sorts `order` again, best last, to the advantage of those whose progress is not the `leader`'s.
/// The guide may be wrong about which way a switch should be, and then they are the only hope.
fn favour_outsiders<A: Attempt>(
    order: &mut [(Cost, usize)],
    due: &[Option<Candidate<A>>],
    leader: &Progress,
) {
    for (rank, index) in order.iter_mut() {
        if due[*index].as_ref().is_some_and(|it| it.attempt.state().progress() == *leader) {
            *rank += HEAD_START;
        }
    }
    order.sort_by_key(|&entry| Reverse(entry));
}

fn likeness(attempt: &impl Attempt) -> u64 {
    /// Tells standing and walking from running, and that from a dash.
    const PACES: i32 = 500;
    let player = &attempt.state().player;
    let motion = (player.velocity.x.0 / PACES, player.velocity.y.0.signum(), player.can_dash());
    FxBuildHasher.hash_one((player.tile(), motion, attempt.manner(), attempt.state().progress()))
}
