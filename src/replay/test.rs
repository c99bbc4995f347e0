//! Runs a replay as a test.

use std::path::Path;

use serde::Serialize;

use super::expect::picture;
use super::script::{Instruction, Script};
use super::source::Prefer;
use crate::map::file::folder_of;
use crate::map::{Legend, LoadError, Map};
use crate::sim::{State, step};

/// Only the first failures get a picture: the rest mostly follow from them.
const MOST_PICTURES: usize = 3;

/// A line of a replay that did not hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The line of the replay, from 1.
    pub line: u32,
    /// What was expected and what was found.
    pub message: String,
    /// The screen at that moment, for the first few failed expectations.
    #[serde(skip)]
    pub picture: Option<String>,
}

/// Plays the replay at `path` and gives what failed: nothing, if it passed.
///
/// The map's file is used rather than the replay's copy, and it is a failure if that is gone or
/// broken. So is having no `expect` line. An error means that the replay itself cannot be read.
pub fn test(path: impl AsRef<Path>, legend: &Legend) -> Result<Vec<Failure>, LoadError> {
    let path = path.as_ref();
    Script::load(path, legend, |script| {
        let map = script.source.map(Prefer::File, folder_of(path), legend);
        match (map, script.source.map_line()) {
            (Ok(map), _) => Ok(run(&script, &map)),
            (Err(error), Some(line)) => {
                Ok(error.to_string().lines().map(|message| Failure::new(line, message)).collect())
            }
            (Err(error), None) => Err(error),
        }
    })
}

fn run(script: &Script, map: &Map) -> Vec<Failure> {
    if !script
        .instructions
        .iter()
        .any(|instruction| matches!(instruction, Instruction::Expect { .. }))
    {
        return vec![Failure::new(1, "the replay has no `expect` line, so it tests nothing")];
    }
    let (mut state, mut failures) = (State::new(map), Vec::new());
    for instruction in &script.instructions {
        match instruction {
            Instruction::Step(ticks, buttons) => (0..ticks.0).for_each(|_| {
                step(map, &mut state, *buttons);
            }),
            Instruction::Expect { line, expectation } => {
                if let Err(message) = expectation.check(map, &state) {
                    let picture = (failures.len() < MOST_PICTURES).then(|| picture(map, &state));
                    failures.push(Failure { line: *line, message, picture });
                }
            }
        }
    }
    failures
}

impl Failure {
    pub(crate) fn new(line: u32, message: &str) -> Self {
        Failure { line, message: message.to_owned(), picture: None }
    }
}
