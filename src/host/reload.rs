//! Reads maps again when their files are saved.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::version::Version;
use crate::app::{LevelId, Notice};
use crate::map::file::folder_of;
use crate::map::{Legend, LoadError, Map, TilePos};

/// A save is several changes in a row: emptying and writing, or writing and renaming.
const SETTLING: Duration = Duration::from_millis(15);
/// How much longer a file that does not read well is given to be finished.
const SECOND_CHANCE: Duration = Duration::from_millis(45);
/// The least time between looks at files whose saves the system may not report.
const POLLING: Duration = Duration::from_millis(200);
/// With many files or a slow disk, the wait is this many times as long as a look took.
const REST_FOR_A_LOOK: u32 = 50;
/// Linux gives up on a path after this many links.
const MOST_LINKS: usize = 40;

/// Hears of saves from the moment that it is made, so make it before first reading the maps.
pub struct Watcher {
    /// Each map, with the files that it was last read from.
    maps: Vec<(PathBuf, Sources)>,
    legend: Option<PathBuf>,
    start: Option<TilePos>,
    /// The full names at which a change may bear on a map.
    names: HashSet<PathBuf>,
    changed: Receiver<PathBuf>,
    /// `None` if the system refuses.
    watch: Option<RecommendedWatcher>,
    /// How often to look, if some saves would go unreported.
    polling: Option<Duration>,
}

/// A map's file and its legends, each as it was at one time.
type Sources = BTreeMap<PathBuf, Option<Version>>;

impl Watcher {
    /// Watches `maps`, which are read with `legend` and played from `start`, if those are given.
    pub fn new(maps: Vec<PathBuf>, legend: Option<PathBuf>, start: Option<TilePos>) -> Self {
        let (sender, changed) = mpsc::channel();
        let hear = move |event: notify::Result<notify::Event>| {
            let changes =
                event.into_iter().filter(|event| !matches!(event.kind, EventKind::Access(_)));
            // Sending fails only once the game is over.
            changes.flat_map(|event| event.paths).for_each(|path| _ = sender.send(path));
        };
        // A pipe, as in `play <(generate)`, can be read only once.
        let is_pipe = |path: &PathBuf| path.metadata().is_ok_and(|found| !found.is_file());
        let maps = maps.into_iter().filter(|path| !is_pipe(path) && !legend.iter().any(is_pipe));
        let maps = maps.map(|path| (path, Sources::new())).collect();
        let (names, watch) = (HashSet::new(), notify::recommended_watcher(hear).ok());
        let mut watcher = Watcher { maps, legend, start, names, changed, watch, polling: None };
        watcher.look();
        watcher
    }

    /// Reads each saved map on a thread of its own, and gives it to `tell`.
    pub(super) fn spawn(mut self, tell: impl Fn(Notice) + Send + 'static) {
        std::thread::spawn(move || {
            loop {
                let reported = self.wait();
                let changed = self.look();
                for (index, (path, sources)) in self.maps.iter().enumerate() {
                    // Two quick saves can leave the same size and time on a coarse clock.
                    let is_reported = || sources.keys().any(|file| is_among(file, &reported));
                    if changed.contains(&index) || !reported.is_empty() && is_reported() {
                        let loaded = self.load(path).or_else(|_| {
                            std::thread::sleep(SECOND_CHANCE);
                            self.load(path)
                        });
                        tell(Notice::Reloaded(LevelId::File(path.as_path().into()), loaded.into()));
                    }
                }
            }
        });
    }

    /// Sleeps until a save is reported, and gives its names; or until it is time to look.
    fn wait(&self) -> HashSet<PathBuf> {
        let first = match self.polling {
            None => self.changed.iter().find(|path| self.names.contains(path)),
            Some(pause) => {
                let deadline = Instant::now() + pause;
                let left = || deadline.checked_duration_since(Instant::now());
                let mut paths = std::iter::from_fn(|| self.changed.recv_timeout(left()?).ok());
                let first = paths.find(|path| self.names.contains(path));
                // With no watcher there is no channel to wait on.
                left().filter(|_| first.is_none()).into_iter().for_each(std::thread::sleep);
                first
            }
        };
        std::thread::sleep(SETTLING);
        self.changed.try_iter().chain(first).collect()
    }

