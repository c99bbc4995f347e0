//! What can be asked about published levels and drafts, and what is answered.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use crate::map::Fingerprint;
use crate::sim::Ticks;
use crate::store::player::PlayerId;

/// The number of a published level. Once given, it is never another level's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PublishedId(pub u32);

impl Display for PublishedId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Something to load or save. Any of them may be [denied](CommunityReply::Denied).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CommunityJob {
    /// Loads a part of the list of levels.
    Browse(Query),
    /// Loads a level.
    Load(PublishedId),
    /// Asks whether [`Publish`](Self::Publish) would be denied.
    MayPublish {
        /// The most levels of one player.
        most_each: u32,
        /// The most levels of all players.
        most_in_all: u32,
    },
    /// Adds a level, unless its author has already published these very bytes.
    Publish {
        /// It must have been checked.
        level: NewLevel,
        /// The most levels of one player.
        most_each: u32,
        /// The most levels of all players.
        most_in_all: u32,
    },
    /// Removes a level and its likes. Its records belong to its map, and stay.
    Remove {
        /// Which level.
        id: PublishedId,
        /// Whether it may be someone else's.
        is_admin: bool,
    },
    /// Gives or takes back the player's like.
    Like(PublishedId, bool),
    /// Counts a go at a level, unless the player is its author.
    CountPlay(PublishedId),
    /// Counts that go as won.
    CountClear(PublishedId),
    /// Bars someone from publishing, or lets them again.
    Bar(PlayerId, bool),
    /// Loads the player's place on the board of this map.
    Rank(Fingerprint),
    /// Adds up the boards of these maps.
    Overall(Vec<Fingerprint>),
    /// Loads the boards that the player has lost the lead of, since they last forgot them.
    LoadBeaten,
    /// Forgets those.
    ForgetBeaten,
    /// Loads the names of the player's drafts.
    ListDrafts,
    /// Loads the draft of this name.
    LoadDraft(String),
    /// Adds a draft, or replaces that of the same name.
    SaveDraft {
        /// What the player calls it.
        name: String,
        /// It need not be a valid map.
        text: String,
        /// The most drafts of one player. `NAME` and its unsaved changes, `NAME~`, count as one.
        most: u32,
    },
    /// Removes the draft of this name, if there is one.
    DeleteDraft(String),
}

impl CommunityJob {
    pub(crate) fn is_save(&self) -> bool {
        use CommunityJob::*;
        !matches!(self, Browse(_) | Load(_) | MayPublish { .. } | ListDrafts | LoadDraft(_))
            && !matches!(self, Rank(_) | Overall(_) | LoadBeaten)
    }

    /// Only drafts are kept for later. What others would see must not happen after its player
    /// has been told that it failed.
    pub(crate) fn is_retried(&self) -> bool {
        matches!(self, CommunityJob::SaveDraft { .. } | CommunityJob::DeleteDraft(_))
    }

    /// Whether it takes room that a full database does not have.
    pub(crate) fn needs_room(&self) -> bool {
        use CommunityJob::{Like, Publish, SaveDraft};
        matches!(self, Publish { .. } | SaveDraft { .. } | Like(_, true))
    }
}

/// The answer to a [`CommunityJob`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CommunityReply {
    /// The job is done, and has nothing to give.
    Done,
    /// Nothing was changed.
    Denied(Denial),
    /// Part of the list.
    Page(Page),
    /// A level, with its bytes as they were sent.
    Level(Listing, Vec<u8>),
    /// The level is on the disk, under this number.
    Published(PublishedId),
    /// The player's place, if they have a record.
    Rank(Option<Rank>),
    /// The most points first.
    Overall(Vec<Overall>),
    /// The leads that the player has lost.
    Beaten(Vec<Beaten>),
    /// The names of the player's drafts.
    Drafts(BTreeSet<String>),
    /// A draft's text, if there is such a draft.
    Draft(Option<String>),
}

