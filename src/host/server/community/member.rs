//! What one visitor can do with published levels and drafts.

use std::net::SocketAddr;
use std::sync::Arc;

use super::check;
use super::refusal::Refusal;
use super::shared::{Community, Publishing};
use crate::app::{LONGEST_DRAFT_NAME, Level, LevelId, MOST_MAP_BYTES, Rights};
use crate::host::server::account::Account;
use crate::map::{Fingerprint, clean};
use crate::replay::Inputs;
use crate::store::{
    CommunityJob, CommunityReply, Job, Listing, Overall, Page, PlayerId, PublishedId, Query, Rank,
    Reply,
};

#[derive(Clone)]
pub struct Member {
    pub community: Arc<Community>,
    pub account: Account,
    pub address: SocketAddr,
}

/// A map that is sent to be published.
pub struct Submission {
    pub bytes: Vec<u8>,
    /// The buttons with which its author has just won it.
    pub proof: Option<Inputs>,
}

impl Member {
    /// `None` on a server that has nothing to do with published levels.
    pub fn rights(&self) -> Option<Rights> {
        let rights = Rights { publishes: self.may_publish().is_ok(), is_admin: self.is_admin() };
        self.community.is_open().then_some(rights)
    }

    pub fn may_publish(&self) -> Result<(), Refusal> {
        match self.community.rules.is_allowed {
            true => self.has_key(),
            false => Err(Refusal::NotAllowed),
        }
    }

    pub async fn browse(&self, query: Query) -> Result<Page, Refusal> {
        match self.ask(CommunityJob::Browse(query)).await? {
            CommunityReply::Page(page) => Ok(page),
            other => unreachable!("{other:?} is no page"),
        }
    }

    /// A level, with its bytes as they were sent.
    pub async fn load(&self, id: PublishedId) -> Result<(Listing, Vec<u8>), Refusal> {
        match self.ask(CommunityJob::Load(id)).await? {
            CommunityReply::Level(listing, bytes) => Ok((listing, bytes)),
            other => unreachable!("{other:?} is no level"),
        }
    }

    pub async fn open(&self, id: PublishedId) -> Result<Level, Refusal> {
        let (_, bytes) = self.load(id).await?;
        let read = move || {
            let (map, _) = check::parse(&bytes).map_err(Refusal::Invalid)?;
            Ok(Level::with_id(LevelId::Published(id), map))
        };
        self.community.reading(read).await
    }

    /// Checks a map, the cheapest reasons first, and publishes it.
    pub async fn publish(&self, submission: Submission) -> Result<PublishedId, Refusal> {
        let Submission { bytes, proof } = submission;
        let Publishing { most_levels: most_in_all, most_levels_each: most_each, .. } =
            self.community.rules;
        self.may_publish()?;
        check_size(&bytes)?;
        self.ask(CommunityJob::MayPublish { most_each, most_in_all }).await?;

        let place = self.community.admit(self.address)?;
        let (map, level) = self.community.checking(move || check::read(bytes)).await?;
        // A record can only have come from this server's own simulation.
        if !self.account.load_profile().await?.records.contains_key(&level.fingerprint) {
            let title = level.title.clone();
            self.community.checking(move || check::prove(&map, &title, proof.as_ref())).await?;
        }
        drop(place);

        match self.ask(CommunityJob::Publish { level, most_each, most_in_all }).await? {
            CommunityReply::Published(id) => {
                self.log("publish", id);
                Ok(id)
            }
            other => unreachable!("{other:?} is no new level"),
        }
    }

    pub async fn remove(&self, id: PublishedId) -> Result<(), Refusal> {
        self.has_key()?;
        self.ask(CommunityJob::Remove { id, is_admin: self.is_admin() }).await?;
        self.log("remove", id);
        Ok(())
    }

    pub async fn like(&self, id: PublishedId, is_liked: bool) -> Result<(), Refusal> {
        self.has_key()?;
        self.ask(CommunityJob::Like(id, is_liked)).await.map(drop)
    }

    /// Bars the key with this fingerprint from publishing, or lets it again.
    pub async fn bar(&self, fingerprint: &str, is_barred: bool) -> Result<(), Refusal> {
        self.is_admin().then_some(()).ok_or(Refusal::NotAdmin)?;
        self.ask(CommunityJob::Bar(PlayerId::Key(fingerprint.to_owned()), is_barred)).await?;
        self.log(if is_barred { "bar" } else { "unbar" }, clean(fingerprint));
        Ok(())
    }

