//! How the terrain differs from the map: locks, veils, blocks and crumbles.

use super::id_set::IdSet;
use super::tuning::{CRUMBLE_AWAY, CRUMBLE_HOLDS};
use super::units::Ticks;
use crate::map::{Map, RegionId, Terrain, TileArea, TilePos};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Changes {
    pub opened_locks: IdSet<RegionId>,
    pub lifted_veils: IdSet<RegionId>,
    /// Whether the switches have been thrown an odd number of times.
    pub is_swapped: bool,
    swapped_at_checkpoint: bool,
    /// Blocks that would be solid if the player were not in them.
    held_open: Vec<TilePos>,
    /// Each crumble that has been stood on and is not back yet, with the ticks since.
    pub crumbling: Vec<(TilePos, Ticks)>,
}

impl Changes {
    pub const NONE: Changes = Changes {
        opened_locks: IdSet::EMPTY,
        lifted_veils: IdSet::EMPTY,
        is_swapped: false,
        swapped_at_checkpoint: false,
        held_open: Vec::new(),
        crumbling: Vec::new(),
    };

    /// Whether the `terrain` at `at`, which is one that can change, is solid now.
    pub fn is_solid(&self, map: &Map, at: TilePos, terrain: Terrain) -> bool {
        if terrain == Terrain::Lock {
            !map.region(at).is_some_and(|locks| self.opened_locks.contains(locks))
        } else if terrain == Terrain::Crumble {
            self.since_stood_on(at).is_none_or(|age| age < CRUMBLE_HOLDS)
        } else {
            terrain == self.solid_blocks() && !self.held_open.contains(&at)
        }
    }

    pub fn since_stood_on(&self, crumble: TilePos) -> Option<Ticks> {
        self.crumbling.iter().find(|&&(at, _)| at == crumble).map(|&(_, age)| age)
    }

    /// The crumbles that are away.
    pub fn fallen(&self) -> impl Iterator<Item = TilePos> {
        self.crumbling.iter().filter(|&&(_, age)| age >= CRUMBLE_HOLDS).map(|&(at, _)| at)
    }

    /// Whether time alone changes nothing.
    #[inline]
    pub fn are_still(&self) -> bool {
        self.held_open.is_empty() && self.crumbling.is_empty()
    }

    /// One tick, after which the player is in `occupied`. Nothing closes on them.
    #[inline]
    pub fn advance(&mut self, occupied: TileArea) {
        self.held_open.retain(|&at| occupied.contains(at));
        self.crumbling.retain_mut(|(at, age)| {
            let is_due = *age >= CRUMBLE_HOLDS + CRUMBLE_AWAY;
            if !is_due {
                *age += Ticks::ONE;
            }
            !is_due || occupied.contains(*at)
        });
    }

    pub fn stand_on(&mut self, crumble: TilePos) {
        if self.since_stood_on(crumble).is_none() {
            self.crumbling.push((crumble, Ticks::ZERO));
        }
    }

    /// Swaps the blocks, with the player in `occupied`.
    pub fn swap(&mut self, map: &Map, occupied: TileArea) {
        self.is_swapped = !self.is_swapped;
        let closing = self.solid_blocks();
        self.held_open = occupied.tiles().filter(|&at| map.tile(at).terrain() == closing).collect();
    }

    pub fn mark_checkpoint(&mut self) {
        self.swapped_at_checkpoint = self.is_swapped;
    }

    /// Whether the blocks will be swapped after a death.
    pub fn is_swapped_at_checkpoint(&self) -> bool {
        self.swapped_at_checkpoint
    }

    /// Whether the blocks stay as they are for as long as no switch is thrown.
    pub fn are_blocks_settled(&self) -> bool {
        self.is_swapped == self.swapped_at_checkpoint && self.held_open.is_empty()
    }

    /// Undoes what does not outlast a death.
    pub fn respawn(&mut self) {
        self.is_swapped = self.swapped_at_checkpoint;
        self.held_open.clear();
        self.crumbling.clear();
    }

    fn solid_blocks(&self) -> Terrain {
        if self.is_swapped { Terrain::BlockOff } else { Terrain::BlockOn }
    }
}
