//! The server's log, on standard error.

use std::fmt::{Arguments, Display};
use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::reason::Reason;
use super::visitor::Visitor;
use crate::app::lock;
use crate::store::StoreError;

const MOST_WAITING: usize = 1024;

/// Lines are written by a thread of their own, so a reader that stalls holds up no game.
#[derive(Clone)]
pub struct Log {
    entries: SyncSender<Entry>,
    lost: Arc<AtomicUsize>,
    store_errors: Arc<Mutex<Vec<StoreError>>>,
}

enum Entry {
    Line(String),
    /// Dropped when it is reached.
    Mark(#[expect(dead_code, reason = "only its dropping matters")] Sender<()>),
}

impl Log {
    pub fn start() -> io::Result<Self> {
        let (entries, receiver) = mpsc::sync_channel(MOST_WAITING);
        let log = Log { entries, lost: Arc::default(), store_errors: Arc::default() };
        let lost = log.lost.clone();
        thread::Builder::new().name("log".into()).spawn(move || {
            for entry in receiver {
                let Entry::Line(mut line) = entry else { continue };
                if let count @ 1.. = lost.swap(0, Ordering::Relaxed) {
                    line += &format!("warning: the log fell behind, and lost {count} lines\n");
                }
                _ = io::stderr().write_all(line.as_bytes());
            }
        })?;
        Ok(log)
    }

    pub fn line(&self, line: Arguments) {
        if self.entries.try_send(Entry::Line(format!("{line}\n"))).is_err() {
            self.lost.fetch_add(1, Ordering::Relaxed);
        }
    }

    pub fn join(&self, address: SocketAddr, visitor: &Visitor) {
        self.line(format_args!("join {address} {visitor}"));
    }

    pub fn leave(&self, address: SocketAddr, visitor: &Visitor, stay: Duration, why: impl Display) {
        self.line(format_args!("leave {address} {visitor} after {} s: {why}", stay.as_secs()));
    }

    pub fn refusal(&self, address: SocketAddr, visitor: Option<&Visitor>, reason: Reason) {
        match visitor {
            Some(visitor) => self.line(format_args!("refuse {address} {visitor}: {reason}")),
            None => self.line(format_args!("refuse {address}: {reason}")),
        }
    }

    /// Explains `error`, unless that has been done since the store last recovered.
    pub fn store_failed(&self, error: &StoreError) {
        let mut explained = lock(&self.store_errors);
        if !explained.contains(error) {
            explained.push(error.clone());
            self.line(format_args!("warning: {}", error.explanation()));
        }
    }

    pub fn store_saved(&self) {
        lock(&self.store_errors).clear();
    }

    /// Waits for all lines to be written, but not for a reader that has stalled.
    pub fn flush(&self) {
        let (mark, reached) = mpsc::channel();
        _ = self.entries.try_send(Entry::Mark(mark));
        _ = reached.recv_timeout(Duration::from_secs(1));
    }
}
