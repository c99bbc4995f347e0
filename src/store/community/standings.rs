//! How players stand against each other, as SQL.

use std::cmp::Reverse;

use rusqlite::{Connection, OptionalExtension, Result, Row};

use super::jobs::{Beaten, CommunityReply, Overall, Rank};
use crate::map::Fingerprint;
use crate::sim::Ticks;
use crate::store::board::{self, Standing};
use crate::store::player::PlayerId;

pub fn rank(tables: &Connection, player: &PlayerId, level: Fingerprint) -> Result<CommunityReply> {
    let query = "SELECT
        (SELECT count(*) FROM records WHERE level = ?2 AND (ticks, replay) <= (own.ticks, own.replay)),
        (SELECT count(*) FROM records WHERE level = ?2)
        FROM records AS own WHERE player = ?1 AND level = ?2";
    let rank = |row: &Row| Ok(Rank { place: row.get(0)?, of: row.get(1)? });
    tables.query_one(query, (player, level.0), rank).optional().map(CommunityReply::Rank)
}

pub fn overall(tables: &Connection, levels: &[Fingerprint]) -> Result<CommunityReply> {
    let mut all: Vec<Overall> = Vec::new();
    for level in levels {
        let (standings, points) = (board::load(tables, *level)?, (1..=board::PLACES).rev());
        for (Standing { player, name, .. }, points) in standings.into_iter().zip(points) {
            match all.iter_mut().find(|known| known.player == player) {
                Some(known) => known.points += points,
                None => all.push(Overall { player, name, points }),
            }
        }
    }
    all.sort_by_key(|line| Reverse(line.points));
    Ok(CommunityReply::Overall(all))
}

/// Before `player` saves a run of `time`: if that takes the lead from another, they are to be told.
pub fn note_new_leader(
    tables: &Connection,
    player: &PlayerId,
    level: Fingerprint,
    time: Ticks,
) -> Result<()> {
    let insert = "INSERT OR IGNORE INTO beaten SELECT player, ?2 FROM
        (SELECT player, ticks FROM records WHERE level = ?2 ORDER BY ticks, replay LIMIT 1)
        WHERE player != ?1 AND ticks > ?3";
    tables.execute(insert, (player, level.0, time.0)).map(drop)
}

/// Those in which the player has not taken the lead back.
pub fn beaten(tables: &Connection, player: &PlayerId) -> Result<CommunityReply> {
    let mut query = tables.prepare(
        "SELECT beaten.level, name, ticks, (SELECT title FROM published WHERE level = beaten.level)
        FROM beaten JOIN records ON records.level = beaten.level AND records.player =
            (SELECT player FROM records WHERE level = beaten.level ORDER BY ticks, replay LIMIT 1)
        JOIN players ON players.player = records.player
        WHERE beaten.player = ?1 AND records.player != ?1",
    )?;
    let beaten = |row: &Row| {
        let (level, time) = (Fingerprint(row.get(0)?), Ticks(row.get(2)?));
        Ok(Beaten { level, by: row.get(1)?, time, title: row.get(3)? })
    };
    query.query_map([player], beaten)?.collect::<Result<_>>().map(CommunityReply::Beaten)
}

pub fn forget_beaten(tables: &Connection, player: &PlayerId) -> Result<CommunityReply> {
    tables.execute("DELETE FROM beaten WHERE player = ?", [player])?;
    Ok(CommunityReply::Done)
}
