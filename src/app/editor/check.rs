//! Judges each version of the document, away from the thread that draws.
//!
//! The verdict comes first, from a short search. The lint, or a longer search, follows only if the
//! document is still the same by then.

use std::sync::Arc;

use super::path::Path;
use crate::app::compute::Pending;
use crate::app::context::Context;
use crate::map::{Document, Map, Medals, TilePos};
use crate::sim::Ticks;
use crate::solver::lint::{Lint, Standard, lint_layout, lint_pace};
use crate::solver::{Budget, Options, Report, Verdict, solve};

const SHORT_SEARCH: Budget = Budget(100_000);
const LONG_SEARCH: Budget = Budget(2_000_000);
/// They take about as long as each other, and run side by side.
const LINT_HALVES: [fn(&Map, &Report) -> Lint; 2] =
    [|map, report| lint_layout(map, report, Standard::default()), lint_pace];

#[derive(Default)]
pub struct Checker {
    /// What was last asked about.
    document: Option<Document>,
    verdict: Option<Pending<Finding>>,
    lints: Vec<Pending<Lint>>,
    /// The latest, which may be about an earlier document.
    pub last: Option<Finding>,
}

/// What is known of one document. Its places are the document's.
#[derive(Clone)]
pub struct Finding {
    pub document: Document,
    pub outcome: Outcome,
    /// Where the player starts.
    pub start: Option<TilePos>,
    /// To the win, or as far as the search got.
    pub route: Option<Path>,
    pub problems: Vec<Problem>,
    pub medals: Option<Medals>,
    solved: Option<Arc<(Map, Report)>>,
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

impl Checker {
    /// What is known of the document that was last followed.
    pub fn current(&self) -> Option<&Finding> {
        self.last.as_ref().filter(|finding| Some(&finding.document) == self.document.as_ref())
    }

    /// Whether more is to come.
    pub fn is_busy(&self) -> bool {
        self.verdict.is_some() || !self.lints.is_empty()
    }

    /// Starts on `document`, if it is a new one, in place of any work that has not begun.
    pub fn follow(&mut self, document: &Document, context: &mut Context) {
        if self.document.as_ref() != Some(document) {
            let document = self.document.insert(document.clone()).clone();
            self.verdict = Some(context.compute(|| Finding::of(document, SHORT_SEARCH)));
            self.lints.clear();
        }
    }

    /// Takes the answers that have come, and asks the next questions.
    pub fn hear(&mut self, context: &mut Context) {
        let verdict = self.verdict.take_if(|verdict| verdict.get().is_some());
        if let Some(finding) = verdict.as_ref().and_then(Pending::get) {
            let Finding { document, outcome, solved, .. } =
                self.last.insert(finding.clone()).clone();
            if outcome == Outcome::Searching {
                self.verdict =
                    Some(context.compute_at_leisure(|| Finding::of(document, LONG_SEARCH)));
            } else if let Some(solved) = solved {
                let start = |half: fn(&Map, &Report) -> Lint| {
                    let solved = solved.clone();
                    context.compute_at_leisure(move || half(&solved.0, &solved.1))
                };
                self.lints = LINT_HALVES.map(start).into();
            }
        }
        for lint in self.lints.extract_if(.., |lint| lint.get().is_some()) {
            self.last.iter_mut().zip(lint.get()).for_each(|(finding, lint)| finding.add(lint));
        }
    }
}

impl Finding {
    fn of(document: Document, budget: Budget) -> Self {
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
            Ok(map) => finding.judge(map, budget),
            Err(error) => finding.problems.extend(error.diagnostics().iter().map(|error| {
                let advice = error.suggestion.as_ref().map(|advice| format!("; {advice}"));
                Problem { at: None, message: error.message.clone() + &advice.unwrap_or_default() }
            })),
        }
        finding
    }

    fn judge(&mut self, map: Map, budget: Budget) {
        let report = solve(&map, Options { budget, ..Options::default() });
        self.start = Some(self.document.locate(map.start()));
        self.route = Some(Path::of_route(&map, self.document.area().first, report.route()));
        self.outcome = match report.verdict {
            Verdict::Finishable(_) => Outcome::Finishable(report.end.tick),
            Verdict::Impossible => Outcome::Impossible,
            Verdict::Unknown if budget == SHORT_SEARCH => Outcome::Searching,
            Verdict::Unknown => Outcome::Unknown,
        };
        self.problems.extend(report.obstacles(&map).iter().map(|obstacle| Problem {
            at: Some(self.document.locate(obstacle.at)),
            message: obstacle.to_string(),
        }));
        if !report.end.is_won() && self.problems.is_empty() {
            let at = Some(self.document.locate(report.furthest));
            self.problems
                .push(Problem { at, message: "the player gets no further than this".into() });
        }
        self.solved = Some(Arc::new((map, report)));
    }

    fn add(&mut self, lint: &Lint) {
        self.problems.extend(lint.warnings.iter().map(|warning| Problem {
            at: warning.at.map(|at| self.document.locate(at)),
            message: warning.message.clone(),
        }));
        self.medals = self.medals.or(lint.medals);
    }
}
