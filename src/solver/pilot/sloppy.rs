//! A scripted player with sloppy timing, whose deaths measure how hard a level is.
//!
//! For each stroke of a script, the player aims at the middle of the time in which it is safe, and
//! misses: by under 70 ms half of the time, by under 140 ms three times in four, and so on. Each
//! miss is played, so the deaths are an exact average with no dice in it.

use std::time::Duration;

use super::careful::RECOVERY;
use super::script::{Script, Stroke};
use super::typist::Typist;
use crate::map::{Map, TilePos};
use crate::sim::{Events, State, Ticks};

/// Half of the player's strokes are nearer than this to where they aim.
const USUAL_MISS: Duration = Duration::from_millis(70);
/// Misses are tried up to this far each way.
const WORST_MISS: Ticks = Ticks(36);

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
        let (mut sloppy, mut typist) = (Sloppy::default(), Typist::new(map));
        // The chance of getting from the last flag to here.
        let mut chance = 1.0;
        for (index, pair) in self.strokes.windows(2).enumerate() {
            let &[(then, before), (time, stroke)] = pair else { continue };
            let mut flagged = false;
            let mut watch = |state: &State, it: Events| {
                flagged |= it.checkpoint || (it.boss_hit && state.baddies.would_keep_every_hit());
            };
            typist.play([(then, before)], then, &mut watch);
            let later = &self.strokes[index + 2..];
            let window = window(&typist, then, (time, stroke), later);
            typist.play([], time, &mut watch);
            if flagged {
                sloppy.deaths += 1.0 / std::mem::replace(&mut chance, 1.0) - 1.0;
            }
            if let Some(window) = window {
                let hazard = Hazard { at: typist.state.player.tile(), stroke, window };
                chance *= 1.0 - hazard.risk();
                sloppy.hazards.push(hazard);
            }
        }
        sloppy.deaths += 1.0 / chance - 1.0;
        sloppy
    }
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
        let mut typist = typist.clone();
        let strokes = [(at, stroke)].into_iter().chain(shifted);
        typist.play(strokes, at.max(time) + RECOVERY, &mut |_, _| {});
        typist.state.deaths == 0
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