impl CommunityReply {
    /// Changes this answer to `load` as `save` will once that is on the disk.
    pub(crate) fn apply(&mut self, load: &CommunityJob, save: &CommunityJob) {
        let (name, text) = match save {
            CommunityJob::SaveDraft { name, text, .. } => (name, Some(text)),
            CommunityJob::DeleteDraft(name) => (name, None),
            _ => return,
        };
        match (self, load) {
            (CommunityReply::Drafts(names), _) if text.is_some() => _ = names.insert(name.clone()),
            (CommunityReply::Drafts(names), _) => _ = names.remove(name),
            (CommunityReply::Draft(draft), CommunityJob::LoadDraft(wanted)) if wanted == name => {
                *draft = text.cloned();
            }
            _ => {}
        }
    }
}

/// Why a job may not be done, in words for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    /// It was never published, or has been removed.
    #[error("there is no level {0}")]
    NoSuchLevel(PublishedId),
    /// Only its author or an admin may.
    #[error("level {0} was published with another key")]
    NotOwn(PublishedId),
    /// An admin has barred the player.
    #[error("this key has been barred from publishing")]
    Barred,
    /// The player has this many.
    #[error("a key may have {0} published at a time; remove one first")]
    TooManyOwn(u32),
    /// The server has this many.
    #[error("the server is full, with {0} published")]
    TooManyInAll(u32),
    /// The player has this many.
    #[error("a key may keep {0} drafts; delete one first")]
    TooManyDrafts(u32),
}

/// A place among all who have finished a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    /// From 1.
    pub place: u32,
    /// How many they are.
    pub of: u32,
}

/// A line of the overall standing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overall {
    /// Whose it is.
    pub player: PlayerId,
    /// Their name when they last saved a run.
    pub name: String,
    /// Each board gives 10 for first place, down to 1 for tenth.
    pub points: u32,
}

/// A board that a player no longer leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beaten {
    /// Its map.
    pub level: Fingerprint,
    /// The level's title, if it is a published one.
    pub title: Option<String>,
    /// The name of who leads it now.
    pub by: String,
    /// Their time.
    pub time: Ticks,
}

/// A level to publish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewLevel {
    /// What the list calls it. It has no control characters.
    pub title: String,
    /// That of its map.
    pub fingerprint: Fingerprint,
    /// The map's file.
    pub bytes: Vec<u8>,
}

/// Which part of which list is wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// Which list.
    pub ranking: Ranking,
    /// A level's number, or a part of its title or its author's name, in either case.
    pub search: String,
    /// How many to pass over.
    pub first: u32,
    /// How many to give at most.
    pub count: u32,
}

/// An order of the levels. Of equals, the newer comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Ranking {
    /// By when they were published.
    #[default]
    New,
    /// By their likes.
    Liked,
    /// By how seldom they are won. Few plays count for less than many, and none come last.
    Hard,
    /// Only the player's own.
    Yours,
}

/// The answer to a [`Query`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// The length of the whole list.
    pub total: u32,
    /// The part that was asked for.
    pub listings: Vec<Listing>,
}

/// What the list shows of a published level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Its number.
    pub id: PublishedId,
    /// It has no control characters.
    pub title: String,
    /// Who published it.
    pub author: PlayerId,
    /// Their name at the time.
    pub author_name: String,
    /// That of its map.
    pub fingerprint: Fingerprint,
    /// How many keys like it.
    pub likes: u32,
    /// Whether the player who asked is one of them.
    pub is_liked: bool,
    /// How many goes others have had at it.
    pub plays: u32,
    /// How many of those were won.
    pub clears: u32,
    /// The best time on its board.
    pub record: Option<Ticks>,
}

impl Listing {
    /// Its plays, clear rate, record and likes as text, with `-` for those that it has not got yet.
    pub fn figures(&self) -> [String; 4] {
        let percent = (100 * u64::from(self.clears)).checked_div(self.plays.into());
        [
            self.plays.to_string(),
            percent.map_or("-".to_owned(), |percent| format!("{percent}%")),
            self.record.map_or("-".to_owned(), |record| record.to_string()),
            self.likes.to_string(),
        ]
    }
}
