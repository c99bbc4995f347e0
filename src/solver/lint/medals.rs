//! Medal times: those to suggest, and those that cannot be made.

use std::time::Duration;

use super::warning::{Warning, WarningKind};
use crate::map::{Map, Medals};
use crate::sim::Ticks;

/// Medals for a map that a good game on plain keys finishes in `time`.
///
/// Gold is a little slower than that game, silver suits a clean run, and bronze allows a few deaths.
pub fn suggested_medals(time: Ticks) -> Medals {
    const SECOND: Duration = Duration::from_secs(1);
    let gold = rounded_up(time.duration() * 108 / 100, SECOND).max(SECOND);
    let silver = rounded_up(gold * 3 / 2, SECOND);
    Medals { gold, silver, bronze: rounded_up(gold * 5 / 2, SECOND) }
}

/// The star time of a map that an expert's route finishes in `time`.
pub fn star_for(time: Ticks) -> Duration {
    rounded_up(time.duration() * 104 / 100, Duration::from_millis(500))
}

fn rounded_up(time: Duration, step: Duration) -> Duration {
    step * time.as_nanos().div_ceil(step.as_nanos()) as u32
}

/// Names the least medal that a game of `time` misses.
pub(super) fn missed(map: &Map, time: Ticks) -> Option<String> {
    let header = map.header();
    let medals = header.medals.iter().flat_map(|medals| {
        [("gold", medals.gold), ("even silver", medals.silver), ("even bronze", medals.bronze)]
    });
    let mut times = header.star.map(|star| ("the star", star)).into_iter().chain(medals);
    let (name, limit) = times.rfind(|&(_, limit)| time > Ticks::within(limit))?;
    Some(format!("{name}, at {} s", limit.as_secs_f64()))
}

/// The warning, if there is one, for a map whose `quickest` route takes so long.
pub(super) fn warning(map: &Map, quickest: Ticks) -> Option<Warning> {
    let (seconds, medal) = (quickest.duration().as_secs_f64(), missed(map, quickest)?);
    let message = format!("the quickest route found takes {seconds:.2} s, and misses {medal}");
    let place = map.place_of_medals().unwrap_or_else(|| map.place(map.start()));
    Some(Warning { kind: WarningKind::Medal, place, at: None, message })
}
