//! Plays a map as people do: on plain keys, hastily, carefully, warily or sloppily; or as experts.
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
pub(super) mod effort;
mod expert;
mod hasty;
mod script;
mod sloppy;
mod steering;
mod typist;
mod wary;
mod win;

use std::cell::OnceCell;

use beam::Attempt;
use careful::Careful;
pub use careful::RECOVERY;
use effort::{BRIEF_MENDING, CAREFUL, EXPERT, Effort, HASTY, HASTY_MENDING, MENDING};
use expert::Expert;
pub(super) use hasty::Deaths;
use hasty::Hasty;
pub use hasty::SLIP;
pub use script::{NotAStroke, Script, Stroke};
pub use sloppy::{Hazard, Sloppy};
use steering::{Filling, Steering};
pub(crate) use typist::Typist;
pub use typist::{REPEAT_DELAY, REPEAT_INTERVAL, RUN_OUT};
pub(crate) use win::Win;
use win::{Plan, Replayable};

use super::cost::Cost;
use super::finder::RouteFinder;
use super::halt::Halt;
use crate::map::{Map, TilePos};
use crate::replay::Inputs;
use crate::sim::{Buttons, Ticks};

/// The search found no way, and got no nearer to the goal than this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Furthest(pub TilePos);

/// Searches one map for ways to win it. The same map always gives the same answers.
#[derive(Debug)]
pub struct Pilot<'a> {
    guide: RouteFinder<'a>,
    /// A route that is known to win, which saves asking the solver for one.
    route: Option<&'a Inputs>,
    filling: OnceCell<Filling>,
    halt: Halt,
}

impl<'a> Pilot<'a> {
    /// Surveys `map`, in time proportional to its size.
    pub fn new(map: &'a Map) -> Self {
        Pilot::until(map, None, &Halt::default())
    }

    /// A pilot that may know a `route` that wins, and gives up at the `halt`.
    pub(crate) fn until(map: &'a Map, route: Option<&'a Inputs>, halt: &Halt) -> Self {
        let guide = match route {
            Some(route) => RouteFinder::in_order_of(map, route),
            None => RouteFinder::new(map),
        };
        Pilot { guide, route, filling: OnceCell::new(), halt: halt.clone() }
    }

    /// Any script that wins with no death, at a pace that fingers can keep. It is soon found.
    pub fn hasty(&self) -> Result<Script, Furthest> {
        self.search(self.fingers(Deaths::None), HASTY).map(script_of)
    }

    /// A quick script that passes the flags, drops far only where coins lead, and survives for
    /// [`RECOVERY`] after any one stroke is a [`SLIP`] early or late.
    pub fn careful(&self) -> Result<Script, Furthest> {
        self.search(Careful::new(Typist::new(self.map())), CAREFUL).map(script_of)
    }

    /// The script on which a sloppy player dies least, of those that are found, however slow it
    /// is. It takes several times as long to find as a careful one.
    pub fn wary(&self) -> Result<Script, Furthest> {
        let fillings = [&Filling::default(), self.filling()];
        let steerings = fillings.map(|filling| Steering { guide: &self.guide, filling });
        wary::script(&steerings, &self.halt).map_err(Furthest)
    }

    /// The quickest route that is found with real releases, and at most ten changes a second.
    pub fn expert(&self) -> Result<Inputs, Furthest> {
        self.expert_win(EXPERT).map(|win| win.inputs())
    }

    pub(super) fn typed_win(
        &self,
        deaths: Deaths,
        effort: Effort,
    ) -> Result<Win<Stroke>, Furthest> {
        self.win(self.fingers(deaths), effort)
    }

    pub(super) fn expert_win(&self, effort: Effort) -> Result<Win<Buttons>, Furthest> {
        self.win(Expert::new(self.map()), effort)
    }

    /// `route` as a win, if it is one.
    pub(crate) fn win_of(&self, route: &Inputs) -> Option<Win<Buttons>> {
        let mut time = Ticks::ZERO;
        let change = |&(ticks, buttons): &(Ticks, Buttons)| {
            time += ticks;
            (time - ticks, buttons)
        };
        let plan = route.runs().iter().map(change).collect();
        Win::of(self.map(), Expert::new(self.map()), plan, route.length())
    }

    /// `old`, which won before the map was edited, as it is or with a little mending.
    pub(crate) fn route_again(&self, old: &Win<Buttons>) -> Option<Win<Buttons>> {
        self.again(old, Expert::new(self.map()), BRIEF_MENDING)
    }

    /// The same for a route that took a long search to make quick, and is worth more mending.
    pub(super) fn expert_again(&self, old: &Win<Buttons>) -> Option<Win<Buttons>> {
        self.again(old, Expert::new(self.map()), MENDING)
    }

