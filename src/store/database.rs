//! Transactions on the database's file.
//!
//! Each has a connection of its own. So an idle store holds no memory and no lock, and whatever
//! happened to the disk or the file since the last one, the next starts from what is there now.
//! The file has a write-ahead log, so that readers never wait for a writer.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::error::Cause;
use super::folder::{FileId, Folder, PATIENCE};
use super::schema::{self, Migrations};

const CACHE_KIBIBYTES: i32 = 256;
/// How long one attempt waits for the write lock. Loads wait meanwhile.
const LOCK_WAIT: Duration = Duration::from_millis(20);

pub struct Database {
    folder: Folder,
    migrations: Migrations,
    /// The file that was read through and found sound. No other is opened for writing.
    sound: Option<FileId>,
}

/// Committed saves. Dropping this moves them from the log into the database's own file, so that
/// a copy of that file is a backup and the next start has no log to read.
pub struct Committed(Connection);

impl Database {
    pub fn new(folder: Folder, migrations: Migrations) -> Self {
        Database { folder, migrations, sound: None }
    }

    pub fn file(&self) -> &Path {
        &self.folder.database
    }

    pub fn is_absent(&self) -> bool {
        matches!(self.folder.find(), Ok(None))
    }

    /// Runs `query` on a snapshot. With no database yet, it sees empty tables and creates nothing.
    pub fn read<T>(
        &mut self,
        query: impl Fn(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Cause> {
        if self.folder.find()?.is_none() {
            let empty = Connection::open_in_memory()?;
            schema::pretend(&empty, self.migrations)?;
            return Ok(query(&empty)?);
        }
        let if_current = self.inspect(|tables, version| {
            (version == self.migrations.len()).then(|| query(tables)).transpose()
        });
        if let Some(answer) = self.note_damage(if_current)? {
            return Ok(answer);
        }
        // If it cannot be migrated just now, the next save will say why.
        _ = self.write(|_| Ok(()));
        self.inspect(|tables, version| {
            schema::pretend(tables, &self.migrations[version..])?;
            query(tables)
        })
    }

    /// Runs `change` and commits it to the disk, first creating or migrating the database. If
    /// another process is writing, it soon gives up with [`Cause::Busy`].
    pub fn write<T>(
        &mut self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<(T, Committed), Cause> {
        let written = self.open_to_write().and_then(|mut connection| {
            connection.busy_timeout(LOCK_WAIT)?;
            let tables = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let has_migrated = schema::migrate(&tables, self.migrations)?;
            let answer = change(&tables)?;
            tables.commit()?;
            if has_migrated {
                // This gives freed space back. If it fails, later saves use that space.
                _ = connection.execute_batch("VACUUM");
            }
            Ok((answer, Committed(connection)))
        });
        self.note_damage(written)
    }

    fn note_damage<T>(&mut self, result: Result<T, Cause>) -> Result<T, Cause> {
        if let Err(Cause::Damaged | Cause::Foreign | Cause::Newer) = result {
            self.sound = None;
        }
        result
    }

    /// Gives `look` the tables and their version, through a connection that cannot change them.
    fn inspect<T>(
        &self,
        look: impl Fn(&Connection, usize) -> rusqlite::Result<T>,
    ) -> Result<T, Cause> {
        let attempt = |options| {
            let mut connection =
                connect(uri(self.file(), options), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            let tables = connection.transaction()?;
            let version = schema::version(&tables, self.migrations)?;
            limit_cache(&tables)?;
            Ok(look(&tables, version)?)
        };
        // Even a reader writes to the log's index. Beside a read-only database it would make a
        // read-only index, which would go on refusing saves after the database allows them.
        match self.folder.check_writable().and_then(|()| attempt("")) {
            Err(Cause::ReadOnly | Cause::Full | Cause::WriteFailed | Cause::Other(_)) => {
                attempt(if self.folder.has_log() { "readonly_shm=1" } else { "immutable=1" })
            }
            result => result,
        }
    }

    fn open_to_write(&mut self) -> Result<Connection, Cause> {
        let file = match self.folder.find()? {
            Some(file) => file,
            None => self.folder.create(|draft| fill(draft, self.migrations))?,
        };
        if self.sound != Some(file) {
            let verdict: String = self.inspect(|tables, _| {
                tables.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))
            })?;
            if verdict != "ok" {
                return Err(Cause::Damaged);
            }
            self.sound = Some(file);
        }
        self.folder.check_writable()?;
        let connection = connect(self.file(), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        schema::version(&connection, self.migrations)?;
        limit_cache(&connection)?;
        connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
        let mode: String = connection.pragma_query_value(None, "journal_mode", |row| row.get(0))?;
        if mode != "wal" {
            // A restored backup may have no log. SQLite fails one of two who add it at once.
            let _lock = self.folder.lock()?;
            connection.pragma_update(None, "journal_mode", "wal")?;
        }
        Ok(connection)
    }
}

impl Drop for Committed {
    fn drop(&mut self) {
        // If this fails, or the file is in use, the saves are safe in the log until the next time.
        _ = self.0.busy_timeout(Duration::ZERO);
        _ = self.0.pragma_update(None, "wal_checkpoint", "TRUNCATE");
    }
}

/// Writes empty tables to `draft`. It needs no journal, since a failed draft is thrown away.
fn fill(draft: &Path, migrations: Migrations) -> Result<(), Cause> {
    let mut connection = connect(draft, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.pragma_update(None, "journal_mode", "off")?;
    let tables = connection.transaction()?;
    schema::create(&tables, migrations)?;
    tables.commit()?;
    Ok(connection.pragma_update(None, "journal_mode", "wal")?)
}

fn connect(path: impl AsRef<Path>, access: OpenFlags) -> rusqlite::Result<Connection> {
    let flags = access | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(PATIENCE)?;
    // Otherwise closing would lock readers out, and write to a file that we had refused.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    Ok(connection)
}

fn limit_cache(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "cache_size", -CACHE_KIBIBYTES)
}

/// Escapes every byte of `path`, so that none is taken for a part of the URI.
fn uri(path: &Path, options: &str) -> String {
    let path: String = path.as_os_str().as_bytes().iter().map(|b| format!("%{b:02x}")).collect();
    format!("file:{path}?{options}")
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::store::schema::Migration;

    const FIRST: Migration = Migration {
        tables: "CREATE TABLE counter (count)",
        convert: |tables| tables.execute_batch("INSERT INTO counter VALUES (1)"),
    };
    const SECOND: Migration = Migration {
        tables: "",
        convert: |tables| tables.execute_batch("UPDATE counter SET count = count + 1"),
    };
    const FAULTY: Migration =
        Migration { tables: "", convert: |tables| tables.execute_batch("nonsense") };

    fn open(folder: &Path, migrations: Migrations) -> Database {
        Database::new(Folder::new(folder.to_owned()), migrations)
    }

    fn count(database: &mut Database) -> Result<u32, Cause> {
        database.read(|tables| tables.query_one("SELECT count FROM counter", [], |row| row.get(0)))
    }

    fn at_first_version() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        open(folder.path(), &[FIRST]).write(|_| Ok(())).unwrap();
        folder
    }

    #[test]
    fn a_migration_runs_once_however_many_start_it() {
        let folder = at_first_version();
        let start = Barrier::new(4);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    start.wait();
                    let mut database = open(folder.path(), &[FIRST, SECOND]);
                    while database.write(|_| Ok(())).err() == Some(Cause::Busy) {}
                    assert_eq!(count(&mut database), Ok(2));
                });
            }
        });
    }

    #[test]
    fn a_failed_migration_changes_nothing() {
        let folder = at_first_version();
        assert!(open(folder.path(), &[FIRST, SECOND, FAULTY]).write(|_| Ok(())).is_err());
        assert_eq!(count(&mut open(folder.path(), &[FIRST])), Ok(1));
    }

    #[test]
    fn a_running_game_stops_saving_once_a_newer_one_has_migrated() {
        let folder = tempfile::tempdir().unwrap();
        let mut older = open(folder.path(), &[FIRST]);
        older.write(|_| Ok(())).unwrap();
        assert_eq!(count(&mut open(folder.path(), &[FIRST, SECOND])), Ok(2));
        assert_eq!(older.write(|_| Ok(())).err(), Some(Cause::Newer));
    }

    #[test]
    fn running_out_of_room_is_called_a_full_disk() {
        let folder = at_first_version();
        let grow = "PRAGMA max_page_count = 1; UPDATE counter SET count = zeroblob(99999)";
        let written = open(folder.path(), &[FIRST]).write(|tables| tables.execute_batch(grow));
        assert_eq!(written.err(), Some(Cause::Full));
    }
}
