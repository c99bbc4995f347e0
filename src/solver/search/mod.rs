//! A best-first search through the game's own [`step`](crate::sim::step).

mod moves;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use moves::SHORTEST_HOLD;
pub(super) use moves::{Grain, Move};
use rustc_hash::{FxHashMap, FxHashSet};

use super::course::{Course, Stage};
use super::guide::{Cost, DEATH_PENALTY};
use crate::map::TilePos;
use crate::sim::{Buttons, State};

/// How much more the way still to go counts than the way gone. More is quicker to find a route,
/// and less finds a quicker one.
const GREED: i64 = 3;
/// Keeps a route from changing buttons for nothing.
const CHANGE: Cost = Cost(4);
/// After this many moments with no progress, every other one is taken from a seldom seen tile.
const STALL: usize = 200;
/// How much further from the goal a moment may be for each fewer in its tile.
const CROWDING: Cost = Cost::ticks(6);

/// How much a search may do, in moments tried.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    pub total: usize,
    /// The most in a row that get no nearer to the end.
    pub patience: usize,
}

/// How a search ended.
#[derive(Debug)]
pub(super) struct Outcome {
    /// The moves to the win, or else to the best place to stand that was found.
    pub moves: Vec<Move>,
    pub end: State,
    /// The furthest stage that the player was alive and well in.
    pub stage: Stage,
    pub tried: usize,
    /// How many of those were tried since the last progress.
    pub wasted: usize,
}

/// A moment that has been seen. Only those searched on from keep their [`State`].
#[derive(Clone, Copy)]
struct Moment {
    /// The index in [`Search::expanded`] of the moment before.
    parent: u32,
    by: Move,
    is_expanded: bool,
}

struct Expanded {
    state: State,
    stage: Stage,
    spent: Cost,
    /// Its index in [`Search::moments`]; none for the first.
    moment: Option<u32>,
}

type Queue = BinaryHeap<Reverse<(Cost, u32)>>;

struct Search<'a> {
    course: &'a Course<'a>,
    grain: Grain,
    moments: Vec<Moment>,
    expanded: Vec<Expanded>,
    seen: FxHashSet<(u64, Stage)>,
    crowds: FxHashMap<(TilePos, Stage), u32>,
    /// By the time that the whole route would take.
    promising: Queue,
    /// By nearness to the end and by how seldom the tile was seen, to get out of dead ends.
    novel: Queue,
    tried: usize,
    /// The least estimate so far, and how many moments had been tried by then.
    nearest: (Cost, usize),
    /// The moment on solid ground with the least estimate.
    best_stand: (Stage, Cost, Option<u32>),
}

/// Looks for moves that lead from `start` through the rest of `course`.
pub(super) fn search(course: &Course, start: State, grain: Grain, effort: Effort) -> Outcome {
    let stage = course.stage(&start, Stage::FIRST);
    let estimate = course.estimate(stage, &start);
    let mut search = Search {
        course,
        grain,
        moments: Vec::new(),
        expanded: Vec::new(),
        seen: FxHashSet::from_iter([(grain.key(course.map(), &start), stage)]),
        crowds: FxHashMap::default(),
        promising: Queue::new(),
        novel: Queue::new(),
        tried: 0,
        nearest: (estimate, 0),
        best_stand: (stage, estimate, None),
    };
    search.expanded.push(Expanded { state: start, stage, spent: Cost::ZERO, moment: None });
    let last = search.run(effort).or(search.best_stand.2);
    search.outcome(last)
}

