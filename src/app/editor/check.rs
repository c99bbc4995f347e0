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
use crate::solver::lint::{Standard, lint};
use crate::solver::{Budget, Options, Report, Verdict, solve};

const SHORT_SEARCH: Budget = Budget(100_000);
const LONG_SEARCH: Budget = Budget(2_000_000);

#[derive(Default)]
pub struct Checker {
    /// What was last asked about.
    document: Option<Document>,
    pending: Option<Pending<Finding>>,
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
    rest: Rest,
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

/// What is left to do for a finding.
#[derive(Clone)]
enum Rest {
    Search,
    Lint(Arc<(Map, Report)>),
    Nothing,
}

impl Checker {
    /// What is known of the document that was last followed.
    pub fn current(&self) -> Option<&Finding> {
        self.last.as_ref().filter(|finding| Some(&finding.document) == self.document.as_ref())
    }

    /// Starts on `document`, if it is a new one, in place of any work that has not begun.
    pub fn follow(&mut self, document: &Document, context: &mut Context) {
        if self.document.as_ref() != Some(document) {
            let document = self.document.insert(document.clone()).clone();
            self.pending = Some(context.compute(|| Finding::of(document, SHORT_SEARCH)));
        }
    }

    /// Takes the answer, if it has come, and asks the next question.
    pub fn hear(&mut self, context: &mut Context) {
        let Some(finding) = self.pending.as_ref().and_then(Pending::get).cloned() else { return };
        self.last = Some(finding.clone());
        self.pending = match finding.rest.clone() {
            Rest::Search => Some(context.compute(|| Finding::of(finding.document, LONG_SEARCH))),
            Rest::Lint(solved) => {
                Some(context.compute(move || finding.linted(&solved.0, &solved.1)))
            }
            Rest::Nothing => None,
        };
    }
}

impl Finding {
    /// Whether there is no more to come.
    pub fn is_final(&self) -> bool {
        matches!(self.rest, Rest::Nothing)
    }

    fn of(document: Document, budget: Budget) -> Self {
        let mut finding = Finding {
            outcome: Outcome::Invalid,
            start: None,
            route: None,
            problems: Vec::new(),
            medals: None,
            rest: Rest::Nothing,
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
        if !report.end.is_won() {
            let at = Some(self.document.locate(report.furthest));
            self.problems
                .push(Problem { at, message: "the player gets no further than this".into() });
        }
        self.rest = match self.outcome {
            Outcome::Searching => Rest::Search,
            _ => Rest::Lint(Arc::new((map, report))),
        };
    }

    fn linted(mut self, map: &Map, report: &Report) -> Self {
        let found = lint(map, report, Standard::default());
        self.problems.extend(found.warnings.into_iter().map(|warning| Problem {
            at: warning.at.map(|at| self.document.locate(at)),
            message: warning.message,
        }));
        Finding { medals: found.medals, rest: Rest::Nothing, ..self }
    }
}
