//! `skyhop test`: runs replays and checks their `expect` lines.

use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::options::LegendOption;
use super::output::{conclude, json_path, print_error, print_json, print_line, shown};
use super::{Outcome, files};
use crate::map::LoadError;
use crate::replay::{self, Failure};

/// Run replays and check their `expect` lines
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop test jump.replay
  skyhop test tests --json")]
pub struct Args {
    /// Replays, or folders to search for *.replay
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print one line of JSON for each replay
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    legend: LegendOption,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    path: String,
    passed: bool,
    failures: &'a [Failure],
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let legend = args.legend.load()?;
    let files = files::find(&args.paths, files::REPLAYS)?;
    let results: Vec<_> = files.par_iter().map(|file| replay::test(&file.path, &legend)).collect();
    let outcomes: Vec<Outcome> = results.iter().map(outcome).collect();

    let printed = files.iter().zip(results).try_for_each(|(file, result)| match args.json {
        true => print_as_json(&file.path, result),
        false => print_as_text(&file.path, result),
    });
    let passed = outcomes.iter().filter(|&&outcome| outcome == Outcome::Success).count();
    let printed = printed.and_then(|()| match args.json {
        true => Ok(()),
        false => print_line(format_args!("{passed} passed, {} failed", files.len() - passed)),
    });
    conclude(printed, outcomes.into_iter().max().unwrap_or(Outcome::Success))
}

fn outcome(result: &Result<Vec<Failure>, LoadError>) -> Outcome {
    match result {
        Ok(failures) if failures.is_empty() => Outcome::Success,
        Ok(_) => Outcome::No,
        Err(_) => Outcome::Trouble,
    }
}

fn print_as_text(path: &Path, result: Result<Vec<Failure>, LoadError>) -> io::Result<()> {
    let path = shown(path);
    let verdict = if outcome(&result) == Outcome::Success { "ok  " } else { "FAIL" };
    print_line(format_args!("{verdict} {path}"))?;
    for Failure { line, message, picture } in result.unwrap_or_else(print_unread) {
        print_line(format_args!("  {path}:{line}: {message}"))?;
        for row in picture.iter().flat_map(|picture| picture.lines()) {
            print_line(format!("  | {row}").trim_end())?;
        }
    }
    Ok(())
}

/// Says on standard error why a replay could not be read. None of its lines has failed.
fn print_unread(error: LoadError) -> Vec<Failure> {
    print_error(&error.into());
    Vec::new()
}

fn print_as_json(path: &Path, result: Result<Vec<Failure>, LoadError>) -> io::Result<()> {
    let failures = result.unwrap_or_else(|error| {
        let failures = match &error {
            LoadError::Invalid(invalid) => {
                let errors = invalid.diagnostics().iter();
                errors.map(|error| Failure::new(error.place.line, &error.to_string())).collect()
            }
            LoadError::Unreadable { .. } => vec![Failure::new(1, &error.to_string())],
        };
        print_error(&error.into());
        failures
    });
    print_json(&JsonLine {
        path: json_path(path),
        passed: failures.is_empty(),
        failures: &failures,
    })
}
