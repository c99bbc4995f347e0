//! A best-first search through the game's own [`step`](crate::sim::step).

mod beam;
mod frontier;
mod likeness;
mod moves;
mod node;
mod sprint;
mod wander;

use std::cmp::Reverse;

pub(super) use beam::beam;
use frontier::{Frontier, Lane};
use likeness::Grain;
use moves::{CHANGE, SHORTEST_HOLD};
pub(super) use moves::{Move, inputs_of};
pub(super) use node::{Effort, Outcome};
use node::{MomentId, Node};
use rustc_hash::FxHashSet;
pub(super) use sprint::sprint;
pub(super) use wander::wander;

use super::cost::{Cost, DEATH_PENALTY};
use super::course::{Course, LegsDone};
use super::guide::Guide;
use super::history::walk_back;
use crate::sim::{Buttons, State, Ticks};

/// A move that loses no more than this on the guide's best way is followed before others are tried.
const FLAWLESS: Cost = Cost(12);

/// Each time that a move lasts this long, it counts as one more state.
const LONG_MOVE: Ticks = Ticks(15);

/// A wait costs its time divided by this.
const WAIT_DISCOUNT: i64 = 4;

/// A search that holds more moments than this starts afresh from its next step forward, which
/// keeps its memory bounded on a route of any length.
const MOST_MOMENTS: usize = 400_000;
/// How many of its last moves it then takes back, in case they led into a trap.
const TAKEN_BACK: usize = 200;
/// A kept state weighs as much as one more moment for each time that it has this many coins.
const COINS_A_MOMENT: u32 = 256;

/// A moment that has been seen. Few are ever searched on from, and only those keep their state.
#[derive(Clone, Copy)]
struct Moment {
    /// The moment before and the move from it; none for the first.
    origin: Option<(MomentId, Move)>,
    /// An index into [`Search::opened`].
    opened: Option<u32>,
}

/// A moment that moves are tried from.
struct Opened {
    node: Node,
    estimate: Cost,
    /// How many of its coarse moves have been tried; none once all have.
    coarse_tried: Option<u8>,
}

struct Search<'a, 'map> {
    guide: &'a Guide<'map>,
    course: &'a Course<'map>,
    moments: Vec<Moment>,
    opened: Vec<Opened>,
    seen: FxHashSet<(u64, LegsDone)>,
    frontier: Frontier<'a>,
    effort: Effort,
    /// What the coins of the kept states weigh, in moments.
    coin_weight: usize,
    /// The least estimate so far.
    nearest: Cost,
    nearest_moment: MomentId,
    /// The best moment on solid ground.
    best_stand: (Reverse<LegsDone>, Cost, MomentId),
}

/// Looks for moves that lead from `start` through the rest of `course`, while `goes_on` allows.
pub(super) fn search<'map>(
    guide: &Guide<'map>,
    course: &Course<'map>,
    mut start: State,
    goes_on: impl Fn(Effort) -> bool,
) -> Outcome {
    let (mut settled, mut effort) = (Vec::new(), Effort::default());
    loop {
        let mut search = Search::new(guide, course, start.clone(), effort);
        let last = search.run(&goes_on);
        let is_full = search.is_full() && goes_on(search.effort);
        let mut outcome = search.outcome(last);
        if !is_full
            || course.is_finished(outcome.legs_done, &outcome.end)
            || course.pauses_at(guide.map(), &outcome.end)
        {
            outcome.moves.splice(..0, settled);
            return outcome;
        }
        let kept = outcome.moves.len() - TAKEN_BACK.min(outcome.moves.len() / 2);
        for &next in &outcome.moves[..kept] {
            next.play(guide.map(), &mut start);
            settled.push(next);
        }
        effort = outcome.effort;
    }
}

impl<'a, 'map> Search<'a, 'map> {
    fn new(guide: &'a Guide<'map>, course: &'a Course<'map>, start: State, effort: Effort) -> Self {
        let legs_done = course.legs_done(&start, LegsDone::NONE);
        let estimate = course.estimate(guide, legs_done, &start);
        let mut search = Search {
            guide,
            course,
            moments: vec![Moment { origin: None, opened: None }],
            opened: Vec::new(),
            seen: FxHashSet::from_iter([(Grain::Coarse.key(guide.map(), &start), legs_done)]),
            frontier: Frontier::new(guide.map()),
            effort,
            coin_weight: 0,
            nearest: estimate,
            nearest_moment: 0,
            best_stand: (Reverse(legs_done), estimate, 0),
        };
        let node = Node { state: start, legs_done, spent: Cost::ZERO };
        search.frontier.add(0, Grain::Coarse, &node, estimate);
        search.keep(0, node, estimate);
        search
    }

    /// Gives the moment that finishes the course, or else the best one to stop at.
    fn run(&mut self, goes_on: impl Fn(Effort) -> bool) -> MomentId {
        let first = &self.opened[0].node;
        if self.stops_at(first) {
            return 0;
        }
        while goes_on(self.effort)
            && let Some((id, lane, estimate)) = self.frontier.choose(self.effort.wasted)
        {
            if self.is_full() {
                return self.nearest_moment;
            } else if let Some(end) = self.expand(id, lane, estimate) {
                return end;
            }
        }
        self.best_stand.2
    }

    #[inline]
    fn stops_at(&self, node: &Node) -> bool {
        self.course.is_finished(node.legs_done, &node.state)
            || self.course.pauses_at(self.guide.map(), &node.state)
    }

    fn is_full(&self) -> bool {
        self.effort.wasted == 0 && self.moments.len() + self.coin_weight > MOST_MOMENTS
    }

