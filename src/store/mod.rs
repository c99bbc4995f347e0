//! Progress, settings and best replays, kept in one SQLite file.
//!
//! A [`Store`] hands [`Job`]s to a thread of its own, so the disk never holds up a frame. Any
//! number of players and processes may share the file. A save succeeds only once it is on the
//! disk, and one that fails is tried again for as long as the store is open. A file that is
//! damaged, foreign or from a newer version is never written to.
//!
//! ```
//! use skyhop::store::{Job, PlayerId, Reply, Store};
//!
//! let folder = tempfile::tempdir()?;
//! let store = Store::open(folder.path().to_owned());
//! let (sender, replies) = std::sync::mpsc::channel();
//! let job = Job::SaveSetting { name: "ghost".into(), value: "off".into() };
//! store.submit(&PlayerId::Local, "me", job, move |reply| sender.send(reply).unwrap());
//! assert_eq!(replies.recv()??, Reply::SettingSaved);
//! # store.flush();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod community;
mod database;
mod error;
mod folder;
mod jobs;
mod player;
mod queries;
mod replays;
mod schema;
mod worker;

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread;

pub use board::Standing;
pub use community::{
    Beaten, CommunityJob, CommunityReply, Denial, Listing, NewLevel, Overall, Page, PublishedId,
    Query, Rank, Ranking,
};
use database::Database;
pub use error::{Cause, Operation, StoreError, Unsaved};
use folder::Folder;
use jobs::Task;
pub use jobs::{Feat, FinishedRun, Job, Profile, Record, Reply};
pub use player::PlayerId;
use worker::{Message, Worker};

/// A handle to the thread that reads and writes the database. Clones share the thread.
#[derive(Clone, Debug)]
pub struct Store {
    worker: Sender<Message>,
}

impl Store {
    /// The store in `folder`. This returns at once, and nothing is created until the first save.
    ///
    /// # Panics
    ///
    /// If the system cannot start a thread.
    pub fn open(folder: PathBuf) -> Store {
        Store::open_with_limit(folder, u64::MAX)
    }

    /// The same, for a server. Once the database holds `most_bytes`, players who are not in it yet
    /// are refused with [`Cause::NoRoom`], and of the others' new replays only those that reach a
    /// board are kept. Nothing is removed to make room.
    pub fn open_with_limit(folder: PathBuf, most_bytes: u64) -> Store {
        let (worker, messages) = mpsc::channel();
        let database = Database::new(Folder::new(folder), schema::MIGRATIONS);
        thread::Builder::new()
            .name("store".into())
            .spawn(move || Worker::new(database, most_bytes).serve(&messages))
            .expect("cannot start the store's thread");
        Store { worker }
    }

    /// The files that a store in `folder` uses. They need not exist yet.
    pub fn files_in(folder: PathBuf) -> Vec<PathBuf> {
        Folder::new(folder).files()
    }

    /// Queues `job` for `player`, whom boards will call `name`. This never blocks.
    ///
    /// Saves take effect in the order given. Loads are answered in their own order, and see all
    /// earlier saves that could be made. A save that fails with [`StoreError::will_retry`] is
    /// answered again when it succeeds, or fails for another cause.
    ///
    /// `reply` runs on the store's thread, so it should only pass the answer on, and must not call
    /// [`flush`](Store::flush).
    pub fn submit(
        &self,
        player: &PlayerId,
        name: &str,
        job: Job,
        reply: impl FnMut(Result<Reply, StoreError>) + Send + 'static,
    ) {
        let task = Task { player: player.clone(), name: name.to_owned(), job };
        self.send(Message::Job(task, Box::new(reply)));
    }

    /// Queues [`Job::LoadProfile`], and gives `reply` the profile itself.
    pub fn load_profile(
        &self,
        player: &PlayerId,
        reply: impl FnOnce(Result<Profile, StoreError>) + Send + 'static,
    ) {
        let mut reply = Some(reply);
        self.submit(player, "", Job::LoadProfile, move |answer| {
            let reply = reply.take().expect("a load is answered once");
            reply(answer.map(|answer| match answer {
                Reply::Profile(profile) => profile,
                other => unreachable!("{other:?} is no profile"),
            }));
        });
    }

    /// Waits until all that was submitted is answered, after one more attempt at any saves that
    /// have failed. Gives those that are still not on the disk. Call it before exiting.
    pub fn flush(&self) -> Option<Unsaved> {
        let (done, wait) = mpsc::channel();
        self.send(Message::Flush(done));
        wait.recv().expect(OUTLIVES_HANDLES)
    }

    fn send(&self, message: Message) {
        self.worker.send(message).expect(OUTLIVES_HANDLES);
    }
}

const OUTLIVES_HANDLES: &str = "the store's thread runs as long as it has a handle";
