//! What `check --lint` adds to what is said of a map.

use std::io;
use std::path::Path;

use serde::Serialize;

use crate::cli::output::{print_at, print_left_out, print_line};
use crate::map::{Map, Medals};
use crate::solver::Report;
use crate::solver::lint::{Standard, Warning, lint};

/// People are told of no more warnings of one kind than this. JSON has them all.
const LISTED: usize = 20;

#[derive(Debug, Default, Serialize)]
pub struct Linted {
    pub warnings: Vec<Warning>,
    /// Gold, silver and bronze, in seconds.
    medals: Option<[u64; 3]>,
}

impl Linted {
    pub fn new(map: &Map, report: &Report) -> Self {
        let found = lint(map, report, Standard::default());
        let seconds =
            |Medals { gold, silver, bronze }| [gold, silver, bronze].map(|it| it.as_secs());
        Linted { warnings: found.warnings, medals: found.medals.map(seconds) }
    }

    pub fn print(&self, path: &Path) -> io::Result<()> {
        let mut listed = Vec::new();
        for Warning { kind, place, message, .. } in &self.warnings {
            if listed.iter().filter(|&&other| other == kind).count() < LISTED {
                listed.push(kind);
                print_at(path, *place, format_args!("warning[{kind}]: {message}"))?;
            }
        }
        print_left_out(self.warnings.len() - listed.len())?;
        self.medals.iter().try_for_each(|[gold, silver, bronze]| {
            print_line(format_args!("  suggested medals: {gold} {silver} {bronze}"))
        })
    }
}
