//! The generator: every level is sound, they differ, they get harder, and they are soon made.

#[path = "../../tests/engine/generate/measures.rs"]
mod measures;

use std::time::{Duration, Instant};

use measures::{faults, is_won_blindly, options, variety};
use rayon::prelude::*;
use skyhop::generate::{Columns, Difficulty, Options, Proved, generate_with_proof};
use skyhop::map::Map;
use skyhop::solver::pilot::Pilot;

use crate::sources::Sources;
use crate::table::{self, Target, Unit};

/// How many levels of each difficulty are made and linted, unless `SKYHOP_SEEDS` says otherwise.
const SEEDS: u64 = 1000;
/// A careful script takes a hundred times as long to find, so only one level in so many gets one.
const PLAYED_CAREFULLY: usize = 25;

pub fn report(_: &Sources) {
    let seeds = std::env::var("SKYHOP_SEEDS").map_or(SEEDS, |seeds| seeds.parse().unwrap());
    let mut deaths_before = 0.0;
    for difficulty in Difficulty::all() {
        table::begin(&format!("`generate --difficulty {difficulty}`: {seeds} seeds"));
        let (levels, times): (Vec<_>, Vec<_>) =
            (0..seeds).map(|seed| timed(&options(seed, difficulty))).unzip();
        let mean = times.iter().sum::<Duration>() / seeds as u32;
        table::time("A level with its proof, on average", mean, Target::AtMost(0.015));
        table::time("... the median", table::median(times.iter().copied()), Target::None);
        table::time("... the slowest", times.into_iter().max().unwrap(), Target::None);
        let count =
            |figure, count: usize, target| table::row(figure, count as f64, Unit::Count, target);
        let redrawn = levels.iter().filter(|level| level.discarded > 0).count();
        count("Levels that took a second draft", redrawn, Target::None);
        let maps: Vec<_> = levels.into_iter().map(|level| level.map).collect();
        let is_faulty = |map: &&Map| {
            let faults = faults(map);
            faults.iter().for_each(|fault| eprintln!("{:?}: {fault}", map.header().author));
            !faults.is_empty()
        };
        count(
            "Levels that fail `check --lint`",
            maps.par_iter().filter(is_faulty).count(),
            Target::AtMost(0.0),
        );

        let first = &maps[..maps.len().min(200)];
        table::row(
            "Distinct pieces of the first 200, %",
            variety(first) * 100.0,
            Unit::Count,
            Target::AtLeast(90.0),
        );
        let blind =
            maps.iter().filter(|map| is_won_blindly(map)).count() as f64 * 100.0 / seeds as f64;
        let most = if difficulty.get() >= 3 { Target::AtMost(5.0) } else { Target::None };
        table::row("Won by running and jumping blindly, %", blind, Unit::Count, most);

        let games: Vec<_> = maps.par_iter().step_by(PLAYED_CAREFULLY).map(careful_game).collect();
        let golden = games.iter().flatten().filter(|(_, is_gold)| *is_gold).count();
        count("Careful scripts that win gold", golden, Target::AtLeast(games.len() as f64));
        let mut deaths: Vec<f64> = games.iter().flatten().map(|&(deaths, _)| deaths).collect();
        deaths.sort_by(f64::total_cmp);
        let median = deaths[deaths.len() / 2];
        table::row(
            "A sloppy player's deaths, the median",
            median,
            Unit::Count,
            Target::AtLeast(deaths_before),
        );
        deaths_before = median;
    }

    table::begin("`generate --length`: the mean of 10 seeds");
    let [short, long] = [2000, 20_000].map(|length| {
        let length = Columns::new(length).ok();
        let time = |seed| timed(&Options { length, ..options(seed, Difficulty::default()) }).1;
        (0..10).map(time).sum::<Duration>() / 10
    });
    table::time("2,000 columns", short, Target::None);
    table::row(
        "20,000 against 2,000",
        long.div_duration_f64(short),
        Unit::Times,
        Target::AtMost(15.0),
    );
}

fn timed(options: &Options) -> (Proved, Duration) {
    let start = Instant::now();
    (generate_with_proof(options), start.elapsed())
}

/// The deaths of a sloppy player, and whether the script that they follow wins gold.
fn careful_game(map: &Map) -> Option<(f64, bool)> {
    let script = Pilot::new(map).careful().ok()?;
    let time = script.play(map, |_, _| {}).tick.duration();
    Some((script.sloppily(map).deaths, time <= map.header().medals?.gold))
}