impl Search<'_> {
    /// Gives the winning moment, if one is found.
    fn run(&mut self, effort: Effort) -> Option<u32> {
        loop {
            if let Some(win) = self.expand() {
                return Some(win);
            }
            if self.tried >= effort.total || self.wasted() >= effort.patience {
                return None;
            }
            let index = self.choose()?;
            let next = self.replay(index);
            self.expanded.push(next);
        }
    }

    fn wasted(&self) -> usize {
        self.tried - self.nearest.1
    }

    fn choose(&mut self) -> Option<u32> {
        let wants_novelty = self.wasted() > STALL && self.expanded.len().is_multiple_of(2);
        let queue = if wants_novelty { &mut self.novel } else { &mut self.promising };
        loop {
            let Reverse((_, index)) = queue.pop()?;
            if !std::mem::replace(&mut self.moments[index as usize].is_expanded, true) {
                return Some(index);
            }
        }
    }

    /// Plays a moment's move again, which is cheaper than keeping every state.
    fn replay(&self, index: u32) -> Expanded {
        let Moment { parent, by, .. } = self.moments[index as usize];
        Expanded { moment: Some(index), ..self.play(&self.expanded[parent as usize], by) }
    }

    #[inline]
    fn play(&self, from: &Expanded, by: Move) -> Expanded {
        let mut state = from.state.clone();
        let ticks = by.play(self.course.map(), &mut state);
        let held = from.moment.map_or(Buttons::NONE, |at| self.moments[at as usize].by.buttons);
        let change = if held == by.buttons { Cost::ZERO } else { CHANGE };
        // Waiting is cheap to try, and the search would turn over every stone to avoid it.
        let time = if by.buttons == Buttons::NONE { ticks.min(SHORTEST_HOLD) } else { ticks };
        let stage = self.course.stage(&state, from.stage);
        Expanded { state, stage, spent: from.spent + time.into() + change, moment: None }
    }

    /// Tries each move from the newest expanded moment. Gives the winning one, if any.
    fn expand(&mut self) -> Option<u32> {
        let (map, parent) = (self.course.map(), self.expanded.len() - 1);
        for by in self.grain.moves(map, &self.expanded[parent].state) {
            self.tried += 1;
            let from = &self.expanded[parent];
            let next = self.play(from, by);
            let (state, index) = (&next.state, self.moments.len() as u32);
            let by = Move { ticks: state.tick - from.state.tick, ..by };
            let moment = Moment { parent: parent as u32, by, is_expanded: false };
            if state.is_won() {
                if self.course.is_last(next.stage) {
                    self.moments.push(moment);
                    return Some(index);
                }
            } else if self.seen.insert((self.grain.key(map, state), next.stage)) {
                let died = state.deaths > from.state.deaths;
                self.moments.push(moment);
                self.enqueue(index, &next, died);
            }
        }
        None
    }

    fn enqueue(&mut self, index: u32, next: &Expanded, died: bool) {
        let Expanded { state, stage, spent, .. } = next;
        let penalty = if died { DEATH_PENALTY } else { Cost::ZERO };
        let estimate = self.course.estimate(*stage, state) + penalty;
        if estimate < self.nearest.0 {
            self.nearest = (estimate, self.tried);
        }
        let (best_stage, best_estimate, _) = self.best_stand;
        if state.player.is_grounded()
            && (Reverse(*stage), estimate) < (Reverse(best_stage), best_estimate)
        {
            self.best_stand = (*stage, estimate, Some(index));
        }
        let crowd = self.crowds.entry((state.player.tile(), *stage)).or_default();
        *crowd += 1;
        self.promising.push(Reverse((*spent + estimate * GREED, index)));
        // Where no way is known, the guide is no better than a guess, so the places that it has
        // given up on get their turn too.
        let doubted =
            Cost(estimate.0 % Cost::NO_WAY.0) + DEATH_PENALTY * (estimate.0 / Cost::NO_WAY.0);
        self.novel.push(Reverse((doubted + CROWDING * i64::from(*crowd), index)));
    }

    fn outcome(mut self, last: Option<u32>) -> Outcome {
        let end = last.map(|index| self.replay(index));
        let before =
            |&index: &u32| self.expanded[self.moments[index as usize].parent as usize].moment;
        let mut moves: Vec<Move> =
            std::iter::successors(last, before).map(|at| self.moments[at as usize].by).collect();
        moves.reverse();
        let Expanded { state, stage, .. } = end.unwrap_or_else(|| self.expanded.swap_remove(0));
        Outcome { moves, end: state, stage, tried: self.tried, wasted: self.wasted() }
    }
}
