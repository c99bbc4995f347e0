//! An author's levels as files on this machine.

use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, AtFlags, CWD};

use super::encoding::encode_like;
use super::shelf::{Edition, Shelf};
use crate::host::digest::hex_digest;
use crate::map::file::{self, has_extension};
use crate::map::text::shown;
use crate::map::{Legend, LoadError, Map};

pub struct Files {
    /// What names are relative to.
    folder: PathBuf,
    /// Unsaved work is kept out of the author's own folders.
    unsaved: PathBuf,
    /// From `--legend`.
    pub(super) legend: Option<Legend>,
}

impl Files {
    /// The levels of "Make", in the data folder `data`.
    pub fn own_levels(data: &Path) -> Self {
        Files { folder: data.join("levels"), ..Files::anywhere(data, None) }
    }

    /// Levels that are named by their paths.
    pub fn anywhere(data: &Path, legend: Option<Legend>) -> Self {
        Files { folder: PathBuf::new(), unsaved: data.join("unsaved"), legend }
    }

    fn path(&self, name: &str, copy: Edition) -> PathBuf {
        let path = self.folder.join(name);
        if copy == Edition::Saved {
            return path;
        }
        // However the file is named, and whether or not it is there yet.
        let in_real_folder =
            || Some(file::folder_of(&path).canonicalize().ok()?.join(path.file_name()?));
        let real = path
            .canonicalize()
            .ok()
            .or_else(in_real_folder)
            .or_else(|| file::full_path(&path).ok());
        let digits = hex_digest(real.unwrap_or(path).as_os_str().as_encoded_bytes());
        self.unsaved.join(&digits[..24]).with_extension("map")
    }

    fn store(&self, path: &Path, text: &str) -> io::Result<()> {
        let old = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            old => {
                // Renaming would replace a file that is marked read-only.
                rustix::fs::accessat(CWD, path, Access::WRITE_OK, AtFlags::EACCESS)?;
                old?
            }
        };
        if path.starts_with(&self.unsaved) || !self.folder.as_os_str().is_empty() {
            DirBuilder::new().recursive(true).mode(0o700).create(file::folder_of(path))?;
        }
        file::write_whole(path, |mut file| {
            file.write_all(&encode_like(&old, text))?;
            file.sync_all()
        })
    }
}

impl Shelf for Files {
    async fn names(&self) -> Result<Vec<String>, String> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| failure("read", &self.folder, &error))?,
        };
        let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        Ok(names.filter(|name| has_extension(name.as_ref(), "map")).collect())
    }

    fn new_name(&self, number: usize) -> String {
        format!("level-{number}.map")
    }

    async fn read(&self, name: &str, copy: Edition) -> Result<Option<String>, String> {
        let path = self.path(name, copy);
        path.exists().then(|| file::read(&path)).transpose().map_err(|error| error.to_string())
    }

    async fn write(&self, name: &str, copy: Edition, text: String) -> Result<(), String> {
        let path = self.path(name, copy);
        let deed = if copy == Edition::Saved { "save" } else { "keep a copy in" };
        self.store(&path, &text).map_err(|error| failure(deed, &path, &error))
    }

    async fn remove(&self, name: &str, copy: Edition) -> Result<(), String> {
        let path = self.path(name, copy);
        match path.symlink_metadata() {
            Ok(_) => fs::remove_file(&path).map_err(|error| failure("remove", &path, &error)),
            Err(_) => Ok(()),
        }
    }

    fn legend(&self, name: &str) -> Result<Legend, LoadError> {
        self.legend.clone().unwrap_or_default().serving(&self.folder.join(name))
    }

    fn parse(&self, name: &str, text: &str) -> Result<Map, LoadError> {
        Map::of_file(&self.folder.join(name), text, &self.legend.clone().unwrap_or_default())
    }
}

/// The cause comes first, since a long path may not fit on the line.
fn failure(deed: &str, path: &Path, error: &io::Error) -> String {
    format!("{error}: cannot {deed} {}", shown(path))
}
