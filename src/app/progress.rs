//! A player's records, and what the store has yet to answer.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;

use super::level::Level;
use crate::map::{Fingerprint, Legend, Map};
use crate::replay::{self, Inputs, Replay};
use crate::store::{
    Feat, FinishedRun, Job, Operation, PlayerId, Record, Reply, Standing, StoreError,
};

#[derive(Default)]
pub struct Progress {
    /// Whose it is. A guest's is kept only while they play.
    pub owner: Option<PlayerId>,
    records: HashMap<Fingerprint, Record>,
    feats: BTreeMap<String, Feat>,
    /// The best runs that have been played or fetched.
    best_runs: HashMap<Fingerprint, Arc<Inputs>>,
    /// The maps that were asked for from the replays of records, and those that have come.
    recalled_maps: HashMap<Fingerprint, Option<Map>>,
    /// Not yet handed to the host.
    outbox: Vec<Job>,
    /// Loads that are not yet answered, oldest first.
    awaited_loads: VecDeque<Job>,
    /// Saves that the store has yet to make. It keeps trying those that fail.
    awaited_saves: usize,
    /// Why the profile could not be loaded or a save made, until the saves have caught up.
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
        feats: BTreeMap<String, Feat>,
        trouble: Option<StoreError>,
    ) -> Self {
        Progress { owner, records, feats, trouble, ..Progress::default() }
    }

    pub fn record(&self, level: &Level) -> Option<Record> {
        self.records.get(&level.fingerprint()).copied()
    }

    pub fn feat(&self, name: &str) -> Option<&Feat> {
        self.feats.get(name)
    }

    /// Keeps `feat` under `name`, if it is the best so far.
    pub fn achieve(&mut self, name: String, feat: Feat) {
        if feat.beats(self.feat(&name)) {
            self.feats.insert(name.clone(), feat.clone());
            self.save(Job::SaveFeat(name, feat));
        }
    }

    pub fn has_finished(&self, level: Fingerprint) -> bool {
        self.records.contains_key(&level)
    }

    pub fn is_new_player(&self) -> bool {
        self.records.is_empty()
    }

    /// Takes note of a win, and saves it.
    pub fn finish(&mut self, level: &Level, inputs: &Inputs, run: Record) {
        let (before, Record { time, coins, gems }) = (self.record(level), run);
        if before.is_none_or(|before| time < before.time) {
            self.best_runs.insert(level.fingerprint(), Arc::new(inputs.clone()));
        }
        self.records.insert(level.fingerprint(), before.map_or(run, |before| before.merged(run)));
        if self.owner.is_some() {
            let replay = replay::write_win(&level.map, inputs);
            let level = level.fingerprint();
            self.save(Job::SaveRun(FinishedRun { level, time, coins, gems, replay }));
        }
    }

    /// The player's best run if it is at hand. If not, it is fetched, and comes as [`Fetched::Run`].
    pub fn best_run(&mut self, level: &Level) -> Option<Arc<Inputs>> {
        let run = self.best_runs.get(&level.fingerprint()).cloned();
        if let (None, Some(_), Some(player)) = (&run, self.record(level), self.owner.clone()) {
            self.fetch(Job::LoadReplay { level: level.fingerprint(), player });
        }
        run
    }

    /// The map that a record was set on, if it is at hand. If not, it is fetched with the replay.
    pub fn recall_map(&mut self, level: Fingerprint) -> Option<Map> {
        if let (None, Some(player)) = (self.recalled_maps.get(&level), self.owner.clone()) {
            self.fetch(Job::LoadReplay { level, player });
        }
        self.recalled_maps.entry(level).or_default().clone()
    }

    /// Whether a replay of `level` has been asked for, and the store has yet to answer.
    pub fn awaits_replay(&self, level: Fingerprint) -> bool {
        let mut jobs = self.outbox.iter().chain(&self.awaited_loads);
        jobs.any(|job| matches!(job, Job::LoadReplay { level: wanted, .. } if *wanted == level))
    }

    pub fn save(&mut self, job: Job) {
        if self.owner.is_some() {
            self.outbox.push(job);
        }
    }

    pub fn fetch(&mut self, job: Job) {
        self.outbox.push(job);
    }

    /// The jobs to hand to the host.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        let loads = self.outbox.iter().filter(|job| !job.is_save());
        self.awaited_loads.extend(loads.cloned());
        self.awaited_saves += self.outbox.iter().filter(|job| job.is_save()).count();
        std::mem::take(&mut self.outbox)
    }

    pub fn answer(&mut self, answer: Result<Reply, StoreError>) -> Option<Fetched> {
        match answer {
            Ok(reply) if reply.is_of_save() => self.saved(),
            Err(error) if error.operation == Operation::Save => self.save_failed(error),
            loaded => return self.loaded(loaded),
        }
        None
    }

    fn saved(&mut self) {
        self.awaited_saves -= 1;
        if self.awaited_saves == 0 {
            self.trouble = None;
        }
    }

    fn save_failed(&mut self, error: StoreError) {
        self.awaited_saves -= usize::from(!error.will_retry);
        self.trouble = Some(error);
    }

    fn loaded(&mut self, answer: Result<Reply, StoreError>) -> Option<Fetched> {
        match (self.awaited_loads.pop_front()?, answer) {
            (_, Ok(Reply::Board { level, standings })) => {
                Some(Fetched::Board(level, Ok(standings)))
            }
            (Job::LoadBoard(level), Err(error)) => Some(Fetched::Board(level, Err(error))),
            (_, Ok(Reply::Replay { level, player, replay })) => {
                let replay =
                    replay.and_then(|text| Replay::parse(&text, "", &Legend::default()).ok());
                if let (Some(wanted), Some(replay)) = (self.recalled_maps.get_mut(&level), &replay)
                {
                    *wanted = Some(replay.map.clone());
                }
                let inputs = replay.map(|replay| Arc::new(replay.inputs));
                if let Some(inputs) =
                    inputs.as_ref().filter(|_| Some(&player) == self.owner.as_ref())
                {
                    self.best_runs.entry(level).or_insert_with(|| inputs.clone());
                }
                Some(Fetched::Run(level, player, inputs))
            }
            (Job::LoadReplay { level, player }, Err(_)) => Some(Fetched::Run(level, player, None)),
            _ => None,
        }
    }

    pub fn saving(&self) -> Saving<'_> {
        match &self.trouble {
            _ if self.owner.is_none() => Saving::NotForGuests,
            Some(error) if error.operation == Operation::Save => Saving::Failed(error),
            _ if self.awaited_saves > 0 || self.outbox.iter().any(Job::is_save) => Saving::Underway,
            _ => Saving::Done,
        }
    }
}
