//! What `check` says of one map, to people and as JSON.

use std::io;
use std::path::Path;

use serde::Serialize;

use super::reasons::Reason;
use super::warnings::Linted;
use crate::cli::Outcome;
use crate::cli::input::Input;
use crate::cli::output::{print_at, print_left_out, print_line, shown};
use crate::map::text::counted;
use crate::map::{Diagnostic, LoadError, Place};
use crate::sim::Ticks;
use crate::solver::{self, Report};

/// People are told the places of no more missed coins than this. JSON has them all.
const LISTED_COINS: usize = 20;

/// What is said of one map. It is serialised as a line of `--json`.
#[derive(Debug, Default, Serialize)]
pub struct Checked {
    pub path: String,
    pub verdict: Verdict,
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
    pub linted: Option<Linted>,
    /// What follows the verdict, for people.
    #[serde(skip)]
    summary: String,
    #[serde(skip)]
    reaches_goal: bool,
    /// Why the map is invalid, or its route was not written.
    #[serde(skip)]
    pub error: Option<anyhow::Error>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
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

impl Checked {
    pub fn invalid(error: LoadError) -> Self {
        let (errors, summary) = match &error {
            LoadError::Invalid(invalid) => {
                let errors = invalid.diagnostics();
                (
                    errors.iter().cloned().map(Fault::InText).collect(),
                    counted(errors.len(), "error"),
                )
            }
            LoadError::Unreadable { .. } => {
                let fault = Fault::Unreadable { line: 1, column: 1, message: error.to_string() };
                (vec![fault], "it cannot be read".to_owned())
            }
        };
        let summary = format!(": {summary}");
        Checked { errors, summary, error: Some(error.into()), ..Checked::default() }
    }

    pub fn solved(Input { map, text, .. }: &Input, report: &Report) -> Self {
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
                (Verdict::Impossible, format!(": {} out of reach", counted(proved, "coin")))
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
    pub fn outcome(&self) -> Outcome {
        match (&self.error, &self.errors[..]) {
            (_, [Fault::InText(_), ..]) => Outcome::No,
            (Some(_), _) => Outcome::Trouble,
            _ if self.linted.as_ref().is_some_and(|it| !it.warnings.is_empty()) => Outcome::No,
            _ if self.verdict == Verdict::Finishable => Outcome::Success,
            _ => Outcome::No,
        }
    }

    pub fn print(&self, path: &Path) -> io::Result<()> {
        print_line(format_args!("{}: {}{}", shown(path), self.verdict, self.summary))?;
        if let Some(furthest) = self.furthest.filter(|_| !self.reaches_goal) {
            print_at(path, furthest, "the player gets this far")?;
        }
        for MissedCoin { place, out_of_reach } in self.missed_coins.iter().take(LISTED_COINS) {
            let fate =
                if *out_of_reach { "this coin is out of reach" } else { "this coin was not taken" };
            print_at(path, *place, fate)?;
        }
        print_left_out(self.missed_coins.len().saturating_sub(LISTED_COINS))?;
        self.reasons.iter().try_for_each(|reason| reason.print(path))?;
        self.linted.iter().try_for_each(|linted| linted.print(path))
    }
}

fn describe_route(time: Ticks, (taken, coins): (u32, u32), deaths: u32) -> String {
    let mut text = format!(" in {time}");
    if coins > 0 {
        text += &format!(", with {taken} of {}", counted(coins as usize, "coin"));
    }
    if deaths > 0 {
        text += &format!(", after {}", counted(deaths as usize, "death"));
    }
    text
}
