//! A whole replay file, parsed.

use std::path::Path;

use super::expect::Expectation;
use super::inputs::Inputs;
use super::source::Source;
use super::statement::{Statement, lengthen};
use super::words::first_word;
use crate::map::diagnostic::Errors;
use crate::map::{Legend, LoadError, Map, ParseError, file, text};
use crate::sim::{Buttons, Ticks};

/// A replay's lines, before its map has been read.
#[derive(Debug, Default)]
pub(super) struct Script {
    pub source: Source,
    pub instructions: Vec<Instruction>,
}

#[derive(Debug)]
pub(super) enum Instruction {
    Step(Ticks, Buttons),
    Expect { line: u32, expectation: Box<Expectation> },
}

impl Script {
    /// Reads the file at `path` and gives it to `then`, whose errors name the file too.
    pub fn load<T>(
        path: &Path,
        legend: &Legend,
        then: impl FnOnce(Script) -> Result<T, LoadError>,
    ) -> Result<T, LoadError> {
        let is_map = |text: &str| {
            file::has_extension(path, "map")
                || !file::has_extension(path, "replay") && Map::parse(text, legend).is_ok()
        };
        file::load(path, |text| match Script::parse(text) {
            Ok(script) => then(script),
            Err(_) if is_map(text) => {
                let advice = "it is a map, not a replay; use `skyhop play` or `skyhop check`";
                Err(LoadError::wrong_kind(path, advice))
            }
            Err(error) => Err(error.into()),
        })
    }

    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let (mut script, mut errors) = (Script::default(), Errors::default());
        let mut length = Ticks::ZERO;
        for line in text::lines(text) {
            match errors.keep(Statement::parse(line)) {
                None if errors.is_full() => break,
                None | Some(Statement::Nothing) => {}
                Some(Statement::Source(says)) => {
                    // Nothing else that is said of a newer replay could be trusted.
                    says.check_rules(line)?;
                    errors.keep(script.source.add(line, says));
                }
                Some(Statement::Step(ticks, buttons)) => {
                    length = lengthen(line, length, ticks)?;
                    script.instructions.push(Instruction::Step(ticks, buttons));
                }
                Some(Statement::Expect(expectation)) => {
                    let expectation = Box::new(expectation);
                    script
                        .instructions
                        .push(Instruction::Expect { line: line.number, expectation });
                }
                Some(Statement::Look(_) | Statement::New | Statement::Bot(_)) => errors.add(|| {
                    let (word, _) = first_word(line.text.trim());
                    line.error(word, format!("`{word}` is only for a bot of `skyhop trace -`"))
                }),
            }
        }
        errors.finish(Ok(script))
    }

    pub fn inputs(&self) -> Inputs {
        let mut inputs = Inputs::default();
        for instruction in &self.instructions {
            if let Instruction::Step(ticks, buttons) = *instruction {
                inputs.push(ticks, buttons);
            }
        }
        inputs
    }
}
