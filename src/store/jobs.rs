//! What the store can be asked, and what it answers.

use std::collections::{BTreeMap, HashMap};

use crate::map::Fingerprint;
use crate::sim::Ticks;

/// Something to load or save for one player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// Loads the player's settings and records.
    LoadProfile,
    /// Saves one setting, leaving the others as any other game has set them.
    SaveSetting {
        /// Which setting.
        name: String,
        /// Its new value.
        value: String,
    },
    /// Saves a finished run: its time and replay if it is the fastest, its coins if the most.
    SaveRun(Run),
    /// Loads a level's ten fastest players. Of equal times, the one set first leads.
    LoadBoard(Fingerprint),
    /// Loads anyone's fastest run.
    LoadReplay {
        /// The level that was played.
        level: Fingerprint,
        /// Who played it.
        player: PlayerId,
    },
}

impl Job {
    /// Whether this job writes.
    pub fn is_save(&self) -> bool {
        matches!(self, Job::SaveSetting { .. } | Job::SaveRun(_))
    }
}

/// The answer to the [`Job`] of the like name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The player's profile; an empty one for a new player.
    Profile(Profile),
    /// The setting is on the disk.
    SettingSaved,
    /// The run of this level is on the disk, or a better one is.
    RunSaved(Fingerprint),
    /// A leaderboard.
    Board {
        /// The level asked for.
        level: Fingerprint,
        /// Fastest first.
        standings: Vec<Standing>,
    },
    /// A player's fastest run.
    Replay {
        /// The level asked for.
        level: Fingerprint,
        /// The player asked for.
        player: PlayerId,
        /// The text of a `.replay` file, if they have finished the level.
        replay: Option<String>,
    },
}

/// Whose progress it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PlayerId {
    /// Whoever plays in this machine's own terminal.
    Local,
    /// The holder of the SSH public key with this SHA256 fingerprint.
    Key(String),
}

impl PlayerId {
    /// Up to `length` characters that tell this player from others of the same name.
    pub fn tag(&self, length: usize) -> String {
        let whole = match self {
            PlayerId::Local => "(local)",
            PlayerId::Key(fingerprint) => fingerprint.trim_start_matches("SHA256:"),
        };
        whole.chars().take(length).collect()
    }
}

/// What a game needs to know of its player at the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    /// The settings that were ever changed, by name.
    pub settings: BTreeMap<String, String>,
    /// A record for each finished level.
    pub records: HashMap<Fingerprint, Record>,
}

/// A player's best on one level. The two parts may come from different runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// The best time.
    pub time: Ticks,
    /// The most coins in any finished run.
    pub coins: u32,
}

impl Record {
    /// The better time and the better count of coins.
    pub fn merged(self, other: Record) -> Record {
        Record { time: self.time.min(other.time), coins: self.coins.max(other.coins) }
    }
}

/// A level played to its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The level.
    pub level: Fingerprint,
    /// How long it took.
    pub time: Ticks,
    /// The coins collected.
    pub coins: u32,
    /// The text of a `.replay` file. The store does not look into it.
    pub replay: String,
}

/// A line of a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Who set the time.
    pub player: PlayerId,
    /// Their name when they last saved a run.
    pub name: String,
    /// Their best time.
    pub time: Ticks,
}

/// A job, and whom it is for.
pub(super) struct Request {
    pub player: PlayerId,
    pub name: String,
    pub job: Job,
}
