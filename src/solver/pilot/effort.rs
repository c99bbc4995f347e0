//! How hard each kind of search tries.

use super::beam::Breadth;
use crate::sim::Ticks;

/// How hard a search tries.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Effort {
    pub(super) breadths: &'static [Breadth],
    /// How many of those are tried by the guide alone, before a route is used to correct it.
    pub(super) narrow: usize,
    /// The most beats that it plays, and how many more for each tile of a map's width and height.
    pub(super) beats: usize,
    pub(super) beats_a_tile: usize,
}

pub(in crate::solver) const HASTY: Effort = Effort {
    breadths: &[
        Breadth::new(1, 1, 0, 1, Ticks(0)),
        Breadth::new(4, 1, 1, 4, Ticks(30)),
        Breadth::new(10, 1, 1, 8, Ticks(60)),
        Breadth::new(30, 1, 6, 15, Ticks(150)),
        Breadth::new(100, 1, 25, 20, Ticks(360)),
        Breadth::new(400, 2, 20, 25, Ticks(480)),
    ],
    narrow: 2,
    beats: 700_000,
    beats_a_tile: 200,
};
pub(super) const CAREFUL: Effort = Effort {
    breadths: &[
        Breadth::new(60, 2, 0, 12, Ticks(0)),
        Breadth::new(200, 2, 2, 20, Ticks(240)),
        Breadth::new(400, 2, 20, 25, Ticks(300)),
        Breadth::new(1200, 6, 3, 30, Ticks(1200)),
    ],
    narrow: 2,
    beats: 2_000_000,
    beats_a_tile: 2000,
};
pub(super) const EXPERT: Effort = Effort {
    breadths: &[Breadth::new(40, 2, 0, 15, Ticks(0)), Breadth::new(300, 3, 10, 25, Ticks(600))],
    narrow: 1,
    beats: 600_000,
    beats_a_tile: 2000,
};

/// As [`HASTY`], but slower to find and nearly as quick to play as any.
pub(in crate::solver) const BRISK: Effort =
    Effort { breadths: HASTY.breadths.split_at(2).1, narrow: 2, beats_a_tile: 500, ..HASTY };
/// Each takes about a quarter of the time of the next, and most of its routes are nearly as quick.
pub(in crate::solver) const EXPERTS: [Effort; 3] = [
    Effort { breadths: EXPERT_STEPS, narrow: 3, beats: 10_000, beats_a_tile: 100 },
    Effort { breadths: EXPERT_STEPS.split_at(1).1, narrow: 2, beats: 40_000, beats_a_tile: 300 },
    EXPERT,
];
const EXPERT_STEPS: &[Breadth] = &[
    Breadth::new(2, 1, 0, 1, Ticks(0)),
    Breadth::new(8, 1, 0, 4, Ticks(40)),
    Breadth::new(40, 2, 0, 15, Ticks(150)),
];
/// For the way round an edit, by a route that has to stay quick.
pub(super) const MENDING: Effort = Effort {
    breadths: &[Breadth::new(6, 1, 1, 2, Ticks(0)), Breadth::new(30, 1, 6, 4, Ticks(90))],
    narrow: 2,
    beats: 20_000,
    beats_a_tile: 0,
};
/// Where any route will do, the solver soon finds another.
pub(super) const BRIEF_MENDING: Effort = Effort { beats: 6_000, ..MENDING };
pub(super) const HASTY_MENDING: Effort = Effort { beats: 40_000, beats_a_tile: 0, ..HASTY };
