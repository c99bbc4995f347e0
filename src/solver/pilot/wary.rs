//! A game on plain keys that would rather be slow than make a stroke with little time to spare.
//!
//! It is found a stretch at a time, from one flag to the next. Several searches try each stretch,
//! and the way in which a sloppy player dies least is kept.

use std::rc::Rc;
use std::time::Duration;

use super::beam::{self, Attempt, BEAT, Breadth};
use super::careful::{Log, has_footing};
use super::hasty::{Deaths, Hasty};
use super::script::{Script, Stroke};
use super::sloppy::{Sloppy, keeps_a_fight};
use super::steering::Steering;
use super::typist::Typist;
use crate::map::TilePos;
use crate::sim::{Events, State, Ticks};
use crate::solver::cost::Cost;
use crate::solver::halt::Halt;

/// How each search of a stretch begins. They differ only so as to find different ways.
const NARROW: [Breadth; 7] = [
    Breadth::new(20, 1, 8, 6, Ticks(0)),
    Breadth::new(30, 1, 40, 6, Ticks(0)),
    Breadth::new(12, 1, 20, 6, Ticks(0)),
    Breadth::new(40, 2, 15, 6, Ticks(0)),
    Breadth::new(16, 2, 3, 6, Ticks(0)),
    Breadth::new(24, 1, 70, 6, Ticks(0)),
    Breadth::new(50, 1, 25, 6, Ticks(0)),
];
const WIDE: [Breadth; 2] =
    [Breadth::new(100, 2, 10, 12, Ticks(240)), Breadth::new(400, 2, 20, 25, Ticks(480))];
const BEATS: usize = 400_000;
/// With fewer deaths than this in a stretch, no other way is looked for.
const SAFE: f64 = 0.06;
/// How far past a flag a search goes, so that it is not reached in a leap to a death.
const RUN_ON: Ticks = Ticks(100);

const STROKE: Cost = Cost::ticks(4);
/// What it costs that a slip of one beat, of two, of four or of six is fatal, on each side.
const SLIPS: [Cost; 4] = [Cost::ticks(165), Cost::ticks(82), Cost::ticks(35), Cost::ticks(12)];
/// What a stroke costs that is fatal unless another follows in the same flight.
const UNFINISHED: Cost = Cost::ticks(94);
/// A slip is watched for this long, and then through any flight and for a moment on landing.
const GLANCE: Duration = Duration::from_millis(400);
const LANDING: Duration = Duration::from_millis(150);
const LONGEST_FLIGHT: Duration = Duration::from_secs(3);

/// The script of the whole game, or else the furthest place that any search got to.
pub(super) fn script(steerings: &[Steering], halt: &Halt) -> Result<Script, TilePos> {
    let mut script = Script::default();
    let mut start = Wary::new(Typist::new(steerings[0].guide.map()));
    while !start.state().is_won() {
        let Stretch { strokes, end, .. } = Stretch::safest(&start, steerings, halt)?;
        script.strokes.extend(strokes);
        start = end;
    }
    Ok(script)
}

/// A way from one flag to the next.
struct Stretch<'a> {
    strokes: Vec<(Duration, Stroke)>,
    /// The attempt at the next flag, ready for the next search.
    end: Wary<'a>,
    deaths: f64,
}

impl<'a> Stretch<'a> {
    fn safest(start: &Wary<'a>, steerings: &[Steering], halt: &Halt) -> Result<Self, TilePos> {
        let mut best: Result<Self, _> = Err(start.state().player.tile());
        for (tried, narrow) in NARROW.into_iter().enumerate() {
            if best.as_ref().map_or(tried == steerings.len(), |best| best.deaths < SAFE) {
                break;
            }
            let steering = &steerings[tried % steerings.len()];
            // The widest search is worth its cost only while there is no way at all.
            let breadths = &[narrow, WIDE[0], WIDE[1]][..if best.is_ok() { 2 } else { 3 }];
            let plan = beam::search(steering, start.clone(), breadths, BEATS, halt, Wary::is_done);
            best = match (best, plan.map(|plan| Stretch::new(start, &plan))) {
                (Ok(best), Ok(new)) if new.deaths < best.deaths => Ok(new),
                (Ok(best), _) => Ok(best),
                (Err(_), new) => new,
            };
        }
        best
    }

    /// Follows a search's `plan`, which runs on past the flag.
    fn new(start: &Wary<'a>, plan: &[(Ticks, Stroke)]) -> Self {
        let timed = |&(time, stroke)| (Ticks::duration(start.hasty.next + time), stroke);
        let mut strokes: Vec<_> = plan.iter().map(timed).collect();
        let (mut end, mut made) = (Rc::new(start.clone()), 0);
        while end.arrival.is_none() {
            let due = strokes.get(made).filter(|(time, _)| *time == end.hasty.next.duration());
            end = Rc::new(end.then(due.map(|&(_, stroke)| stroke)).expect("it was played before"));
            made += usize::from(due.is_some());
        }
        let deaths = Sloppy::of(start.hasty.typist.clone(), &strokes, made).deaths;
        strokes.truncate(made);
        Stretch { strokes, end: Wary::going_on(end.hasty.clone(), end.log.clone()), deaths }
    }
}

