//! The generator: every level is sound, they differ, they get harder, and they are soon made.

#[path = "../../tests/engine/generate/measures.rs"]
mod measures;

use std::time::{Duration, Instant};

use measures::{faults, is_won_blindly, options, variety};
use rayon::prelude::*;
use skyhop::generate::{Columns, Difficulty, Options, Proved, generate_with_proof};
use skyhop::map::Map;

use crate::sources::Sources;
use crate::table::{self, Target, Unit};

/// How many levels of each difficulty are made and linted, unless `SKYHOP_SEEDS` says otherwise.
const SEEDS: u64 = 1000;
/// How many of those are compared with each other, and played sloppily.
const SAMPLE: usize = 200;
/// The most seconds that a level may take.
const SOON: f64 = 0.015;

pub fn report(_: &Sources) {
    let seeds = std::env::var("SKYHOP_SEEDS").map_or(SEEDS, |seeds| seeds.parse().unwrap());
    let mut deaths_before = 0.0;
    for difficulty in Difficulty::all() {
        table::begin(&format!("`generate --difficulty {difficulty}`: {seeds} seeds"));
        let (levels, times): (Vec<_>, Vec<_>) =
            (0..seeds).map(|seed| timed(&options(seed, difficulty))).unzip();
        let mean = times.iter().sum::<Duration>() / seeds as u32;
        table::time("A level with its proof, on average", mean, Target::AtMost(SOON));
        table::time("... the slowest", times.into_iter().max().unwrap(), Target::AtMost(SOON));
        let count = |figure, count: f64, target| table::row(figure, count, Unit::Count, target);
        let redrawn = levels.iter().filter(|level| level.discarded > 0).count();
        count("Levels that took a second draft", redrawn as f64, Target::None);

        let sample = &levels[..levels.len().min(SAMPLE)];
        let maps: Vec<_> = sample.iter().map(|level| level.map.clone()).collect();
        count("Distinct pieces of the first 200, %", variety(&maps) * 100.0, Target::AtLeast(90.0));
        let blind = levels.iter().filter(|level| is_won_blindly(&level.map)).count();
        let most = if difficulty.get() >= 3 { Target::AtMost(5.0) } else { Target::None };
        count("Won by running and jumping blindly, %", blind as f64 * 100.0 / seeds as f64, most);

        let sloppily = |level: &Proved| level.script.sloppily(&level.map).deaths;
        let mut deaths: Vec<_> = sample.par_iter().map(sloppily).collect();
        deaths.sort_by(f64::total_cmp);
        let median = deaths[deaths.len() / 2] * 100.0;
        let figure = "A sloppy player's deaths in 100 games of the median level";
        count(figure, median, Target::AtLeast(std::mem::replace(&mut deaths_before, median)));

        let faulty = levels.par_iter().filter(|level| is_faulty(&level.map)).count();
        count("Levels that fail `check --lint`", faulty as f64, Target::AtMost(0.0));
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

/// Whether lint holds anything against `map`. It prints what.
fn is_faulty(map: &Map) -> bool {
    let faults = faults(map);
    faults.iter().for_each(|fault| eprintln!("{:?}: {fault}", map.header().author));
    !faults.is_empty()
}
