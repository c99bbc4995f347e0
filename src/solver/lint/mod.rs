//! Looks for mistakes of design in a map, and suggests its medal times.
//!
//! Each warning rests on a game that was played or on a proof of [`Reach`](super::Reach), and says
//! no more than that shows.

mod medals;
mod moves;
mod outcomes;
mod pace;
mod respawn;
mod stuck;
mod survey;
#[cfg(test)]
mod tests;
mod warning;

pub use medals::{star_for, suggested_medals};
pub(crate) use outcomes::Outcomes;
pub(crate) use pace::{Pace, Wins};
pub use warning::{Warning, WarningKind};

use super::Report;
use super::halt::Halt;
use crate::map::{Map, Medals, Tile};
use crate::sim::{State, Ticks};

/// Looks for mistakes in `map`, of which [`solve`](super::solve) gave `report`.
///
/// ```
/// use skyhop::map::Map;
/// use skyhop::solver::lint::{Standard, WarningKind, lint};
/// use skyhop::solver::{Options, solve};
///
/// let map: Map = "medals: 0.1 2 3\n@..........D\n############".parse()?;
/// let found = lint(&map, &solve(&map, Options::default()), Standard::default());
/// assert_eq!(found.warnings[0].kind, WarningKind::Medal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn lint(map: &Map, report: &Report, standard: Standard) -> Lint {
    lint_with(map, report, standard, |pace| Some(pace.medals()))
}

/// The warnings of [`lint`] alone, which take about half of its time.
pub fn warnings(map: &Map, report: &Report, standard: Standard) -> Vec<Warning> {
    lint_with(map, report, standard, |_| None).warnings
}

fn lint_with(
    map: &Map,
    report: &Report,
    standard: Standard,
    medals: fn(&Pace) -> Option<Medals>,
) -> Lint {
    let never = Halt::default();
    let mut found = lint_layout(map, report, standard, &mut Outcomes::default(), &never);
    if let Some(pace) = Pace::new(map, report, &never) {
        found.medals = medals(&pace);
        let mut wins = Wins::default();
        found.warnings.extend(pace.keys(&mut wins));
        found.warnings.extend(pace.medal(&mut wins));
    }
    found.warnings.sort_by_key(|warning| (warning.place.line, warning.place.column, warning.kind));
    found
}

/// The half of [`lint`] that asks where a player can get. [`Pace`] is the other.
pub(crate) fn lint_layout(
    map: &Map,
    report: &Report,
    standard: Standard,
    outcomes: &mut Outcomes,
    halt: &Halt,
) -> Lint {
    let mut found = Lint::default();
    found.warnings.extend(unreachable(map, report));
    found.warnings.extend(respawn::warnings(map, report, standard.reaction));
    // Where the goal is in doubt, the verdict has said all that there is to say of the way there.
    if report.end.is_won() {
        let traps = stuck::traps(map, report.route(), outcomes, halt);
        found.warnings.extend(traps.warnings);
        found.doubts = traps.doubts;
    }
    found
}

/// What a map is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standard {
    /// How long a player who does nothing must survive at the start and at each checkpoint.
    pub reaction: Ticks,
}

impl Default for Standard {
    fn default() -> Self {
        Standard { reaction: Ticks(90) }
    }
}

/// What [`lint`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lint {
    /// The mistakes, in the order of the map's text.
    pub warnings: Vec<Warning>,
    /// Times that suit the map, if a way to finish it is known.
    pub medals: Option<Medals>,
    /// Moments that a player can get into, from which no simple move leads out, but which are not
    /// proved to be stuck. Most need only a harder move.
    pub doubts: Vec<State>,
}

fn unreachable(map: &Map, report: &Report) -> impl Iterator<Item = Warning> {
    let things = map.things.fixtures.all().iter().map(|thing| (thing.at, map.tile(thing.at)));
    let prizes = things.filter(|(_, tile)| matches!(tile, Tile::Coin | Tile::Gem | Tile::Key));
    prizes.filter(|&(at, _)| report.reach(map).excludes(at)).map(|(at, prize)| {
        Warning::new(map, WarningKind::Unreachable, at, format!("this {prize} is out of reach"))
    })
}