#[derive(Clone)]
struct Wary<'a> {
    hasty: Hasty<'a>,
    log: Log,
    /// The attempt that this one came from, and by what stroke.
    origin: Option<(Rc<Wary<'a>>, Option<Stroke>)>,
    /// The cost of its risks. Most of it falls due more slowly than ground is gained, or an attempt
    /// that takes a risk which cannot be avoided would be crowded out by those that dither.
    paid: Cost,
    owed: Cost,
    /// The least that the way to the goal has cost.
    nearest: Cost,
    /// When it got to the next flag, and later for its risks, so that a rash one is not first.
    arrival: Option<Ticks>,
}

impl<'a> Wary<'a> {
    fn new(typist: Typist<'a>) -> Self {
        let log = Log::new(&typist.state);
        Wary::going_on(Hasty::new(typist, Deaths::None), log)
    }

    fn going_on(hasty: Hasty<'a>, log: Log) -> Self {
        let (paid, owed, nearest) = (Cost::ZERO, Cost::ZERO, Cost::NO_WAY);
        Wary { hasty, log, origin: None, paid, owed, nearest, arrival: None }
    }

    fn pay(&mut self, most: Cost) {
        let due = self.owed.min(most);
        (self.paid, self.owed) = (self.paid + due, self.owed - due);
    }

    /// The cost of making `stroke` now.
    fn risk(&self, stroke: Stroke) -> Cost {
        if self.is_fatal(stroke, 0) {
            return UNFINISHED;
        }
        let side = |is_fatal: &dyn Fn(u32) -> bool| match () {
            () if is_fatal(2) => SLIPS[usize::from(!is_fatal(1))],
            () if is_fatal(6) => SLIPS[2 + usize::from(!is_fatal(4))],
            () => Cost::ZERO,
        };
        side(&|beats| self.back(beats).is_fatal(stroke, 0)) + side(&|it| self.is_fatal(stroke, it))
    }

    /// The attempt so many beats ago, or just after the last stroke if that is later.
    fn back(&self, beats: u32) -> &Self {
        match &self.origin {
            Some((before, None)) if beats > 0 => before.back(beats - 1),
            _ => self,
        }
    }

    /// Whether `stroke` is fatal if it is so many beats late, and no other follows it.
    fn is_fatal(&self, stroke: Stroke, beats: u32) -> bool {
        let start = (self.hasty.next + Ticks(BEAT.0 * beats)).duration();
        let (mut typist, mut end) = (self.hasty.typist.clone(), start + GLANCE);
        typist.play([(start, stroke)], end, &mut |_, _| {});
        let mut is_down = has_footing(&typist.state, Events::default());
        while !is_down && typist.state.deaths == 0 && end < start + LONGEST_FLIGHT {
            end += BEAT.duration();
            typist.play([], end, &mut |state: &State, it| is_down |= has_footing(state, it));
            if is_down {
                typist.play([], end + LANDING, &mut |_, _| {});
            }
        }
        typist.state.deaths > 0
    }
}

impl Attempt for Wary<'_> {
    type Choice = Stroke;

    fn state(&self) -> &State {
        self.hasty.state()
    }

    fn choices(&self) -> impl Iterator<Item = Stroke> {
        self.hasty.choices()
    }

    fn then(self: &Rc<Self>, stroke: Option<Stroke>) -> Option<Self> {
        let (mut log, mut arrives) = (self.log.clone(), false);
        let hasty = self.hasty.watched(stroke, &mut |state: &State, events: Events| {
            log.note(state, events);
            arrives |= events.won || keeps_a_fight(state, events);
        })?;
        arrives |= log.flags() > self.log.flags();
        let time = hasty.next + ((self.paid + self.owed) / 3).in_ticks();
        let arrival = self.arrival.or(arrives.then_some(time));
        let (origin, passed) = (Some((self.clone(), stroke)), hasty.next - self.hasty.next);
        let mut after = Wary { hasty, log, origin, arrival, ..**self };
        after.pay(Cost::from(passed) / 5);
        (!after.log.is_reckless).then_some(after)
    }

    fn vet(&mut self, guide: &Steering) -> bool {
        let nearest = self.nearest.min(guide.cost_to_goal(self.state()));
        self.pay((self.nearest - nearest) * 3 / 5);
        self.nearest = nearest;
        if let Some((before, Some(stroke))) = &self.origin {
            let risk = before.risk(*stroke);
            self.owed += risk;
            self.pay(risk / 7);
        }
        true
    }

    fn is_done(&self) -> bool {
        self.arrival.is_some_and(|arrival| self.hasty.next >= arrival + RUN_ON)
    }

    fn burden(&self) -> Cost {
        // A flag is worth going out of the way for.
        self.hasty.burden() + STROKE * self.hasty.strokes + self.log.burden() * 2 + self.paid
    }

    fn manner(&self) -> u8 {
        self.hasty.manner()
    }
}
