//! Finds the files that a command's `PATH` arguments stand for.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

use super::output::print_note;
use crate::map::file::{self, has_extension};
use crate::map::text::shown;

/// What a folder is searched for.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// For the error when there is none.
    description: &'static str,
    matches: fn(&Path) -> bool,
}

pub const MAPS: Wanted =
    Wanted { description: "*.map, *.txt, *.csv, *.tsv, *.tmx or *.tmj", matches: is_map };
pub const REPLAYS: Wanted =
    Wanted { description: "*.replay", matches: |path| has_extension(path, "replay") };

/// The text files that come with a pack of maps.
const PAPERS: [&str; 4] = ["readme", "license", "licence", "copying"];

/// A file that was named, or that lies in a folder that was.
#[derive(Clone, Debug)]
pub struct Found {
    /// The path to open and to print.
    pub path: PathBuf,
    /// Its path from the folder that was named; for a named file, its name.
    pub within: PathBuf,
}

/// The files for `paths`, in the order given. A folder gives all the `wanted` files that it holds,
/// in depth, in the order 1, 2, 10; it is an error if there are none. Any other path is passed on
/// unopened, so that a missing file is reported in its turn.
pub fn find(paths: &[PathBuf], wanted: Wanted) -> anyhow::Result<Vec<Found>> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            let within = search(path, wanted)?;
            ensure!(!within.is_empty(), "no {} file in {}", wanted.description, shown(path));
            found.extend(within);
        } else {
            let name =
                if path == Path::new("-") { Some("stdin".as_ref()) } else { path.file_name() };
            found.push(Found { path: path.clone(), within: name.unwrap_or_default().into() });
        }
    }
    Ok(found)
}

/// All the `wanted` files in `folder`, in that order.
pub fn search(folder: &Path, wanted: Wanted) -> anyhow::Result<Vec<Found>> {
    let home = folder.canonicalize()?;
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    // Links wait their turn, so a folder is searched once, and under its own name if it has one.
    let mut roots = VecDeque::from([folder.to_owned()]);
    while let Some(root) = roots.pop_front() {
        let is_new = |entry: &DirEntry| {
            // A link back up to what holds the folder would bring in all its neighbours.
            let is_above = |real: &Path| *real != home && home.starts_with(real);
            !entry.path().canonicalize().is_ok_and(|real| is_above(&real) || !seen.insert(real))
        };
        for path in walk(&root, is_new)? {
            if path.is_dir() {
                roots.push_back(path);
            // A broken link is kept, to be reported; a pipe would block.
            } else if (path.is_file() || !path.exists()) && (wanted.matches)(&path) {
                found.push(Found { within: path.strip_prefix(folder)?.to_owned(), path });
            } else if !path.exists() {
                print_note(format_args!("warning: the link {} leads nowhere", shown(&path)));
            }
        }
    }
    found.sort_by(|Found { path: one, .. }, Found { path: other, .. }| {
        natord::compare(&one.to_string_lossy(), &other.to_string_lossy())
            .then_with(|| one.cmp(other))
    });
    Ok(found)
}

/// The files and links under `root`, in the folders that `is_new` lets in.
fn walk(root: &Path, mut is_new: impl FnMut(&DirEntry) -> bool) -> anyhow::Result<Vec<PathBuf>> {
    // Hidden entries are editors' locks, version control and the like.
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut paths = Vec::new();
    let mut entries = WalkDir::new(root).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let entry = entry.map_err(|error| anyhow!("cannot search a folder: {error}"))?;
        let is_folder = entry.depth() == 0 || entry.file_type().is_dir();
        let is_let_in =
            (entry.depth() == 0 || !is_hidden(&entry)) && (!is_folder || is_new(&entry));
        match (is_let_in, is_folder) {
            (true, false) => paths.push(entry.into_path()),
            (false, true) => entries.skip_current_dir(),
            _ => {}
        }
    }
    Ok(paths)
}

fn is_map(path: &Path) -> bool {
    if has_extension(path, "txt") {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        return !PAPERS.contains(&name.split(['.', '-', '_']).next().unwrap_or_default());
    }
    // Tiled once saved under the names that all other JSON and XML have.
    let holds = |words| file::read(path).is_ok_and(|text| text.contains(words));
    ["map", "csv", "tsv", "tmx", "tmj"].iter().any(|extension| has_extension(path, extension))
        || has_extension(path, "json") && holds("\"tilelayer\"")
        || has_extension(path, "xml") && holds("<layer ")
}
