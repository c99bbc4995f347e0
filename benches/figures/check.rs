//! `skyhop check`, as a whole process on one thread.

use std::time::Duration;

use crate::common::Scratch;
use crate::generate;
use crate::sources::{self, Sources};
use crate::table::{self, Target, Unit};

const VERDICT: Target = Target::AtMost(2.0);

pub fn report(sources: &Sources) {
    let scratch = Scratch::new();
    let legend = sources.legend.iter().flat_map(|file| ["--legend", file.to_str().unwrap()]);
    let legend: Vec<&str> = legend.collect();
    table::begin("`check --jobs 1`: whole processes");

    let files = sources.map_files();
    let (time, finishable) = check(&scratch, sources.maps.to_str().unwrap(), &legend);
    // The target is for published levels, which come with a legend.
    let target = if legend.is_empty() { Target::None } else { Target::AtMost(0.05) };
    table::time(format!("A folder of {} maps", files.len()), time, target);
    table::row(
        "... finishable",
        finishable as f64,
        Unit::Count,
        Target::AtLeast(files.len() as f64),
    );
    let each = files.iter().map(|file| (check(&scratch, file.to_str().unwrap(), &legend).0, file));
    let (time, file) = each.max().unwrap();
    table::time(format!("... its slowest, {}", sources::stem(file)), time, VERDICT);

    let generated = |figure: &str, map: String, target| {
        scratch.write("generated.map", &map);
        let (time, finishable) = check(&scratch, "generated.map", &[]);
        let verdict = if finishable == 1 { "finishable" } else { "not shown finishable" };
        table::time(format!("{figure} ({verdict})"), time, target);
        time.as_secs_f64()
    };
    generated("A climb", generate::climb(), VERDICT);
    generated("A maze", generate::maze(), VERDICT);
    generated("A route that first leads away", generate::detour(), VERDICT);
    let usual = generated("A level of 200 columns", generate::level(1), VERDICT);
    let long = generated("A level of 2,000", generate::level(10), Target::None);
    table::row("... against the level of 200", long / usual, Unit::Times, Target::AtMost(15.0));
}

/// How long it takes, and how many maps are finishable.
fn check(scratch: &Scratch, path: &str, options: &[&str]) -> (Duration, usize) {
    let arguments = [&["check", path, "--jobs", "1", "--json"], options].concat();
    let output = scratch.skyhop(&arguments).output().unwrap().stdout;
    let finishable = String::from_utf8_lossy(&output).matches(r#""verdict":"finishable""#).count();
    (scratch.time(&arguments), finishable)
}
