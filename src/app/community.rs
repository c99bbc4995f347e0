//! What a game can ask of its server about published levels.
//!
//! A screen [asks](super::context::Context::ask), keeps the [`Pending`](super::compute::Pending)
//! answer, and looks at it when it hears `News::Computed`. A change is made whether or not its
//! answer is still wanted.

use super::compute::Promise;
use super::level::Level;
use crate::map::Fingerprint;
use crate::replay::Inputs;
use crate::store::{Overall, Page, PublishedId, Query, Rank};

/// The size of the largest draft or published map.
pub const MOST_MAP_BYTES: usize = 128 << 10;
/// The most tiles in a map that is published, or drawn on a server.
pub const MOST_MAP_TILES: usize = 100_000;
/// The most characters in a draft's name.
pub const LONGEST_DRAFT_NAME: usize = 64;

/// What a player may do on a server that has published levels, beyond playing them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rights {
    /// Whether they may keep drafts, and publish.
    pub publishes: bool,
    /// Whether they may remove anyone's level.
    pub is_admin: bool,
}

/// What was asked for, or a line for the player that says why not.
pub type Answer<T> = Result<T, String>;

/// A question or a change, with the promise of its answer.
#[derive(Debug)]
pub enum CommunityRequest {
    /// Part of a list of levels.
    Browse(Query, Promise<Answer<Page>>),
    /// A level, ready to play.
    Open(PublishedId, Promise<Answer<Level>>),
    /// Gives or takes back the player's like.
    Like(PublishedId, bool, Promise<Answer<()>>),
    /// The player's place on the board of this map, if they have a record.
    Rank(Fingerprint, Promise<Answer<Option<Rank>>>),
    /// Everyone's points from the boards of these maps, the most first.
    Overall(Vec<Fingerprint>, Promise<Answer<Vec<Overall>>>),
    /// Removes a level.
    Remove(PublishedId, Promise<Answer<()>>),
    /// Checks this text of a map, and publishes it. With the buttons of a game that the player has
    /// just won on it from its start, the solver need not finish it.
    Publish(String, Option<Inputs>, Promise<Answer<PublishedId>>),
}
