//! An attempt on plain keys that asks only that a person's fingers could make its strokes.

use std::rc::Rc;
use std::time::Duration;

use strum::IntoEnumIterator;

use super::beam::{Attempt, BEAT};
use super::script::Stroke;
use super::typist::{Typist, Watcher};
use super::win::Replayable;
use crate::sim::{Footing, State, Ticks};
use crate::solver::cost::Cost;

/// How early or late a stroke of a careful script may be: two ticks.
pub const SLIP: Duration = Duration::from_millis(33);

/// Keeps a script from making strokes for nothing.
const STROKE: Cost = Cost::ticks(1);

/// How many deaths an attempt may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum Deaths {
    None,
    Any,
}

#[derive(Clone)]
pub(super) struct Hasty<'a> {
    /// It waits a slip short of `next`, so that the stroke can still be made early.
    pub typist: Typist<'a>,
    /// When the next stroke would be made.
    pub next: Ticks,
    pub strokes: i64,
    last: Option<(Duration, Stroke)>,
    deaths: Deaths,
}

impl<'a> Hasty<'a> {
    pub fn new(typist: Typist<'a>, deaths: Deaths) -> Self {
        Hasty { typist, next: Ticks::ZERO, strokes: 0, last: None, deaths }
    }

    /// The time that it has been played up to.
    pub fn now(&self) -> Duration {
        self.next.duration().saturating_sub(SLIP)
    }

    /// As [`Attempt::then`], with each tick shown to `watcher`.
    pub fn watched(&self, stroke: Option<Stroke>, watcher: &mut impl Watcher) -> Option<Self> {
        let stroke = stroke.map(|stroke| (self.next.duration(), stroke));
        let last = Some(stroke.or(self.last)?);
        let mut after = Hasty { last, next: self.next + BEAT, ..self.clone() };
        if stroke.is_some() {
            after.next += BEAT;
            after.strokes += 1;
        }
        let end = after.now();
        after.typist.play(stroke, end, watcher);
        (self.deaths == Deaths::Any || after.typist.state.deaths == 0).then_some(after)
    }
}

impl Attempt for Hasty<'_> {
    type Choice = Stroke;

    fn state(&self) -> &State {
        &self.typist.state
    }

    fn choices(&self) -> impl Iterator<Item = Stroke> {
        let time = self.next.duration();
        let can_dash = self.state().has_boots && self.state().player.can_dash();
        let is_of_use = move |&stroke: &Stroke| stroke != Stroke::TapDash || can_dash;
        Stroke::iter().filter(is_of_use).filter(move |stroke| stroke.can_follow(time, self.last))
    }

    fn then(self: &Rc<Self>, stroke: Option<Stroke>) -> Option<Self> {
        self.watched(stroke, &mut |_, _| {})
    }

    fn burden(&self) -> Cost {
        // Holding down on an island shows nothing at first, but it is time well spent.
        let sinking = match (self.last, self.state().player.footing) {
            (Some((since, Stroke::HoldDown)), Footing::Island) => self.now() - since,
            _ => Duration::ZERO,
        };
        STROKE * self.strokes - Cost::from(Ticks::within(sinking)) / 3
    }

    fn manner(&self) -> u8 {
        self.last.map_or(u8::MAX, |(_, stroke)| stroke as u8)
    }
}

impl Replayable for Hasty<'_> {
    fn time(&self) -> Ticks {
        self.next
    }

    fn allows(&self, stroke: Stroke) -> bool {
        stroke.can_follow(self.next.duration(), self.last)
    }

    fn last_choice(&self) -> Option<Stroke> {
        self.last.map(|(_, stroke)| stroke)
    }

    fn make(&mut self, stroke: Stroke, watcher: &mut impl Watcher) {
        self.last = Some((self.next.duration(), stroke));
        self.typist.play(self.last, self.next.duration(), watcher);
    }

    fn wait(&mut self, time: Ticks, watcher: &mut impl Watcher) {
        self.next = time;
        self.typist.play(None, self.now(), watcher);
    }
}
