//! A game in this process's own terminal.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use anyhow::Context;

use super::desk::{Desk, FileDesk, Files};
use super::pool;
use super::recorder::{Recorded, Recorder};
use super::reload::Watcher;
use super::session::{self, Event, Host};
use super::tty::{Tty, TtyEvent, Waker};
use crate::app::{App, Notice, Recording, Request, Setup};
use crate::store::{PlayerId, Profile, Store, StoreError};
use crate::view;

/// The name that this machine's own player has on the boards of a server that shares the store.
const NAME: &str = "host";

/// What a local game has around it.
#[derive(Default)]
pub struct Services {
    /// Where progress is kept. With none, nothing is.
    pub saves: Option<Saves>,
    pub watcher: Option<Watcher>,
    pub recorder: Option<Recorder>,
    /// Where the editor keeps levels.
    pub desk: Option<Desk<Files>>,
    /// The file that the desk has open, to be watched for changes from outside.
    pub edited: Option<PathBuf>,
}

/// The local player's progress. It is read on another thread from the moment that this is made.
pub struct Saves {
    store: Store,
    profile: Receiver<Result<Profile, StoreError>>,
}

impl Saves {
    pub fn open(folder: PathBuf) -> Self {
        let (store, (sender, profile)) = (Store::open(folder), mpsc::channel());
        store.load_profile(&PlayerId::Local, move |profile| _ = sender.send(profile));
        Saves { store, profile }
    }
}

/// Plays until the player leaves. Gives a warning for each thing that could not be kept.
///
/// The window, the player and the profile of `setup` are filled in here.
pub fn play(mut setup: Setup, services: Services) -> anyhow::Result<Vec<String>> {
    let Services { saves, watcher, recorder, desk, edited } = services;
    let (store, profile) = saves.map(|saves| (saves.store, saves.profile)).unzip();
    if let Some(profile) = profile {
        // This thread has nothing else to do while the store's reads.
        view::art::prepare();
        (setup.player, setup.profile) = (Some(PlayerId::Local), profile.recv()?);
    }

    let tty = Tty::open()?;
    let (sender, notices) = mpsc::channel();
    let post = Post { sender, waker: tty.waker() };
    if let Some(watcher) = watcher {
        let post = post.clone();
        watcher.spawn(move |notice| post.tell(notice));
    }
    let answers = post.clone();
    let desk = desk.map(|desk| FileDesk::spawn(desk, edited, move |notice| answers.tell(notice)));
    let complaints = post.clone();
    let complain = move |error: &anyhow::Error| complaints.tell(Notice::Say(format!("{error:#}")));
    let (attempts, recording) = recorder.map(|recorder| recorder.spawn(complain)).unzip();

    let mut app = App::new(Instant::now(), Setup { window: tty.size(), ..setup });
    let mut local = Local { tty, notices, post, store, attempts, desk };
    let played = pollster::block_on(session::run(&mut app, &mut local));

    let Local { tty, notices, store, attempts, desk, .. } = local;
    drop((tty, attempts));
    store.as_ref().and_then(Store::flush);
    notices.try_iter().for_each(|notice| app.notify(Instant::now(), notice));
    let mut warnings = Vec::from_iter(app.trouble().map(StoreError::explanation));
    warnings.extend(desk.and_then(FileDesk::finish));
    if let Some(recording) = recording {
        match recording.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            Recorded::Written(written) => written?,
            Recorded::Nothing(why) => warnings.push(format!("nothing was recorded: {why}")),
        }
    }
    played.context("the terminal failed")?;
    Ok(warnings)
}

struct Local {
    tty: Tty,
    notices: Receiver<Notice>,
    post: Post,
    store: Option<Store>,
    attempts: Option<Sender<Recording>>,
    desk: Option<FileDesk>,
}

/// Takes notices to the game from other threads.
#[derive(Clone)]
struct Post {
    sender: Sender<Notice>,
    waker: Waker,
}

impl Host for Local {
    async fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Event> {
        if let Ok(notice) = self.notices.try_recv() {
            return Ok(Event::Notice(notice));
        }
        Ok(match self.tty.wait(deadline)? {
            TtyEvent::Bytes(bytes) => Event::Bytes(bytes),
            TtyEvent::Resized => Event::Resized(self.tty.size()),
            TtyEvent::Resumed => Event::Resumed(self.tty.size()),
            TtyEvent::Woken | TtyEvent::Deadline | TtyEvent::Drained => Event::Nothing,
            TtyEvent::Stop | TtyEvent::Closed => Event::Stop,
        })
    }

    async fn send(&mut self, frame: &[u8]) -> io::Result<()> {
        self.tty.send(frame)
    }

    fn is_backlogged(&self) -> bool {
        self.tty.is_backlogged()
    }

    fn serve(&mut self, request: Request) {
        match (request, &self.store, &self.attempts) {
            (Request::Store(job), Some(store), _) => {
                let post = self.post.clone();
                store.submit(&PlayerId::Local, NAME, job, move |reply| {
                    post.tell(Notice::Stored(reply))
                });
            }
            (Request::Record(attempt), _, Some(attempts)) => _ = attempts.send(attempt),
            (Request::Compute(work), ..) => {
                let post = self.post.clone();
                pool::compute(work, move |notice| post.tell(notice));
            }
            (Request::Desk(request), ..) => {
                if let Some(desk) = &self.desk {
                    desk.ask(request);
                }
            }
            (Request::Suspend, ..) => self.tty.suspend(),
            _ => {}
        }
    }
}

impl Post {
    fn tell(&self, notice: Notice) {
        if self.sender.send(notice).is_ok() {
            self.waker.wake();
        }
    }
}
