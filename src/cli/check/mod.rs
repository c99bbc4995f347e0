//! `skyhop check`: searches for a way to finish each map.

mod checked;
mod reasons;
mod warnings;

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::batch::{in_order, progress_bar};
use super::files::{self, Found};
use super::input::Input;
use super::options::{ForceOption, LegendOption};
use super::output::{conclude, json_path, print_error, print_json, print_line, shown};
use super::{Outcome, input};
use crate::host::destination::{Destination, FileKind};
use crate::map::Legend;
use crate::replay::{self, Paths};
use crate::solver::{self, Budget, Options, Report};
use checked::{Checked, Verdict};
use warnings::Linted;

/// Parse maps and search for a way to finish each
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop check first.map
  skyhop check first.map --lint
  skyhop check maps --all-coins --routes routes")]
pub struct Args {
    /// Maps, folders to search for them, built-in levels' numbers, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print one line of JSON for each map
    #[arg(long)]
    json: bool,
    /// Write each route that is found to DIR, as a replay
    #[arg(long, value_name = "DIR")]
    routes: Option<PathBuf>,
    #[command(flatten)]
    force: ForceOption,
    /// Ask for a route that takes every coin
    #[arg(long)]
    all_coins: bool,
    /// Also look for mistakes of design, and suggest medal times
    #[arg(long)]
    lint: bool,
    /// Check N maps at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Give up on a map after searching this many states
    #[arg(long, value_name = "STATES", default_value_t = Budget::default().0)]
    budget: usize,
    #[command(flatten)]
    legend: LegendOption,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let legend = args.legend.load()?;
    let files = files::find(&args.paths, files::MAPS)?;
    let routes = args.routes.as_ref().map(|folder| route_files(folder, &files, &args));
    let routes = routes.transpose()?.unwrap_or_default();
    let progress = progress_bar("Checking", files.len())?;
    let (mut outcome, mut printed) = (Outcome::Success, Ok(()));
    let mut tally = BTreeMap::<Verdict, usize>::new();
    let work = |file: &Found| {
        let checked = check(file, &legend, routes.get(&file.within), &args);
        progress.inc(1);
        checked
    };
    in_order(&files, args.jobs, work, |file, checked| {
        *tally.entry(checked.verdict).or_default() += 1;
        outcome = outcome.max(checked.outcome());
        progress.suspend(|| {
            checked.error.iter().for_each(print_error);
            if printed.is_ok() {
                printed = if args.json { print_json(&checked) } else { checked.print(&file.path) };
            }
        });
    })?;
    progress.finish_and_clear();

    if !args.json && files.len() > 1 {
        let counts: Vec<_> =
            tally.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        printed = printed.and_then(|()| print_line(counts.join(", ")));
    }
    conclude(printed, outcome)
}

/// Prints what `check` would say of the map at `path`.
pub fn print_report(path: &Path, input: &Input, report: &Report) -> io::Result<Outcome> {
    let checked = Checked::solved(input, report);
    checked.print(path)?;
    Ok(checked.outcome())
}

fn check(file: &Found, legend: &Legend, route_file: Option<&Destination>, args: &Args) -> Checked {
    let mut checked = match input::load(&file.path, legend) {
        Ok(input) => solve(&input, &file.path, route_file, args),
        Err(error) => Checked::invalid(error),
    };
    checked.path = json_path(&file.path);
    // With `--lint`, even an invalid map has its fields in JSON.
    checked.linted = checked.linted.or_else(|| args.lint.then(Linted::default));
    checked
}

fn solve(input: &Input, path: &Path, route_file: Option<&Destination>, args: &Args) -> Checked {
    let map = &input.map;
    let report =
        solver::solve(map, Options { all_coins: args.all_coins, budget: Budget(args.budget) });
    let mut checked = Checked::solved(input, &report);
    checked.linted = args.lint.then(|| Linted::new(map, &report));
    if let (solver::Verdict::Finishable(route), Some(out)) = (&report.verdict, route_file) {
        let paths = Paths { map: Some(path), legend: args.legend.path.as_deref() };
        let text = replay::text_for(out.path(), map, route, paths).with_context(|| out.failure());
        checked.error = text.and_then(|text| out.write_text(&text)).err();
    }
    checked
}

/// Where in `folder` each map's route goes, by the map's [`Found::within`].
fn route_files(
    folder: &Path,
    files: &[Found],
    args: &Args,
) -> anyhow::Result<HashMap<PathBuf, Destination>> {
    let (mut owners, mut routes) = (HashMap::new(), HashMap::new());
    for file in files {
        let route = folder.join(file.within.with_extension("replay"));
        if let Some(other) = owners.insert(route.clone(), &file.path)
            && *other != file.path
        {
            let [one, other, route] = [other, &file.path, &route].map(|path| shown(path));
            bail!("the routes of {one} and {other} would both be written to {route}");
        }
        let route = args.force.destination(route, FileKind::Replay)?;
        routes.insert(
            file.within.clone(),
            route.apart_from([&file.path].into_iter().chain(&args.legend.path))?,
        );
    }
    Ok(routes)
}
