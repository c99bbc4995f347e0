//! An author's levels as files on this machine, and the thread that works on them.

use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use anyhow::{Context, anyhow, ensure};
use rustix::fs::{Access, AtFlags, CWD};
use sha2::{Digest, Sha256};

use super::encoding::encode_like;
use super::shelf::{Copy, Shelf};
use super::work::{Desk, FIRST_STEPS, new_level};
use crate::app::{DeskReply, DeskRequest, Notice, Opened};
use crate::host::reload::Watcher;
use crate::map::file::{self, has_extension};
use crate::map::text::shown;
use crate::map::{Document, Legend, LoadError, Map};

pub struct Files {
    /// What names are relative to.
    folder: PathBuf,
    /// Unsaved work is kept out of the author's own folders.
    unsaved: PathBuf,
    /// From `--legend`.
    legend: Option<Legend>,
}

/// The desk's thread.
pub struct FileDesk {
    errands: Sender<Errand>,
    thread: JoinHandle<Option<String>>,
}

enum Errand {
    Serve(DeskRequest),
    /// The open file may have changed.
    Look,
    Finish,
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

    fn path(&self, name: &str, copy: Copy) -> PathBuf {
        let path = self.folder.join(name);
        if copy == Copy::Saved {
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
        let digest = Sha256::digest(real.unwrap_or(path).as_os_str().as_encoded_bytes());
        let digits: String = digest.iter().take(12).map(|byte| format!("{byte:02x}")).collect();
        self.unsaved.join(digits).with_extension("map")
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

    async fn read(&self, name: &str, copy: Copy) -> Result<Option<String>, String> {
        let path = self.path(name, copy);
        path.exists().then(|| file::read(&path)).transpose().map_err(|error| error.to_string())
    }

    async fn write(&self, name: &str, copy: Copy, text: String) -> Result<(), String> {
        let path = self.path(name, copy);
        let deed = if copy == Copy::Saved { "save" } else { "keep a copy in" };
        self.store(&path, &text).map_err(|error| failure(deed, &path, &error))
    }

    async fn remove(&self, name: &str, copy: Copy) -> Result<(), String> {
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

impl Desk<Files> {
    /// Opens the file `path`, or a new level to save there. With no such file, `built_in` is the
    /// text of the level that `path` names, if it names one.
    pub fn open_file(&mut self, path: &Path, built_in: Option<&str>) -> anyhow::Result<Opened> {
        let name =
            path.to_str().with_context(|| format!("the name {} is not UTF-8", shown(path)))?;
        ensure!(!path.exists() || path.is_file() || path.is_dir(), "{} is not a file", shown(path));
        let stored = path.exists().then(|| file::read(path)).transpose()?;
        let (target, document, note) = match (&stored, built_in) {
            (None, None) => (
                name.to_owned(),
                new_level(name, &self.shelf.legend(name)?),
                Some(FIRST_STEPS.to_owned()),
            ),
            (None, Some(text)) => self.import(path, &text.parse()?, Some(text))?,
            (Some(text), _) => match self.document(name, text)? {
                (document, true) => (name.to_owned(), document, None),
                (_, false) => self.import(path, &self.shelf.parse(name, text)?, None)?,
            },
        };
        let stored = stored.as_deref().filter(|_| target == name);
        let opened =
            pollster::block_on(self.begin(target, document, stored)).map_err(|why| anyhow!(why))?;
        Ok(Opened { note, ..opened })
    }

    /// Gives the name of a new file beside `path`, `map` as it would be written there, and a note.
    fn import(
        &mut self,
        path: &Path,
        map: &Map,
        text: Option<&str>,
    ) -> anyhow::Result<(String, Document, Option<String>)> {
        let stem = path.with_extension("").to_string_lossy().into_owned();
        let mut names =
            [format!("{stem}.map")].into_iter().chain((2..).map(|n| format!("{stem}-{n}.map")));
        let name =
            names.find(|name| Path::new(name).symlink_metadata().is_err()).unwrap_or_default();
        // The new file must read rightly with no option.
        self.shelf.legend = None;
        let legend = self.shelf.legend(&name)?;
        let own = text.and_then(|text| Document::read(text, &legend)).filter(|own| own.holds(map));
        let note = format!(
            "This is a copy of {}. It will be saved as {}.",
            shown(path),
            shown(name.as_ref())
        );
        Ok((name, own.unwrap_or_else(|| Document::of_map(map, &legend)), Some(note)))
    }
}

impl FileDesk {
    /// Sets `desk` to work. It gives its answers to `tell`.
    pub fn spawn(
        mut desk: Desk<Files>,
        watched: Option<PathBuf>,
        tell: impl Fn(Notice) + Send + 'static,
    ) -> Self {
        let (errands, queue) = mpsc::channel();
        if let Some(path) = watched {
            let errands = errands.clone();
            Watcher::new(vec![path], None, None).spawn(move |_| _ = errands.send(Errand::Look));
        }
        let work = async move {
            let mut failure = None;
            for errand in queue {
                let reply = match errand {
                    Errand::Serve(request) => desk.serve(request).await,
                    Errand::Look if desk.is_changed().await => DeskReply::Changed,
                    Errand::Look => continue,
                    Errand::Finish => break,
                };
                if let DeskReply::Kept(kept) = &reply {
                    failure = kept.clone().err();
                }
                tell(Notice::Desk(reply));
            }
            let name = desk.unsaved().map(|name| shown(name.as_ref()));
            failure.or(name.map(|name| {
                format!("{name} has unsaved work, which comes back when you edit it again")
            }))
        };
        FileDesk { errands, thread: thread::spawn(|| pollster::block_on(work)) }
    }

    pub fn ask(&self, request: DeskRequest) {
        // Sending fails only after a panic, which `finish` passes on.
        _ = self.errands.send(Errand::Serve(request));
    }

    /// Waits for all that was asked. Gives a warning if there is unsaved work.
    pub fn finish(self) -> Option<String> {
        _ = self.errands.send(Errand::Finish);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// The cause comes first, since a long path may not fit on the line.
fn failure(deed: &str, path: &Path, error: &io::Error) -> String {
    format!("{error}: cannot {deed} {}", shown(path))
}
