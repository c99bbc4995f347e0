//! Levels that players have published, their likes, drafts, and how players stand.

mod drafts;
mod jobs;
mod published;
mod standings;

pub use jobs::{
    Beaten, CommunityJob, CommunityReply, Denial, Listing, NewLevel, Overall, Page, PublishedId,
    Query, Rank, Ranking,
};
use rusqlite::{Connection, Result};
pub(super) use standings::note_new_leader;

use super::player::PlayerId;

/// Does `job` for `player`, who is called `name`, within the caller's transaction.
pub(super) fn perform(
    tables: &Connection,
    player: &PlayerId,
    name: &str,
    job: &CommunityJob,
) -> Result<CommunityReply> {
    match job {
        CommunityJob::Browse(query) => published::page(tables, player, query),
        CommunityJob::Load(id) => published::load(tables, player, *id),
        CommunityJob::MayPublish { most_each, most_in_all } => {
            let denial = published::denial(tables, player, *most_each, *most_in_all)?;
            Ok(denial.map_or(CommunityReply::Done, CommunityReply::Denied))
        }
        CommunityJob::Publish { level, most_each, most_in_all } => {
            published::add(tables, player, name, level, *most_each, *most_in_all)
        }
        CommunityJob::Remove { id, is_admin } => published::remove(tables, player, *id, *is_admin),
        CommunityJob::Like(id, is_liked) => published::like(tables, player, *id, *is_liked),
        CommunityJob::CountPlay(id) => published::count(tables, player, *id, 1, 0),
        CommunityJob::CountClear(id) => published::count(tables, player, *id, 0, 1),
        CommunityJob::Bar(barred, is_barred) => published::bar(tables, barred, *is_barred),
        CommunityJob::Rank(level) => standings::rank(tables, player, *level),
        CommunityJob::Overall(levels) => standings::overall(tables, levels),
        CommunityJob::LoadBeaten => standings::beaten(tables, player),
        CommunityJob::ForgetBeaten => standings::forget_beaten(tables, player),
        CommunityJob::ListDrafts => drafts::names(tables, player).map(CommunityReply::Drafts),
        CommunityJob::LoadDraft(name) => drafts::load(tables, player, name),
        CommunityJob::SaveDraft { name, text, most } => {
            drafts::save(tables, player, name, text, *most)
        }
        CommunityJob::DeleteDraft(name) => drafts::delete(tables, player, name),
    }
}
