//! Finds a way to finish a map, or proves that there is none.
//!
//! Three parts keep the answer honest. [`Reach`] over-estimates all that the player can touch, and
//! is the only ground for [`Verdict::Impossible`]. [`Guide`] guesses how far each moment is from
//! the goal, and only steers. The search plays the game's own [`step`](crate::sim::step), and
//! what it finds is played again from the start before it is called [`Verdict::Finishable`].

mod attempts;
mod course;
mod finder;
mod flight;
mod guide;
pub mod lint;
pub mod pilot;
mod plane;
mod reach;
mod search;
mod survey;
mod tour;

use std::sync::OnceLock;

use attempts::Attempts;
use course::{Course, Finish};
pub use finder::{RouteFinder, Target};
use guide::Items;
pub use guide::{Cost, Guide};
pub use reach::Reach;
pub use search::SHORTEST_HOLD;

use crate::map::things::Placed;
use crate::map::{Map, Spawn, TilePos};
use crate::replay::Inputs;
use crate::sim::State;

/// Judges whether `map` can be finished. The same map and options always give the same report.
///
/// ```
/// use skyhop::map::Map;
/// use skyhop::solver::{Options, Verdict, solve};
///
/// let map: Map = "@......D\n###..###".parse()?;
/// let Verdict::Finishable(route) = solve(&map, Options::default()).verdict else { panic!() };
/// assert!(route.play(&map).is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(map: &Map, options: Options) -> Report {
    let items = if options.all_coins { Items::All } else { Items::Needed };
    let guide = Guide::within(map, items, options.budget);
    // A route that comes easily needs no proof.
    let proof = OnceLock::new();
    let reach = || proof.get_or_init(|| Reach::over(guide.survey()));

    let fixtures = map.things.fixtures.all().iter().copied();
    let wanted = fixtures.filter(|thing| options.all_coins && thing.spawn == Spawn::Coin);
    let (excluded, mut sought): (Vec<Placed>, Vec<Placed>) =
        wanted.partition(|coin| reach().excludes(coin.at));
    sought.retain(|_| !reach().excludes_goal());

    let start = State::new(map);
    let mut attempts = Attempts::new(&guide, &start, options.budget);
    let has_hope = || !reach().excludes_goal();
    let route = search::inputs_of(&match sought.is_empty() {
        true => attempts.follow(&Course::direct(&guide, Finish::Win), has_hope).moves,
        false => attempts.collect(sought.clone()),
    });

    let end = route.play(map);
    let untaken = sought.iter().filter(|coin| !end.has_collected(coin.id));
    let mut missed_coins: Vec<TilePos> =
        excluded.iter().chain(untaken).map(|coin| coin.at).collect();
    missed_coins.sort_by_key(|at| (at.row, at.column));

    let (verdict, partial) = if end.is_won() && missed_coins.is_empty() {
        (Verdict::Finishable(route), Inputs::default())
    } else if reach().excludes_goal() || !excluded.is_empty() {
        (Verdict::Impossible, route)
    } else {
        (Verdict::Unknown, route)
    };
    let at = end.player.tile();
    let furthest = TilePos::new(at.column, at.row.clamp(0, map.height() - 1));
    Report { verdict, furthest, missed_coins, end, partial, reach: LazyReach(proof) }
}

/// What to ask of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Whether a route must take every coin.
    pub all_coins: bool,
    /// How hard to try.
    pub budget: Budget,
}

/// The most states that are tried for one map, which bounds both time and memory.
///
/// The search also ends once a fortieth of them in a row have brought it no nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub usize);

impl Default for Budget {
    fn default() -> Self {
        Budget(10_000_000)
    }
}

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The answer.
    pub verdict: Verdict,
    /// The tile of the grid where [`Report::route`] ends.
    pub furthest: TilePos,
    /// With [`Options::all_coins`], those not taken, in reading order. [`Report::reach`] tells
    /// which of them are proved out of reach.
    pub missed_coins: Vec<TilePos>,
    /// The game after [`Report::route`] was played from the start.
    pub end: State,
    reach: LazyReach,
    partial: Inputs,
}

/// The proof, worked out when it is first asked for. That is no part of a report's value.
#[derive(Clone, Debug)]
struct LazyReach(OnceLock<Reach>);

impl PartialEq for LazyReach {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for LazyReach {}

impl Report {
    /// Which tiles are proved out of reach. `map` is the one that was solved.
    pub fn reach(&self, map: &Map) -> &Reach {
        self.reach.0.get_or_init(|| Reach::of(map))
    }

    /// The winning route, or else the best partial one, which may win without some coins.
    pub fn route(&self) -> &Inputs {
        match &self.verdict {
            Verdict::Finishable(route) => route,
            _ => &self.partial,
        }
    }
}

/// Whether a map can be finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// These buttons were played from the start, and won.
    Finishable(Inputs),
    /// It is proved that the goal, or a coin that was asked for, is out of reach.
    Impossible,
    /// No route was found, and no proof that there is none.
    Unknown,
}
