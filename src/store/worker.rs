//! The store's thread. Saves that arrive together share a commit, and those that fail are kept, in
//! order, until they can be made. Loads never wait for a save that cannot.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::database::Database;
use super::error::{Cause, Operation, StoreError, Unsaved};
use super::folder::PATIENCE;
use super::jobs::{Job, Profile, Reply, Task};
use super::queries;

/// The most saves in one transaction, which bounds how long other processes wait for the lock.
const BATCH: usize = 256;
/// The most memory that saves may take while they cannot be made.
const MOST_KEPT_BYTES: usize = 64 << 20;
/// The pause between attempts grows with the length of an outage, within these bounds.
const SHORTEST_PAUSE: Duration = Duration::from_millis(5);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

pub enum Message {
    Job(Task, Callback),
    Flush(Sender<Option<Unsaved>>),
}

type Callback = Box<dyn FnMut(Result<Reply, StoreError>) + Send>;

pub struct Worker {
    database: Database,
    /// The size past which the database takes no new keys.
    most_bytes: u64,
    /// Oldest first.
    saves: VecDeque<Save>,
    loads: Vec<(Task, Callback)>,
    flushes: Vec<Sender<Option<Unsaved>>>,
    outage: Option<Outage>,
    /// The saves that there was no room to keep.
    lost: Option<Unsaved>,
}

struct Save {
    task: Task,
    callback: Callback,
    /// Why it was last said to have failed.
    reported: Option<Cause>,
}

/// A time in which every attempt to save has failed.
struct Outage {
    since: Instant,
    error: StoreError,
}

impl Worker {
    pub fn new(database: Database, most_bytes: u64) -> Self {
        let (saves, loads, flushes) = Default::default();
        Worker { database, most_bytes, saves, loads, flushes, outage: None, lost: None }
    }

    /// Answers `messages` until the last handle is dropped and every job has had an answer.
    pub fn serve(mut self, messages: &Receiver<Message>) {
        loop {
            let first = match self.pause() {
                Some(pause) => messages.recv_timeout(pause),
                None => messages.recv().map_err(RecvTimeoutError::from),
            };
            let is_retry = first.is_err();
            match first {
                Ok(first) => {
                    let all = [first].into_iter().chain(messages.try_iter());
                    all.take(BATCH).for_each(|message| self.take(message));
                }
                Err(RecvTimeoutError::Disconnected) if self.has_answered_every_save() => return,
                Err(_) => {}
            }
            self.work(is_retry);
        }
    }

    /// How long to wait for a message before trying the saves again, if there are any.
    fn pause(&self) -> Option<Duration> {
        let outage = self.outage.as_ref()?;
        Some((outage.since.elapsed() / 8).clamp(SHORTEST_PAUSE, LONGEST_PAUSE))
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::Job(task, callback) if task.job.is_save() => {
                self.saves.push_back(Save { task, callback, reported: None });
            }
            Message::Job(task, callback) => self.loads.push((task, callback)),
            Message::Flush(done) => self.flushes.push(done),
        }
    }

    fn work(&mut self, is_retry: bool) {
        if is_retry || !self.flushes.is_empty() || !self.has_answered_every_save() {
            self.save_all();
        }
        let loads = std::mem::take(&mut self.loads);
        self.load_all(loads);
        if self.has_answered_every_save() {
            let unsaved = self.unsaved();
            self.flushes.drain(..).for_each(|done| _ = done.send(unsaved.clone()));
        }
    }

    fn has_answered_every_save(&self) -> bool {
        self.saves.back().is_none_or(|save| save.reported.is_some())
    }

    fn save_all(&mut self) {
        while !self.saves.is_empty() {
            let batch = self.saves.iter().take(BATCH);
            let written = self.database.write(|tables| {
                let perform = |save: &Save| queries::perform(tables, &save.task, self.most_bytes);
                batch.map(perform).collect::<Result<Vec<_>, _>>()
            });
            let (outcomes, _committed) = match written {
                Ok(written) => written,
                Err(cause) => return self.fail(cause),
            };
            self.outage = None;
            for (mut save, outcome) in self.saves.drain(..outcomes.len()).zip(outcomes) {
                let refused = |cause| StoreError::new(Operation::Save, cause, self.database.file());
                answer(&mut save.callback, outcome.map_err(refused));
            }
        }
    }

    /// Tells each save why it has failed, unless that is a lock that may yet be a brief one.
    fn fail(&mut self, cause: Cause) {
        let error = StoreError::new(Operation::Save, cause, self.database.file());
        let since = self.outage.as_ref().map_or_else(Instant::now, |outage| outage.since);
        self.outage = Some(Outage { since, error: error.clone() });
        if error.cause == Cause::Busy && since.elapsed() < PATIENCE {
            return;
        }
        let mut bytes = 0;
        self.saves.retain_mut(|save| {
            bytes += save.task.job.size();
            let is_kept = save.task.job.is_retried() && bytes <= MOST_KEPT_BYTES;
            if save.task.job.is_retried() && !is_kept {
                self.lost
                    .get_or_insert_with(|| Unsaved { count: 0, error: error.clone() })
                    .count += 1;
            }
            if !is_kept || save.reported.as_ref() != Some(&error.cause) {
                save.reported = Some(error.cause.clone());
                answer(
                    &mut save.callback,
                    Err(StoreError { will_retry: is_kept, ..error.clone() }),
                );
            }
            is_kept
        });
        self.outage.take_if(|_| self.saves.is_empty());
    }

    fn unsaved(&self) -> Option<Unsaved> {
        let lost = self.lost.as_ref().map_or(0, |lost| lost.count);
        let kept = self
            .outage
            .as_ref()
            .map(|outage| Unsaved { count: self.saves.len() + lost, error: outage.error.clone() });
        kept.or_else(|| self.lost.clone())
    }

    /// Loads that come together share a connection, unless one of them fails.
    fn load_all(&mut self, mut loads: Vec<(Task, Callback)>) {
        if loads.is_empty() {
            return;
        }
        let is_start = matches!(loads[..], [(Task { job: Job::LoadProfile, .. }, _)]);
        let loaded = if is_start && self.database.is_absent() {
            // Making empty tables to look in would be a third of the wait for the first frame.
            Ok(vec![Ok(Reply::Profile(Profile::default()))])
        } else {
            self.database.read(|tables| {
                let perform =
                    |(task, _): &(Task, _)| queries::perform(tables, task, self.most_bytes);
                loads.iter().map(perform).collect::<Result<Vec<_>, _>>()
            })
        };
        let outcomes = match loaded {
            Ok(outcomes) => outcomes,
            Err(cause) if loads.len() == 1 => vec![Err(cause)],
            Err(_) => return loads.into_iter().for_each(|load| self.load_all(vec![load])),
        };
        for ((task, callback), mut outcome) in loads.iter_mut().zip(outcomes) {
            // A player who comes back during an outage finds things as they left them.
            if let Ok(reply) = &mut outcome {
                let own = self.saves.iter().filter(|save| save.task.player == task.player);
                own.for_each(|save| reply.apply(&task.job, &save.task.job));
            }
            let failed = |cause| StoreError::new(Operation::Load, cause, self.database.file());
            answer(callback, outcome.map_err(failed));
        }
    }
}

fn answer(callback: &mut Callback, outcome: Result<Reply, StoreError>) {
    // One player's panic must not end saving for the others.
    _ = catch_unwind(AssertUnwindSafe(|| callback(outcome)));
}
