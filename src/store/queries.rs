//! Each job as SQL.

use rusqlite::{Connection, OptionalExtension, Params, Result, Row};

use super::error::Cause;
use super::jobs::{Feat, FinishedRun, Job, Profile, Record, Reply, Task};
use super::player::PlayerId;
use super::replays::{self, ReplayNumber};
use super::{board, community};
use crate::map::Fingerprint;
use crate::sim::Ticks;

/// Does a job within the caller's transaction, or refuses it and changes nothing. A database that
/// has `most_bytes` in it is full: it takes no new keys, levels or drafts, and only the
/// replays that boards show.
pub fn perform(tables: &Connection, task: &Task, most_bytes: u64) -> Result<Result<Reply, Cause>> {
    let Task { player, name, job } = task;
    let is_full = job.is_save() && bytes_in_use(tables)? >= most_bytes;
    let needs_room = match job {
        Job::Community(job) => job.needs_room(),
        _ => is_full && !is_known(tables, player)?,
    };
    if is_full && needs_room {
        return Ok(Err(Cause::NoRoom));
    }
    Ok(Ok(match job {
        Job::LoadProfile => Reply::Profile(profile(tables, player)?),
        Job::SaveSetting { name, value } => {
            tables.execute("REPLACE INTO settings VALUES (?, ?, ?)", (player, name, value))?;
            Reply::SettingSaved
        }
        Job::SaveRun(run) => {
            tables.execute("REPLACE INTO players VALUES (?, ?)", (player, name))?;
            community::note_new_leader(tables, player, run.level, run.time)?;
            let keeps_replay = !is_full || board::has_place_for(tables, run.level, run.time)?;
            save_run(tables, player, run, keeps_replay)?;
            Reply::RunSaved(run.level)
        }
        Job::SaveFeat(name, feat) => {
            let query = "INSERT INTO feats VALUES (?1, ?2, ?3, ?4)
                ON CONFLICT DO UPDATE SET score = ?3, detail = ?4 WHERE score < ?3";
            tables.execute(query, (player, name, feat.score, &feat.detail))?;
            Reply::FeatSaved
        }
        Job::Community(job) => Reply::Community(community::perform(tables, player, name, job)?),
        Job::LoadBoard(level) => {
            Reply::Board { level: *level, standings: board::load(tables, *level)? }
        }
        Job::LoadReplay { level, player } => {
            let replay = match best(tables, player, *level)? {
                Some((_, number)) => replays::load(tables, number)?,
                None => None,
            };
            Reply::Replay { level: *level, player: player.clone(), replay }
        }
    }))
}

fn bytes_in_use(tables: &Connection) -> Result<u64> {
    let number = |name| tables.pragma_query_value(None, name, |row| row.get::<_, u32>(0));
    let pages = number("page_count")? - number("freelist_count")?;
    Ok(u64::from(pages) * u64::from(number("page_size")?))
}

fn is_known(tables: &Connection, player: &PlayerId) -> Result<bool> {
    let query = "SELECT EXISTS (SELECT 1 FROM players WHERE player = ?1)
        OR EXISTS (SELECT 1 FROM published WHERE author = ?1)
        OR EXISTS (SELECT 1 FROM drafts WHERE player = ?1)
        OR EXISTS (SELECT 1 FROM feats WHERE player = ?1)
        OR EXISTS (SELECT 1 FROM settings WHERE player = ?1)";
    tables.query_one(query, [player], |row| row.get(0))
}

fn profile(tables: &Connection, player: &PlayerId) -> Result<Profile> {
    let settings = "SELECT name, value FROM settings WHERE player = ?";
    let records = "SELECT ticks, coins, ifnull(gems, 0), level
        FROM records LEFT JOIN gems USING (player, level) WHERE player = ?";
    let feats = "SELECT name, score, detail FROM feats WHERE player = ?";
    Ok(Profile {
        feats: rows(tables, feats, [player], |row| {
            Ok((row.get(0)?, Feat { score: row.get(1)?, detail: row.get(2)? }))
        })?,
        settings: rows(tables, settings, [player], |row| row.try_into())?,
        records: rows(tables, records, [player], |row| {
            Ok((Fingerprint(row.get(3)?), record(row)?))
        })?,
    })
}

fn best(
    tables: &Connection,
    player: &PlayerId,
    level: Fingerprint,
) -> Result<Option<(Record, ReplayNumber)>> {
    let query = "SELECT ticks, coins, ifnull(gems, 0), replay
        FROM records LEFT JOIN gems USING (player, level) WHERE player = ? AND level = ?";
    tables.query_one(query, (player, level.0), |row| Ok((record(row)?, row.get(3)?))).optional()
}

fn save_run(
    tables: &Connection,
    player: &PlayerId,
    run: &FinishedRun,
    keeps_replay: bool,
) -> Result<()> {
    let before = best(tables, player, run.level)?;
    let best = before.map_or(run.record(), |(record, _)| record.merged(run.record()));
    let replay = match before {
        Some((record, replay)) if record.time <= run.time => replay,
        _ => {
            // The old replay goes last, so that its number is not used again.
            let replay = replays::add(tables, if keeps_replay { &run.replay } else { "" })?;
            before.map_or(Ok(()), |(_, beaten)| replays::remove(tables, beaten))?;
            replay
        }
    };
    let row = (player, run.level.0, best.time.0, best.coins, replay);
    tables.execute("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", row)?;
    if best.gems > 0 {
        tables.execute("REPLACE INTO gems VALUES (?, ?, ?)", (player, run.level.0, best.gems))?;
    }
    Ok(())
}

fn record(row: &Row) -> Result<Record> {
    Ok(Record { time: Ticks(row.get(0)?), coins: row.get(1)?, gems: row.get(2)? })
}

fn rows<Item, All: FromIterator<Item>>(
    tables: &Connection,
    query: &str,
    parameters: impl Params,
    item: impl FnMut(&Row) -> Result<Item>,
) -> Result<All> {
    tables.prepare(query)?.query_map(parameters, item)?.collect()
}
