//! Finds a script for a level: a beam search over strokes, a twentieth of a second at a time.
//!
//! It plays as a careful person does. It passes the flags, takes few long drops and none that
//! coins do not mark, and makes no stroke that would be fatal a little early or late.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::rc::Rc;

use skyhop::map::{Map, TilePos};
use skyhop::sim::{Events, Footing, Length, State};
use skyhop::solver::{Cost, Guide};
use strum::IntoEnumIterator;

use crate::run::{RECOVERY, Run, SLIP};
use crate::script::{Script, Stroke, Time};

const BEAT: Time = 50;
const LONGEST: Time = 90_000;
/// How many attempts go on from each beat. A wider beam is tried if a narrow one fails.
const WIDTHS: [usize; 3] = [80, 320, 1280];
/// How many of them may be in one tile, doing much the same.
const ALIKE: usize = 2;
const STROKE: Cost = Cost::ticks(5);
const LONG_DROP: Cost = Cost::ticks(30);
const FLAG: Cost = Cost::ticks(40);
/// How far behind a slip may leave the player.
const SETBACK: Cost = Cost::ticks(45);
/// A landing further down than this may be below the window.
const SHORT_DROP: Length = Length::tiles(3);

/// A script that wins `map`, or else the furthest place that one gets to.
pub fn find(map: &Map) -> Result<Script, TilePos> {
    let guide = Guide::new(map);
    let mut found = Err(map.start());
    for width in WIDTHS {
        found = found.or_else(|_| beam(map, &guide, width));
    }
    found
}

fn beam(map: &Map, guide: &Guide, width: usize) -> Result<Script, TilePos> {
    let first = Attempt { run: Run::new(map), strokes: Rc::default(), log: Log::new(map) };
    let mut furthest = (Cost::NO_WAY, map.start());
    // Time is kept a slip short of each beat, so that a stroke can still be made early.
    let root = Rc::new(Node { time: BEAT - SLIP, attempt: first.clone(), slips: Vec::new() });
    let mut beats = BTreeMap::from([(root.time, vec![(Cost::NO_WAY, root, None, first)])]);

    while let Some((time, mut options)) = beats.pop_first().filter(|&(time, _)| time < LONGEST) {
        options.sort_by_key(|&(cost, ..)| cost);
        let mut crowds: HashMap<_, usize> = HashMap::new();
        let mut kept = 0;
        for (cost, parent, stroke, attempt) in options {
            let crowd = crowds.entry(attempt.likeness()).or_default();
            if *crowd == ALIKE {
                continue;
            }
            let Some(slips) = parent.slips_after(stroke, time, guide, &attempt) else { continue };
            if attempt.run.state.is_won() && slips.iter().all(|(_, run)| run.state.is_won()) {
                return Ok(Script(attempt.strokes.to_vec()));
            }
            if cost < furthest.0 {
                furthest = (cost, attempt.run.state.player.tile());
            }
            let node = Rc::new(Node { time, attempt, slips });
            for stroke in Stroke::iter().map(Some).chain([None]) {
                let end = time + if stroke.is_some() { 2 * BEAT } else { BEAT };
                let Some(next) = node.attempt.then(time + SLIP, stroke, end) else { continue };
                beats.entry(end).or_default().push((
                    next.cost(guide, end),
                    node.clone(),
                    stroke,
                    next,
                ));
            }
            *crowd += 1;
            kept += 1;
            if kept == width {
                break;
            }
        }
    }
    Err(furthest.1)
}

struct Node<'a> {
    time: Time,
    attempt: Attempt<'a>,
    /// The same game with one recent stroke early or late, and until when it must survive.
    slips: Vec<(Time, Run<'a>)>,
}

