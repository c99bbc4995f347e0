//! Spends a budget on searches: one for the goal, or several with other orders of coins.

use rustc_hash::FxHashMap;

use super::Budget;
use super::course::{Course, LegsDone};
use super::guide::Guide;
use super::search::{Move, Outcome, search};
use super::tour::Tour;
use crate::map::things::Placed;
use crate::sim::State;

/// The states that a search tries with no progress even where there is little hope.
const LEAST_PATIENCE: usize = 3000;
/// How often a coin is moved to an earlier place in the order before it is given up.
const RETRIES: u32 = 3;

/// Searches, within one budget.
pub(super) struct Attempts<'a> {
    guide: &'a Guide<'a>,
    start: &'a State,
    /// The states that may still be tried.
    left: usize,
    /// The most that one search may try in a row with no progress.
    patience: usize,
}

impl<'a> Attempts<'a> {
    pub fn new(guide: &'a Guide<'a>, start: &'a State, budget: Budget) -> Self {
        // A long map needs a large budget, but a short one with no route should not take it all.
        let patience = (budget.0 / 40).max(budget.0.min(100_000));
        Attempts { guide, start, left: budget.0, patience }
    }

    /// Moves to the end of `course`, or as near to it as any were found to get. `has_hope` is asked only
    /// once the search is stuck.
    pub fn follow(&mut self, course: &Course, has_hope: impl Fn() -> bool) -> Outcome {
        let patience = self.patience;
        // Asking takes a proof over the whole map, so first search for about as long as that takes.
        let tiles = self.guide.map().width() as usize * self.guide.map().height() as usize;
        let unasked = (tiles / 4).min(patience).max(LEAST_PATIENCE);
        let is_patient = |wasted| wasted < unasked || (wasted < patience && has_hope());
        self.resume(course, &[], is_patient)
    }

    /// Moves that take as many of `coins` as they can, and then go for the goal.
    pub fn collect(&mut self, coins: Vec<Placed>) -> Vec<Move> {
        let mut tour = Tour::plan(self.guide, self.start, coins);
        let (mut moves, mut failures) = (Vec::new(), FxHashMap::default());
        let mut hope = self.patience;
        // A later attempt may do worse than an earlier one.
        let mut best = ((false, 0), Vec::new());
        loop {
            let (course, order) = (tour.course(), tour.coins());
            let patience = (hope / 3).max(LEAST_PATIENCE);
            let outcome = self.resume(&course, &moves, |wasted| wasted < patience);
            hope = hope.saturating_sub(outcome.effort.wasted);
            let merit = (outcome.end.is_won(), outcome.end.coins);
            if merit >= best.0 {
                best = (merit, outcome.moves.clone());
            }
            if outcome.end.is_won() || order.is_empty() || self.left == 0 {
                return best.1;
            }
            // With only the goal left, it is the last coin that led astray.
            let position = (outcome.legs_done.0 as usize).min(order.len() - 1);
            let failures: &mut u32 = failures.entry(order[position].id).or_default();
            *failures += 1;
            let may_retry = *failures <= RETRIES && hope > 0;
            let limit = (position + 1).saturating_sub(1 << (2 * (*failures - 1).min(RETRIES)));
            let earlier = may_retry.then(|| tour.bring_forward(position, limit.max(1))).flatten();
            if earlier.is_none() {
                tour.skip(position);
            }
            moves = outcome.moves;
            self.rewind(&course, &mut moves, LegsDone(earlier.unwrap_or(position) as u32));
        }
    }

    /// Drops the moves from the last solid ground before `legs_done` begins.
    fn rewind(&self, course: &Course, moves: &mut Vec<Move>, legs_done: LegsDone) {
        let map = self.guide.map();
        let (mut state, mut reached, mut kept) = (self.start.clone(), LegsDone::NONE, 0);
        for (count, next) in (1..).zip(moves.iter()) {
            next.play(map, &mut state);
            reached = course.legs_done(&state, reached);
            if reached >= legs_done {
                break;
            } else if state.player.is_grounded() {
                kept = count;
            }
        }
        moves.truncate(kept);
    }

    /// Searches on from the end of `opening`.
    fn resume(
        &mut self,
        course: &Course,
        opening: &[Move],
        is_patient: impl Fn(usize) -> bool,
    ) -> Outcome {
        let map = self.guide.map();
        let mut start = self.start.clone();
        for next in opening {
            next.play(map, &mut start);
        }
        let mut outcome =
            search(course, start, |so_far| so_far.tried < self.left && is_patient(so_far.wasted));
        self.left = self.left.saturating_sub(outcome.effort.tried + opening.len());
        outcome.moves.splice(..0, opening.iter().copied());
        outcome
    }
}
