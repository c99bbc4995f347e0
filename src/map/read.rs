//! The ways in: a map or a legend from text or from a file.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::diagnostic::{LoadError, ParseError};
use super::file::{self, folder_of, full_path};
use super::legend::Legend;
use super::{Map, import, parse, text};

impl Map {
    /// Reads a map from `text`, on top of `legend`. With no legend, `text.parse()` does the same.
    pub fn parse(text: &str, legend: &Legend) -> Result<Self, ParseError> {
        import::map_of_lines(text::lines(text), legend)
    }

    /// Reads the map in the file at `path`, on top of `legend`. If that is [`Legend::default`],
    /// any `skyhop.legend` in the map's folder or above it serves.
    pub fn load(path: impl AsRef<Path>, legend: &Legend) -> Result<Self, LoadError> {
        let path = path.as_ref();
        Map::of_file(path, &file::read(path)?, legend)
    }

    /// As [`Map::load`], once the file has been read.
    pub(crate) fn of_file(path: &Path, text: &str, legend: &Legend) -> Result<Self, LoadError> {
        Map::parse(text, &legend.serving(path)?).map_err(|error| {
            let advice = "it is a replay, not a map; use `skyhop watch` or `skyhop test`";
            match file::has_extension(path, "replay") || text.starts_with("rules:") {
                true => LoadError::wrong_kind(path, advice),
                false => error.in_file(path).into(),
            }
        })
    }
}

impl FromStr for Map {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Map::parse(text, &Legend::default())
    }
}

impl Legend {
    /// The name of the legend that serves the maps in and under its folder.
    pub const FILE_NAME: &str = "skyhop.legend";

    /// Reads a file of header lines.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        file::load(path.as_ref(), str::parse)
    }

    /// The legend at `path` if one was named, or else the default one.
    pub(crate) fn load_or_default(path: Option<&Path>) -> Result<Self, LoadError> {
        path.map_or_else(|| Ok(Legend::default()), Legend::load)
    }

    /// The folders' legends that serve the map at `path`, the nearest last. A linked folder is
    /// under both the place where it really is and that of the link.
    pub(crate) fn files_for(path: &Path) -> Vec<PathBuf> {
        let folder = folder_of(path);
        let ways = [full_path(folder), folder.canonicalize()].into_iter().flatten();
        let mut ways: Vec<PathBuf> = ways.collect();
        ways.dedup();
        let mut files = Vec::new();
        for folder in ways.iter().flat_map(|way| way.ancestors()) {
            if folder.join(Legend::FILE_NAME).symlink_metadata().is_ok() {
                let file = folder.canonicalize().map(|folder| folder.join(Legend::FILE_NAME));
                files.extend(file.ok().filter(|file| !files.contains(file)));
            }
        }
        files.reverse();
        files
    }

    /// What the map at `path` is read on top of: this legend if it was given, or else the folders'.
    pub(crate) fn serving(&self, path: &Path) -> Result<Legend, LoadError> {
        let files = if self.is_given { Vec::new() } else { Legend::files_for(path) };
        files.iter().try_fold(self.clone(), |below, path| {
            file::load(path, |text| parse::legend(text::lines(text), below))
        })
    }
}

impl FromStr for Legend {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::legend(text::lines(text), Legend { is_given: true, ..Legend::default() })
    }
}
