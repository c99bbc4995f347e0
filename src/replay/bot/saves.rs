//! The moments that a bot has saved, to come back to.

use rustc_hash::FxHashMap;

use crate::map::diagnostic::quoted;
use crate::map::text::Line;
use crate::map::{Diagnostic, Map};
use crate::sim::State;

const MOST_SAVES: usize = 100_000;
/// A save has a bit for each thing of the map. All of them together have no more than this many.
const MOST_BITS: usize = 1_000_000_000;
const LONGEST_NAME: usize = 200;

pub(super) struct Saves {
    states: FxHashMap<Box<str>, State>,
    most: usize,
}

impl Saves {
    pub fn new(map: &Map) -> Self {
        let most = MOST_SAVES.min(MOST_BITS / map.things.count.max(1));
        Saves { states: FxHashMap::default(), most }
    }

    /// `name` is a slice of `line`, as in the other methods.
    pub fn keep(&mut self, line: Line<'_>, name: &str, state: &State) -> Result<(), Diagnostic> {
        if let Some(saved) = self.states.get_mut(name) {
            saved.clone_from(state);
        } else if name.len() > LONGEST_NAME {
            return Err(line.error(
                name,
                format!("the name is longer than the limit of {LONGEST_NAME} bytes"),
            ));
        } else if self.states.len() == self.most {
            let error =
                line.error(name, format!("this would pass the limit of {} saves", self.most));
            return Err(error.suggest("use a name again, or `forget` one"));
        } else {
            self.states.insert(name.into(), state.clone());
        }
        Ok(())
    }

    pub fn get(&self, line: Line<'_>, name: &str) -> Result<&State, Diagnostic> {
        self.states.get(name).ok_or_else(|| unknown(line, name))
    }

    pub fn forget(&mut self, line: Line<'_>, name: &str) -> Result<(), Diagnostic> {
        self.states.remove(name).map(drop).ok_or_else(|| unknown(line, name))
    }
}

fn unknown(line: Line<'_>, name: &str) -> Diagnostic {
    line.error(name, format!("there is no save named {}", quoted(name)))
}
