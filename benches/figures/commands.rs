//! Every command as a whole process, on levels of 1, 10 and 100 times the usual length.

use std::time::Duration;

use skyhop::replay::{self, Paths};
use skyhop::solver::{self, Options};

use crate::common::Scratch;
use crate::generate;
use crate::sources::Sources;
use crate::table::{self, Unit};

const COMMANDS: [&str; 7] = [
    "check level.map",
    "check level.map --lint",
    "test route.replay",
    "trace route.replay",
    "trace route.replay --last",
    "show level.map",
    "show level.map --route",
];

pub fn report(_: &Sources) {
    let levels = [1, 10, 100].map(|times| {
        let (scratch, grid) = (Scratch::new(), generate::level(times));
        scratch.write("level.map", &format!("name: Generated\n{grid}"));
        let map = grid.parse().unwrap();
        let report = solver::solve(&map, Options::default());
        assert!(report.route().play(&map).is_won(), "no route through {times} times the length");
        scratch.write("route.replay", &replay::write(&map, report.route(), Paths::default()));
        (scratch, grid)
    });
    let row = |figure: &str, measure: &dyn Fn(&Scratch, &str) -> Duration| {
        let times = levels.each_ref().map(|(scratch, grid)| measure(scratch, grid).as_secs_f64());
        println!("| {figure} | {} |", times.map(|time| Unit::Seconds.show(time)).join(" | "));
    };
    let columns = ["Command", "200 columns", "2,000", "20,000"];
    table::begin_with("Commands: whole processes on generated levels", &columns);
    for command in COMMANDS {
        let arguments: Vec<&str> = command.split(' ').collect();
        row(&format!("`{command}`"), &|scratch, _| scratch.time(&arguments));
    }
    row("Starting `play`", &|scratch, _| scratch.time_start(&["play", "level.map"], "Generated"));
    row("Starting `edit`", &|scratch, _| scratch.time_start(&["edit", "level.map"], "Pencil"));
    row("Reloading", &Scratch::time_reload);
}
