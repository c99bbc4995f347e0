//! Finds the files that a command's `PATH` arguments stand for.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use walkdir::WalkDir;

use crate::map::text::{has_extension, shown};

pub const MAPS: &[&str] = &["map", "txt"];
pub const REPLAYS: &[&str] = &["replay"];

/// A file that was named, or that lies in a folder that was.
#[derive(Clone, Debug)]
pub struct Found {
    /// The path to open and to print.
    pub path: PathBuf,
    /// Its path from the folder that was named; for a named file, its name.
    pub within: PathBuf,
}

/// The files for `paths`, in the order given. A folder gives all that it holds, in depth, with one
/// of `extensions`, sorted by path; it is an error if there are none. Any other path is passed on
/// unopened, so that a missing file is reported in its turn.
pub fn find(paths: &[PathBuf], extensions: &[&str]) -> anyhow::Result<Vec<Found>> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            found.extend(search(path, extensions)?);
        } else {
            let within = path.file_name().unwrap_or_default().into();
            found.push(Found { path: path.clone(), within });
        }
    }
    Ok(found)
}

fn search(folder: &Path, extensions: &[&str]) -> anyhow::Result<Vec<Found>> {
    // Hidden entries are editors' locks, version control and the like.
    let entries = WalkDir::new(folder).into_iter().filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    let mut found = Vec::new();
    for entry in entries {
        let path = entry.map_err(|error| anyhow!("cannot search a folder: {error}"))?.into_path();
        // A broken link is kept, to be reported; a pipe would block.
        if extensions.iter().any(|wanted| has_extension(&path, wanted))
            && (path.is_file() || !path.exists())
        {
            found.push(Found { within: path.strip_prefix(folder)?.to_owned(), path });
        }
    }
    ensure!(!found.is_empty(), "no *.{} file in {}", extensions.join(" or *."), shown(folder));
    found.sort_by(|one, other| one.path.as_os_str().cmp(other.path.as_os_str()));
    Ok(found)
}

/// Refuses an `output`, named with `option`, that is one of the `inputs` or any map. A slip of the
/// shell's completion must not cost an author their work.
pub fn refuse_to_overwrite<'a>(
    option: &str,
    output: &Path,
    mut inputs: impl Iterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    let is_input = inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target));
    let is_map = has_extension(&target, "map");
    ensure!(!is_input && !is_map, "{option} would overwrite {}; name another file", shown(output));
    ensure!(!target.is_dir(), "{option} needs a file, and {} is a folder", shown(output));
    Ok(())
}
