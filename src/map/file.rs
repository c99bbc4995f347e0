//! Reading and writing users' files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::diagnostic::{Diagnostic, LoadError, ParseError};

/// The size of the largest map, legend or replay.
pub(crate) const MOST_BYTES: usize = 16 << 20;
/// A NUL among this many first bytes marks a binary file, as it does for Git. One further on is
/// reported at its place.
const BINARY_TEST_BYTES: usize = 8000;

/// Reads the file at `path` and gives its text to `parse`, whose errors then name the file.
pub(crate) fn load<T, E: Into<LoadError>>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, LoadError> {
    parse(&read(path)?).map_err(|error| error.into().in_file(path))
}

/// The text of the file at `path`.
pub(crate) fn read(path: &Path) -> Result<String, LoadError> {
    if path.is_dir() {
        return Err(LoadError::wrong_kind(path, "it is a folder; name one file in it"));
    }
    let file = File::open(path).map_err(|cause| LoadError::unreadable(path, cause))?;
    read_from(file, path)
}

/// All the text of `source`, which errors call `name`.
pub(crate) fn read_from(source: impl Read, name: &Path) -> Result<String, LoadError> {
    let refusal = |error: Diagnostic| Err(ParseError::from(error).in_file(name).into());
    let mut bytes = Vec::new();
    let read = source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|cause| LoadError::unreadable(name, cause))? > MOST_BYTES {
        return refusal(Diagnostic::of_file("the file is larger than the limit of 16 MiB"));
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    if text.bytes().take(BINARY_TEST_BYTES).any(|byte| byte == 0) {
        let error = Diagnostic::of_file("this is a binary file, not text");
        return refusal(error.suggest("save or export it as UTF-8 text, CSV or a Tiled map"));
    }
    Ok(text.into_owned())
}

/// Writes the file at `path` whole or not at all, making its folder if need be.
pub(crate) fn write_whole(
    path: &Path,
    fill: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    let old = path.metadata().ok();
    // Renaming over a device or a pipe, such as /dev/stdout, would remove it. A shell's `>` has
    // made an empty file, and holds it open.
    if let Some(old) = old.as_ref().filter(|old| !old.is_file() || old.len() == 0) {
        return fill(&File::options().read(old.is_file()).write(true).open(path)?);
    }
    // A link stays a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    fs::create_dir_all(folder_of(&path))?;
    let draft =
        tempfile::Builder::new().make_in(folder_of(&path), |name| File::create_new(name))?;
    fill(draft.as_file())?;
    old.into_iter().try_for_each(|old| draft.as_file().set_permissions(old.permissions()))?;
    draft.persist(path)?;
    Ok(())
}

/// The folder that holds `file`.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `path` from the root, with no `..` in it. Links are followed only as far as that takes.
pub(crate) fn full_path(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let climbs = |start: &&Path| start.components().next_back() == Some(Component::ParentDir);
    match path.ancestors().find(climbs) {
        Some(start) => Ok(start.canonicalize()?.join(path.strip_prefix(start).unwrap_or(&path))),
        None => Ok(path),
    }
}

/// Whether the name of `path` ends in a dot and `extension`, in either case.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
