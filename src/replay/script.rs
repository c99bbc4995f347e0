//! A whole replay file, parsed.

use super::expect::Expectation;
use super::inputs::Inputs;
use super::source::Source;
use super::statement::{Statement, check_rules, lengthen};
use crate::map::diagnostic::Errors;
use crate::map::{ParseError, text};
use crate::sim::{Buttons, Ticks};

/// A replay's lines, before its map has been read.
#[derive(Debug, Default)]
pub(super) struct Script {
    pub source: Source,
    pub actions: Vec<Action>,
}

#[derive(Debug)]
pub(super) enum Action {
    Step(Ticks, Buttons),
    Expect { line: u32, expectation: Box<Expectation> },
}

impl Script {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let (mut script, mut errors) = (Script::default(), Errors::default());
        let mut length = Ticks::ZERO;
        for line in text::lines(text) {
            match errors.keep(Statement::parse(line)) {
                None if errors.is_full() => break,
                None | Some(Statement::Nothing) => {}
                // Nothing else that is said of a newer replay could be trusted.
                Some(Statement::Rules(version)) => check_rules(line, version)?,
                Some(Statement::Source(says)) => {
                    errors.keep(script.source.add(line, says));
                }
                Some(Statement::Step(ticks, buttons)) => {
                    length = lengthen(line, length, ticks)?;
                    script.actions.push(Action::Step(ticks, buttons));
                }
                Some(Statement::Expect(expectation)) => {
                    let expectation = Box::new(expectation);
                    script.actions.push(Action::Expect { line: line.number, expectation });
                }
                Some(Statement::Look | Statement::Reset) => errors.add(|| {
                    line.error(line.text.trim(), "`look` and `reset` are only for `skyhop trace -`")
                }),
            }
        }
        errors.finish(Ok(script))
    }

    pub fn inputs(&self) -> Inputs {
        let mut inputs = Inputs::default();
        for action in &self.actions {
            if let Action::Step(ticks, buttons) = *action {
                inputs.push(ticks, buttons);
            }
        }
        inputs
    }
}
