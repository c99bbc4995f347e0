//! Spends a budget on searches: one for the goal, or several with other orders of coins.

use rustc_hash::FxHashMap;

use super::course::{Course, Finish, LegsDone};
use super::guide::Guide;
use super::options::Budget;
use super::search::{Move, Outcome, beam, search};
use super::tour::Tour;
use crate::map::things::Placed;
use crate::sim::{State, Ticks};

/// The states that a search tries with no progress even where there is little hope.
const LEAST_PATIENCE: usize = 3000;
/// How often a coin is moved to an earlier place in the order before it is given up.
const RETRIES: u32 = 3;

/// The widths of the beams that a fight is tried with, one after the other.
const FIGHT_WIDTHS: [usize; 3] = [40, 120, 300];
/// The width of the beam that makes a route with boots quicker, and the least budget for that.
const HASTE: (usize, usize) = (40, 1_000_000);
/// How often that beam may be helped over something that stops it.
const HASTE_HELPS: usize = 6;

/// Searches, within one budget.
pub(super) struct Attempts<'a, 'map> {
    guide: &'a Guide<'map>,
    start: &'a State,
    /// The states that may still be tried.
    left: usize,
    /// The most that one search may try in a row with no progress.
    patience: usize,
}

impl<'a, 'map> Attempts<'a, 'map> {
    pub fn new(guide: &'a Guide<'map>, start: &'a State, budget: Budget) -> Self {
        // A long map needs a large budget, but a short one with no route should not take it all.
        let patience = (budget.0 / 40).max(budget.0.min(100_000));
        Attempts { guide, start, left: budget.0, patience }
    }

    /// The states that may still be tried.
    pub fn left(&self) -> usize {
        self.left
    }

    /// Moves to the end of `course`, or as near to it as any were found to get. `has_hope` is asked only
    /// once the search is stuck.
    pub fn follow(&mut self, course: &Course<'map>, has_hope: impl Fn() -> bool) -> Outcome {
        let patience = self.patience;
        // Asking takes a proof over the whole map, so first search for about as long as that takes.
        let tiles = self.guide.map().width() as usize * self.guide.map().height() as usize;
        let unasked = (tiles / 4).min(patience).max(LEAST_PATIENCE);
        let is_patient = |wasted| wasted < unasked || (wasted < patience && has_hope());
        let outcome = self.resume(course, &[], is_patient);
        self.hasten(course, outcome)
    }

    /// A quicker way than `known` through `course`, if that is finished with boots on. The
    /// best-first search dashes where it has to, and not as an expert would.
    fn hasten(&mut self, course: &Course<'map>, known: Outcome) -> Outcome {
        let map = self.guide.map();
        let is_finished = |it: &Outcome| course.is_finished(it.legs_done, &it.end);
        if !known.end.has_boots || !is_finished(&known) || self.left < HASTE.1 {
            return known;
        }
        let (mut state, mut moves, mut best) = (self.start.clone(), Vec::new(), known);
        for helps in 0..HASTE_HELPS {
            // Up to the boots, and past where the beam was stopped, the best route so far is kept.
            let resume_at = state.tick + if helps == 0 { Ticks::ZERO } else { Ticks(180) };
            for &next in &best.moves[moves.len()..] {
                if state.has_boots && state.tick >= resume_at && state.player.is_grounded() {
                    break;
                }
                next.play(map, &mut state);
                moves.push(next);
            }
            if moves.len() == best.moves.len() {
                break;
            }
            let quick = beam(self.guide, course, state.clone(), HASTE.0, HASTE.1 / 2);
            let opening = [&moves[..], &quick.moves].concat();
            let patience = self.patience / 10;
            let whole = self.resume(course, &opening, |wasted| wasted < patience);
            if is_finished(&whole)
                && (whole.end.deaths, whole.end.tick) < (best.end.deaths, best.end.tick)
            {
                (best, moves, state) = (whole, opening, quick.end);
            } else if is_finished(&quick) {
                break;
            }
        }
        best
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
            let outcome = self.hasten(&course, outcome);
            hope = hope.saturating_sub(outcome.effort.wasted);
            let merit = (outcome.end.is_won(), outcome.end.coins);
            if merit >= best.0 {
                best = (merit, outcome.moves.clone());
            }
            if outcome.end.is_won()
                || order.is_empty()
                || self.left == 0
                || self.guide.halt.is_called()
            {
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
    fn rewind(&self, course: &Course<'map>, moves: &mut Vec<Move>, legs_done: LegsDone) {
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
        course: &Course<'map>,
        opening: &[Move],
        is_patient: impl Fn(usize) -> bool,
    ) -> Outcome {
        let map = self.guide.map();
        let mut start = self.start.clone();
        for next in opening {
            next.play(map, &mut start);
        }
        let (guide, mut moves) = (self.guide, opening.to_vec());
        loop {
            let mut outcome = search(guide, course, start, |so_far| {
                so_far.tried < self.left && !guide.halt.is_called() && is_patient(so_far.wasted)
            });
            self.left = self.left.saturating_sub(outcome.effort.tried + opening.len());
            moves.append(&mut outcome.moves);
            let is_paused = course.pauses_at(map, &outcome.end)
                && !course.is_finished(outcome.legs_done, &outcome.end);
            let Some(mut fight) = is_paused.then(|| self.fight(&outcome.end)).flatten() else {
                return Outcome { moves, ..outcome };
            };
            moves.append(&mut fight.moves);
            start = fight.end;
        }
    }

    /// Beats the boss whose arena `start` is in.
    fn fight(&mut self, start: &State) -> Option<Outcome> {
        let course = Course::direct(Finish::BossBeaten);
        FIGHT_WIDTHS.into_iter().find_map(|width| {
            let outcome = beam(self.guide, &course, start.clone(), width, self.left);
            self.left = self.left.saturating_sub(outcome.effort.tried);
            course.is_finished(outcome.legs_done, &outcome.end).then_some(outcome)
        })
    }
}