    pub async fn rank(&self, level: Fingerprint) -> Result<Option<Rank>, Refusal> {
        match self.ask(CommunityJob::Rank(level)).await? {
            CommunityReply::Rank(rank) => Ok(rank),
            other => unreachable!("{other:?} is no rank"),
        }
    }

    pub async fn overall(&self, levels: Vec<Fingerprint>) -> Result<Vec<Overall>, Refusal> {
        match self.ask(CommunityJob::Overall(levels)).await? {
            CommunityReply::Overall(all) => Ok(all),
            other => unreachable!("{other:?} is no standing"),
        }
    }

    /// A line on the records that have been beaten since they were last told, if any have.
    pub async fn beaten_records(&self, listed: &[Level]) -> Option<String> {
        self.has_key().ok()?;
        let CommunityReply::Beaten(all) = self.ask(CommunityJob::LoadBeaten).await.ok()? else {
            return None;
        };
        let (first, others) = all.split_first()?;
        self.account.submit(Job::Community(CommunityJob::ForgetBeaten), drop);
        let listed = listed.iter().find(|level| level.fingerprint() == first.level);
        let title = listed.map(Level::title).or(first.title.clone()).unwrap_or("a level".into());
        let more =
            if others.is_empty() { String::new() } else { format!(", and {} more", others.len()) };
        Some(format!(
            "Your record was beaten: {title:.20}, by {} in {}{more}",
            first.by, first.time
        ))
    }

    pub async fn drafts(&self) -> Result<Vec<String>, Refusal> {
        self.has_key()?;
        match self.ask(CommunityJob::ListDrafts).await? {
            CommunityReply::Drafts(names) => Ok(names.into_iter().collect()),
            other => unreachable!("{other:?} is no list of drafts"),
        }
    }

    pub async fn draft(&self, name: String) -> Result<Option<String>, Refusal> {
        self.has_key()?;
        match self.ask(CommunityJob::LoadDraft(name)).await? {
            CommunityReply::Draft(text) => Ok(text),
            other => unreachable!("{other:?} is no draft"),
        }
    }

    pub async fn save_draft(&self, name: String, text: String) -> Result<(), Refusal> {
        self.may_publish()?;
        check_size(text.as_bytes())?;
        if clean(&name) != name || !(1..=LONGEST_DRAFT_NAME).contains(&name.chars().count()) {
            return Err(Refusal::DraftName);
        }
        let most = self.community.rules.most_drafts_each;
        self.ask(CommunityJob::SaveDraft { name, text, most }).await.map(drop)
    }

    /// Keeps a map that was sent as a draft, beside any others, and gives the name that it has.
    pub async fn keep_as_draft(&self, title: &str, bytes: &[u8]) -> Result<String, Refusal> {
        let text = encoding_rs::UTF_8.decode(bytes).0.into_owned();
        let _lock = self.community.lock_drafts(self.account.visitor.player()).await;
        let mut name = title.to_owned();
        for number in 2.. {
            match self.draft(name.clone()).await? {
                Some(other) if other != text => name = format!("{title} {number}"),
                _ => break,
            }
        }
        self.save_draft(name.clone(), text).await.map(|()| name)
    }

    pub async fn delete_draft(&self, name: String) -> Result<(), Refusal> {
        self.has_key()?;
        self.ask(CommunityJob::DeleteDraft(name)).await.map(drop)
    }

    fn has_key(&self) -> Result<(), Refusal> {
        self.account.visitor.key.as_ref().map(drop).ok_or(Refusal::Guest)
    }

    fn is_admin(&self) -> bool {
        let admins = &self.community.rules.admins;
        self.account.visitor.player().is_some_and(|player| admins.contains(&player))
    }

    async fn ask(&self, job: CommunityJob) -> Result<CommunityReply, Refusal> {
        match self.account.ask(Job::Community(job)).await? {
            Reply::Community(CommunityReply::Denied(denial)) => Err(denial.into()),
            Reply::Community(reply) => Ok(reply),
            other => unreachable!("{other:?} answers another kind of job"),
        }
    }

    fn log(&self, deed: &str, object: impl std::fmt::Display) {
        let Account { log, visitor, .. } = &self.account;
        log.line(format_args!("{deed} {} {visitor}: {object}", self.address));
    }
}

fn check_size(bytes: &[u8]) -> Result<(), Refusal> {
    if bytes.len() <= MOST_MAP_BYTES { Ok(()) } else { Err(Refusal::TooManyBytes) }
}
