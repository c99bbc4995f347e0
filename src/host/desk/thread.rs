//! The thread that works on an author's files, so that the editor never waits for the disk.

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::files::Files;
use super::work::Desk;
use crate::app::{DeskReply, DeskRequest, Notice};
use crate::host::reload::Watcher;
use crate::map::text::shown;

/// The desk's thread.
pub struct FileDesk {
    errands: Sender<Errand>,
    thread: JoinHandle<Option<String>>,
}

enum Errand {
    Serve(DeskRequest),
    /// The open file may have changed.
    Look,
    Finish,
}

impl FileDesk {
    /// Sets `desk` to work. It gives its answers to `tell`.
    pub fn spawn(
        mut desk: Desk<Files>,
        watched: Option<PathBuf>,
        tell: impl Fn(Notice) + Send + 'static,
    ) -> Self {
        let (errands, queue) = mpsc::channel();
        if let Some(path) = watched {
            let errands = errands.clone();
            Watcher::new(vec![path], None, None).spawn(move |_| _ = errands.send(Errand::Look));
        }
        let work = async move {
            let mut failure = None;
            for errand in queue {
                let reply = match errand {
                    Errand::Serve(request) => desk.serve(request).await,
                    Errand::Look if desk.is_changed().await => DeskReply::Changed,
                    Errand::Look => continue,
                    Errand::Finish => break,
                };
                if let DeskReply::Kept(kept) = &reply {
                    failure = kept.clone().err();
                }
                tell(Notice::Desk(reply));
            }
            let name = desk.unsaved().map(|name| shown(name.as_ref()));
            failure.or(name.map(|name| {
                format!("{name} has unsaved work, which comes back when you edit it again")
            }))
        };
        FileDesk { errands, thread: thread::spawn(|| pollster::block_on(work)) }
    }

    pub fn ask(&self, request: DeskRequest) {
        // Sending fails only after a panic, which `finish` passes on.
        _ = self.errands.send(Errand::Serve(request));
    }

    /// Waits for all that was asked. Gives a warning if there is unsaved work.
    pub fn finish(self) -> Option<String> {
        _ = self.errands.send(Errand::Finish);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
