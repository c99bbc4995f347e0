//! A level made ready for a race: a line to measure progress along, and ghosts for one who is alone.

use std::sync::Arc;

use crate::app::level::Level;
use crate::map::Map;
use crate::replay::Inputs;
use crate::sim::{Length, Player, Point, State, Ticks, step};
use crate::solver::{self, Budget, Options, Verdict};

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
    /// How long the solver's route takes, if it found one.
    pub par: Option<Ticks>,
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
        let route =
            match solver::solve(map, Options { budget: BUDGET, ..Options::default() }).verdict {
                Verdict::Finishable(route) => track(map, &route),
                Verdict::Impossible | Verdict::Unknown => None,
            };
        let runs = rivals.iter().flat_map(|rivals| &rivals.runs);
        let mut ghosts: Vec<Ghost> = runs
            .filter_map(|(name, run)| Some(Ghost::new(name, track(map, run)?, run.length())))
            .collect();
        let par = route.as_ref().map(|route| Ticks(route.len() as u32));
        if let (Some(Rivals { own_time, .. }), Some(route), Some(par)) = (&rivals, &route, par) {
            let own = own_time.map_or(par.0 * NEWCOMER / 100, |own| own.min(LONGEST_GHOST).0);
            let pacer = |&(name, percent): &(&str, u32)| {
                Ghost::new(name, route.clone(), Ticks((own * percent / 100).max(1)))
            };
            let pacers = PACERS.iter().take(PACERS.len().saturating_sub(ghosts.len()));
            ghosts.extend(pacers.map(pacer));
        }
        let waypoints = route.as_ref().or(ghosts.first().map(|ghost| &ghost.track)).map_or_else(
            || across(map),
            |track| {
                let every = track.len().div_ceil(MOST_WAYPOINTS);
                track.iter().step_by(every).map(|player| player.feet).collect()
            },
        );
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

fn track(map: &Map, inputs: &Inputs) -> Option<Arc<[Player]>> {
    let mut state = State::new(map);
    let track = inputs.ticks().map(|buttons| {
        step(map, &mut state, buttons);
        state.player
    });
    (Ticks::ONE..=LONGEST_GHOST).contains(&inputs.length()).then(|| track.collect())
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
