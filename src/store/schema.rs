//! The tables, and how a database gets from one version of them to the next.

use rusqlite::Connection;

use super::error::Cause;
use super::replays;

/// What raises the version by one.
pub struct Migration {
    /// SQL that only creates tables and their indexes. So a database that cannot be written to can
    /// still be read, as if the tables that it lacks were empty.
    pub tables: &'static str,
    /// Moves what is stored into them.
    pub convert: fn(&Connection) -> rusqlite::Result<()>,
}

pub type Migrations = &'static [Migration];

/// A released migration never changes: add another.
pub const MIGRATIONS: Migrations = &[
    Migration { tables: VERSION_1, convert: |_| Ok(()) },
    Migration { tables: VERSION_2, convert: replays::cut_out_maps },
];

const VERSION_1: &str = "
CREATE TABLE players (
    player TEXT PRIMARY KEY,
    name TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE settings (
    player TEXT,
    name TEXT,
    value TEXT NOT NULL,
    PRIMARY KEY (player, name)
) WITHOUT ROWID;
CREATE TABLE records (
    player TEXT,
    level BLOB,
    ticks INTEGER NOT NULL,
    coins INTEGER NOT NULL,
    replay INTEGER NOT NULL,
    PRIMARY KEY (player, level)
) WITHOUT ROWID;
CREATE INDEX boards ON records (level, ticks, replay);
CREATE TABLE replays (
    replay INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);
";

const VERSION_2: &str = "
CREATE TABLE maps (
    map INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    deflated BLOB NOT NULL
);
-- The map that was cut out of a replay's text, and the byte at which it goes back.
CREATE TABLE replay_maps (
    replay INTEGER PRIMARY KEY,
    map INTEGER NOT NULL,
    position INTEGER NOT NULL
);
CREATE INDEX map_uses ON replay_maps (map);
CREATE TABLE feats (
    player TEXT,
    name TEXT,
    score INTEGER NOT NULL,
    detail TEXT NOT NULL,
    PRIMARY KEY (player, name)
) WITHOUT ROWID;
-- The rest of a record. It has a row only once a gem is found.
CREATE TABLE gems (
    player TEXT,
    level BLOB,
    gems INTEGER NOT NULL,
    PRIMARY KEY (player, level)
) WITHOUT ROWID;
-- `words` is what a search looks in, and `level` is the map's fingerprint, as in `records`.
CREATE TABLE published (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    author TEXT NOT NULL,
    author_name TEXT NOT NULL,
    title TEXT NOT NULL,
    words TEXT NOT NULL,
    level BLOB NOT NULL,
    likes INTEGER NOT NULL DEFAULT 0,
    plays INTEGER NOT NULL DEFAULT 0,
    clears INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX by_author ON published (author);
CREATE INDEX by_likes ON published (likes);
CREATE INDEX by_hardness ON published ((plays - clears + 1.0) / (plays + 2) * (plays > 0));
-- Apart, so that a search does not read through them.
CREATE TABLE published_files (
    id INTEGER PRIMARY KEY,
    bytes BLOB NOT NULL
);
CREATE TABLE likes (
    id INTEGER,
    player TEXT,
    PRIMARY KEY (id, player)
) WITHOUT ROWID;
-- Boards whose lead a player has lost, until they have been told.
CREATE TABLE beaten (
    player TEXT,
    level BLOB,
    PRIMARY KEY (player, level)
) WITHOUT ROWID;
CREATE TABLE barred (
    player TEXT PRIMARY KEY
) WITHOUT ROWID;
CREATE TABLE drafts (
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (player, name)
);
";

/// Marks a SQLite file as ours.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"SkyH");

/// Makes the tables in an empty database.
pub fn create(database: &Connection, migrations: Migrations) -> Result<(), Cause> {
    database.pragma_update(None, "application_id", APPLICATION_ID)?;
    apply(database, migrations, 0)
}

/// Brings the tables up to date, and gives whether they were not. Within a write transaction, only
/// one process does so.
pub fn migrate(database: &Connection, migrations: Migrations) -> Result<bool, Cause> {
    let from = version(database, migrations)?;
    apply(database, migrations, from)?;
    Ok(from < migrations.len())
}

/// Lets this connection alone see the tables of the `missing` migrations, empty.
pub fn pretend(database: &Connection, missing: &[Migration]) -> rusqlite::Result<()> {
    missing.iter().try_for_each(|migration| {
        database.execute_batch(&migration.tables.replace("CREATE TABLE", "CREATE TEMP TABLE"))
    })
}

/// The database's version, if it is ours and one that `migrations` lead to.
pub fn version(database: &Connection, migrations: Migrations) -> Result<usize, Cause> {
    let number = |name| database.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    if number("application_id")? != APPLICATION_ID {
        return Err(Cause::Foreign);
    }
    match usize::try_from(number("user_version")?) {
        Ok(0) | Err(_) => Err(Cause::Damaged),
        Ok(version) if version > migrations.len() => Err(Cause::Newer),
        Ok(version) => Ok(version),
    }
}

fn apply(database: &Connection, migrations: Migrations, from: usize) -> Result<(), Cause> {
    for (version, migration) in (1..).zip(migrations).skip(from) {
        database.execute_batch(migration.tables)?;
        (migration.convert)(database)?;
        database.pragma_update(None, "user_version", version)?;
    }
    Ok(())
}
