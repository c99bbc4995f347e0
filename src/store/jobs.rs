//! What the store can be asked, and what it answers.

use std::collections::{BTreeMap, HashMap};

use super::board::Standing;
use super::community::{CommunityJob, CommunityReply};
use super::player::PlayerId;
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
    /// Saves a finished run: its time and replay if it is the fastest, its counts if the most.
    SaveRun(FinishedRun),
    /// Saves a feat under this name, unless a better one is there.
    SaveFeat(String, Feat),
    /// Loads a level's ten fastest players. Of equal times, the one set first leads.
    LoadBoard(Fingerprint),
    /// Loads anyone's fastest run.
    LoadReplay {
        /// The level that was played.
        level: Fingerprint,
        /// Who played it.
        player: PlayerId,
    },
    /// Something about published levels or drafts.
    Community(CommunityJob),
}

impl Job {
    /// Whether this job writes.
    pub fn is_save(&self) -> bool {
        match self {
            Job::LoadProfile | Job::LoadBoard(_) | Job::LoadReplay { .. } => false,
            Job::SaveSetting { .. } | Job::SaveRun(_) | Job::SaveFeat(..) => true,
            Job::Community(job) => job.is_save(),
        }
    }

    /// Whether it is a save that the store keeps if it fails, to make later.
    pub fn is_retried(&self) -> bool {
        if let Job::Community(job) = self { job.is_retried() } else { self.is_save() }
    }

    /// Roughly the memory that it takes while it waits, in bytes.
    pub(super) fn size(&self) -> usize {
        512 + match self {
            Job::SaveRun(run) => run.replay.len(),
            Job::Community(CommunityJob::SaveDraft { text, .. }) => text.len(),
            _ => 0,
        }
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
    /// The feat is on the disk, or a better one is.
    FeatSaved,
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
        /// The text of a `.replay` file, if they have finished the level and it was kept.
        replay: Option<String>,
    },
    /// Something about published levels or drafts.
    Community(CommunityReply),
}

impl Reply {
    /// Changes this answer to `load` as the same player's `save` will once that is on the disk.
    pub(super) fn apply(&mut self, load: &Job, save: &Job) {
        match (self, load, save) {
            (Reply::Profile(profile), ..) => profile.apply(save),
            (Reply::Community(reply), Job::Community(load), Job::Community(save)) => {
                reply.apply(load, save);
            }
            _ => {}
        }
    }

    /// Whether it answers a save of the player's progress.
    pub fn is_of_save(&self) -> bool {
        matches!(self, Reply::SettingSaved | Reply::RunSaved(_) | Reply::FeatSaved)
    }
}

/// What a game needs to know of its player at the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    /// The settings that were ever changed, by name.
    pub settings: BTreeMap<String, String>,
    /// A record for each finished level.
    pub records: HashMap<Fingerprint, Record>,
    /// The best of each feat, by name.
    pub feats: BTreeMap<String, Feat>,
}

impl Profile {
    fn apply(&mut self, save: &Job) {
        match save {
            Job::SaveSetting { name, value } => {
                _ = self.settings.insert(name.clone(), value.clone())
            }
            Job::SaveRun(run) => {
                let best = self.records.entry(run.level).or_insert(run.record());
                *best = best.merged(run.record());
            }
            Job::SaveFeat(name, feat) if feat.beats(self.feats.get(name)) => {
                self.feats.insert(name.clone(), feat.clone());
            }
            _ => {}
        }
    }
}

/// Something that a player has done beyond one level's record: a full run, a day's level, a
/// purchase. It can only be bettered, so two games of one player never undo each other's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Feat {
    /// More is better.
    pub score: i64,
    /// What else there is to remember of it. The store does not look into it.
    pub detail: String,
}

impl Feat {
    /// A feat that is the better the less `time` it took.
    pub fn timed(time: Ticks, detail: String) -> Self {
        Feat { score: -i64::from(time.0), detail }
    }

    /// The time of a feat that is [timed](Self::timed).
    pub fn time(&self) -> Ticks {
        Ticks(self.score.unsigned_abs().try_into().unwrap_or(u32::MAX))
    }

    /// Whether it takes the place of `best`.
    pub fn beats(&self, best: Option<&Feat>) -> bool {
        best.is_none_or(|best| self.score > best.score)
    }
}

/// A player's best on one level. The parts may come from different runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// The best time.
    pub time: Ticks,
    /// The most coins in any finished run.
    pub coins: u32,
    /// The most gems in any finished run.
    pub gems: u32,
}

impl Record {
    /// The better time and the better of each count.
    pub fn merged(self, other: Record) -> Record {
        Record {
            time: self.time.min(other.time),
            coins: self.coins.max(other.coins),
            gems: self.gems.max(other.gems),
        }
    }
}

/// A level played to its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedRun {
    /// The level.
    pub level: Fingerprint,
    /// How long it took.
    pub time: Ticks,
    /// The coins collected.
    pub coins: u32,
    /// The gems found.
    pub gems: u32,
    /// The text of a `.replay` file.
    pub replay: String,
}

impl FinishedRun {
    /// The record that this run would be on its own.
    pub fn record(&self) -> Record {
        Record { time: self.time, coins: self.coins, gems: self.gems }
    }
}

/// A job, and whom it is for.
pub(super) struct Task {
    pub player: PlayerId,
    pub name: String,
    pub job: Job,
}
