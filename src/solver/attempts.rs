//! Spends a budget on searches: first quick ones, then finer ones and other orders of coins.

use rustc_hash::FxHashMap;

use super::Budget;
use super::course::{Course, Stage};
use super::guide::Guide;
use super::search::{Effort, Grain, Move, Outcome, search};
use super::tour::Tour;
use crate::map::things::Placed;
use crate::sim::State;

/// The moments that a search may try with no progress when the goal is known to be out of reach.
const PATIENCE_WITHOUT_HOPE: usize = 3000;

/// Searches, within one budget.
pub(super) struct Attempts<'a> {
    guide: &'a Guide<'a>,
    /// The moments that may still be tried.
    left: usize,
    /// The most that may be tried, over all searches, since the furthest progress of any.
    patience: usize,
}

impl<'a> Attempts<'a> {
    pub fn new(guide: &'a Guide<'a>, budget: Budget) -> Self {
        // A long map needs a large budget, but a short one with no route should not take it all.
        let patience = (budget.0 / 20).max(budget.0.min(100_000));
        Attempts { guide, left: budget.0, patience }
    }

    /// Moves that get as near as they can to a goal that is out of reach.
    pub fn approach(&mut self) -> Vec<Move> {
        self.resume(&Course::direct(self.guide), &[], Grain::Coarse, PATIENCE_WITHOUT_HOPE).moves
    }

    /// Moves to the goal, or as near to it as any were found to get.
    pub fn finish(&mut self) -> Vec<Move> {
        self.complete(&Course::direct(self.guide), &[], self.patience).moves
    }

    /// Moves that take as many of `coins` as they can, and then go for the goal.
    pub fn collect(&mut self, coins: Vec<Placed>) -> Vec<Move> {
        /// How often a coin is moved to an earlier place in the order before it is given up.
        const RETRIES: u32 = 3;
        let mut tour = Tour::plan(self.guide, coins);
        let (mut moves, mut failures) = (Vec::new(), FxHashMap::default());
        let mut hope = self.patience * 2;
        loop {
            let (course, order) = (tour.course(), tour.coins());
            let outcome = self.complete(
                &course,
                &moves,
                (self.patience / 4).min(hope / 2).max(PATIENCE_WITHOUT_HOPE),
            );
            hope = hope.saturating_sub(outcome.wasted);
            if outcome.end.is_won() || order.is_empty() || self.left == 0 {
                return outcome.moves;
            }
            // With only the goal left, it is the last coin that led astray.
            let position = (outcome.stage.0 as usize).min(order.len() - 1);
            let failures: &mut u32 = failures.entry(order[position].id).or_default();
            *failures += 1;
            let may_retry = *failures <= RETRIES && hope > 0;
            let limit = (position + 1).saturating_sub(1 << (2 * (*failures - 1).min(RETRIES)));
            let earlier = may_retry.then(|| tour.bring_forward(position, limit.max(1))).flatten();
            if earlier.is_none() {
                tour.skip(position);
            }
            moves = outcome.moves;
            self.rewind(&course, &mut moves, Stage(earlier.unwrap_or(position) as u32));
        }
    }

    /// Drops the moves from the last solid ground before `stage` begins.
    fn rewind(&self, course: &Course, moves: &mut Vec<Move>, stage: Stage) {
        let map = self.guide.map();
        let (mut state, mut reached, mut kept) = (State::new(map), Stage::FIRST, 0);
        for (count, next) in (1..).zip(moves.iter()) {
            next.play(map, &mut state);
            reached = course.stage(&state, reached);
            if reached >= stage {
                break;
            } else if state.player.is_grounded() {
                kept = count;
            }
        }
        moves.truncate(kept);
    }

    /// A coarse search after `opening`, and a fine one if that fails.
    fn complete(&mut self, course: &Course, opening: &[Move], patience: usize) -> Outcome {
        let coarse = self.resume(course, opening, Grain::Coarse, patience / 2);
        if coarse.end.is_won() {
            return coarse;
        }
        let fine =
            self.resume(course, opening, Grain::Fine, patience - coarse.wasted.min(patience));
        let wasted = coarse.wasted + fine.wasted;
        let rank = |outcome: &Outcome| {
            let estimate = course.estimate(outcome.stage, &outcome.end);
            (outcome.end.is_won(), outcome.stage, std::cmp::Reverse(estimate))
        };
        Outcome { wasted, ..std::cmp::max_by_key(fine, coarse, rank) }
    }

    fn resume(
        &mut self,
        course: &Course,
        opening: &[Move],
        grain: Grain,
        patience: usize,
    ) -> Outcome {
        let map = self.guide.map();
        let mut start = State::new(map);
        for next in opening {
            next.play(map, &mut start);
        }
        let mut outcome = search(course, start, grain, Effort { total: self.left, patience });
        self.left = self.left.saturating_sub(outcome.tried + opening.len());
        outcome.moves.splice(..0, opening.iter().copied());
        outcome
    }
}
