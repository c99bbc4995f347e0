//! A player's records, and what the store has yet to answer.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::level::Level;
use crate::map::{Fingerprint, Legend};
use crate::replay::{self, Inputs, Paths, Replay};
use crate::sim::Ticks;
use crate::store::{Job, PlayerId, Record, Reply, Run, Standing, StoreError};

#[derive(Default)]
pub struct Progress {
    /// Whose it is. A guest's is kept only while they play.
    pub owner: Option<PlayerId>,
    records: HashMap<Fingerprint, Record>,
    /// The best runs that have been played or fetched.
    best_runs: HashMap<Fingerprint, Arc<Inputs>>,
    /// Not yet handed to the host.
    outbox: Vec<Job>,
    /// Not yet answered, oldest first.
    awaited: VecDeque<Job>,
    /// Saves that failed. They are tried again with the next one, and on leaving.
    unsaved: Vec<Job>,
    /// Why the store last failed, until it next succeeds in saving.
    pub trouble: Option<StoreError>,
}

/// What the store has sent for a screen to show.
pub enum Fetched {
    Board(Fingerprint, Result<Vec<Standing>, StoreError>),
    /// With no buttons if it is gone or cannot be read.
    Run(Fingerprint, PlayerId, Option<Arc<Inputs>>),
}

/// How things stand with what should be on the disk.
pub enum Saving<'a> {
    NotForGuests,
    Underway,
    Failed(&'a StoreError),
    Done,
}

impl Progress {
    pub fn new(
        owner: Option<PlayerId>,
        records: HashMap<Fingerprint, Record>,
        trouble: Option<StoreError>,
    ) -> Self {
        Progress { owner, records, trouble, ..Progress::default() }
    }

    pub fn record(&self, level: &Level) -> Option<Record> {
        self.records.get(&level.fingerprint).copied()
    }

    pub fn is_new_player(&self) -> bool {
        self.records.is_empty()
    }

    /// Takes note of a win, and saves it.
    pub fn finish(&mut self, level: &Level, inputs: &Inputs, time: Ticks, coins: u32) {
        let (before, run) = (self.record(level), Record { time, coins });
        if before.is_none_or(|before| time < before.time) {
            self.best_runs.insert(level.fingerprint, Arc::new(inputs.clone()));
        }
        self.records.insert(level.fingerprint, before.map_or(run, |before| before.merged(run)));
        if self.owner.is_some() {
            let replay = replay::write(&level.map, inputs, Paths::default());
            self.save(Job::SaveRun(Run { level: level.fingerprint, time, coins, replay }));
        }
    }

    /// The player's best run if it is at hand. If not, it is fetched, and comes as [`Fetched::Run`].
    pub fn best_run(&mut self, level: &Level) -> Option<Arc<Inputs>> {
        let run = self.best_runs.get(&level.fingerprint).cloned();
        if let (None, Some(_), Some(player)) = (&run, self.record(level), self.owner.clone()) {
            self.fetch(Job::LoadReplay { level: level.fingerprint, player });
        }
        run
    }

    pub fn save(&mut self, job: Job) {
        if self.owner.is_some() {
            self.retry_saves();
            self.outbox.push(job);
        }
    }

    pub fn retry_saves(&mut self) {
        self.outbox.append(&mut self.unsaved);
    }

    pub fn fetch(&mut self, job: Job) {
        self.outbox.push(job);
    }

    /// The jobs to hand to the host.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        self.awaited.extend(self.outbox.iter().cloned());
        std::mem::take(&mut self.outbox)
    }

    pub fn answer(&mut self, answer: Result<Reply, StoreError>) -> Option<Fetched> {
        let job = self.awaited.pop_front()?;
        match answer {
            Ok(Reply::Board { level, standings }) => {
                return Some(Fetched::Board(level, Ok(standings)));
            }
            Ok(Reply::Replay { level, player, replay }) => {
                let replay =
                    replay.and_then(|text| Replay::parse(&text, "", &Legend::default()).ok());
                let inputs = replay.map(|replay| Arc::new(replay.inputs));
                if let Some(inputs) =
                    inputs.as_ref().filter(|_| Some(&player) == self.owner.as_ref())
                {
                    self.best_runs.entry(level).or_insert_with(|| inputs.clone());
                }
                return Some(Fetched::Run(level, player, inputs));
            }
            Ok(_) if self.unsaved.is_empty() => self.trouble = None,
            Ok(_) => {}
            Err(error) => {
                self.trouble = Some(error.clone());
                match job {
                    Job::LoadReplay { level, player } => {
                        return Some(Fetched::Run(level, player, None));
                    }
                    Job::LoadBoard(level) => return Some(Fetched::Board(level, Err(error))),
                    save => self.unsaved.push(save),
                }
            }
        }
        None
    }

    pub fn saving(&self) -> Saving<'_> {
        match &self.trouble {
            _ if self.owner.is_none() => Saving::NotForGuests,
            _ if self.outbox.iter().chain(&self.awaited).any(Job::is_save) => Saving::Underway,
            Some(error) if !self.unsaved.is_empty() => Saving::Failed(error),
            _ => Saving::Done,
        }
    }
}
