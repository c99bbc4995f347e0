//! A player's drafts, as the editor's shelf.

use tokio::sync::mpsc::UnboundedReceiver;

use super::member::Member;
use crate::app::{DeskRequest, Notice};
use crate::host::desk::{Desk, Edition, Shelf};
use crate::host::server::news::{Mailbox, News};

/// Ends the name of the draft that holds another's unsaved work.
const UNSAVED: char = '~';

struct Drafts<'a>(&'a Member);

/// Answers `requests` until the game has ended, and all that it asked for is done.
pub async fn keep_drafts(
    member: &Member,
    mut requests: UnboundedReceiver<DeskRequest>,
    mailbox: Mailbox,
) {
    let mut desk = Desk::new(Drafts(member));
    while let Some(request) = requests.recv().await {
        let _lock = member.community.lock_drafts(member.account.visitor.player()).await;
        // Most games never come here, and should not carry the room that it takes.
        let reply = Box::pin(desk.serve(request)).await;
        _ = mailbox.send(News::Answer(Notice::Desk(reply)));
    }
}

impl Shelf for Drafts<'_> {
    async fn names(&self) -> Result<Vec<String>, String> {
        let names = self.0.drafts().await.map_err(|refusal| refusal.to_string())?;
        let is_copy = |name: &&String| {
            name.strip_suffix(UNSAVED).is_some_and(|own| names.iter().any(|it| it == own))
        };
        Ok(names.iter().filter(|name| !is_copy(name)).cloned().collect())
    }

    fn new_name(&self, number: usize) -> String {
        format!("draft {number}")
    }

    async fn read(&self, name: &str, copy: Edition) -> Result<Option<String>, String> {
        self.0.draft(key(name, copy)).await.map_err(|refusal| refusal.to_string())
    }

    async fn write(&self, name: &str, copy: Edition, text: String) -> Result<(), String> {
        self.0.save_draft(key(name, copy), text).await.map_err(|refusal| refusal.to_string())
    }

    async fn remove(&self, name: &str, copy: Edition) -> Result<(), String> {
        self.0.delete_draft(key(name, copy)).await.map_err(|refusal| refusal.to_string())
    }
}

fn key(name: &str, copy: Edition) -> String {
    match copy {
        Edition::Saved => name.to_owned(),
        Edition::Unsaved => format!("{name}{UNSAVED}"),
    }
}
