//! A map as a player meets it, and the medals that it gives.

use std::path::Path;
use std::sync::Arc;

use strum::Display;

use crate::map::{self, Fingerprint, LoadError, Map, clean};
use crate::sim::Ticks;

/// A map with a title. Clones share the map.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) map: Arc<Map>,
    pub(super) fingerprint: Fingerprint,
    /// Such as `2-3`, for a level of the campaign.
    pub(super) number: Option<String>,
    /// What to call a map with no name of its own.
    stem: String,
    /// What is wrong with the file as it was last saved. The map is then the last good one.
    pub(super) errors: Vec<String>,
}

/// A prize for a quick finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Medal {
    Gold,
    Silver,
    Bronze,
}

impl Level {
    /// The level of `map`, which came from the file `path`.
    pub fn new(map: Map, path: &Path) -> Self {
        let stem = clean(&path.file_stem().unwrap_or_default().to_string_lossy());
        Level {
            fingerprint: map.fingerprint(),
            map: Arc::new(map),
            number: None,
            stem,
            errors: Vec::new(),
        }
    }

    /// A level that shows why the file `path` is no map, until it is mended.
    pub fn broken(error: &LoadError, path: &Path) -> Self {
        let cell = "XXX\nX@X\nXXX".parse().expect("the cell is a map");
        Level { errors: error.lines(), ..Level::new(cell, path) }
    }

    /// The built-in levels.
    pub fn campaign() -> Vec<Level> {
        let levels = map::campaign().map(|map| Level::new(map, Path::new("")));
        levels.enumerate().map(|(index, level)| level.numbered(index)).collect()
    }

    /// This level as the one at `index` of the campaign.
    pub fn numbered(self, index: usize) -> Self {
        let (world, level) = (index / map::LEVELS_A_THEME, index % map::LEVELS_A_THEME);
        Level { number: Some(format!("{}-{}", world + 1, level + 1)), ..self }
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// What the level is called, with its number if it has one.
    pub fn title(&self) -> String {
        let name = self.map.header().name.as_ref().unwrap_or(&self.stem);
        self.number.as_ref().map_or_else(|| name.clone(), |number| format!("{number} {name}"))
    }

    /// Takes what its file now holds. Gives whether that is any different.
    pub(super) fn reload(&mut self, loaded: Result<Map, LoadError>) -> bool {
        let before = self.clone();
        match loaded {
            Ok(map) => *self = Level { stem: before.stem, ..Level::new(map, Path::new("")) },
            Err(error) => self.errors = error.lines(),
        }
        (self.fingerprint, self.map.header(), &self.errors)
            != (before.fingerprint, before.map.header(), &before.errors)
    }

    /// Each medal with the slowest time that earns it, gold first.
    pub(super) fn medals(&self) -> impl DoubleEndedIterator<Item = (Medal, Ticks)> + use<> {
        let times = self.map.header().medals.into_iter();
        times
            .flat_map(|times| {
                [
                    (Medal::Gold, times.gold),
                    (Medal::Silver, times.silver),
                    (Medal::Bronze, times.bronze),
                ]
            })
            .map(|(medal, time)| (medal, Ticks::within(time)))
    }

    pub(super) fn medal(&self, time: Ticks) -> Option<Medal> {
        self.medals().find(|&(_, slowest)| time <= slowest).map(|(medal, _)| medal)
    }
}
