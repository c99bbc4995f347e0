//! Why a job failed, in a few words and in full.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rusqlite::{ErrorCode, ffi};

/// A failed job. It displays as one short line, such as "cannot save: the disk is full".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot {operation}: {cause}")]
pub struct StoreError {
    /// What was being done.
    pub operation: Operation,
    /// What stood in the way.
    pub cause: Cause,
    /// The database's file.
    pub path: PathBuf,
    /// Whether the store has kept the job, and will answer again when it has done it.
    pub will_retry: bool,
}

/// The saves that have not reached the disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsaved {
    /// How many there are.
    pub count: usize,
    /// Why the last attempt failed.
    pub error: StoreError,
}

impl StoreError {
    pub(super) fn new(operation: Operation, cause: Cause, path: &Path) -> Self {
        StoreError { operation, cause, path: path.to_owned(), will_retry: false }
    }

    /// The long form: one line with the cause, the file and what to do, free of control characters.
    pub fn explanation(&self) -> String {
        let advice = match &self.cause {
            Cause::Full | Cause::WriteFailed => {
                "Free some space, or check the disk and your quota."
            }
            Cause::ReadOnly => "Check its permissions and its folder's, or use another --data-dir.",
            Cause::Busy => "Resume or close the program that is writing to it.",
            Cause::Damaged => {
                "It was left as it is. Restore a backup, or move it away to start anew."
            }
            Cause::Foreign => "It was left as it is. Move it away, or use another --data-dir.",
            Cause::Newer => "It was left as it is. Upgrade skyhop, or use another --data-dir.",
            Cause::NoRoom => "Players already in it lose nothing. To take more, raise --max-data.",
            Cause::Other(detail) => &format!("Use another --data-dir, or fix this: {detail:?}."),
        };
        format!("{self} ({:?}). {advice}", self.path)
    }
}

/// What a failed job was doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Operation {
    /// Reading.
    Load,
    /// Writing.
    Save,
}

/// What made a job fail.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    /// There is no room.
    #[error("the disk is full")]
    Full,
    /// A write was refused. SQLite does not tell a quota or a size limit from a fault.
    #[error("the disk is full or failing")]
    WriteFailed,
    /// The disk or the permissions forbid it.
    #[error("the data folder is read-only or off limits")]
    ReadOnly,
    /// Another process has held the write lock for seconds.
    #[error("another program has locked the database")]
    Busy,
    /// The file is not a sound database.
    #[error("the database is damaged")]
    Damaged,
    /// The file is a SQLite database, but not ours.
    #[error("the database belongs to another program")]
    Foreign,
    /// The file has a version that this release does not know.
    #[error("the database is from a newer skyhop")]
    Newer,
    /// The database has reached the size that the server allows it.
    #[error("the server has no room for more")]
    NoRoom,
    /// Anything else, in the system's words.
    #[error("the data folder cannot be used")]
    Other(String),
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Cause::Full,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Cause::ReadOnly,
            _ => Cause::Other(error.to_string()),
        }
    }
}

impl From<rusqlite::Error> for Cause {
    fn from(error: rusqlite::Error) -> Self {
        // Our queries are fixed, so a missing table or a value of the wrong type is damage too.
        let Some(failure) = error.sqlite_error() else { return Cause::Damaged };
        match (failure.code, failure.extended_code.get()) {
            (ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _) => Cause::Damaged,
            (_, ffi::SQLITE_ERROR) => Cause::Damaged,
            (ErrorCode::DiskFull, _) => Cause::Full,
            (_, ffi::SQLITE_IOERR_WRITE | ffi::SQLITE_IOERR_FSYNC) => Cause::WriteFailed,
            (_, ffi::SQLITE_IOERR_SHMOPEN | ffi::SQLITE_IOERR_SHMSIZE) => Cause::WriteFailed,
            (ErrorCode::ReadOnly | ErrorCode::PermissionDenied, _) => Cause::ReadOnly,
            (ErrorCode::DatabaseBusy | ErrorCode::FileLockingProtocolFailed, _) => Cause::Busy,
            _ => Cause::Other(error.to_string()),
        }
    }
}
