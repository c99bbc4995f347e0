//! One visitor's use of the store, and how their saves stand.

use tokio::sync::{oneshot, watch};

use super::news::{Mailbox, News};
use super::shared::Server;
use super::visitor::Visitor;
use crate::app::Notice;
use crate::store::{Job, PlayerId, Profile, Reply, StoreError};

/// With this many jobs in the store's queue, a player's input waits, and so can ask for no more.
const MOST_UNANSWERED: usize = 16;

pub struct Account<'a> {
    server: &'a Server,
    visitor: &'a Visitor,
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

impl<'a> Account<'a> {
    pub fn new(server: &'a Server, visitor: &'a Visitor) -> Self {
        Account { server, visitor, pending: watch::Sender::default() }
    }

    pub async fn load_profile(&self) -> Result<Profile, StoreError> {
        let Some(player) = self.visitor.player() else { return Ok(Profile::default()) };
        let (sender, answer) = oneshot::channel();
        self.server.store.load_profile(&player, |profile| _ = sender.send(profile));
        let profile = answer.await.expect("the store answers every job");
        profile.inspect_err(|error| self.server.log.store_failed(error))
    }

    /// Gives `job` to the store, whose answers go to `mailbox`.
    pub fn submit(&self, job: Job, mailbox: Mailbox) {
        // A guest's game only reads boards and replays, for which it matters not who asks.
        let player = self.visitor.player().unwrap_or(PlayerId::Key(String::new()));
        let (log, pending, is_save) =
            (self.server.log.clone(), self.pending.clone(), job.is_save());
        pending.send_modify(|pending| {
            pending.unanswered += 1;
            pending.unsaved += usize::from(is_save);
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
                    Ok(_) if is_save => pending.unsaved -= 1,
                    Err(error) if is_save => pending.error = Some(error.clone()),
                    _ => {}
                }
            });
            _ = mailbox.send(News::Answer(Notice::Stored(answer)));
        };
        self.server.store.submit(&player, &self.visitor.name, job, reply);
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
