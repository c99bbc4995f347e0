//! Telling that a file has been saved.

use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// What a save changes, however it is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Version {
    file: (u64, u64),
    changed: (i64, i64),
    length: u64,
    /// A save under another hard link is reported to that name's folder alone.
    pub(super) has_other_names: bool,
}

impl Version {
    /// That of `file`, if it is a file that can be opened.
    pub fn of(file: &Path) -> Option<Version> {
        // NFS answers from its cache for up to a minute, but asks the server when a file is opened.
        let found =
            File::open(file.is_file().then_some(file)?).and_then(|it| it.metadata()).ok()?;
        Some(Version {
            file: (found.dev(), found.ino()),
            changed: (found.ctime(), found.ctime_nsec()),
            length: found.len(),
            has_other_names: found.nlink() > 1,
        })
    }
}
