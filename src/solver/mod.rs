//! Finds a way to finish a map, or proves that there is none.
//!
//! Three parts keep the answer honest. The **proof** ([`Reach`]) over-estimates all that the player
//! can touch, and is the only ground for [`Verdict::Impossible`]. The **guide** guesses how far each
//! moment is from the goal, and only steers. The **search** plays the game's own
//! [`step`](crate::sim::step), and what it finds is played again from the start before it is called
//! [`Verdict::Finishable`].
//!
//! # Glossary
//!
//! | Word | Means |
//! |---|---|
//! | survey | A map sorted into planes. |
//! | plane, strip | A set of tiles, a bit each; up to 64 of them in one row. |
//! | flight | All that can follow one jump, bounce or fall, until the next. `flight.rs` has a drawing. |
//! | aid | A thing that launches or carries the player, and keeps to a path. |
//! | roamer | A baddy that can be led anywhere, as a follower can. |
//! | flood | Following every flight that an earlier one may lead to. |
//! | swarm | Players who differ only in their place, stepped as one. |
//! | place, hop | Somewhere that a flight can begin or end; a flight from one to another. |
//! | errand | Something that changes what the player can do: a key, a lock, a switch, boots, a boss. |
//! | setting, situation | How the terrain stands; that, and which errands are done. |
//! | chart | The graph of places and hops in one setting. |
//! | layer, field | The cost from each place to one target in one situation; in all of them. |
//! | tour, course, leg | An order of coins; all that a route is to do; its part up to the next item. |
//! | moment, move | A state that the search has seen; buttons held for a few ticks. |
//! | grain | How finely the search tells moments apart. |
//! | sprint | A first, cheap search, which needs no guide. |
//! | lane | An order in which the search takes moments. |

#![deny(clippy::wildcard_enum_match_arm)]

mod attempts;
mod cost;
mod course;
mod fight;
mod finder;
mod flight;
mod guide;
pub(crate) mod halt;
pub(crate) mod history;
pub mod lint;
mod obstacle;
mod options;
pub mod pilot;
mod plane;
mod proof;
mod report;
mod search;
mod survey;
mod tour;

use std::sync::OnceLock;

use attempts::Attempts;
use course::{Course, Finish};
pub use finder::{RouteFinder, Target};
use guide::{Guide, Items};
use halt::Halt;
pub use obstacle::{Obstacle, ObstacleKind};
pub use options::{Budget, Options};
pub use proof::Reach;
pub use report::{Report, Verdict};

use crate::map::things::Placed;
use crate::map::{Map, Spawn};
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
    solve_until(map, options, &Halt::default())
}

/// As [`solve`], but gives up at the `halt`.
pub(crate) fn solve_until(map: &Map, options: Options, halt: &Halt) -> Report {
    let all_coins = options.all_coins || map.header().needs_coins;
    if !all_coins && let Some(moves) = search::sprint(map, options.budget.0) {
        return Report::new(map, search::inputs_of(&moves), &[], OnceLock::new(), halt);
    }
    let items = if all_coins { Items::All } else { Items::Needed };
    let mut guide = Guide::new(map, items, options.budget);
    guide.halt = halt.clone();
    // A route that comes easily needs no proof.
    let proof = OnceLock::new();
    let reach = || proof.get_or_init(|| Reach::of(map));

    let fixtures = map.things.fixtures.all().iter().copied();
    let coins: Vec<Placed> = fixtures.filter(|it| all_coins && it.spawn == Spawn::Coin).collect();
    // Where the goal waits for a coin that is out of reach, the rest show how far the player gets.
    let is_in_vain = || reach().excludes_goal() && !map.header().needs_coins;
    let is_sought = |coin: &Placed| !reach().excludes(coin.at) && !is_in_vain();
    let sought: Vec<Placed> = coins.iter().copied().filter(is_sought).collect();

    let start = State::new(map);
    let mut attempts = Attempts::new(&guide, &start, options.budget);
    let has_hope = || !reach().excludes_goal();
    let moves = match sought.is_empty() {
        true => attempts.follow(&Course::direct(Finish::Win), has_hope).moves,
        false => attempts.collect(sought),
    };

    let report = Report::new(map, search::inputs_of(&moves), &coins, proof, halt);
    if report.verdict == Verdict::Unknown
        && coins.is_empty()
        && !halt.is_called()
        && let Some(moves) = search::wander(map, &moves, attempts.left().min(options.budget.0 / 40))
    {
        return Report::new(map, search::inputs_of(&moves), &coins, OnceLock::new(), halt);
    }
    report
}
