//! Plays a map as people do: on plain keys, carefully or in haste; sloppily; or as an expert.
//!
//! Plain keys are those of a terminal that reports no releases. A [`Script`] holds what the fingers
//! do, and is played through the game's own reading of them.
//!
//! ```
//! use skyhop::map::Map;
//! use skyhop::solver::pilot::Pilot;
//!
//! let map: Map = "@..........D\n#####...####".parse()?;
//! let script = Pilot::new(&map).careful().expect("a short jump is easy");
//! assert!(script.play(&map, |_, _| {}).is_won());
//! assert!(script.sloppily(&map).deaths < 0.1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beam;
mod careful;
mod expert;
mod hasty;
mod script;
mod sloppy;
mod steering;
mod typist;

use beam::{Attempt, Breadth};
use careful::Careful;
pub use careful::RECOVERY;
use expert::Expert;
pub(super) use hasty::Deaths;
use hasty::Hasty;
pub use hasty::SLIP;
pub use script::{NotAStroke, Script, Stroke};
pub use sloppy::{Hazard, Sloppy};
use steering::Steering;
pub(crate) use typist::Typist;
pub use typist::{REPEAT_DELAY, REPEAT_INTERVAL, RUN_OUT};

use super::finder::RouteFinder;
use crate::map::{Map, TilePos};
use crate::replay::Inputs;
use crate::sim::{Buttons, State, Ticks, step};

/// How hard a search tries.
struct Effort {
    breadths: &'static [Breadth],
    /// How many of those are tried before the solver is asked for the way.
    narrow: usize,
    /// The most beats that it plays, and how many more for each tile of a map's width and height.
    beats: usize,
    beats_a_tile: usize,
}

const HASTY: Effort = Effort {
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
const CAREFUL: Effort = Effort {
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
const EXPERT: Effort = Effort {
    breadths: &[Breadth::new(40, 2, 0, 15, Ticks(0)), Breadth::new(300, 3, 10, 25, Ticks(600))],
    narrow: 1,
    beats: 600_000,
    beats_a_tile: 2000,
};

/// The search found no way, and got no nearer to the goal than this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Furthest(pub TilePos);

/// Searches one map for ways to win it. The same map always gives the same answers.
#[derive(Debug)]
pub struct Pilot<'a> {
    guide: RouteFinder<'a>,
}

impl<'a> Pilot<'a> {
    /// Surveys `map`, in time proportional to its size.
    pub fn new(map: &'a Map) -> Self {
        Pilot { guide: RouteFinder::new(map) }
    }

    /// Any script that wins with no death, at a pace that fingers can keep. It is soon found.
    pub fn hasty(&self) -> Result<Script, Furthest> {
        self.script(Hasty::new(self.typist(), Deaths::None), &HASTY)
    }

    /// As [`Pilot::hasty`], but slower to find and nearly as quick to play as any.
    pub(super) fn brisk(&self, deaths: Deaths) -> Result<Script, Furthest> {
        let effort =
            Effort { breadths: &HASTY.breadths[2..], narrow: 2, beats_a_tile: 500, ..HASTY };
        self.script(Hasty::new(self.typist(), deaths), &effort)
    }

    /// A quick script that passes the flags, drops far only where coins lead, and survives for
    /// [`RECOVERY`] after any one stroke is a [`SLIP`] early or late.
    pub fn careful(&self) -> Result<Script, Furthest> {
        self.script(Careful::new(self.typist()), &CAREFUL)
    }

    /// The quickest route that is found with real releases, and at most ten changes a second.
    pub fn expert(&self) -> Result<Inputs, Furthest> {
        let map = self.guide.map();
        let mut changes = self.search(Expert::new(map), &EXPERT)?.into_iter().peekable();
        let (mut route, mut state, mut held) = (Inputs::default(), State::new(map), Buttons::NONE);
        while !state.is_won() {
            held = changes.next_if(|&(time, _)| time == state.tick).map_or(held, |(_, next)| next);
            step(map, &mut state, held);
            route.push(Ticks::ONE, held);
        }
        Ok(route)
    }

    fn typist(&self) -> Typist<'a> {
        Typist::new(self.guide.map())
    }

    fn script(
        &self,
        first: impl Attempt<Choice = Stroke>,
        effort: &Effort,
    ) -> Result<Script, Furthest> {
        let strokes = self.search(first, effort)?.into_iter();
        Ok(Script { strokes: strokes.map(|(time, stroke)| (time.duration(), stroke)).collect() })
    }

    fn search<A: Attempt>(
        &self,
        first: A,
        effort: &Effort,
    ) -> Result<Vec<(Ticks, A::Choice)>, Furthest> {
        let span = (self.guide.map().width() + self.guide.map().height()) as usize;
        let budget = effort.beats + span * effort.beats_a_tile;
        // Trouble that a narrow beam cannot get past is often the guide's fault.
        let narrow = &effort.breadths[..effort.narrow];
        beam::search(&Steering::by_guide(&self.guide), first.clone(), narrow, budget)
            .or_else(|_| {
                beam::search(&Steering::by_route(&self.guide), first, effort.breadths, budget)
            })
            .map_err(Furthest)
    }
}
