//! One visitor's use of the store, and how their saves stand.

use std::sync::Arc;

use tokio::sync::{oneshot, watch};

use super::log::Log;
use super::visitor::Visitor;
use crate::store::{Job, PlayerId, Profile, Reply, Store, StoreError};

/// With this many jobs in the store's queue, a player's input waits, and so can ask for no more.
const MOST_UNANSWERED: usize = 16;

/// Clones share the count of what is pending.
#[derive(Clone)]
pub struct Account {
    pub visitor: Arc<Visitor>,
    pub log: Log,
    store: Store,
    pending: watch::Sender<Pending>,
}

#[derive(Default)]
struct Pending {
    /// Jobs that have had no answer at all.
    unanswered: usize,
    /// Saves that have not succeeded.
    unsaved: usize,
    /// Why a save last failed.
    error: Option<StoreError>,
}

impl Account {
    pub fn new(visitor: Visitor, store: Store, log: Log) -> Self {
        Account { visitor: Arc::new(visitor), log, store, pending: watch::Sender::default() }
    }

    pub async fn load_profile(&self) -> Result<Profile, StoreError> {
        let Some(player) = self.visitor.player() else { return Ok(Profile::default()) };
        let (sender, answer) = oneshot::channel();
        self.store.load_profile(&player, |profile| _ = sender.send(profile));
        let profile = answer.await.expect("the store answers every job");
        profile.inspect_err(|error| self.log.store_failed(error))
    }

    /// Gives `job` to the store, whose answers go to `tell`.
    pub fn submit(
        &self,
        job: Job,
        mut tell: impl FnMut(Result<Reply, StoreError>) + Send + 'static,
    ) {
        // A guest's game saves nothing of theirs, and for the rest it matters not who asks.
        let player = self.visitor.player().unwrap_or(PlayerId::Key(String::new()));
        let (log, pending, is_save) = (self.log.clone(), self.pending.clone(), job.is_save());
        let is_retried = job.is_retried();
        pending.send_modify(|pending| {
            pending.unanswered += 1;
            pending.unsaved += usize::from(is_retried);
        });
        let mut is_first = true;
        let reply = move |answer: Result<Reply, StoreError>| {
            match &answer {
                Ok(_) if is_save => log.store_saved(),
                Ok(_) => {}
                Err(error) => log.store_failed(error),
            }
            pending.send_modify(|pending| {
                pending.unanswered -= usize::from(std::mem::take(&mut is_first));
                match &answer {
                    Ok(_) if is_retried => pending.unsaved -= 1,
                    Err(error) if is_retried => pending.error = Some(error.clone()),
                    _ => {}
                }
            });
            tell(answer);
        };
        self.store.submit(&player, &self.visitor.name, job, reply);
    }

    /// Gives `job` to the store, and waits for its first answer.
    pub async fn ask(&self, job: Job) -> Result<Reply, StoreError> {
        let (sender, answer) = oneshot::channel();
        let mut sender = Some(sender);
        self.submit(job, move |answer| _ = sender.take().map(|sender| sender.send(answer).is_ok()));
        answer.await.expect("the store answers every job")
    }

    /// Whether it should be given no more jobs until some are answered.
    pub fn is_busy(&self) -> bool {
        self.pending.borrow().unanswered >= MOST_UNANSWERED
    }

    /// Waits for the store's answers, and gives why some saves have not been made, if that is so.
    pub async fn settle(&self) -> Option<StoreError> {
        let mut changes = self.pending.subscribe();
        let pending = changes.wait_for(|pending| pending.unanswered == 0).await.ok()?;
        pending.error.clone().filter(|_| pending.unsaved > 0)
    }
}
