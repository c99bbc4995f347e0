//! What a search works with, and what it gives.

use super::moves::Move;
use crate::sim::State;
use crate::solver::cost::Cost;
use crate::solver::course::LegsDone;

/// A moment's number, in the order that the search saw them.
pub(super) type MomentId = u32;

/// A state that moves are tried from.
pub(super) struct Node {
    pub state: State,
    pub legs_done: LegsDone,
    /// The cost of the way here.
    pub spent: Cost,
}

/// How a search ended.
#[derive(Debug)]
pub(in crate::solver) struct Outcome {
    /// The moves to the course's end, or else to the best place to stand that was found.
    pub moves: Vec<Move>,
    pub end: State,
    pub legs_done: LegsDone,
    pub effort: Effort,
}

/// What a search has done, in states tried.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solver) struct Effort {
    pub tried: usize,
    /// Those since the last that got nearer to the end.
    pub wasted: usize,
}
