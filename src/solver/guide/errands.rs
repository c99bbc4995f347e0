//! What the player can do to open a way, and how things stand once they have.

use rustc_hash::FxHashSet;

use crate::map::{Map, RegionId, Terrain, ThingId, TilePos};
use crate::sim::{IdSet, Item, Kind, State, Touch};
use crate::solver::fight;
use crate::solver::survey::{Blocks, Setting, tiles_between};

/// Something to touch on the way, because it changes what the player can do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    pub at: TilePos,
    pub deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Deed {
    TakeKey(ThingId),
    /// Done from a tile beside the locks.
    Unlock(RegionId),
    ThrowSwitch,
    TakeBoots,
    TakeShield,
    BeatBoss,
}

/// The errands of one map.
#[derive(Debug)]
pub(super) struct Errands {
    pub all: Vec<Errand>,
    /// The groups of joined locks.
    locks: FxHashSet<RegionId>,
    pub has_switch: bool,
}

/// The errands that have been done.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Situation {
    pub setting: Setting,
    pub keys_taken: IdSet,
    pub keys_held: u32,
    pub has_boss: bool,
}

impl Errands {
    pub fn of(map: &Map) -> Self {
        let mut all = Vec::new();
        let (has_blocks, has_locks) = (
            map.regions.has(Terrain::BlockOn) || map.regions.has(Terrain::BlockOff),
            map.regions.has(Terrain::Lock),
        );
        for thing in map.things.fixtures.all() {
            let deed = match Kind::of(thing.spawn).description().touch {
                Touch::Gives(Item::Key) => has_locks.then_some(Deed::TakeKey(thing.id)),
                Touch::Gives(Item::Boots) => Some(Deed::TakeBoots),
                Touch::Gives(Item::Shield) => Some(Deed::TakeShield),
                Touch::SwapsBlocks => has_blocks.then_some(Deed::ThrowSwitch),
                Touch::Gives(Item::Coin | Item::Gem)
                | Touch::Nothing
                | Touch::Wins
                | Touch::MarksCheckpoint
                | Touch::Launches(_)
                | Touch::Kills
                | Touch::KillsUnlessStomped
                | Touch::Fights => None,
            };
            all.extend(deed.map(|deed| Errand { at: thing.at, deed }));
        }
        all.extend(map.things.arena.map(|arena| Errand { at: arena.home, deed: Deed::BeatBoss }));

        let mut groups = FxHashSet::default();
        let grid =
            tiles_between(TilePos::new(0, 0), TilePos::new(map.width() - 1, map.height() - 1));
        let is_lock = |at: &TilePos| map.tile(*at).terrain() == Terrain::Lock;
        for lock in grid.take_while(|_| has_locks).filter(is_lock) {
            let Some(group) = map.region(lock) else { continue };
            groups.insert(group);
            let around = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| lock.offset(x, y));
            let beside = around
                .into_iter()
                .filter(|at| !is_lock(at) && (0..map.width()).contains(&at.column));
            all.extend(beside.map(|at| Errand { at, deed: Deed::Unlock(group) }));
        }
        let has_switch = all.iter().any(|errand| errand.deed == Deed::ThrowSwitch);
        Errands { all, locks: groups, has_switch }
    }

    /// How things stand after `deed`, if it can be done in `before` and may be of use.
    pub fn after(&self, before: &Situation, deed: Deed) -> Option<Situation> {
        let (mut after, setting) = (before.clone(), &before.setting);
        let is_new = match deed {
            Deed::TakeKey(key) => {
                after.keys_taken.insert(key);
                after.keys_held += 1;
                !before.keys_taken.contains(key) && before.keys_held < self.shut(before)
            }
            Deed::Unlock(locks) => {
                after.keys_held = before.keys_held.checked_sub(1)?;
                after.setting.opened_locks.insert(locks);
                !setting.opened_locks.contains(locks)
            }
            Deed::ThrowSwitch => {
                after.setting.blocks = Blocks::swapped_if(setting.blocks == Blocks::AsWritten);
                true
            }
            Deed::TakeBoots => !std::mem::replace(&mut after.setting.has_boots, true),
            Deed::TakeShield => !std::mem::replace(&mut after.setting.is_shielded, true),
            Deed::BeatBoss => std::mem::take(&mut after.has_boss),
        };
        is_new.then_some(after)
    }

    fn shut(&self, situation: &Situation) -> u32 {
        self.locks.iter().filter(|&&locks| !situation.setting.opened_locks.contains(locks)).count()
            as u32
    }

    /// The map with every way open at once.
    pub fn all_done(&self) -> Setting {
        let mut setting = Setting::default();
        for errand in &self.all {
            match errand.deed {
                Deed::Unlock(locks) => setting.opened_locks.insert(locks),
                Deed::ThrowSwitch => setting.blocks = Blocks::Either,
                Deed::TakeBoots => setting.has_boots = true,
                Deed::TakeKey(_) | Deed::TakeShield | Deed::BeatBoss => {}
            }
        }
        setting
    }
}

impl Situation {
    /// That of `state`, but for its shield, which the guide counts on only where it has to.
    #[inline]
    pub fn of(state: &State) -> Self {
        Situation {
            setting: Setting { is_shielded: false, ..Setting::of(state) },
            keys_taken: state.keys_taken.clone(),
            keys_held: state.keys,
            has_boss: fight::is_pending(state),
        }
    }
}
