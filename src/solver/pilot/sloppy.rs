//! A scripted player with sloppy timing, whose deaths measure how hard a level is.
//!
//! For each stroke of a script, the player aims at the middle of the time in which it is safe, and
//! misses: by under 70 ms half of the time, by under 140 ms three times in four, and so on. Each
//! miss is played, so the deaths are an exact average with no dice in it.

use std::time::Duration;

use super::careful::{RECOVERY, has_footing};
use super::script::{Script, Stroke};
use super::typist::Typist;
use crate::map::{Map, TilePos};
use crate::sim::{Events, State, Ticks};

/// Half of the player's strokes are nearer than this to where they aim.
const USUAL_MISS: Duration = Duration::from_millis(70);
/// Misses are tried up to this far each way.
const WORST_MISS: Ticks = Ticks(36);
/// How long the player takes to see that a stroke has gone wrong.
const REACTION: Duration = Duration::from_millis(300);
/// A fall is followed for this long at most, a glance at a time.
const LONGEST_FALL: Duration = Duration::from_secs(4);
const GLANCE: Duration = Duration::from_millis(100);

/// How a player with sloppy timing fares.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sloppy {
    /// The deaths in an average game, in which each sends the player back to the last flag, or to
    /// the start of a boss's present routine.
    pub deaths: f64,
    /// The strokes that can be fatal, in the order that they are made.
    pub hazards: Vec<Hazard>,
}

/// A stroke that kills if it is too early or too late.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hazard {
    /// Where the player is at the time.
    pub at: TilePos,
    /// What they have to do.
    pub stroke: Stroke,
    /// How long they have in which to do it.
    pub window: Duration,
}

impl Hazard {
    /// How likely the sloppy player is to miss the window, from 0 to 1.
    pub fn risk(&self) -> f64 {
        0.5_f64.powf((self.window / 2).div_duration_f64(USUAL_MISS))
    }
}

impl Script {
    /// Plays `map` with sloppy timing. The script itself must win with no death.
    pub fn sloppily(&self, map: &Map) -> Sloppy {
        // The first stroke starts the clock, so it cannot be early or late.
        let Some((&first, rest)) = self.strokes.split_first() else { return Sloppy::default() };
        let mut typist = Typist::new(map);
        typist.play([first], first.0, &mut |_, _| {});
        Sloppy::of(typist, rest, rest.len())
    }
}

impl Sloppy {
    /// How the first `count` of `strokes` go, for a `typist` who has made all those before them.
    pub(super) fn of(mut typist: Typist, strokes: &[(Duration, Stroke)], count: usize) -> Self {
        let (mut sloppy, mut then) = (Sloppy::default(), typist.state.tick.duration());
        // The chance of getting from the last flag to here.
        let mut chance = 1.0;
        for (index, &(time, stroke)) in strokes[..count].iter().enumerate() {
            let window = window(&typist, then, (time, stroke), &strokes[index + 1..]);
            let mut flagged = false;
            typist.play([(time, stroke)], time, &mut |state: &State, it: Events| {
                flagged |= it.checkpoint || keeps_a_fight(state, it);
            });
            if flagged {
                sloppy.deaths += 1.0 / std::mem::replace(&mut chance, 1.0) - 1.0;
            }
            if let Some(window) = window {
                let hazard = Hazard { at: typist.state.player.tile(), stroke, window };
                chance *= 1.0 - hazard.risk();
                sloppy.hazards.push(hazard);
            }
            then = time;
        }
        sloppy.deaths += 1.0 / chance - 1.0;
        sloppy
    }
}

/// Whether a boss has just taken a hit that no death takes back, which is as good as a flag.
pub(super) fn keeps_a_fight(state: &State, events: Events) -> bool {
    events.boss_hit && state.baddies.would_keep_every_hit()
}

/// How long the time is in which `stroke` is safe, for a `typist` who is at the stroke before.
/// None if it is as early or as late as can be, and still safe.
fn window(
    typist: &Typist,
    then: Duration,
    (time, stroke): (Duration, Stroke),
    later: &[(Duration, Stroke)],
) -> Option<Duration> {
    let survives = |at: Duration, follows: bool| {
        let shifted = later.iter().map(|&(next, stroke)| match follows {
            true => (next + at - time, stroke),
            false => (next.max(at), stroke),
        });
        lives(typist.clone(), [(at, stroke)].into_iter().chain(shifted), at.max(time))
    };
    // What comes next is timed by the eye or by the hand, whichever saves the player.
    let is_fatal = |at: Duration| at > then && !survives(at, false) && !survives(at, true);
    let misses = || (1..=WORST_MISS.0).map(|ticks| Ticks(ticks).duration());
    let early = misses().find(|&miss| is_fatal(time.saturating_sub(miss)));
    let late = misses().find(|&miss| is_fatal(time + miss));
    early.or(late)?;
    let worst = WORST_MISS.duration();
    Some(early.unwrap_or(worst) + late.unwrap_or(worst) - Ticks::ONE.duration())
}

/// Whether the player lives through the [`RECOVERY`] from a slip at `time`. A fall that began too
/// soon after it to be helped is followed to the bottom, or a pit would be the safer for being deep.
fn lives(
    mut typist: Typist,
    strokes: impl Iterator<Item = (Duration, Stroke)>,
    time: Duration,
) -> bool {
    let (mut strokes, mut end) = (strokes.peekable(), time + RECOVERY);
    let mut take_off = typist.state.tick;
    loop {
        let due = std::iter::from_fn(|| strokes.next_if(|&(time, _)| time <= end));
        typist.play(due, end, &mut |state: &State, events| {
            if has_footing(state, events) {
                take_off = state.tick;
            }
        });
        let is_helpless = take_off.duration() <= time + REACTION;
        if typist.state.deaths > 0 || !is_helpless || end >= time + LONGEST_FALL {
            return typist.state.deaths == 0;
        }
        end += GLANCE;
    }
}
