//! `skyhop check`: searches for a way to finish each map.

mod reasons;

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde::Serialize;

use super::batch::{in_order, progress_bar};
use super::files::{self, Found};
use super::input::Input;
use super::options::{ForceOption, LegendOption};
use super::output::{conclude, json_path, print_error, print_json, print_line, shown};
use super::warnings::Linted;
use super::{Outcome, input};
use crate::host::destination::{Destination, FileKind};
use crate::map::{Diagnostic, Legend, LoadError, Place};
use crate::replay::{self, Paths};
use crate::sim::Ticks;
use crate::solver::{self, Budget, Options, Report};
use reasons::Reason;

/// People are told the places of no more missed coins than this. JSON has them all.
const LISTED_COINS: usize = 20;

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
                printed = if args.json {
                    print_json(&checked)
                } else {
                    checked.print(&file.path).and_then(|()| {
                        checked.linted.iter().try_for_each(|it| it.print(&file.path))
                    })
                };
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

/// What is said of one map. It is serialised as a line of `--json`.
#[derive(Debug, Default, Serialize)]
struct Checked {
    path: String,
    verdict: Verdict,
    width: Option<i32>,
    height: Option<i32>,
    coins: Option<u32>,
    ticks: Option<u32>,
    errors: Vec<Fault>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deaths: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    furthest: Option<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    missed_coins: Vec<MissedCoin>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<Reason>,
    #[serde(flatten)]
    linted: Option<Linted>,
    /// What follows the verdict, for people.
    #[serde(skip)]
    summary: String,
    #[serde(skip)]
    reaches_goal: bool,
    /// Why the map is invalid, or its route was not written.
    #[serde(skip)]
    error: Option<anyhow::Error>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum Verdict {
    Finishable,
    Impossible,
    Unknown,
    #[default]
    Invalid,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Fault {
    InText(Diagnostic),
    Unreadable { line: u32, column: u32, message: String },
}

#[derive(Debug, Serialize)]
struct MissedCoin {
    #[serde(flatten)]
    place: Place,
    /// Whether it is proved that no route takes it.
    out_of_reach: bool,
}

fn check(file: &Found, legend: &Legend, route_file: Option<&Destination>, args: &Args) -> Checked {
    let path = json_path(&file.path);
    let input = match input::load(&file.path, legend) {
        Ok(input) => input,
        Err(error) => {
            return Checked {
                path,
                linted: args.lint.then(Linted::default),
                ..Checked::invalid(error)
            };
        }
    };
    let map = &input.map;
    let report =
        solver::solve(map, Options { all_coins: args.all_coins, budget: Budget(args.budget) });
    let linted = args.lint.then(|| Linted::new(map, &report));
    let mut checked = Checked { path, linted, ..Checked::solved(&input, &report) };
    if let (solver::Verdict::Finishable(route), Some(out)) = (&report.verdict, route_file) {
        let paths = Paths { map: Some(&file.path), legend: args.legend.path.as_deref() };
        let text = replay::text_for(out.path(), map, route, paths).with_context(|| out.failure());
        checked.error = text.and_then(|text| out.write_text(&text)).err();
    }
    checked
}

impl Checked {
    fn invalid(error: LoadError) -> Self {
        let (errors, summary) = match &error {
            LoadError::Invalid(invalid) => {
                let errors = invalid.diagnostics();
                (errors.iter().cloned().map(Fault::InText).collect(), count(errors.len(), "error"))
            }
            LoadError::Unreadable { .. } => {
                let fault = Fault::Unreadable { line: 1, column: 1, message: error.to_string() };
                (vec![fault], "it cannot be read".to_owned())
            }
        };
        let summary = format!(": {summary}");
        Checked { errors, summary, error: Some(error.into()), ..Checked::default() }
    }

    fn solved(Input { map, text, .. }: &Input, report: &Report) -> Self {
        let end = &report.end;
        let missed =
            |&at| MissedCoin { place: map.place(at), out_of_reach: report.reach(map).excludes(at) };
        let missed_coins: Vec<_> = report.missed_coins.iter().map(missed).collect();
        let (verdict, summary) = match report.verdict {
            solver::Verdict::Finishable(_) => (
                Verdict::Finishable,
                describe_route(end.tick, (end.coins, map.coins()), end.deaths),
            ),
            solver::Verdict::Impossible if report.reach(map).excludes_goal() => {
                (Verdict::Impossible, ": the goal is out of reach".to_owned())
            }
            solver::Verdict::Impossible => {
                let proved = missed_coins.iter().filter(|coin| coin.out_of_reach).count();
                (Verdict::Impossible, format!(": {} out of reach", count(proved, "coin")))
            }
            solver::Verdict::Unknown => {
                let wanted = if end.is_won() { "with every coin" } else { "to the goal" };
                (
                    Verdict::Unknown,
                    format!(": no route {wanted} was found, nor proof that there is none"),
                )
            }
        };
        let is_finishable = verdict == Verdict::Finishable;
        Checked {
            verdict,
            width: Some(map.width()),
            height: Some(map.height()),
            coins: Some(map.coins()),
            ticks: is_finishable.then_some(end.tick.0),
            deaths: is_finishable.then_some(end.deaths),
            furthest: (!is_finishable).then(|| map.place(report.furthest)),
            missed_coins,
            reasons: Reason::all(map, text, report),
            summary,
            reaches_goal: end.is_won(),
            ..Checked::default()
        }
    }

    /// A map with mistakes in it is an answer. A file that cannot be read or written is not.
    fn outcome(&self) -> Outcome {
        match (&self.error, &self.errors[..]) {
            (_, [Fault::InText(_), ..]) => Outcome::No,
            (Some(_), _) => Outcome::Trouble,
            _ if self.linted.as_ref().is_some_and(|it| !it.warnings.is_empty()) => Outcome::No,
            _ if self.verdict == Verdict::Finishable => Outcome::Success,
            _ => Outcome::No,
        }
    }

    fn print(&self, path: &Path) -> io::Result<()> {
        let (file, path) = (path, shown(path));
        let point_at = |Place { line, column }, what| {
            print_line(format_args!("  {path}:{line}:{column}: {what}"))
        };
        print_line(format_args!("{path}: {}{}", self.verdict, self.summary))?;
        if let Some(furthest) = self.furthest.filter(|_| !self.reaches_goal) {
            point_at(furthest, "the player gets this far")?;
        }
        for MissedCoin { place, out_of_reach } in self.missed_coins.iter().take(LISTED_COINS) {
            let fate =
                if *out_of_reach { "this coin is out of reach" } else { "this coin was not taken" };
            point_at(*place, fate)?;
        }
        if let more @ 1.. = self.missed_coins.len().saturating_sub(LISTED_COINS) {
            print_line(format_args!("  and {more} more, which --json lists"))?;
        }
        self.reasons.iter().try_for_each(|reason| reason.print(file))
    }
}

fn describe_route(time: Ticks, (taken, coins): (u32, u32), deaths: u32) -> String {
    let mut text = format!(" in {time}");
    if coins > 0 {
        text += &format!(", with {taken} of {}", count(coins as usize, "coin"));
    }
    if deaths > 0 {
        text += &format!(", after {}", count(deaths as usize, "death"));
    }
    text
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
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
