//! The list of levels, which follows a folder while the server runs.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use notify::{EventKind, RecursiveMode, Watcher};
use tokio::sync::watch;

use crate::app::Level;

/// A copy or a save is several changes in a row.
const SETTLING: Duration = Duration::from_millis(100);
/// Reading the folder takes at most one part in this many of a core.
const READING_SHARE: u32 = 20;
/// How often a folder is read while it cannot be watched, as when it is missing.
const POLLING: Duration = Duration::from_secs(2);

/// A folder of maps.
pub struct MapFolder {
    /// What to watch.
    pub path: PathBuf,
    /// Reads it again, and gives the whole list of levels if that has changed.
    pub reread: Box<dyn FnMut() -> Option<Vec<Level>> + Send>,
}

pub struct LevelList {
    current: watch::Sender<Arc<Vec<Level>>>,
    hints: SyncSender<()>,
}

impl LevelList {
    pub fn new(levels: Vec<Level>, folder: Option<MapFolder>) -> std::io::Result<Self> {
        let (hints, hinted) = mpsc::sync_channel(1);
        let list = LevelList { current: watch::Sender::new(Arc::new(levels)), hints };
        if let Some(folder) = folder {
            let (current, hints) = (list.current.clone(), list.hints.clone());
            let run = move || follow(folder, &current, hints, &hinted);
            thread::Builder::new().name("maps".into()).spawn(run)?;
        }
        Ok(list)
    }

    pub fn subscribe(&self) -> watch::Receiver<Arc<Vec<Level>>> {
        self.current.subscribe()
    }

    pub fn current(&self) -> Arc<Vec<Level>> {
        self.current.borrow().clone()
    }

    /// Has the folder read again soon. Some file systems, such as NFS, report no changes.
    pub fn refresh(&self) {
        _ = self.hints.try_send(());
    }
}

fn follow(
    mut folder: MapFolder,
    current: &watch::Sender<Arc<Vec<Level>>>,
    hints: SyncSender<()>,
    hinted: &Receiver<()>,
) {
    let hear = move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
            _ = hints.try_send(());
        }
    };
    let mut watcher = notify::recommended_watcher(hear).ok();
    loop {
        let start = Instant::now();
        // The path may have come to lead to another folder.
        let is_watched = watcher.as_mut().is_some_and(|watcher| {
            _ = watcher.unwatch(&folder.path);
            watcher.watch(&folder.path, RecursiveMode::Recursive).is_ok()
        });
        if let Some(levels) = (folder.reread)() {
            current.send_replace(Arc::new(levels));
        }
        thread::sleep((start.elapsed() * READING_SHARE).min(POLLING));
        _ = hinted.recv_timeout(if is_watched { Duration::MAX } else { POLLING });
        thread::sleep(SETTLING);
    }
}
