//! A room as its racers see it. Each takes a copy, and draws that with the lock let go.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Instant;

use super::course::{Course, Headway};
use super::cup::Cup;
use crate::sim::{Player, Ticks};
use crate::view::Outfit;

/// All that a racer can say, each on its own key from 1 up.
pub const EMOTES: [&str; 5] = ["Hi!", "Good luck!", "Well run!", "Oops!", "One more?"];

#[derive(Clone)]
pub struct Sight {
    pub name: Arc<str>,
    pub cup: Cup,
    pub stage: Stage,
    /// How many races of this cup have begun.
    pub round: usize,
    /// In the order that they came in.
    pub racers: Vec<Racer>,
    /// The last few finishes and emotes, each with its time, oldest first.
    pub remarks: Vec<(Arc<str>, Instant)>,
    /// How the last cup ended, best first.
    pub podium: Option<Arc<[Racer]>>,
}

#[derive(Clone)]
pub enum Stage {
    /// Once anyone is ready, the others have until this time.
    Gathering(Option<Instant>),
    /// One racer's game is making the next course ready. After this time, another may.
    Preparing(Option<(RacerId, Instant)>),
    Racing(Race),
    /// The race is over, and its scores are shown until this time.
    Scores(Race, Instant),
}

#[derive(Clone)]
pub struct Race {
    pub course: Arc<Course>,
    /// When the countdown ends, for everyone.
    pub start: Instant,
    /// When it ends, whoever is still running.
    pub end: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RacerId(pub u64);

#[derive(Clone)]
pub struct Racer {
    pub id: RacerId,
    pub name: Arc<str>,
    pub outfit: Outfit,
    pub is_ghost: bool,
    /// Whether they are to be in the next race.
    pub is_ready: bool,
    /// Their connection has dropped, and their place is being kept.
    pub is_away: bool,
    /// In this cup, if they have raced in it.
    pub points: Option<u32>,
    /// Their part in the latest race. Without one, they watch.
    pub leg: Option<Leg>,
}

#[derive(Clone, Copy, Default)]
pub struct Leg {
    /// `None` while they are not to be seen.
    pub player: Option<Player>,
    pub headway: Headway,
    pub outcome: Outcome,
    pub has_moved: bool,
    /// Whether they have seen enough of its scores.
    pub is_done: bool,
    /// What it has earned, once the race is over.
    pub points: u32,
}

/// The better is the lesser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Finished(Ticks),
    #[default]
    Running,
    GaveUp,
}

impl Race {
    /// The race's clock, which nothing stops.
    pub fn elapsed(&self, now: Instant) -> Ticks {
        Ticks::within(now.saturating_duration_since(self.start))
    }
}

impl Racer {
    pub fn is_running(&self) -> bool {
        self.leg.is_some_and(|leg| leg.outcome == Outcome::Running)
    }
}

impl Sight {
    pub fn racer(&self, id: RacerId) -> Option<&Racer> {
        self.racers.iter().find(|racer| racer.id == id)
    }

    /// The place of `leg` in the latest race, from 1. Equals share one.
    pub fn place(&self, leg: Leg) -> usize {
        let rank = |leg: Leg| (leg.outcome, Reverse(leg.headway));
        let legs = self.racers.iter().filter_map(|racer| racer.leg);
        1 + legs.filter(|&other| rank(other) < rank(leg)).count()
    }

    /// Those in the latest race, the leader first.
    pub fn field(&self) -> Vec<(&Racer, Leg)> {
        let mut field: Vec<_> = self.racers.iter().filter_map(|it| Some((it, it.leg?))).collect();
        field.sort_by_cached_key(|&(_, leg)| self.place(leg));
        field
    }

    /// Those in the cup, the leader first. Of equals, the better in the latest race leads.
    pub fn standings(&self) -> Vec<Racer> {
        let mut all: Vec<Racer> =
            self.racers.iter().filter(|it| it.points.is_some()).cloned().collect();
        all.sort_by_key(|it| {
            (Reverse(it.points), it.leg.map_or(usize::MAX, |leg| self.place(leg)))
        });
        all
    }
}

/// Such as `2nd`.
pub fn ordinal(place: usize) -> String {
    let suffix = match (place % 100, place % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{place}{suffix}")
}
