//! The replay format: recordings, found routes, ghosts and tests.

mod bot;
mod expect;
mod inputs;
mod script;
mod source;
mod statement;
mod test;
mod trace;
mod words;
mod write;

use std::path::Path;

pub(crate) use bot::{BotResult, Traced, serve_bot};
pub use inputs::Inputs;
use script::Script;
use source::Prefer;
pub(crate) use statement::column_and_row;
pub use test::{Failure, test};
pub(crate) use trace::Tracer;
pub use write::{Paths, save, write};
pub(crate) use write::{is_unedited_from_first_release, text_for, write_win};

use crate::map::file::folder_of;
use crate::map::{Legend, LoadError, Map};

/// A map and the buttons to play it with.
///
/// ```
/// use skyhop::map::Legend;
/// use skyhop::replay::Replay;
///
/// let replay = Replay::parse("| .@..D\n| #####\n25 right", ".", &Legend::default())?;
/// assert!(replay.inputs.play(&replay.map).is_won());
/// # Ok::<(), skyhop::map::LoadError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The replay's own copy of its map or, if it has none, the file that it names.
    pub map: Map,
    /// Its steps.
    pub inputs: Inputs,
}

impl Replay {
    /// Reads the file at `path`. `legend` serves where the replay names none of its own.
    pub fn load(path: impl AsRef<Path>, legend: &Legend) -> Result<Self, LoadError> {
        let path = path.as_ref();
        Script::load(path, legend, |script| Replay::of(&script, folder_of(path), legend))
    }

    /// Reads `text`, whose `map:` and `legend:` paths are relative to `folder`.
    pub fn parse(text: &str, folder: impl AsRef<Path>, legend: &Legend) -> Result<Self, LoadError> {
        Replay::of(&Script::parse(text)?, folder.as_ref(), legend)
    }

    fn of(script: &Script, folder: &Path, legend: &Legend) -> Result<Self, LoadError> {
        let map = script.source.map(Prefer::Copy, folder, legend)?;
        Ok(Replay { map, inputs: script.inputs() })
    }
}
