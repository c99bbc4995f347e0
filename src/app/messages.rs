//! What passes between a game and its host, beyond the terminal's bytes.

use std::sync::Arc;

use super::community::CommunityRequest;
use super::compute::Work;
use super::desk::{DeskReply, DeskRequest};
use super::level::{Level, LevelId};
use crate::map::{LoadError, Map};
use crate::replay::Inputs;
use crate::sim::Player;
use crate::store::{Job, Reply, StoreError};
use crate::view::{Ghost, Outfit};

/// Something that the game needs its host to do.
#[derive(Debug)]
pub enum Request {
    /// Give this to the store, and answer with [`Notice::Stored`].
    Store(Job),
    /// Write this attempt to a file, if the player asked for one.
    Record(Recording),
    /// Do this away from the game, and answer with [`Notice::Computed`].
    Compute(Work),
    /// Keep the promise in this, and answer with [`Notice::Computed`]. Only a server is asked.
    Community(CommunityRequest),
    /// Do this with the author's levels, and answer with [`Notice::Desk`].
    Desk(DeskRequest),
    /// Stop the process, as Ctrl-Z does in a shell.
    Suspend,
}

/// Something that the host tells the game.
#[derive(Debug)]
pub enum Notice {
    /// An answer to a [`Request::Store`], in the order that the store gave it.
    Stored(Result<Reply, StoreError>),
    /// The file of this level was saved.
    Reloaded(LevelId, Box<Result<Map, LoadError>>),
    /// A [`Request::Compute`] or a [`Request::Community`] is done, or a racing room has changed.
    Computed,
    /// The levels to list from now on. A game in progress keeps its own.
    Levels(Arc<Vec<Level>>),
    /// An answer to a [`Request::Desk`], or news of the level that is being edited.
    Desk(DeskReply),
    /// The terminal has stopped answering or is gone, or is back.
    Connected(bool),
    /// Who else is on the server.
    Online(Online),
    /// A line for the player to read. It has no control characters.
    Say(String),
}

/// One attempt at a level, from its start.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The level as it was then.
    pub level: Level,
    /// What was pressed.
    pub inputs: Inputs,
}

/// The columns that there is room for in a list of players.
pub const LONGEST_NAME: usize = 16;

/// The start of what is known to be harmless in the name of a player or a room, if there is any.
/// That rules out all that is invisible, reorders text or is another script's twin of a letter.
pub fn plain_name(wanted: &str, longest: usize) -> Option<String> {
    let is_plain = |letter: &char| letter.is_ascii_alphanumeric() || "-_.".contains(*letter);
    let name: String = wanted.chars().filter(is_plain).take(longest).collect();
    (!name.is_empty()).then_some(name)
}

/// The other players on a server.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Online {
    /// How many there are.
    pub count: usize,
    /// The names of a few, each with the title of the level that they are in.
    pub some: Vec<(Arc<str>, Option<Arc<str>>)>,
}

/// Another player in the same level, as they are now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Peer {
    /// It has no control characters.
    pub name: Arc<str>,
    /// Where they are.
    pub player: Player,
    /// What they wear.
    pub outfit: Outfit,
}

impl Peer {
    pub(super) fn ghost(&self) -> Ghost<'_> {
        Ghost { player: self.player, name: &self.name, outfit: self.outfit }
    }
}
