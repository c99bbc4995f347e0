//! Progress, settings and best replays, kept in one SQLite file.
//!
//! A [`Store`] hands [`Job`]s to a thread of its own, so the disk never holds up a frame. Any
//! number of players and processes may share the file. A save is answered only once it is on the
//! disk, and a file that is damaged, foreign or from a newer version is never written to.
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

mod database;
mod error;
mod folder;
mod jobs;
mod queries;
mod schema;
mod worker;

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread;

use database::Database;
pub use error::{Action, Cause, StoreError};
use folder::Folder;
use jobs::Request;
pub use jobs::{Job, PlayerId, Profile, Record, Reply, Run, Standing};
use worker::Message;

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
        let (worker, messages) = mpsc::channel();
        let database = Database::new(Folder::new(folder), schema::MIGRATIONS);
        thread::Builder::new()
            .name("store".into())
            .spawn(move || worker::serve(database, &messages))
            .expect("cannot start the store's thread");
        Store { worker }
    }

    /// Queues `job` for `player`, whom boards will call `name`. This never blocks.
    ///
    /// Jobs take effect and are answered in the order given. `reply` runs on the store's thread,
    /// so it should only pass the answer on, and must not call [`flush`](Store::flush).
    pub fn submit(
        &self,
        player: &PlayerId,
        name: &str,
        job: Job,
        reply: impl FnOnce(Result<Reply, StoreError>) + Send + 'static,
    ) {
        let request = Request { player: player.clone(), name: name.to_owned(), job };
        self.send(Message::Job(request, Box::new(reply)));
    }

    /// Queues [`Job::LoadProfile`], and gives `reply` the profile itself.
    pub fn load_profile(
        &self,
        player: &PlayerId,
        reply: impl FnOnce(Result<Profile, StoreError>) + Send + 'static,
    ) {
        self.submit(player, "", Job::LoadProfile, |answer| {
            reply(answer.map(|answer| match answer {
                Reply::Profile(profile) => profile,
                other => unreachable!("{other:?} is no profile"),
            }));
        });
    }

    /// Waits until all that was submitted is done and answered. Call it before exiting.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        self.send(Message::Flush(done));
        wait.recv().expect(OUTLIVES_HANDLES);
    }

    fn send(&self, message: Message) {
        self.worker.send(message).expect(OUTLIVES_HANDLES);
    }
}

const OUTLIVES_HANDLES: &str = "the store's thread runs as long as it has a handle";