    /// The same for a game on plain keys.
    pub(super) fn typed_again(&self, old: &Win<Stroke>, deaths: Deaths) -> Option<Win<Stroke>> {
        let win = self.again(old, self.fingers(deaths), HASTY_MENDING);
        win.filter(|win| win.deaths == 0 || deaths == Deaths::Any)
    }

    fn map(&self) -> &'a Map {
        self.guide.map()
    }

    fn fingers(&self, deaths: Deaths) -> Hasty<'a> {
        Hasty::new(Typist::new(self.map()), deaths)
    }

    fn win<A: Replayable>(&self, first: A, effort: Effort) -> Result<Win<A::Choice>, Furthest> {
        let plan = self.search(first.clone(), effort)?;
        self.played(first, plan).ok_or(Furthest(self.map().start()))
    }

    fn played<A: Replayable>(&self, first: A, plan: Plan<A::Choice>) -> Option<Win<A::Choice>> {
        let end = plan.last().map_or(Ticks::ZERO, |&(time, _)| time) + self.longest_run();
        Win::of(self.map(), first, plan, end)
    }

    /// Longer than one key can be held on the way to a win: a walk across the map, and a wait.
    fn longest_run(&self) -> Ticks {
        Ticks::within(RUN_OUT)
            + Ticks(Ticks::SECOND.0 * (self.map().width() + self.map().height()) as u32)
    }

    fn again<A: Replayable>(
        &self,
        old: &Win<A::Choice>,
        first: A,
        effort: Effort,
    ) -> Option<Win<A::Choice>> {
        let mending = match old.again(self.map(), first.clone()) {
            Ok(win) => return Some(win),
            Err(mending) => mending,
        };
        let (mut resumed, mut ending) = (first.clone(), None);
        resumed.follow(mending.opening(), mending.kept, &mut |_, _| {});
        if self.guide.cost_to_goal(resumed.state()) >= Cost::NO_WAY {
            return None;
        }
        let is_done = |attempt: &A| {
            ending = mending.ending(attempt);
            ending.is_some() || attempt.is_done()
        };
        let patch = match effort.narrow < effort.breadths.len() {
            true => self.search_until(resumed, effort, is_done),
            false => self.beam(&Filling::default(), resumed, effort, is_done),
        };
        let mut plan = mending.opening().to_vec();
        plan.extend(patch.ok()?.into_iter().map(|(time, choice)| (mending.kept + time, choice)));
        plan.extend(ending.unwrap_or_default());
        self.played(first, plan)
    }

    fn search<A: Attempt>(&self, first: A, effort: Effort) -> Result<Plan<A::Choice>, Furthest> {
        self.search_until(first, effort, A::is_done)
    }

    fn search_until<A: Attempt>(
        &self,
        first: A,
        effort: Effort,
        mut is_done: impl FnMut(&A) -> bool,
    ) -> Result<Plan<A::Choice>, Furthest> {
        // Trouble that a narrow beam cannot get past is often the guide's fault.
        let narrow = Effort { breadths: &effort.breadths[..effort.narrow], ..effort };
        self.beam(&Filling::default(), first.clone(), narrow, &mut is_done)
            .or_else(|_| self.beam(self.filling(), first, effort, is_done))
    }

    fn beam<A: Attempt>(
        &self,
        filling: &Filling,
        first: A,
        effort: Effort,
        is_done: impl FnMut(&A) -> bool,
    ) -> Result<Plan<A::Choice>, Furthest> {
        let span = (self.map().width() + self.map().height()) as usize;
        let budget = effort.beats + span * effort.beats_a_tile;
        let steering = Steering { guide: &self.guide, filling };
        beam::search(&steering, first, effort.breadths, budget, &self.halt, is_done)
            .map_err(Furthest)
    }

    fn filling(&self) -> &Filling {
        self.filling.get_or_init(|| Filling::along(&self.guide, self.route))
    }
}

impl Win<Buttons> {
    /// Its buttons, up to the win.
    pub(crate) fn inputs(&self) -> Inputs {
        let (mut route, mut held) = (Inputs::default(), (Ticks::ZERO, Buttons::NONE));
        for &next in self.plan.iter().chain([&(self.time, Buttons::NONE)]) {
            route.push(next.0 - held.0, held.1);
            held = next;
        }
        route
    }
}

impl Win<Stroke> {
    pub(super) fn script(self) -> Script {
        script_of(self.plan)
    }
}

fn script_of(plan: Plan<Stroke>) -> Script {
    Script { strokes: plan.into_iter().map(|(time, stroke)| (time.duration(), stroke)).collect() }
}
