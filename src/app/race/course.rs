//! A level made ready for a race: a line to measure progress along, and ghosts for one who is alone.

use std::sync::Arc;

use crate::app::level::Level;
use crate::map::Map;
use crate::replay::Inputs;
use crate::sim::tuning::RUN;
use crate::sim::{Length, Player, Point, State, Ticks, step};
use crate::solver::{self, Budget, Options};

/// A fraction of a second of the solver's time. With no route a race is still run.
const BUDGET: Budget = Budget(500_000);
const MOST_WAYPOINTS: usize = 200;
/// A longer run makes no ghost.
const LONGEST_GHOST: Ticks = Ticks(5 * 60 * 60);
/// The solver's ghosts, each with its time as a percentage of the racer's own.
const PACERS: [(&str, u32); 3] = [("Fox", 102), ("Hare", 92), ("Tortoise", 125)];
/// The time that a racer with no record is taken to need, as a percentage of the solver's.
const NEWCOMER: u32 = 160;

pub struct Course {
    pub level: Level,
    /// How long the solver's route takes, or a guess if it found none.
    pub par: Ticks,
    pub ghosts: Vec<Arc<Ghost>>,
    /// Places on that route, evenly spread in time.
    waypoints: Vec<Point>,
}

/// A recorded rival.
pub struct Ghost {
    pub name: Arc<str>,
    pub time: Ticks,
    /// Where it is at each tick of its recording, which is stretched to fill `time`.
    track: Arc<[Player]>,
}

/// What ghosts are made from.
pub struct Rivals {
    /// The racer's record.
    pub own_time: Option<Ticks>,
    /// Others' runs from the board, each with its player's name.
    pub runs: Vec<(String, Arc<Inputs>)>,
}

/// How far along a course a racer is, in thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Headway(pub usize);

impl Headway {
    pub const WHOLE: Headway = Headway(1000);
}

impl Course {
    /// This runs the solver, so it is not for the thread that draws.
    pub fn new(level: Level, rivals: Option<Rivals>) -> Self {
        let map = &level.map;
        let report = solver::solve(map, Options { budget: BUDGET, ..Options::default() });
        let route = Some(report.route()).filter(|_| report.end.is_won());
        let runs = rivals.iter().flat_map(|rivals| &rivals.runs);
        let mut ghosts: Vec<Ghost> = runs
            .filter_map(|(name, run)| Some(Ghost::new(name, track(map, run)?, run.length())))
            .collect();
        let par = route.map_or_else(|| running_time(map), Inputs::length);
        if let Some(Rivals { own_time, .. }) = &rivals
            && let Some(track) = route.and_then(|route| track(map, route))
        {
            let own = own_time.map_or(par.0 * NEWCOMER / 100, |own| own.min(LONGEST_GHOST).0);
            let pacer = |&(name, percent): &(&str, u32)| {
                Ghost::new(name, track.clone(), Ticks((own * percent / 100).max(1)))
            };
            let pacers = PACERS.iter().take(PACERS.len().saturating_sub(ghosts.len()));
            ghosts.extend(pacers.map(pacer));
        }
        let waypoints = match (route, ghosts.first()) {
            (Some(route), _) => waypoints(poses(map, route), route.length().0 as usize),
            (None, Some(ghost)) => waypoints(ghost.track.iter().copied(), ghost.track.len()),
            (None, None) => across(map),
        };
        Course { par, ghosts: ghosts.into_iter().map(Arc::new).collect(), waypoints, level }
    }

    /// How far someone at `feet` has come. Where the route passes a place twice, it is the passing
    /// that is nearer to how far they had come `before`.
    pub fn headway(&self, feet: Point, before: Headway) -> Headway {
        let of = |index: usize| Headway(index * Headway::WHOLE.0 / self.waypoints.len());
        let cost = |&(index, point): &(usize, &Point)| {
            let distance = feet.way_to(*point).0 as u64;
            // A tenth of the course counts as much as a tile.
            distance + (of(index).0.abs_diff(before.0) * Length::tiles(1).0 as usize / 100) as u64
        };
        self.waypoints.iter().enumerate().min_by_key(cost).map_or(before, |(index, _)| of(index))
    }
}

impl Ghost {
    fn new(name: &str, track: Arc<[Player]>, time: Ticks) -> Self {
        Ghost { name: format!("{name:.8} (ghost)").into(), time, track }
    }

    /// Where it is `elapsed` after the start, unless it has finished.
    pub fn at(&self, elapsed: Ticks) -> Option<Player> {
        let tick = u64::from(elapsed.0) * self.track.len() as u64 / u64::from(self.time.0);
        self.track.get(tick as usize).copied()
    }
}

/// The player at each tick of `inputs`.
fn poses(map: &Map, inputs: &Inputs) -> impl Iterator<Item = Player> {
    let mut state = State::new(map);
    inputs.ticks().map(move |buttons| {
        step(map, &mut state, buttons);
        state.player
    })
}

fn track(map: &Map, inputs: &Inputs) -> Option<Arc<[Player]>> {
    (Ticks::ONE..=LONGEST_GHOST).contains(&inputs.length()).then(|| poses(map, inputs).collect())
}

fn waypoints(poses: impl Iterator<Item = Player>, count: usize) -> Vec<Point> {
    poses.step_by(count.div_ceil(MOST_WAYPOINTS).max(1)).map(|player| player.feet).collect()
}

/// For want of a route, the time that it takes to run the map's length.
fn running_time(map: &Map) -> Ticks {
    Ticks((Length::tiles(map.width().max(map.height())).0 / RUN.0) as u32)
}

/// For want of a route, the line from the start to the opposite corner.
fn across(map: &Map) -> Vec<Point> {
    let start = map.start();
    let between = |from: i32, size: i32, step: i32| {
        let to = if from < size / 2 { size } else { 0 };
        Length::tiles(from + (to - from) * step / 100)
    };
    let point = |step| {
        Point::new(between(start.column, map.width(), step), between(start.row, map.height(), step))
    };
    (0..100).map(point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::level::LevelId;

    /// A race's time limit comes from it.
    #[test]
    fn a_course_that_is_too_long_for_ghosts_still_has_a_par() {
        for end in [".D", "XD"] {
            let (way, rock) = (".".repeat(2997), "X".repeat(3000));
            let map = format!("{rock}\n@{way}{end}\n{rock}").parse().unwrap();
            let course = Course::new(Level::with_id(LevelId::Named("long".into()), map), None);
            assert!((330..340).contains(&course.par.duration().as_secs()), "{}", course.par);
        }
    }
}
