//! Reads maps again when their files are saved.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::app::{LevelId, Notice};
use crate::map::{Legend, LoadError, Map};

/// A save is several changes in a row: emptying and writing, or writing and renaming.
const SETTLING: Duration = Duration::from_millis(15);
/// How much longer a file that does not read well is given to be finished.
const SECOND_CHANCE: Duration = Duration::from_millis(45);

/// Hears of saves from the moment that it is made, so make it before first reading the maps.
pub struct Watcher {
    maps: Vec<PathBuf>,
    legend: Option<PathBuf>,
    /// The index of each map that a change to a path bears on.
    readers: HashMap<PathBuf, BTreeSet<usize>>,
    changed: Receiver<PathBuf>,
    /// `None` if the system refuses.
    watch: Option<RecommendedWatcher>,
}

impl Watcher {
    pub fn new(maps: Vec<PathBuf>, legend: Option<PathBuf>) -> Self {
        let (sender, changed) = mpsc::channel();
        let hear = move |event: notify::Result<notify::Event>| {
            let changes =
                event.into_iter().filter(|event| !matches!(event.kind, EventKind::Access(_)));
            // Sending fails only once the game is over.
            changes.flat_map(|event| event.paths).for_each(|path| _ = sender.send(path));
        };
        let (all, watch) = ((0..maps.len()).collect(), notify::recommended_watcher(hear).ok());
        let mut watcher = Watcher { maps, legend, readers: HashMap::new(), changed, watch };
        if !watcher.follow(&all) {
            watcher.watch = None;
        }
        watcher
    }

    /// Reads each saved map on a thread of its own, and gives it to `tell`.
    pub(super) fn spawn(mut self, tell: impl Fn(Notice) + Send + 'static) {
        if self.watch.is_none() {
            return tell(Notice::Say(
                "The system cannot watch the file: saves will not be reloaded.".into(),
            ));
        }
        std::thread::spawn(move || {
            while let Some(saved) = self.wait() {
                // A link may lead elsewhere now, and a folder may have gone or come back. One that
                // goes while it is being followed is past by the second try.
                _ = self.follow(&saved) || self.follow(&saved);
                for index in saved {
                    let loaded = self.load(index).or_else(|_| {
                        std::thread::sleep(SECOND_CHANCE);
                        self.load(index)
                    });
                    let id = LevelId::File(self.maps[index].as_path().into());
                    tell(Notice::Reloaded(id, Box::new(loaded)));
                }
            }
        });
    }

    /// Sleeps until a save, and gives the maps that it bears on.
    fn wait(&self) -> Option<BTreeSet<usize>> {
        let first = self.changed.iter().find(|path| self.readers.contains_key(path))?;
        std::thread::sleep(SETTLING);
        let paths = self.changed.try_iter().chain([first]);
        Some(paths.filter_map(|path| self.readers.get(&path)).flatten().copied().collect())
    }

    /// Watches the files of these maps. Gives whether it could.
    fn follow(&mut self, indices: &BTreeSet<usize>) -> bool {
        let legend: Vec<PathBuf> = self.legend.iter().flat_map(|file| names(file)).collect();
        // An editor that saves by renaming makes a new file, so it is the folders that are watched.
        let mut folders = BTreeSet::new();
        for &index in indices {
            for name in names(&self.maps[index]).chain(legend.iter().cloned()) {
                for path in name.ancestors().take(2) {
                    self.readers.entry(path.to_owned()).or_default().insert(index);
                }
                folders.extend(name.parent().map(Path::to_owned));
            }
        }
        let Some(watch) = &mut self.watch else { return false };
        folders.iter().all(|folder| watch.watch(folder, RecursiveMode::NonRecursive).is_ok())
    }

    fn load(&self, index: usize) -> Result<Map, LoadError> {
        let legend = self.legend.as_ref().map(Legend::load).transpose()?;
        Map::load(&self.maps[index], &legend.unwrap_or_default())
    }
}

/// The full names that `file` can be saved under: its own and, if it is a link, its target's.
fn names(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    // While its folder is missing, the first folder on the way to it stands in.
    let own = Path::new(".")
        .join(file)
        .ancestors()
        .find_map(|path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)));
    let target = file.is_symlink().then(|| file.canonicalize().ok()).flatten();
    // A pipe, as in `play <(generate)`, can be read only once.
    let is_pipe = file.metadata().is_ok_and(|found| !found.is_file());
    [own, target].into_iter().flatten().filter(move |_| !is_pipe)
}
