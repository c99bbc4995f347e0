//! An attempt on plain keys that plays as a careful person does.
//!
//! It passes the flags, takes few long drops and none that coins do not mark, and makes no stroke
//! that would be fatal a little early or late.

use std::rc::Rc;
use std::time::Duration;

use super::beam::Attempt;
use super::hasty::{Deaths, Hasty, SLIP};
use super::script::Stroke;
use super::steering::Steering;
use super::typist::Typist;
use crate::map::TilePos;
use crate::sim::{Events, Length, State, Ticks};
use crate::solver::cost::Cost;

/// How long a slip has to be survived, by when a person has seen it and made up for it.
pub const RECOVERY: Duration = Duration::from_millis(1200);

/// What each stroke costs, beyond what it does in haste.
const STROKE: Cost = Cost::ticks(4);
const LONG_DROP: Cost = Cost::ticks(30);
const FLAG: Cost = Cost::ticks(40);
/// How far behind a slip may leave the player.
const SETBACK: Cost = Cost::ticks(45);
/// A landing further down than this may be below the window.
const SHORT_DROP: Length = Length::tiles(3);

#[derive(Clone)]
pub(super) struct Careful<'a> {
    hasty: Hasty<'a>,
    log: Log,
    /// Until it is vetted, the attempt that this one came from, and by what stroke.
    origin: Option<(Rc<Careful<'a>>, Option<Stroke>)>,
    /// The same game with one recent stroke early or late, and until when it must survive.
    slips: Vec<(Duration, Typist<'a>)>,
}

impl<'a> Careful<'a> {
    pub fn new(typist: Typist<'a>) -> Self {
        let log = Log::new(&typist.state);
        Careful { hasty: Hasty::new(typist, Deaths::None), log, origin: None, slips: Vec::new() }
    }
}

impl Attempt for Careful<'_> {
    type Choice = Stroke;

    fn state(&self) -> &State {
        self.hasty.state()
    }

    fn choices(&self) -> impl Iterator<Item = Stroke> {
        self.hasty.choices()
    }

    fn then(self: &Rc<Self>, stroke: Option<Stroke>) -> Option<Self> {
        let mut log = self.log.clone();
        let hasty = self.hasty.watched(stroke, &mut |state, events| log.note(state, events))?;
        let origin = Some((self.clone(), stroke));
        (!log.is_reckless).then_some(Careful { hasty, log, origin, slips: Vec::new() })
    }

    fn vet(&mut self, guide: &Steering) -> bool {
        let Some((before, stroke)) = self.origin.take() else { return true };
        let (beat, end) = (before.hasty.next.duration(), self.hasty.now());
        let old = before.slips.iter().map(|(until, typist)| (*until, typist, beat));
        // The first stroke starts the clock, so it cannot be early or late.
        let slipped = stroke.filter(|_| before.hasty.next > Ticks::ZERO);
        let times = slipped.into_iter().flat_map(|_| [beat - SLIP, beat + SLIP]);
        let new = times.map(|time| (beat + RECOVERY, &before.hasty.typist, time));
        for (until, typist, time) in new.chain(old) {
            let mut typist = typist.clone();
            typist.play(stroke.map(|stroke| (time, stroke)), end, &mut |_, _| {});
            let cost = |state| guide.cost_to_goal(state);
            if typist.state.deaths > 0
                || (until <= end && cost(&typist.state) > cost(self.state()) + SETBACK)
            {
                return false;
            } else if until > end {
                self.slips.push((until, typist));
            }
        }
        true
    }

    fn is_done(&self) -> bool {
        self.state().is_won() && self.slips.iter().all(|(_, typist)| typist.state.is_won())
    }

    fn burden(&self) -> Cost {
        self.hasty.burden() + STROKE * self.hasty.strokes + self.log.burden()
    }

    fn manner(&self) -> u8 {
        self.hasty.manner()
    }
}

/// What an attempt has been through.
#[derive(Clone)]
pub(super) struct Log {
    flags: Rc<Vec<TilePos>>,
    /// The height that the player last left, and the coins that they had.
    take_off: (Length, u32),
    long_drops: i64,
    pub is_reckless: bool,
}

impl Log {
    pub fn new(start: &State) -> Self {
        let take_off = (start.player.feet.y, 0);
        Log { flags: Rc::default(), take_off, long_drops: 0, is_reckless: false }
    }

    pub fn flags(&self) -> usize {
        self.flags.len()
    }

    pub fn burden(&self) -> Cost {
        LONG_DROP * self.long_drops - FLAG * self.flags() as i64
    }

    pub fn note(&mut self, state: &State, events: Events) {
        if events.checkpoint && !self.flags.contains(&state.checkpoint) {
            Rc::make_mut(&mut self.flags).push(state.checkpoint);
        }
        let (height, coins) = self.take_off;
        let has_footing = has_footing(state, events);
        let has_dropped = has_footing && state.player.feet.y > height + SHORT_DROP;
        self.long_drops += i64::from(has_dropped);
        self.is_reckless |= has_dropped && state.coins == coins;
        if has_footing {
            self.take_off = (state.player.feet.y, state.coins);
        }
    }
}

/// Whether the player is borne up by something in this tick, or bounces off it.
pub(super) fn has_footing(state: &State, events: Events) -> bool {
    let is_borne = state.player.is_grounded() || state.player.is_swimming;
    is_borne || events.sprung || events.stomped || events.boss_hit
}
