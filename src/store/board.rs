//! A level's leaderboard, as SQL.

use rusqlite::{Connection, Result, Row};

use super::player::PlayerId;
use crate::map::Fingerprint;
use crate::sim::Ticks;

/// How many players a board shows.
pub const PLACES: u32 = 10;

const QUERY: &str = "SELECT player, name, ticks FROM records JOIN players USING (player)
    WHERE level = ? ORDER BY ticks, replay LIMIT ?";

/// A line of a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Who set the time.
    pub player: PlayerId,
    /// Their name when they last saved a run.
    pub name: String,
    /// Their best time.
    pub time: Ticks,
}

/// The fastest first.
pub fn load(tables: &Connection, level: Fingerprint) -> Result<Vec<Standing>> {
    let standing = |row: &Row| {
        Ok(Standing { player: row.get(0)?, name: row.get(1)?, time: Ticks(row.get(2)?) })
    };
    tables.prepare(QUERY)?.query_map((level.0, PLACES), standing)?.collect()
}

/// Whether a run of `time` would be on the board.
pub fn has_place_for(tables: &Connection, level: Fingerprint, time: Ticks) -> Result<bool> {
    Ok(load(tables, level)?.get(PLACES as usize - 1).is_none_or(|last| time < last.time))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::schema;

    #[test]
    fn a_board_is_read_from_its_index_with_no_scan_or_sort() {
        let tables = Connection::open_in_memory().unwrap();
        schema::create(&tables, schema::MIGRATIONS).unwrap();
        let explain = format!("EXPLAIN QUERY PLAN {QUERY}");
        let mut explain = tables.prepare(&explain).unwrap();
        let steps = explain.query_map(([0; 32], PLACES), |row| row.get(3)).unwrap();
        let plan: Vec<String> = steps.map(Result::unwrap).collect();
        assert!(plan[0].contains("COVERING INDEX boards"), "{plan:?}");
        assert!(plan.iter().all(|step| step.starts_with("SEARCH")), "{plan:?}");
    }
}
