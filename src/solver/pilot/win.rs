//! A game that won, kept so that it can be tried again on the map after an edit.
//!
//! Most edits are off its way, and it wins as before. Otherwise a search takes over just before
//! the place where it goes astray, and hands back as soon as the rest of the old game wins.

use rustc_hash::FxHashMap;

use super::beam::{Attempt, BEAT};
use super::typist::Watcher;
use crate::map::{Map, TilePos};
use crate::sim::{Length, Point, Speed, State, Ticks};

/// How long before it goes astray a game is taken over: time enough to jump something new.
const RUN_UP: Ticks = Ticks(30);
/// A game this far from its old track will not get back on it.
const ASTRAY: Length = Length::TILE;

/// Choices in order, each with its time.
pub(super) type Plan<C> = Vec<(Ticks, C)>;

/// An attempt that can also be played by a plan.
pub(super) trait Replayable: Attempt<Choice: PartialEq> {
    /// When its next choice would be made.
    fn time(&self) -> Ticks;

    /// Whether `choice` can be made now.
    fn allows(&self, choice: Self::Choice) -> bool;

    fn last_choice(&self) -> Option<Self::Choice>;

    fn make(&mut self, choice: Self::Choice, watcher: &mut impl Watcher);

    /// Goes on as it is until `time`, or the win.
    fn wait(&mut self, time: Ticks, watcher: &mut impl Watcher);

    /// Makes the choices of `plan` that come before `end`, and waits for that.
    fn follow(&mut self, plan: &[(Ticks, Self::Choice)], end: Ticks, watcher: &mut impl Watcher) {
        for &(time, choice) in plan.iter().take_while(|&&(time, _)| time < end) {
            self.wait(time, watcher);
            self.make(choice, watcher);
        }
        self.wait(end, watcher);
    }
}

/// A plan that was played, and won.
#[derive(Clone, Debug)]
pub(crate) struct Win<C> {
    pub(super) plan: Plan<C>,
    pub time: Ticks,
    pub deaths: u32,
    /// Where each tick led.
    track: Vec<Footprint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Footprint {
    /// From the start, so that it holds when the map grows to the left or upward.
    feet: Point,
    pace: Speed,
    is_borne: bool,
    deaths: u32,
}

/// An old win that has gone astray.
pub(super) struct Mending<'a, C> {
    map: &'a Map,
    old: &'a Win<C>,
    /// The time up to which it is kept.
    pub kept: Ticks,
    /// The ticks after the trouble at which it had a footing in each tile.
    footings: FxHashMap<TilePos, Vec<usize>>,
}

impl<C: Copy + PartialEq> Win<C> {
    /// Plays `plan` from `first`, which is new, and gives up at `end`.
    pub(super) fn of(
        map: &Map,
        mut first: impl Replayable<Choice = C>,
        mut plan: Plan<C>,
        end: Ticks,
    ) -> Option<Self> {
        let mut track = Vec::new();
        first.follow(&plan, end, &mut |state, _| track.push(Footprint::of(map, state)));
        let (time, deaths) = (first.state().won_at()?, first.state().deaths);
        plan.retain(|&(made, _)| made < time);
        Some(Win { plan, time, deaths, track })
    }

    /// The same plan on `map`, if it wins there with no more deaths, or else how to mend it.
    pub(super) fn again<'a>(
        &'a self,
        map: &'a Map,
        first: impl Replayable<Choice = C>,
    ) -> Result<Self, Mending<'a, C>> {
        let win = Win::of(map, first.clone(), self.plan.clone(), self.time + RUN_UP);
        win.filter(|win| win.deaths <= self.deaths).ok_or_else(|| Mending::new(map, self, first))
    }
}

impl<'a, C: Copy + PartialEq> Mending<'a, C> {
    fn new(map: &'a Map, old: &'a Win<C>, mut first: impl Replayable<Choice = C>) -> Self {
        let mut track = Vec::new();
        first.follow(&old.plan, old.time, &mut |state, _| track.push(Footprint::of(map, state)));
        let same = track.iter().zip(&old.track).take_while(|(new, old)| new == old).count();
        let early = &old.track[..same.saturating_sub(RUN_UP.0 as usize)];
        let kept = Ticks(early.iter().rposition(|it| it.is_borne).unwrap_or(0) as u32);
        let mut footings = FxHashMap::<_, Vec<_>>::default();
        for (tick, print) in old.track.iter().enumerate().skip(same).filter(|it| it.1.is_borne) {
            footings.entry(print.feet.tile()).or_default().push(tick);
        }
        Mending { map, old, kept: Ticks(kept.0 / BEAT.0 * BEAT.0), footings }
    }

    /// The part of the plan that is kept.
    pub fn opening(&self) -> &'a [(Ticks, C)] {
        let plan = &self.old.plan;
        &plan[..plan.partition_point(|&(time, _)| time < self.kept)]
    }

    /// The rest of the old plan, if `attempt` is back on its track and wins by it.
    pub fn ending(&self, attempt: &impl Replayable<Choice = C>) -> Option<Plan<C>> {
        let (here, Win { plan, track, .. }) = (Footprint::of(self.map, attempt.state()), self.old);
        let near = self.footings.get(&here.feet.tile()).filter(|_| here.is_borne)?.iter();
        let alike = near.filter(|&&tick| track[tick].pace == here.pace);
        let then = Ticks(*alike.min_by_key(|&&tick| track[tick].gap(here))? as u32 + 1);
        let now = attempt.state().tick;

        let made = plan.partition_point(|&(time, _)| time + now < attempt.time() + then);
        if plan[..made].last().map(|&(_, choice)| choice) != attempt.last_choice() {
            return None;
        }
        let rest = plan[made..].iter().map(|&(time, choice)| (time + now - then, choice));
        let mut game = attempt.clone();
        for (time, choice) in rest.clone() {
            game.wait(time, &mut |_, _| {});
            let state = game.state();
            let old = track.get((state.tick + then - now).0 as usize - 1)?;
            if old.gap(Footprint::of(self.map, state)) > ASTRAY || !game.allows(choice) {
                return None;
            }
            game.make(choice, &mut |_, _| {});
        }
        game.wait(self.old.time + now + RUN_UP - then, &mut |_, _| {});
        (game.state().is_won() && game.state().deaths <= self.old.deaths).then(|| rest.collect())
    }
}

impl Footprint {
    fn of(map: &Map, state: &State) -> Self {
        let player = &state.player;
        Footprint {
            feet: player.feet - Point::foot_of(map.start()),
            pace: player.velocity.x,
            is_borne: player.is_grounded() || player.is_swimming,
            deaths: state.deaths,
        }
    }

    fn gap(self, other: Footprint) -> Length {
        self.feet.way_to(other.feet)
    }
}
