//! Proofs about the built-in levels. `docs/campaign.md` says how to record them again.

mod difficulty;
mod express_lane;
mod proofs;
mod whole;

use std::sync::LazyLock;

use proofs::{Level, Verdict, require, with_every_proof};
use rayon::prelude::*;
use skyhop::map::campaign;
use skyhop::solver::{self, Options, solve};

static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
    let load = |path| Level::load(path).unwrap_or_else(|error| panic!("{error}"));
    Level::paths().into_iter().map(load).collect()
});

/// Asks the same of every level, and fails with all that is wrong.
#[track_caller]
fn check(judge: impl Fn(&Level) -> Verdict + Sync) {
    let fault = |level: &Level| Some(format!("{}: {}\n", level.name, judge(level).err()?));
    let faults: String = LEVELS.par_iter().filter_map(fault).collect();
    assert!(
        faults.is_empty(),
        "\n{faults}After changing a level, such as 2-3, record it again:\n    \
         cargo run --example prove -- 2-3"
    );
}

macro_rules! tests {
    ($($module:ident::$proof:ident,)*) => {$(
        #[test]
        fn $proof() {
            super::check(super::proofs::$module::$proof);
        }
    )*};
}

mod every_level {
    super::with_every_proof!(tests);
}

#[test]
fn every_file_is_embedded_in_order() {
    let embedded: Vec<_> = campaign().map(|map| map.to_string()).collect();
    let files: Vec<_> = LEVELS.iter().map(|level| level.map.to_string()).collect();
    assert!(embedded == files, "the campaign is not the files in maps/");
}

/// The recordings show this of every level. Here it is the solver that is tried.
#[test]
fn the_solver_takes_every_coin_of_each_worlds_first_levels() {
    check(|level| {
        if level.number().is_some_and(|(_, number)| number > 2) {
            return Ok(());
        }
        let report = solve(&level.map, Options { all_coins: true, ..Options::default() });
        let missed: Vec<_> = report.missed_coins.iter().map(|&at| level.place(at)).collect();
        require(
            matches!(report.verdict, solver::Verdict::Finishable(_)),
            format!("the route ends at {} and misses {missed:?}", level.place(report.furthest)),
        )
    });
}
