//! What all who publish share: the rules, and the threads that read maps.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::net::SocketAddr;
use std::num::NonZero;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};
use rustc_hash::FxBuildHasher;
use tokio::sync::{MutexGuard, Semaphore, SemaphorePermit, oneshot};

use super::refusal::Refusal;
use crate::app::lock;
use crate::host::pool::give_way_to_games;
use crate::host::server::limits::HourlyQuota;
use crate::store::PlayerId;

/// How many maps may be waiting to be checked.
const MOST_CHECKS: usize = 16;
/// Keys share so many locks for their drafts. Each is held for a moment, so sharing does no harm.
const DRAFT_LOCKS: usize = 64;

/// Who may publish, and how much.
#[derive(Clone, Debug)]
pub struct Publishing {
    /// Whether players with a key may keep drafts and publish.
    pub is_allowed: bool,
    /// Who may remove any level, and bar a key.
    pub admins: HashSet<PlayerId>,
    /// The most levels on the server.
    pub most_levels: u32,
    /// The most levels of one key.
    pub most_levels_each: u32,
    /// The most drafts of one key.
    pub most_drafts_each: u32,
    /// The most maps that one address may have checked in an hour.
    pub most_an_hour: NonZero<u32>,
}

pub struct Community {
    pub rules: Publishing,
    /// Whether there were levels at the start, as there may be from a time when it was allowed.
    has_old_levels: AtomicBool,
    quota: Mutex<HourlyQuota>,
    checks: Semaphore,
    draft_locks: [tokio::sync::Mutex<()>; DRAFT_LOCKS],
    checker: ThreadPool,
    /// Reads levels that are already published. That is quick, and must not wait behind a check.
    reader: ThreadPool,
}

impl Community {
    pub fn new(rules: Publishing) -> anyhow::Result<Self> {
        let thread = |name: &'static str| {
            // The panic has been printed by then, and one map's must not end the server.
            ThreadPoolBuilder::new()
                .num_threads(1)
                .thread_name(move |_| name.into())
                .panic_handler(drop)
        };
        Ok(Community {
            has_old_levels: AtomicBool::new(false),
            quota: Mutex::new(HourlyQuota::new(rules.most_an_hour)),
            checks: Semaphore::new(MOST_CHECKS),
            draft_locks: [const { tokio::sync::Mutex::const_new(()) }; DRAFT_LOCKS],
            checker: thread("checks").start_handler(|_| give_way_to_games()).build()?,
            reader: thread("levels").build()?,
            rules,
        })
    }

    pub fn note_old_levels(&self) {
        self.has_old_levels.store(true, Ordering::Relaxed);
    }

    /// Whether there are published levels to browse, or may come to be.
    pub fn is_open(&self) -> bool {
        self.rules.is_allowed || self.has_old_levels.load(Ordering::Relaxed)
    }

    /// A place in the queue of maps to be checked, charged to `address`.
    pub(super) fn admit(&self, address: SocketAddr) -> Result<SemaphorePermit<'_>, Refusal> {
        let place = self.checks.try_acquire().map_err(|_| Refusal::Busy)?;
        let most = self.rules.most_an_hour.get();
        let taken = lock(&self.quota).take(Instant::now(), address);
        taken.map(|()| place).map_err(|wait| Refusal::TooOften { most, wait })
    }

    /// Keeps every other connection of `player` from their drafts, so that a draft is still as it
    /// was read when it is written.
    pub(super) async fn lock_drafts(&self, player: Option<PlayerId>) -> MutexGuard<'_, ()> {
        self.draft_locks[FxBuildHasher.hash_one(player) as usize % DRAFT_LOCKS].lock().await
    }

    pub(super) async fn checking<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        run_on(&self.checker, work).await
    }

    pub(super) async fn reading<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        run_on(&self.reader, work).await
    }
}

async fn run_on<T: Send + 'static>(
    pool: &ThreadPool,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let (sender, result) = oneshot::channel();
    pool.spawn_fifo(move || _ = (!sender.is_closed()).then(|| sender.send(work())));
    result.await.unwrap_or(Err(Refusal::Crashed))
}
