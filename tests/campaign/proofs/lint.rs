//! All that `skyhop check --lint` asks, to a higher standard.

use skyhop::sim::{State, Ticks};
use skyhop::solver::lint::{Standard, lint};
use skyhop::solver::{Budget, Options, RouteFinder, Target, solve};

use super::{Level, Verdict, require, require_none};

const STANDARD: Standard = Standard { reaction: Ticks(3 * Ticks::SECOND.0) };

/// Lint warns only of the traps that it can prove. Here each of its doubts needs a way out.
pub fn has_no_warning_and_no_trap(level: &Level) -> Verdict {
    let report = solve(&level.map, Options::default());
    require(report.end.is_won(), format!("the solver stops at {}", level.place(report.furthest)))?;
    let found = lint(&level.map, &report, STANDARD);
    let path = level.path.display();
    let warnings = found.warnings.iter().map(|warning| {
        let place = warning.place;
        format!("{path}:{}:{}: {}: {}", place.line, place.column, warning.kind, warning.message)
    });

    let golds = found.medals.zip(level.map.header().medals).map(|(a, b)| (a.gold, b.gold));
    let (suggested, gold) = golds.ok_or("no medals")?;
    require(suggested < gold * 5 / 4, format!("lint suggests a far slower gold, {suggested:?}"))?;

    let finder = RouteFinder::new(&level.map);
    let is_trap = |state: &&State| {
        let leads_to = |target| finder.route(state, target, Budget(200_000)).is_some();
        ![Target::Death, Target::NextCheckpoint].into_iter().any(leads_to)
    };
    let traps = found.doubts.iter().filter(is_trap).map(|state| {
        format!("no way was found from {} to the door or a death", level.place(state.player.tile()))
    });
    require_none(warnings.chain(traps))
}
