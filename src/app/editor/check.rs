//! Judges each version of the document, away from the thread that draws.
//!
//! The verdict comes first, and then each part of the lint as it is ready. All of them start from
//! what they found before the edit, and stop when there is another. Last, and with nobody waiting,
//! the map is solved afresh, for the medals and for any short cut that the edit has opened.

use std::sync::Arc;

use super::finding::{Finding, LONG_SEARCH, Outcome, SHORT_SEARCH, Solved};
use crate::app::compute::Pending;
use crate::app::context::Context;
use crate::map::{Document, Medals};
use crate::solver::halt::Halt;
use crate::solver::lint::{Outcomes, Pace, Standard, Warning, Wins, lint_layout};

#[derive(Default)]
pub struct Checker {
    round: Option<Round>,
    /// The latest, which may be about an earlier document.
    pub last: Option<Finding>,
    /// What the next round can start from.
    last_won: Option<Arc<Solved>>,
    outcomes: Arc<Outcomes>,
    wins: Arc<Wins>,
}

/// The work on one document, which stops when this is dropped.
struct Round {
    document: Document,
    halt: Halt,
    /// The questions whose answers the author is waiting for.
    awaited: Vec<Pending<Answer>>,
    review: Option<Pending<Answer>>,
}

type Question = Box<dyn FnOnce(&Solved, &Halt) -> Answer + Send>;

#[derive(Clone)]
enum Answer {
    Verdict(Finding),
    Layout(Vec<Warning>, Arc<Outcomes>),
    Keys(Option<Warning>, Arc<Wins>),
    Medal(Option<Warning>, Arc<Wins>),
    Review(Finding, Option<Medals>),
}

impl Checker {
    /// What is known of the document that was last followed.
    pub fn current(&self) -> Option<&Finding> {
        let document = &self.round.as_ref()?.document;
        self.last.as_ref().filter(|finding| finding.document == *document)
    }

    /// Whether a verdict or a warning may yet come.
    pub fn is_busy(&self) -> bool {
        self.round.as_ref().is_some_and(|round| !round.awaited.is_empty())
    }

    /// Starts on `document`, if it is a new one, in place of all other work.
    pub fn follow(&mut self, document: &Document, context: &mut Context) {
        if self.round.as_ref().is_some_and(|round| round.document == *document) {
            return;
        }
        let halt = Halt::default();
        let verdict = context.compute({
            let (document, halt, old) = (document.clone(), halt.clone(), self.last_won.clone());
            move || {
                let old = old.as_ref().and_then(|old| old.win.as_ref());
                Answer::Verdict(Finding::of(document, old, SHORT_SEARCH, &halt))
            }
        });
        let (document, awaited) = (document.clone(), vec![verdict]);
        self.round = Some(Round { document, halt, awaited, review: None });
    }

    /// Takes the answers that have come, and asks the next questions.
    pub fn hear(&mut self, context: &mut Context) {
        while let Some(answer) = self.round.as_mut().and_then(Round::take_answer) {
            self.take(&answer);
            self.ask_after(&answer, context);
        }
    }

    fn take(&mut self, answer: &Answer) {
        match (answer, &mut self.last) {
            (Answer::Verdict(finding), last) => *last = Some(finding.clone()),
            (Answer::Layout(warnings, outcomes), Some(last)) => {
                last.warn(warnings);
                self.outcomes = outcomes.clone();
            }
            (Answer::Keys(warning, wins) | Answer::Medal(warning, wins), Some(last)) => {
                last.warn(warning.as_slice());
                self.wins = wins.clone();
            }
            (Answer::Review(fresh, medals), Some(last)) => {
                if merit(fresh) < merit(last) {
                    *last = Finding { problems: last.problems.clone(), ..fresh.clone() };
                }
                last.medals = *medals;
            }
            (_, None) => {}
        }
        let solved = self.last.as_ref().and_then(|last| last.solved.clone());
        self.last_won = solved.filter(|solved| solved.win.is_some()).or(self.last_won.take());
    }

    fn ask_after(&mut self, answer: &Answer, context: &mut Context) {
        let (Some(round), Some(last)) = (&mut self.round, &self.last) else { return };
        let Some(solved) = last.solved.clone() else { return };
        let (document, outcomes, wins) =
            (last.document.clone(), self.outcomes.clone(), self.wins.clone());
        let (is_won, halt) = (solved.win.is_some(), round.halt.clone());
        let mut ask = |question: Question| {
            let (solved, halt) = (solved.clone(), halt.clone());
            context.compute_at_leisure(move || question(&solved, &halt))
        };
        match answer {
            Answer::Verdict(Finding { outcome: Outcome::Searching, .. }) => {
                let search = |_: &_, halt: &_| {
                    Answer::Verdict(Finding::of(document, None, LONG_SEARCH, halt))
                };
                round.awaited.push(ask(Box::new(search)));
            }
            Answer::Verdict(_) => {
                round.awaited.push(ask(Box::new(move |it, halt| layout(it, &outcomes, halt))));
                round.awaited.push(ask(Box::new(move |it, halt| keys(it, &wins, halt))));
            }
            Answer::Keys(..) => {
                round.awaited.push(ask(Box::new(move |it, halt| medal(it, &wins, halt))));
            }
            Answer::Layout(..) | Answer::Medal(..) if is_won && round.awaited.is_empty() => {
                round.review = Some(ask(Box::new(|it, halt| review(document, it, halt))));
            }
            Answer::Layout(..) | Answer::Medal(..) | Answer::Review(..) => {}
        }
    }
}

impl Round {
    fn take_answer(&mut self) -> Option<Answer> {
        let has_come = |answer: &mut Pending<Answer>| answer.get().is_some();
        let awaited = self.awaited.extract_if(.., has_come).next();
        awaited.or_else(|| self.review.take_if(has_come))?.get().cloned()
    }
}

impl Drop for Round {
    fn drop(&mut self) {
        self.halt.call();
    }
}

fn layout(Solved { map, report, .. }: &Solved, outcomes: &Outcomes, halt: &Halt) -> Answer {
    let mut outcomes = outcomes.clone();
    let found = lint_layout(map, report, Standard::default(), &mut outcomes, halt);
    Answer::Layout(found.warnings, outcomes.into())
}

fn keys(Solved { map, report, .. }: &Solved, wins: &Wins, halt: &Halt) -> Answer {
    let mut wins = wins.clone();
    let warning = Pace::new(map, report, halt).and_then(|pace| pace.keys(&mut wins));
    Answer::Keys(warning, wins.into())
}

fn medal(Solved { map, report, .. }: &Solved, wins: &Wins, halt: &Halt) -> Answer {
    let mut wins = wins.clone();
    let warning = Pace::new(map, report, halt).and_then(|pace| pace.medal(&mut wins));
    Answer::Medal(warning, wins.into())
}

fn review(document: Document, known: &Solved, halt: &Halt) -> Answer {
    let fresh = Finding::of(document, None, LONG_SEARCH, halt);
    let won = fresh.solved.as_deref().filter(|solved| solved.win.is_some()).unwrap_or(known);
    let medals = Pace::new(&won.map, &won.report, halt).map(|pace| pace.medals());
    Answer::Review(fresh, medals)
}

/// The less, the better a finding's route.
fn merit(finding: &Finding) -> impl Ord + use<> {
    let win = finding.solved.as_ref().and_then(|solved| solved.win.as_ref());
    (win.is_none(), win.map(|win| (win.deaths, win.time)))
}