    /// Gives the maps whose files are not as they were, and watches where their paths now lead.
    fn look(&mut self) -> BTreeSet<usize> {
        let began = Instant::now();
        let files_of = |map: &PathBuf| -> Vec<PathBuf> {
            let legends = match &self.legend {
                Some(legend) => vec![legend.clone()],
                // One may be put beside the map later.
                None => {
                    [Legend::files_for(map), vec![map.with_file_name(Legend::FILE_NAME)]].concat()
                }
            };
            [vec![map.clone()], legends].concat()
        };
        let files: Vec<_> = self.maps.iter().map(|(map, _)| files_of(map)).collect();
        let distinct: BTreeSet<_> = files.iter().flatten().collect();
        self.names = distinct.iter().flat_map(|file| names(file)).collect();
        let is_reported = self.watch_folders();

        let versions: Sources =
            distinct.iter().map(|&file| (file.clone(), Version::of(file))).collect();
        let mut changed = BTreeSet::new();
        for (index, ((_, sources), files)) in self.maps.iter_mut().zip(&files).enumerate() {
            let now: Sources = files.iter().map(|file| (file.clone(), versions[file])).collect();
            changed.extend((std::mem::replace(sources, now) != *sources).then_some(index));
        }
        let has_other_names = versions.values().flatten().any(|version| version.has_other_names);
        self.polling = (!is_reported || has_other_names)
            .then(|| POLLING.max(began.elapsed() * REST_FOR_A_LOOK));
        changed
    }

    /// An editor that saves by renaming makes a new file, so it is folders that are watched. Gives
    /// whether every change in them will be reported.
    fn watch_folders(&mut self) -> bool {
        let folders: BTreeSet<_> =
            self.names.iter().map(|name| folder_of(name).to_owned()).collect();
        let Some(watch) = &mut self.watch else { return false };
        let is_reported = folders.iter().all(|folder| {
            watch.watch(folder, RecursiveMode::NonRecursive).is_ok() && is_on_own_disk(folder)
        });
        // A folder itself may be moved or removed.
        self.names.extend(folders);
        is_reported
    }

    fn load(&self, path: &Path) -> Result<Map, LoadError> {
        let map = Map::load(path, &Legend::load_or_default(self.legend.as_deref())?)?;
        // If the edit has filled that tile, the map's own start serves.
        Ok(self.start.and_then(|at| map.clone().starting_at(at).ok()).unwrap_or(map))
    }
}

fn is_among(file: &Path, real_names: &HashSet<PathBuf>) -> bool {
    file.canonicalize().is_ok_and(|name| real_names.contains(&name))
}

/// The full name of each link on the way to `file`, then its own or that of the first part of the
/// way that is missing.
fn names(file: &Path) -> Vec<PathBuf> {
    let (mut names, mut path) = (Vec::new(), Path::new(".").join(file));
    while names.len() <= MOST_LINKS {
        let is_turn =
            |part: &&Path| part.file_name().is_some() && (part.is_symlink() || !part.exists());
        let part = path.ancestors().filter(is_turn).last().unwrap_or(&path);
        let (Ok(folder), Some(name)) = (folder_of(part).canonicalize(), part.file_name()) else {
            break;
        };
        names.push(folder.join(name));
        let (Ok(target), Ok(rest)) = (part.read_link(), path.strip_prefix(part)) else { break };
        path = folder.join(target).components().chain(rest.components()).collect();
    }
    names
}

/// On NFS, on WSL's `/mnt/c` and in a virtual machine's shared folder, a watch succeeds but saves
/// made from the other side are never reported.
#[cfg(target_os = "linux")]
fn is_on_own_disk(folder: &Path) -> bool {
    /// From `linux/magic.h`: ext2 to ext4, Btrfs, XFS, F2FS, tmpfs and OverlayFS; then ZFS's.
    const OWN_DISKS: [u32; 7] =
        [0xEF53, 0x9123_683E, 0x5846_5342, 0xF2F5_2010, 0x0102_1994, 0x794C_7630, 0x2FC1_2FC1];
    rustix::fs::statfs(folder).is_ok_and(|disk| OWN_DISKS.contains(&(disk.f_type as u32)))
}

#[cfg(not(target_os = "linux"))]
fn is_on_own_disk(_: &Path) -> bool {
    false
}
