//! What is known of one version of the document: its verdict, its route and its problems.

use std::sync::Arc;

use super::dots::Dots;
use crate::map::{Document, Map, Medals, ParseError, TilePos};
use crate::sim::{Buttons, Ticks};
use crate::solver::halt::Halt;
use crate::solver::lint::Warning;
use crate::solver::pilot::{Pilot, Win};
use crate::solver::{Budget, Options, Report, Verdict, solve_until};

pub const SHORT_SEARCH: Budget = Budget(100_000);
pub const LONG_SEARCH: Budget = Budget(2_000_000);

/// What is known of one document. Its places are the document's.
#[derive(Clone)]
pub struct Finding {
    pub document: Document,
    pub outcome: Outcome,
    /// Where the player starts.
    pub start: Option<TilePos>,
    /// To the win, or as far as the search got.
    pub route: Option<Dots>,
    pub problems: Vec<Problem>,
    pub medals: Option<Medals>,
    /// Present unless the document is invalid.
    pub solved: Option<Arc<Solved>>,
}

pub struct Solved {
    pub map: Map,
    pub report: Report,
    pub win: Option<Win<Buttons>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Finishable(Ticks),
    Impossible,
    /// The short search found nothing.
    Searching,
    Unknown,
    Invalid,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub at: Option<TilePos>,
    pub message: String,
}

impl Finding {
    /// Judges `document`, by the `old` win of an earlier version if that can be made to serve.
    pub fn of(document: Document, old: Option<&Win<Buttons>>, budget: Budget, halt: &Halt) -> Self {
        let mut finding = Finding {
            outcome: Outcome::Invalid,
            start: None,
            route: None,
            problems: Vec::new(),
            medals: None,
            solved: None,
            document,
        };
        match finding.document.write().1 {
            Ok(map) => {
                let solved = Solved::of(map, old, budget, halt);
                if !halt.is_called() {
                    finding.judge(solved, budget);
                }
            }
            Err(error) => finding.problems.extend(error.diagnostics().iter().map(|error| {
                let advice = error.suggestion.as_ref().map(|advice| format!("; {advice}"));
                Problem { at: None, message: error.message.clone() + &advice.unwrap_or_default() }
            })),
        }
        finding
    }

    pub fn warn(&mut self, warnings: &[Warning]) {
        self.problems.extend(warnings.iter().map(|warning| Problem {
            at: warning.at.map(|at| self.document.locate(at)),
            message: warning.message.clone(),
        }));
        // Whichever came first, they are read from left to right. Obstacles stay ahead of them.
        if matches!(self.outcome, Outcome::Finishable(_)) {
            self.problems.sort_by_key(|problem| problem.at.map_or(i32::MAX, |at| at.column));
        }
    }

    fn judge(&mut self, solved: Solved, budget: Budget) {
        let Solved { map, report, .. } = &solved;
        self.start = Some(self.document.locate(map.start()));
        self.route = Some(Dots::of_route(map, self.document.area().first, report.route()));
        self.outcome = match report.verdict {
            Verdict::Finishable(_) => Outcome::Finishable(report.end.tick),
            Verdict::Impossible => Outcome::Impossible,
            Verdict::Unknown if budget == SHORT_SEARCH => Outcome::Searching,
            Verdict::Unknown => Outcome::Unknown,
        };
        self.problems.extend(report.obstacles(map).iter().map(|obstacle| Problem {
            at: Some(self.document.locate(obstacle.at)),
            message: obstacle.to_string(),
        }));
        if !report.end.is_won() && self.problems.is_empty() {
            let at = Some(self.document.locate(report.furthest));
            self.problems
                .push(Problem { at, message: "the player gets no further than this".into() });
        }
        self.solved = Some(Arc::new(solved));
    }
}

impl Solved {
    fn of(map: Map, old: Option<&Win<Buttons>>, budget: Budget, halt: &Halt) -> Self {
        let pilot = Pilot::until(&map, None, halt);
        let report = match old.and_then(|old| pilot.route_again(old)) {
            Some(win) => Report::of_route(&map, win.inputs()),
            None => solve_until(&map, Options { budget, ..Options::default() }, halt),
        };
        let win = pilot.win_of(report.route());
        drop(pilot);
        Solved { map, report, win }
    }
}

/// As much of `error` as one line of the editor has room for.
pub fn first_message(error: ParseError) -> String {
    error.diagnostics()[0].message.clone()
}
