//! A level's map. A built-in one is read only when it is needed, so that the game starts at once.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use crate::map::{BuiltIn, Fingerprint, Header, Map};

/// Stands for a [`Map`], and its clones share that. What menus ask of every level is answered
/// from a summary, so only the maps that are played stay in memory.
#[derive(Clone, Debug)]
pub struct SharedMap(Arc<Source>);

#[derive(Debug)]
enum Source {
    Given(Map, Summary),
    BuiltIn(BuiltIn, OnceLock<Map>, OnceLock<Summary>),
}

#[derive(Debug)]
struct Summary {
    fingerprint: Fingerprint,
    header: Header,
    coins: u32,
    gems: u32,
}

impl Summary {
    fn of(map: &Map) -> Self {
        let (fingerprint, header) = (map.fingerprint(), map.header().clone());
        Summary { fingerprint, header, coins: map.coins(), gems: map.gems() }
    }
}

impl SharedMap {
    pub fn new(map: Map) -> Self {
        let summary = Summary::of(&map);
        SharedMap(Arc::new(Source::Given(map, summary)))
    }

    pub fn built_in(file: BuiltIn) -> Self {
        SharedMap(Arc::new(Source::BuiltIn(file, OnceLock::new(), OnceLock::new())))
    }

    /// Whether the two are clones.
    pub fn is(&self, other: &SharedMap) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether the four methods below answer without reading the map.
    pub fn is_summarised(&self) -> bool {
        !matches!(&*self.0, Source::BuiltIn(.., summary) if summary.get().is_none())
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.summary().fingerprint
    }

    pub fn header(&self) -> &Header {
        &self.summary().header
    }

    pub fn coins(&self) -> u32 {
        self.summary().coins
    }

    pub fn gems(&self) -> u32 {
        self.summary().gems
    }

    fn summary(&self) -> &Summary {
        match &*self.0 {
            Source::Given(_, summary) => summary,
            Source::BuiltIn(file, map, summary) => summary
                .get_or_init(|| map.get().map_or_else(|| Summary::of(&file.read()), Summary::of)),
        }
    }
}

impl Deref for SharedMap {
    type Target = Map;

    fn deref(&self) -> &Map {
        match &*self.0 {
            Source::Given(map, _) => map,
            Source::BuiltIn(file, map, _) => map.get_or_init(|| file.read()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_built_in_map_is_read_when_asked_for_and_kept_only_to_be_played() {
        let file = BuiltIn::all().next().unwrap();
        let shared = SharedMap::built_in(file);
        let is_kept = || matches!(&*shared.0, Source::BuiltIn(_, map, _) if map.get().is_some());
        assert!(!shared.is_summarised());
        assert_eq!(shared.fingerprint(), file.read().fingerprint());
        assert!(shared.is_summarised() && !is_kept());
        assert_eq!(shared.width(), file.read().width());
        assert!(is_kept());
    }
}