impl<'a> Node<'a> {
    /// The slips at `end`, after the `stroke` that led to `attempt`, unless one comes to grief.
    fn slips_after(
        &self,
        stroke: Option<Stroke>,
        end: Time,
        guide: &Guide,
        attempt: &Attempt,
    ) -> Option<Vec<(Time, Run<'a>)>> {
        let beat = self.time + SLIP;
        let old = self.slips.iter().map(|(until, run)| (*until, run, beat));
        let times = stroke.into_iter().flat_map(|_| [beat - SLIP, beat + SLIP]);
        let new = times.map(|time| (beat + RECOVERY, &self.attempt.run, time));
        let mut slips = Vec::new();
        for (until, run, time) in old.chain(new) {
            let mut run = run.clone();
            run.play(stroke.map(|stroke| (time, stroke)).as_slice(), end, &mut |_, _| {});
            let cost = |run: &Run| guide.cost_to_goal(&run.state);
            if run.state.deaths > 0 || (until <= end && cost(&run) > cost(&attempt.run) + SETBACK) {
                return None;
            } else if until > end {
                slips.push((until, run));
            }
        }
        Some(slips)
    }
}

#[derive(Clone)]
struct Attempt<'a> {
    run: Run<'a>,
    strokes: Rc<Vec<(Time, Stroke)>>,
    log: Log,
}

impl Attempt<'_> {
    /// This attempt at `end`, after any `stroke` at `time`, if a careful person might do that.
    fn then(&self, time: Time, stroke: Option<Stroke>, end: Time) -> Option<Self> {
        if stroke.is_some_and(|stroke| !stroke.can_follow(time, self.strokes.last().copied())) {
            return None;
        }
        let (mut next, stroke) = (self.clone(), stroke.map(|stroke| (time, stroke)));
        next.run.play(stroke.as_slice(), end, &mut |state, events| next.log.note(state, events));
        if let Some(stroke) = stroke {
            Rc::make_mut(&mut next.strokes).push(stroke);
        }
        (!next.log.is_reckless).then_some(next)
    }

    fn cost(&self, guide: &Guide, now: Time) -> Cost {
        let state = &self.run.state;
        // Holding down on an island shows nothing at first, but it is time well spent.
        let sinking = match (self.strokes.last(), state.player.footing) {
            (Some(&(since, Stroke::HoldDown)), Footing::Island) => now - since,
            _ => 0,
        };
        guide.cost_to_goal(state)
            + STROKE * self.strokes.len() as i64
            + LONG_DROP * self.log.long_drops
            - FLAG * self.log.flags.len() as i64
            - Cost::ticks((sinking / BEAT) as i32)
    }

    fn likeness(&self) -> impl Hash + Eq + use<> {
        let player = &self.run.state.player;
        let last = self.strokes.last().map(|&(_, stroke)| stroke);
        (player.tile(), player.velocity.x.0 / 500, player.velocity.y.0.signum(), last)
    }
}

/// What an attempt has been through.
#[derive(Clone)]
struct Log {
    flags: Rc<Vec<TilePos>>,
    /// The height that the player last left, and the coins that they had.
    take_off: (Length, u32),
    long_drops: i64,
    is_reckless: bool,
}

impl Log {
    fn new(map: &Map) -> Self {
        let take_off = (State::new(map).player.feet.y, 0);
        Log { flags: Rc::default(), take_off, long_drops: 0, is_reckless: false }
    }

    fn note(&mut self, state: &State, events: Events) {
        if events.checkpoint && !self.flags.contains(&state.checkpoint) {
            Rc::make_mut(&mut self.flags).push(state.checkpoint);
        }
        let (height, coins) = self.take_off;
        let has_footing = state.player.is_grounded() || events.sprung || events.stomped;
        let has_dropped = has_footing && state.player.feet.y > height + SHORT_DROP;
        self.long_drops += i64::from(has_dropped);
        self.is_reckless |= events.died || (has_dropped && state.coins == coins);
        if has_footing {
            self.take_off = (state.player.feet.y, state.coins);
        }
    }
}