    /// Tries moves from a moment. Gives the winning moment, if one of them leads to it.
    fn expand(&mut self, id: MomentId, lane: Lane, estimate: Cost) -> Option<MomentId> {
        let map = self.guide.map();
        let slot = self.open(id, estimate);
        let opened = &mut self.opened[slot];
        let (grain, skipped) = match lane {
            Lane::Fine => (Grain::Fine, 0),
            Lane::Promising | Lane::Novel | Lane::Onward => {
                (Grain::Coarse, opened.coarse_tried.take()?)
            }
        };
        let moves =
            moves::worth_trying(grain, map, &opened.node.state, self.moments[id as usize].held());
        for (tried, &by) in (1..).zip(&moves).skip(skipped.into()) {
            match self.try_move(id, slot, grain, by) {
                Tried::Finished(win) => return Some(win),
                Tried::Flawless if lane == Lane::Promising => {
                    let opened = &mut self.opened[slot];
                    opened.coarse_tried = Some(tried);
                    self.frontier.put_back(id, &opened.node, opened.estimate);
                    return None;
                }
                Tried::Flawless | Tried::Other => {}
            }
        }
        if grain == Grain::Fine {
            return None;
        }
        let Opened { node, estimate, .. } = &self.opened[slot];
        self.frontier.add(id, Grain::Fine, node, *estimate);
        match self.try_move(id, slot, grain, moves::wait_for_change(map, &node.state)?) {
            Tried::Finished(win) => Some(win),
            Tried::Flawless | Tried::Other => None,
        }
    }

    /// Plays a moment's move again, which is cheaper than keeping every state.
    fn open(&mut self, id: MomentId, estimate: Cost) -> usize {
        if let Moment { opened: None, origin: Some((parent, by)) } = self.moments[id as usize] {
            self.keep(id, self.play(parent, by), estimate);
        }
        self.slot(id)
    }

    fn keep(&mut self, id: MomentId, node: Node, estimate: Cost) {
        self.moments[id as usize].opened = Some(self.opened.len() as u32);
        self.coin_weight += (node.state.coins / COINS_A_MOMENT) as usize;
        self.opened.push(Opened { node, estimate, coarse_tried: Some(0) });
    }

    fn slot(&self, id: MomentId) -> usize {
        self.moments[id as usize].opened.expect("moves are tried only from opened moments") as usize
    }

    #[inline]
    fn play(&self, parent: MomentId, by: Move) -> Node {
        let from = &self.opened[self.slot(parent)].node;
        let mut state = from.state.clone();
        let ticks = by.play(self.guide.map(), &mut state);
        let is_held = self.moments[parent as usize].held() == by.buttons;
        // If a wait cost all its time, the search would try every other move before it waited.
        let mut time = Cost::from(ticks);
        if by.buttons == Buttons::NONE {
            time = (time / WAIT_DISCOUNT).max(SHORTEST_HOLD.into());
        }
        let spent = from.spent + time + if is_held { Cost::ZERO } else { CHANGE };
        Node { legs_done: self.course.legs_done(&state, from.legs_done), state, spent }
    }

    fn try_move(&mut self, parent: MomentId, slot: usize, grain: Grain, by: Move) -> Tried {
        // A long wait is as much work as many moves, and each baddy that is awake takes a guess of its own.
        let awake = self.opened[slot].node.state.baddies.awake.len();
        let work = (by.ticks.0 / LONG_MOVE.0) as usize + 1 + awake.saturating_sub(1);
        self.effort.tried += work;
        self.effort.wasted += work;
        let (from, node) = (&self.opened[slot], self.play(parent, by));
        let (state, id) = (&node.state, self.moments.len() as MomentId);
        let by = Move { ticks: state.tick - from.node.state.tick, ..by };
        let moment = Moment { origin: Some((parent, by)), opened: None };
        if self.stops_at(&node) {
            self.moments.push(moment);
            return Tried::Finished(id);
        } else if state.is_won() {
            return Tried::Other;
        }

        let mut is_new =
            |grain: Grain| self.seen.insert((grain.key(self.guide.map(), state), node.legs_done));
        let grain = if is_new(Grain::Coarse) {
            Grain::Coarse
        } else if grain == Grain::Fine && is_new(Grain::Fine) {
            Grain::Fine
        } else {
            return Tried::Other;
        };
        let died = state.deaths > from.node.state.deaths;
        let estimate = self.course.estimate(self.guide, node.legs_done, state)
            + DEATH_PENALTY * i64::from(died);
        self.moments.push(moment);
        self.frontier.add(id, grain, &node, estimate);
        if estimate < self.nearest {
            (self.nearest, self.nearest_moment, self.effort.wasted) = (estimate, id, 0);
        }
        if state.player.is_grounded() {
            self.best_stand = self.best_stand.min((Reverse(node.legs_done), estimate, id));
        }
        let is_flawless = estimate + by.ticks.into() <= from.estimate + FLAWLESS;
        if !is_flawless {
            return Tried::Other;
        }
        // It is likely to be next, and need not be played again.
        self.keep(id, node, estimate);
        Tried::Flawless
    }

    fn outcome(mut self, last: MomentId) -> Outcome {
        let slot = self.open(last, Cost::ZERO);
        let origin = |id: MomentId| self.moments[id as usize].origin;
        let moves = walk_back(origin(last), origin);
        let Node { state, legs_done, .. } = self.opened.swap_remove(slot).node;
        Outcome { moves, end: state, legs_done, effort: self.effort }
    }
}

/// What came of a move.
enum Tried {
    Finished(MomentId),
    Flawless,
    Other,
}

impl Moment {
    fn held(&self) -> Buttons {
        self.origin.map_or(Buttons::NONE, |(_, by)| by.buttons)
    }
}
