//! The one rule for files that commands write: an existing file is replaced only if it is of the
//! same kind, skyhop wrote it, and nobody has edited it. A checksum near its start shows all three.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Seek, Write};
use std::os::unix::fs::{FileExt, FileTypeExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use sha2::{Digest, Sha256};

use super::digest::hex;
use crate::map::file::{folder_of, write_whole};
use crate::map::text::shown;
use crate::replay;

/// What a writer puts in its first bytes. The zeros are filled in once all is written.
pub const BLANK_CHECKSUM: &str = "skyhop:0000000000000000";
const MARK: &[u8] = b"skyhop:";
const DIGITS: usize = BLANK_CHECKSUM.len() - MARK.len();
/// How many of a file's first bytes are searched for its checksum.
const HEAD: u64 = 512;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum FileKind {
    Replay,
    Cast,
    Map,
    Page,
}

/// A path that was found fit to be written.
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    kind: FileKind,
    /// Whether `--force` was given.
    is_forced: bool,
}

impl Destination {
    /// Checks, without changing anything, that `path` can and may be written.
    pub fn new(path: PathBuf, kind: FileKind, is_forced: bool) -> anyhow::Result<Self> {
        let destination = Destination { path, kind, is_forced };
        destination.check_writable().with_context(|| destination.failure())?;
        destination.check_replaceable()?;
        Ok(destination)
    }

    /// Refuses to be one of the files that the command itself `needs`, even by force.
    pub fn apart_from<'a>(
        self,
        needs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<Self> {
        let own = real_path(&self.path);
        let is_needed = needs.into_iter().any(|path| real_path(path) == own);
        ensure!(!is_needed, "this command needs {}; write to another file", shown(&self.path));
        Ok(self)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether writing would replace anything.
    pub fn holds_something(&self) -> bool {
        self.path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
    }

    /// Writes a replay or a map, with its checksum as a comment on the second line.
    pub fn write_text(&self, text: &str) -> anyhow::Result<()> {
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        self.write(|out| write!(out, "{first}\n// checksum {BLANK_CHECKSUM}\n{rest}"))
    }

    /// Writes the file, whole or not at all. `fill` puts [`BLANK_CHECKSUM`] near its start.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
        // It may have been made or edited while the command ran.
        self.check_replaceable()?;
        let written = write_whole(&self.path, |mut file| {
            let mut out = BufWriter::new(file);
            fill(&mut out).and_then(|()| out.flush())?;
            if file.metadata()?.is_file()
                && let Some(sum) = file.rewind().and_then(|()| Checksum::of(file, self.kind))?
            {
                file.write_all_at(&sum.true_digits, sum.offset)?;
            }
            Ok(())
        });
        written.with_context(|| self.failure())
    }

    /// How an error in writing it begins.
    pub fn failure(&self) -> String {
        format!("cannot write {}", shown(&self.path))
    }

    fn check_writable(&self) -> anyhow::Result<()> {
        ensure!(!self.path.as_os_str().as_encoded_bytes().ends_with(b"/"), "it names a folder");
        match self.path.metadata() {
            Ok(found) if found.is_dir() => bail!("it is a folder"),
            Ok(found) if found.is_file() => {
                ensure!(!found.permissions().readonly(), "it is read-only");
            }
            // Such as /dev/stdout, which holds nothing that could be lost.
            Ok(found) if found.file_type().is_char_device() || found.file_type().is_fifo() => {
                return Ok(rustix::fs::access(&self.path, rustix::fs::Access::WRITE_OK)?);
            }
            Ok(_) => bail!("it is not a file"),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error.into()),
        }
        // Permissions do not tell of a read-only disk, nor what root may do.
        let target = real_path(&self.path);
        let folder = target.ancestors().skip(1).find(|folder| folder.symlink_metadata().is_ok());
        tempfile::tempfile_in(folder.unwrap_or(Path::new(".")))
            .map_err(|error| io::Error::from(error.kind()))
            .context("no file can be made there")?;
        Ok(())
    }

    fn check_replaceable(&self) -> anyhow::Result<()> {
        if self.is_forced || !self.holds_something() {
            return Ok(());
        }
        let sum = File::open(&self.path).and_then(|file| Checksum::of(&file, self.kind));
        let is_ours = match sum.with_context(|| self.failure())? {
            Some(sum) => sum.written_digits == sum.true_digits,
            None => {
                self.kind == FileKind::Replay && replay::is_unedited_from_first_release(&self.path)
            }
        };
        ensure!(
            is_ours,
            "{} exists, and is not a {} that skyhop wrote and nobody has edited; \
             name another, or give --force to replace it",
            shown(&self.path),
            self.kind
        );
        Ok(())
    }
}

struct Checksum {
    /// Where its digits are in the file.
    offset: u64,
    written_digits: Vec<u8>,
    true_digits: Vec<u8>,
}

impl Checksum {
    /// It covers the kind and the rest of the file, but for carriage returns, which Git may add.
    fn of(file: &File, kind: FileKind) -> io::Result<Option<Self>> {
        let mut head = Vec::new();
        file.take(HEAD).read_to_end(&mut head)?;
        let Some(mark) = head.windows(MARK.len() + DIGITS).position(|it| it.starts_with(MARK))
        else {
            return Ok(None);
        };
        let offset = mark + MARK.len();
        let written_digits = head.drain(offset..offset + DIGITS).collect();

        let mut hash = Sha256::new_with_prefix(kind.to_string());
        let mut rest = BufReader::new(head.chain(file));
        while let bytes @ [_, ..] = rest.fill_buf()? {
            bytes.split(|&byte| byte == b'\r').for_each(|part| hash.update(part));
            let length = bytes.len();
            rest.consume(length);
        }
        let true_digits = hex(&hash.finalize()[..DIGITS / 2]).into_bytes();
        Ok(Some(Checksum { offset: offset as u64, written_digits, true_digits }))
    }
}

/// `path` with its links followed, as far as it exists.
fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| match path.file_name() {
        Some(name) => real_path(folder_of(path)).join(name),
        None => path.to_owned(),
    })
}
