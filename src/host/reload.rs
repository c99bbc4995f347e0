//! Reads maps again when their files are saved.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::app::Notice;
use crate::map::{Legend, Map};

/// A save is several changes in a row: emptying and writing, or writing and renaming.
const SETTLING: Duration = Duration::from_millis(15);
/// How much longer a file that does not read well is given to be finished.
const SECOND_CHANCE: Duration = Duration::from_millis(45);

/// Hears of saves from the moment that it is made, so make it before first reading the maps.
pub struct Watcher {
    maps: Vec<PathBuf>,
    legend: Option<PathBuf>,
    /// The index of each map that a saved file bears on.
    saved: Receiver<usize>,
    watch: notify::Result<RecommendedWatcher>,
}

impl Watcher {
    pub fn new(maps: Vec<PathBuf>, legend: Option<PathBuf>) -> Self {
        let mut readers: HashMap<PathBuf, Vec<usize>> = HashMap::new();
        for (index, map) in maps.iter().enumerate() {
            for name in
                [Some(map), legend.as_ref()].into_iter().flatten().flat_map(|file| names(file))
            {
                readers.entry(name).or_default().push(index);
            }
        }
        // An editor that saves by renaming makes a new file, so it is the folders that are watched.
        let folders: BTreeSet<PathBuf> =
            readers.keys().filter_map(|file| Some(file.parent()?.to_owned())).collect();
        let (sender, saved) = mpsc::channel();
        let hear = move |event: notify::Result<notify::Event>| {
            let changes =
                event.into_iter().filter(|event| !matches!(event.kind, EventKind::Access(_)));
            for path in changes.flat_map(|event| event.paths) {
                // Sending fails only once the game is over.
                readers.get(&path).into_iter().flatten().for_each(|&index| _ = sender.send(index));
            }
        };
        let watch = notify::recommended_watcher(hear).and_then(|mut watch| {
            folders
                .iter()
                .try_for_each(|folder| watch.watch(folder, RecursiveMode::NonRecursive))?;
            Ok(watch)
        });
        Watcher { maps, legend, saved, watch }
    }

    /// Reads each saved map on a thread of its own, and gives it to `tell`.
    pub(super) fn spawn(self, tell: impl Fn(Notice) + Send + 'static) {
        if self.watch.is_err() {
            return tell(Notice::Say(
                "The system cannot watch the file: saves will not be reloaded.".into(),
            ));
        }
        std::thread::spawn(move || {
            while let Ok(first) = self.saved.recv() {
                std::thread::sleep(SETTLING);
                for index in self.saved.try_iter().chain([first]).collect::<BTreeSet<_>>() {
                    let loaded = self.load(index).or_else(|_| {
                        std::thread::sleep(SECOND_CHANCE);
                        self.load(index)
                    });
                    tell(Notice::Reloaded(index, Box::new(loaded)));
                }
            }
        });
    }

    fn load(&self, index: usize) -> Result<Map, crate::map::LoadError> {
        let legend = self.legend.as_ref().map(Legend::load).transpose()?;
        Map::load(&self.maps[index], &legend.unwrap_or_default())
    }
}

/// The full names that `file` can be saved under: its own and, if it is a link, its target's.
fn names(file: &Path) -> BTreeSet<PathBuf> {
    let own =
        || Some(Path::new(".").join(file).parent()?.canonicalize().ok()?.join(file.file_name()?));
    // A pipe, as in `play <(generate)`, can be read only once.
    [own(), file.canonicalize().ok()].into_iter().flatten().filter(|_| file.is_file()).collect()
}
