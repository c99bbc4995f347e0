//! The replays and maps that figures are measured on.

use std::path::{Path, PathBuf};

use skyhop::map::Legend;
use skyhop::replay::Replay;
use walkdir::WalkDir;

pub struct Sources {
    replays: PathBuf,
    pub maps: PathBuf,
    pub legend: Option<PathBuf>,
}

/// A replay, with its file's stem.
pub struct Sample {
    pub name: String,
    pub replay: Replay,
}

impl Sources {
    /// The campaign's, but for those that `paths` name.
    pub fn new(paths: &[String]) -> Sources {
        let project = Path::new(env!("CARGO_MANIFEST_DIR"));
        let (replays, maps) = (project.join("tests/campaign"), project.join("maps"));
        let mut sources = Sources { replays, maps, legend: None };
        for path in paths {
            let path = Path::new(path)
                .canonicalize()
                .unwrap_or_else(|error| panic!("{path} is no group, and as a path: {error}"));
            if path.is_file() {
                sources.legend = Some(path);
            } else if files(&path, &["replay"]).is_empty() {
                sources.maps = path;
            } else {
                sources.replays = path;
            }
        }
        sources
    }

    pub fn samples(&self) -> Vec<Sample> {
        let found = files(&self.replays, &["replay"]);
        assert!(!found.is_empty(), "there are no replays in {}", self.replays.display());
        let load = |file: &PathBuf| Sample {
            name: stem(file),
            replay: Replay::load(file, &Legend::default()).unwrap(),
        };
        found.iter().map(load).collect()
    }

    pub fn map_files(&self) -> Vec<PathBuf> {
        files(&self.maps, &["map", "txt"])
    }
}

pub fn stem(file: &Path) -> String {
    file.file_stem().unwrap().to_string_lossy().into_owned()
}

fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let paths = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let is_wanted = |path: &PathBuf| {
        extensions.iter().any(|&wanted| path.extension().is_some_and(|found| found == wanted))
    };
    paths.map(walkdir::DirEntry::into_path).filter(is_wanted).collect()
}
