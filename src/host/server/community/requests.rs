//! Answers what a game asks about published levels.

use futures_util::FutureExt;

use super::member::{Member, Submission};
use super::refusal::Refusal;
use crate::app::{Answer, CommunityRequest, Notice, Promise};
use crate::host::server::news::{Mailbox, News};

/// Starts on `request`, and tells `mailbox` when its promise is kept.
pub fn answer(member: Member, request: CommunityRequest, mailbox: Mailbox) {
    let mut task = Box::pin(async move {
        carry_out(&member, request).await;
        _ = mailbox.send(News::Answer(Notice::Computed));
    });
    // Its first step is taken now, which hands its job to the store. So changes keep their order,
    // and one that is made as the game ends is waited for.
    if task.as_mut().now_or_never().is_none() {
        tokio::task::spawn_local(task);
    }
}

async fn carry_out(member: &Member, request: CommunityRequest) {
    match request {
        CommunityRequest::Browse(query, promise) => keep(promise, member.browse(query).await),
        CommunityRequest::Open(id, promise) => keep(promise, member.open(id).await),
        CommunityRequest::Like(id, is_liked, promise) => {
            keep(promise, member.like(id, is_liked).await);
        }
        CommunityRequest::Rank(level, promise) => keep(promise, member.rank(level).await),
        CommunityRequest::Overall(levels, promise) => keep(promise, member.overall(levels).await),
        CommunityRequest::Remove(id, promise) => keep(promise, member.remove(id).await),
        CommunityRequest::Publish(text, proof, promise) => {
            keep(promise, member.publish(Submission { bytes: text.into(), proof }).await);
        }
    }
}

fn keep<T>(promise: Promise<Answer<T>>, outcome: Result<T, Refusal>) {
    promise.keep(outcome.map_err(|refusal| refusal.to_string()));
}
