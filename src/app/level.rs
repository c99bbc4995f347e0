//! A map as a player meets it, and the medals that it gives.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use jiff::civil::Date;
use strum::{Display, IntoStaticStr};

use super::shared_map::SharedMap;
use crate::map::{BuiltIn, Fingerprint, LevelNumber, LoadError, Map, clean};
use crate::sim::Ticks;
use crate::store::PublishedId;

/// A map with a title. Clones share the map.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) id: LevelId,
    pub(super) map: SharedMap,
    /// What is wrong with the file as it was last saved. The map is then the last good one.
    pub(super) errors: Vec<String>,
}

/// Which level this is, whatever list it is in and however its map is edited. Players on a server
/// see each other when they are in levels of one ID.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum LevelId {
    /// A built-in level.
    Campaign(LevelNumber),
    /// The generated level of this day in UTC.
    Daily(Date),
    /// The map in this file.
    File(Arc<Path>),
    /// One that a player has published on this server.
    Published(PublishedId),
    /// One that came while the game ran, under a name that its maker gives no other.
    Named(Arc<str>),
}

/// A prize for a quick finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Medal {
    /// For experts.
    Star,
    Gold,
    Silver,
    Bronze,
}

impl Level {
    /// The title of a published level that has no name.
    pub const UNTITLED: &str = "Untitled";

    /// The level of `map`, which came from the file `path`.
    pub fn new(map: Map, path: &Path) -> Self {
        Level::with_id(LevelId::File(path.into()), map)
    }

    /// The level of `map`, known as `id`.
    pub fn with_id(id: LevelId, map: Map) -> Self {
        Level { id, map: SharedMap::new(map), errors: Vec::new() }
    }

    /// A level that shows why the file `path` is no map, until it is mended.
    pub fn broken(error: &LoadError, path: &Path) -> Self {
        let cell = "XXX\nX@X\nXXX".parse().expect("the cell is a map");
        Level { errors: error.lines(), ..Level::new(cell, path) }
    }

    /// The built-in levels, as yet unread.
    pub fn campaign() -> Vec<Level> {
        let level = |file: BuiltIn| Level {
            id: LevelId::Campaign(file.number),
            map: SharedMap::built_in(file),
            errors: Vec::new(),
        };
        BuiltIn::all().map(level).collect()
    }

    /// Brings the levels of each pack together, where its first one is.
    pub fn by_pack(levels: impl IntoIterator<Item = Level>) -> Vec<Level> {
        let (mut levels, mut packs): (Vec<_>, _) = (levels.into_iter().collect(), HashMap::new());
        for level in &levels {
            let next = packs.len();
            packs.entry(level.map.header().pack.clone()).or_insert(next);
        }
        levels.sort_by_cached_key(|level| packs[&level.map.header().pack]);
        levels
    }

    /// Which level it is.
    pub fn id(&self) -> &LevelId {
        &self.id
    }

    /// Its place in the campaign, if it has one.
    pub(super) fn number(&self) -> Option<LevelNumber> {
        if let LevelId::Campaign(number) = self.id { Some(number) } else { None }
    }

    /// What its records are stored under.
    pub fn fingerprint(&self) -> Fingerprint {
        self.map.fingerprint()
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// What the level is called, with its number if it has one.
    pub fn title(&self) -> String {
        match (&self.id, self.map.header().name.clone()) {
            (LevelId::Campaign(number), name) => format!("{number} {}", name.unwrap_or_default()),
            (LevelId::Daily(date), name) => {
                format!("{} {}", date.strftime("%-d %b"), name.unwrap_or_default())
            }
            (_, Some(name)) => name,
            (LevelId::File(path), None) => {
                clean(&path.file_stem().unwrap_or_default().to_string_lossy())
            }
            (LevelId::Published(_), None) => Level::UNTITLED.to_owned(),
            (LevelId::Named(name), None) => clean(name),
        }
    }

    /// Takes what its file now holds. Gives whether that is any different.
    pub(super) fn reload(&mut self, loaded: Result<Map, LoadError>) -> bool {
        let before = self.clone();
        match loaded {
            Ok(map) => *self = Level::with_id(before.id.clone(), map),
            Err(error) => self.errors = error.lines(),
        }
        (self.fingerprint(), self.map.header(), &self.errors)
            != (before.fingerprint(), before.map.header(), &before.errors)
    }

    /// Each medal with the slowest time that earns it, the best first.
    pub(super) fn medals(&self) -> impl DoubleEndedIterator<Item = (Medal, Ticks)> + use<> {
        let (star, medals) = (self.map.header().star, self.map.header().medals);
        let times = [
            (Medal::Star, star),
            (Medal::Gold, medals.map(|times| times.gold)),
            (Medal::Silver, medals.map(|times| times.silver)),
            (Medal::Bronze, medals.map(|times| times.bronze)),
        ];
        times.into_iter().filter_map(|(medal, time)| Some((medal, Ticks::within(time?))))
    }

    /// The medal to go for at the tick `now`: the one above what `best` has, or with no best the
    /// finest that is still in reach. The star waits until gold is won.
    pub(super) fn medal_ahead(&self, best: Option<Ticks>, now: Ticks) -> Option<(Medal, Ticks)> {
        match best {
            Some(best) => self.medals().rfind(|&(_, time)| time < best).filter(|it| now <= it.1),
            None => self.medals().find(|&(medal, time)| medal != Medal::Star && now <= time),
        }
    }

    pub(super) fn medal(&self, time: Ticks) -> Option<Medal> {
        self.medals().find(|&(_, slowest)| time <= slowest).map(|(medal, _)| medal)
    }
}
