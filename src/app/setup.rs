//! What a host gives a game to begin with.

use std::sync::Arc;

use jiff::Timestamp;
use ratatui::layout::Size;

use super::community::Rights;
use super::desk::Opened;
use super::level::Level;
use super::race::venue::Entrant;
use crate::replay::Inputs;
use crate::store::{PlayerId, Profile, StoreError};
use crate::view::Depth;

/// How a game begins.
pub struct Setup {
    /// The first screen.
    pub start: Start,
    /// The levels to list. Only on a server may there be none.
    pub levels: Arc<Vec<Level>>,
    /// Whose progress to save. With none, the player is a guest.
    pub player: Option<PlayerId>,
    /// What the store had for them.
    pub profile: Result<Profile, StoreError>,
    /// The terminal's size, as it gives it.
    pub window: Size,
    /// The most of a window to draw in.
    pub largest_window: Size,
    /// The terminal's colours, which the player's setting overrides.
    pub depth: Depth,
    /// Colours that override that setting in turn.
    pub forced_depth: Option<Depth>,
    /// Whether the collision overlay starts on.
    pub overlay: bool,
    /// What other players know this one as. With none, there are no others and no leaderboards.
    pub name: Option<Arc<str>>,
    /// The kind of SSH key that the player has come with, such as `Ed25519`.
    pub key_kind: Option<&'static str>,
    /// Present on a server that has published levels, or takes them.
    pub rights: Option<Rights>,
    /// Present on a server, where there are others to race.
    pub entrant: Option<Entrant>,
}

/// The first screen. Leaving it ends the game.
pub enum Start {
    /// The title.
    Title,
    /// The list of levels.
    Levels,
    /// The first level.
    Play,
    /// This level, which need not be listed.
    Level(Level),
    /// The editor, on a level that the host's desk has open.
    Edit(Box<Opened>),
    /// The racing room of this name, or an open one, over the title.
    Race(Option<String>),
    /// The daily level of this moment.
    Daily(Timestamp),
    /// A replay of the first level.
    Watch(Inputs),
    /// The same for an audience with no keyboard, so with no word of keys.
    Film(Inputs),
}

impl Setup {
    /// A guest's game at 80x24 in 256 colours.
    pub fn new(start: Start, levels: Arc<Vec<Level>>) -> Self {
        Setup {
            start,
            levels,
            player: None,
            profile: Ok(Profile::default()),
            window: Size::new(80, 24),
            largest_window: Size::new(500, 200),
            depth: Depth::Full,
            forced_depth: None,
            overlay: false,
            name: None,
            key_kind: None,
            rights: None,
            entrant: None,
        }
    }
}
