//! Drafts, as SQL.

use std::collections::BTreeSet;

use rusqlite::{Connection, OptionalExtension, Result};

use super::jobs::{CommunityReply, Denial};
use crate::store::player::PlayerId;

pub fn names(tables: &Connection, player: &PlayerId) -> Result<BTreeSet<String>> {
    let mut query = tables.prepare("SELECT name FROM drafts WHERE player = ?")?;
    query.query_map([player], |row| row.get(0))?.collect()
}

pub fn load(tables: &Connection, player: &PlayerId, name: &str) -> Result<CommunityReply> {
    let query = "SELECT text FROM drafts WHERE player = ? AND name = ?";
    tables.query_one(query, (player, name), |row| row.get(0)).optional().map(CommunityReply::Draft)
}

pub fn save(
    tables: &Connection,
    player: &PlayerId,
    name: &str,
    text: &str,
    most: u32,
) -> Result<CommunityReply> {
    let owner = |name: &str| name.strip_suffix('~').unwrap_or(name).to_owned();
    let mut counted: BTreeSet<String> = names(tables, player)?.iter().map(|it| owner(it)).collect();
    if counted.insert(owner(name)) && counted.len() > most as usize {
        return Ok(CommunityReply::Denied(Denial::TooManyDrafts(most)));
    }
    tables.execute("REPLACE INTO drafts VALUES (?, ?, ?)", (player, name, text))?;
    Ok(CommunityReply::Done)
}

pub fn delete(tables: &Connection, player: &PlayerId, name: &str) -> Result<CommunityReply> {
    tables.execute("DELETE FROM drafts WHERE player = ? AND name = ?", (player, name))?;
    Ok(CommunityReply::Done)
}
