//! The maps of `serve --maps`, read again as their files change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::files;
use super::output::{print_error, print_note, shown};
use crate::app::Level;
use crate::host::Version;
use crate::map::file::folder_of;
use crate::map::{Legend, LoadError, Map};

pub struct ServedMaps {
    folder: PathBuf,
    legend: Option<PathBuf>,
    /// In the order of the list.
    files: Vec<MapFile>,
    /// Whether the folder could not be searched the last time.
    is_unreadable: bool,
}

struct MapFile {
    path: PathBuf,
    /// Of the file and its legends, when it was last read.
    versions: Vec<Option<Version>>,
    /// The last that it held that was a map.
    level: Option<Level>,
}

impl ServedMaps {
    /// Reads the maps in `folder`. Those that are broken are reported and left out.
    pub fn load(folder: PathBuf, legend: Option<PathBuf>) -> anyhow::Result<Self> {
        let mut maps = ServedMaps { folder, legend, files: Vec::new(), is_unreadable: false };
        maps.update()?;
        Ok(maps)
    }

    pub fn levels(&self) -> impl Iterator<Item = Level> {
        Level::by_pack(self.files.iter().filter_map(|file| file.level.clone())).into_iter()
    }

    /// Reads what has changed, and gives whether anything has. A folder that cannot be searched,
    /// as when it is being replaced, keeps its levels.
    pub fn reread(&mut self) -> bool {
        let updated = self.update();
        if let (Err(error), false) = (&updated, self.is_unreadable) {
            print_note(format_args!("warning: {error:#}; the levels stay as they were"));
        }
        self.is_unreadable = updated.is_err();
        updated.unwrap_or(false)
    }

    fn update(&mut self) -> anyhow::Result<bool> {
        let folder = &self.folder;
        folder.metadata().with_context(|| format!("cannot read {}", shown(folder)))?;
        let paths = match folder.is_dir() {
            true => files::search(folder, files::MAPS)?.into_iter().map(|it| it.path).collect(),
            false => vec![folder.clone()],
        };
        let mut old: HashMap<_, _> = self.files.drain(..).map(|it| (it.path.clone(), it)).collect();
        let (mut legend_versions, mut has_changed) = (HashMap::new(), false);
        for path in paths {
            let legends: &Vec<_> =
                legend_versions.entry(folder_of(&path).to_owned()).or_insert_with(|| {
                    self.legends_of(&path).iter().map(|it| Version::of(it)).collect()
                });
            let versions = [&[Version::of(&path)], &legends[..]].concat();
            let file = match old.remove(&path) {
                Some(file) if file.versions == versions => file,
                before => {
                    has_changed = true;
                    let level = self.read(&path, before.and_then(|file| file.level));
                    MapFile { path, versions, level }
                }
            };
            self.files.push(file);
        }
        Ok(has_changed || !old.is_empty())
    }

    fn legends_of(&self, map: &Path) -> Vec<PathBuf> {
        self.legend.clone().map_or_else(|| Legend::files_for(map), |legend| vec![legend])
    }

    /// The level in the file at `path` or, if that is broken, the one that was there `before`.
    fn read(&self, path: &Path, before: Option<Level>) -> Option<Level> {
        let legend = Legend::load_or_default(self.legend.as_deref());
        let loaded = legend.and_then(|legend| Map::load(path, &legend));
        let report = |error: LoadError| {
            print_error(&error.into());
            let fate = if before.is_some() { "stays as it was" } else { "is left out" };
            print_note(format_args!("warning: {} {fate}", shown(path)));
        };
        loaded.map_err(report).map(|map| Level::new(map, path)).ok().or(before)
    }
}
