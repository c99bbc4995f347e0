//! Each job as SQL.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension, Params, Result, Row, ToSql};

use super::jobs::{Job, PlayerId, Profile, Record, Reply, Request, Run, Standing};
use crate::map::Fingerprint;
use crate::sim::Ticks;

/// Replays are numbered as they arrive, so their numbers settle ties.
const BOARD: &str = "SELECT player, name, ticks FROM records JOIN players USING (player)
    WHERE level = ? ORDER BY ticks, replay LIMIT 10";

/// Does a job, within the caller's transaction.
pub fn perform(tables: &Connection, request: &Request) -> Result<Reply> {
    let Request { player, name, job } = request;
    Ok(match job {
        Job::LoadProfile => Reply::Profile(profile(tables, player)?),
        Job::SaveSetting { name, value } => {
            tables.execute("REPLACE INTO settings VALUES (?, ?, ?)", (player, name, value))?;
            Reply::SettingSaved
        }
        Job::SaveRun(run) => {
            tables.execute("REPLACE INTO players VALUES (?, ?)", (player, name))?;
            save_run(tables, player, run)?;
            Reply::RunSaved(run.level)
        }
        Job::LoadBoard(level) => {
            let standings = rows(tables, BOARD, [level.0], |row| {
                Ok(Standing { player: row.get(0)?, name: row.get(1)?, time: Ticks(row.get(2)?) })
            })?;
            Reply::Board { level: *level, standings }
        }
        Job::LoadReplay { level, player } => {
            let query = "SELECT text FROM records JOIN replays USING (replay)
                WHERE player = ? AND level = ?";
            let replay = tables.query_one(query, (player, level.0), |row| row.get(0)).optional()?;
            Reply::Replay { level: *level, player: player.clone(), replay }
        }
    })
}

/// What a load finds before there is a database.
pub fn nothing_stored(job: &Job) -> Reply {
    match job.clone() {
        Job::LoadProfile => Reply::Profile(Profile::default()),
        Job::LoadBoard(level) => Reply::Board { level, standings: Vec::new() },
        Job::LoadReplay { level, player } => Reply::Replay { level, player, replay: None },
        Job::SaveSetting { .. } | Job::SaveRun(_) => unreachable!("a save creates the database"),
    }
}

fn profile(tables: &Connection, player: &PlayerId) -> Result<Profile> {
    let settings = "SELECT name, value FROM settings WHERE player = ?";
    let records = "SELECT ticks, coins, level FROM records WHERE player = ?";
    Ok(Profile {
        settings: rows(tables, settings, [player], |row| row.try_into())?,
        records: rows(tables, records, [player], |row| {
            Ok((Fingerprint(row.get(2)?), record(row)?))
        })?,
    })
}

fn save_run(tables: &Connection, player: &PlayerId, run: &Run) -> Result<()> {
    let query = "SELECT ticks, coins, replay FROM records WHERE player = ? AND level = ?";
    let before: Option<(Record, i64)> = tables
        .query_one(query, (player, run.level.0), |row| Ok((record(row)?, row.get(2)?)))
        .optional()?;
    let this = Record { time: run.time, coins: run.coins };
    let best = before.map_or(this, |(record, _)| record.merged(this));
    let replay = match before {
        Some((record, replay)) if record.time <= run.time => replay,
        _ => {
            // The old replay goes last, so that its number is not used again.
            tables.execute("INSERT INTO replays (text) VALUES (?)", [&run.replay])?;
            if let Some((_, beaten)) = before {
                tables.execute("DELETE FROM replays WHERE replay = ?", [beaten])?;
            }
            tables.last_insert_rowid()
        }
    };
    let row = (player, run.level.0, best.time.0, best.coins, replay);
    tables.execute("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", row)?;
    Ok(())
}

fn record(row: &Row) -> Result<Record> {
    Ok(Record { time: Ticks(row.get(0)?), coins: row.get(1)? })
}

fn rows<Item, All: FromIterator<Item>>(
    tables: &Connection,
    query: &str,
    parameters: impl Params,
    item: impl FnMut(&Row) -> Result<Item>,
) -> Result<All> {
    tables.prepare(query)?.query_map(parameters, item)?.collect()
}

const LOCAL: &str = "local";
const KEY_PREFIX: &str = "key ";

impl ToSql for PlayerId {
    fn to_sql(&self, parameter: Assign) -> Result<()> {
        match self {
            PlayerId::Local => LOCAL.to_sql(parameter),
            PlayerId::Key(key) => format!("{KEY_PREFIX}{key}").to_sql(parameter),
        }
    }
}

impl FromSql for PlayerId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let text = value.as_str()?;
        match text.strip_prefix(KEY_PREFIX) {
            Some(key) => Ok(PlayerId::Key(key.to_owned())),
            None if text == LOCAL => Ok(PlayerId::Local),
            None => Err(FromSqlError::InvalidType),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::schema;

    #[test]
    fn a_board_is_read_from_its_index_with_no_scan_or_sort() {
        let tables = Connection::open_in_memory().unwrap();
        schema::create(&tables, schema::MIGRATIONS).unwrap();
        let explain = format!("EXPLAIN QUERY PLAN {BOARD}");
        let plan: Vec<String> = rows(&tables, &explain, [[0; 32]], |row| row.get(3)).unwrap();
        assert!(plan[0].contains("COVERING INDEX boards"), "{plan:?}");
        assert!(plan.iter().all(|step| step.starts_with("SEARCH")), "{plan:?}");
    }
}
