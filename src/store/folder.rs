//! The files in the data folder: finding the database, and putting a new one in place.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::{Access, AtFlags, CWD};

use super::error::Cause;

/// How long to wait for another process's lock.
pub const PATIENCE: Duration = Duration::from_secs(5);

/// The smallest page of a SQLite file.
const SMALLEST_DATABASE: u64 = 512;

/// The data folder, which need not exist yet.
pub struct Folder {
    path: PathBuf,
    pub database: PathBuf,
}

/// Tells a file from another that was later given its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FileId {
    device: u64,
    inode: u64,
}

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        // SQLite would take a relative path that starts with `file:` for a URI.
        let path = std::path::absolute(&path).unwrap_or_else(|_| Path::new(".").join(path));
        Folder { database: path.join("skyhop.db"), path }
    }

    /// The database's file, and those that SQLite keeps beside it.
    pub fn files(&self) -> Vec<PathBuf> {
        ["", "-wal", "-shm", "-journal"].map(|suffix| with_suffix(&self.database, suffix)).into()
    }

    /// The database's file, if there is one.
    pub fn find(&self) -> Result<Option<FileId>, Cause> {
        match fs::metadata(&self.database) {
            // Ours appear whole, so this one was cut short. SQLite might start it afresh.
            Ok(file) if file.len() < SMALLEST_DATABASE => Err(Cause::Damaged),
            Ok(file) => Ok(Some(FileId { device: file.dev(), inode: file.ino() })),
            Err(error) if error.kind() == ErrorKind::NotFound && !self.database.is_symlink() => {
                Ok(None)
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Whether the disk and the permissions allow writing to the database.
    pub fn check_writable(&self) -> Result<(), Cause> {
        rustix::fs::accessat(CWD, &self.database, Access::WRITE_OK, AtFlags::EACCESS)
            .map_err(|error| io::Error::from(error).into())
    }

    /// Whether the write-ahead log may hold saves that the database's own file lacks.
    pub fn has_log(&self) -> bool {
        let log = fs::canonicalize(&self.database).map(|file| with_suffix(&file, "-wal"));
        log.and_then(fs::metadata).is_ok_and(|log| log.len() > 0)
    }

    /// Has `fill` write a database under another name, then moves it into place, so that no one
    /// ever sees half of one. If another process is quicker, its database stands.
    pub fn create(&self, fill: impl FnOnce(&Path) -> Result<(), Cause>) -> Result<FileId, Cause> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.path)?;
        let folder = self.lock()?;
        if let Some(file) = self.find()? {
            return Ok(file);
        }
        let beside = |suffix| with_suffix(&self.database, suffix);
        let draft = beside(".new");
        File::options().write(true).create(true).truncate(true).mode(0o600).open(&draft)?;
        fill(&draft).inspect_err(|_| _ = fs::remove_file(&draft))?;

        // The log of a database that was moved away would be replayed into this one.
        if fs::metadata(beside("-wal")).is_ok_and(|log| log.len() > 0) {
            fs::rename(beside("-wal"), beside("-wal.old"))?;
        }
        _ = fs::remove_file(beside("-shm"));

        fs::rename(&draft, &self.database)?;
        folder.sync_all()?;
        // The folder itself may be new. Its parent need not be readable, so this is only tried.
        _ = File::open(self.path.join("..")).and_then(|parent| parent.sync_all());
        self.find()?.ok_or_else(|| io::Error::from(ErrorKind::NotFound).into())
    }

    /// Keeps other processes from setting up the database until the result is dropped.
    pub fn lock(&self) -> Result<File, Cause> {
        let folder = File::open(&self.path)?;
        let start = Instant::now();
        loop {
            match folder.try_lock() {
                Ok(()) => return Ok(folder),
                Err(TryLockError::Error(error)) => return Err(error.into()),
                Err(TryLockError::WouldBlock) if start.elapsed() > PATIENCE => {
                    return Err(Cause::Busy);
                }
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(1)),
            }
        }
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
