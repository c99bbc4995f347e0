//! The store's thread: takes jobs in order, and lets saves that arrive together share a commit.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender};

use super::database::Database;
use super::error::{Action, StoreError};
use super::jobs::{Reply, Request};
use super::queries;

/// The most jobs in one transaction, which bounds how long other processes wait for the lock.
const BATCH: usize = 256;

pub enum Message {
    Job(Request, Callback),
    Flush(Sender<()>),
}

type Callback = Box<dyn FnOnce(Result<Reply, StoreError>) + Send>;

/// Answers `messages` until the last handle is dropped.
pub fn serve(mut database: Database, messages: &Receiver<Message>) {
    while let Ok(first) = messages.recv() {
        match first {
            Message::Job(ref request, _) if request.job.is_save() => {
                let batch = [first].into_iter().chain(messages.try_iter()).take(BATCH);
                save(&mut database, batch.collect());
            }
            _ => answer(first, |request| load(&mut database, request)),
        }
    }
}

/// Does `batch` in one transaction. Loads ride along, since a board is asked for after every run.
fn save(database: &mut Database, batch: Vec<Message>) {
    let requests = batch.iter().filter_map(|message| match message {
        Message::Job(request, _) => Some(request),
        Message::Flush(_) => None,
    });
    let written = database.write(|tables| {
        requests.map(|request| queries::perform(tables, request)).collect::<Result<Vec<_>, _>>()
    });
    match written {
        Ok((replies, log)) => {
            let mut replies = replies.into_iter();
            let mut log = Some(log);
            for message in batch {
                // After a flush the process may exit, or someone may copy the file.
                if let Message::Flush(_) = message {
                    drop(log.take());
                }
                answer(message, |_| Ok(replies.next().expect("each job has a reply")));
            }
        }
        Err(cause) => {
            let error = StoreError::new(Action::Save, cause, database.file());
            for message in batch {
                answer(message, |request| match request.job.is_save() {
                    true => Err(error.clone()),
                    false => load(database, request),
                });
            }
        }
    }
}

fn load(database: &mut Database, request: &Request) -> Result<Reply, StoreError> {
    match database.read(|tables| queries::perform(tables, request)) {
        Ok(reply) => Ok(reply.unwrap_or_else(|| queries::nothing_stored(&request.job))),
        Err(cause) => Err(StoreError::new(Action::Load, cause, database.file())),
    }
}

fn answer(message: Message, outcome: impl FnOnce(&Request) -> Result<Reply, StoreError>) {
    match message {
        Message::Job(request, callback) => {
            let outcome = outcome(&request);
            // One player's panic must not end saving for the others.
            _ = catch_unwind(AssertUnwindSafe(|| callback(outcome)));
        }
        Message::Flush(done) => _ = done.send(()),
    }
}
