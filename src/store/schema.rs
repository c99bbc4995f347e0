//! The tables, and how a database gets from one version of them to the next.

use rusqlite::Connection;

use super::error::Cause;

/// SQL scripts, each of which raises the version by one.
pub type Migrations = &'static [&'static str];

/// A released script never changes: add another.
pub const MIGRATIONS: Migrations = &["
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
"];

/// Marks a SQLite file as ours.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"SkyH");

/// Makes the tables in an empty database.
pub fn create(database: &Connection, migrations: Migrations) -> Result<(), Cause> {
    database.pragma_update(None, "application_id", APPLICATION_ID)?;
    apply(database, migrations, 0)
}

/// Brings the tables up to date. Within a write transaction, only one process does so.
pub fn migrate(database: &Connection, migrations: Migrations) -> Result<(), Cause> {
    apply(database, migrations, version(database, migrations)?)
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
    for (version, script) in (1..).zip(migrations).skip(from) {
        database.execute_batch(script)?;
        database.pragma_update(None, "user_version", version)?;
    }
    Ok(())
}
