//! Remembers where moves led, so that a survey need not play each of them again.
//!
//! A survey covers the same ground once for every set of keys, switches and the like, and again
//! after every edit. Away from what differs, a move ends where it did before. What is remembered
//! only joins up places that real games have got to, so no warning rests on it.

use rustc_hash::FxHashMap;

use super::moves::{Move, Passage, is_standing};
use crate::map::{Map, Tile, TileArea, TilePos};
use crate::sim::State;

/// How far from the player's tile another can bear on a move.
const REACH: i32 = 1;

/// The outcomes of moves on one map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcomes {
    width: i32,
    tiles: Vec<Tile>,
    /// Those whose effect depends on what the player has done, or changes that.
    fickle: Vec<TilePos>,
    known: FxHashMap<Key, (Outcome, Passage)>,
}

/// A tile to start in, whether the player has boots, and the move.
type Key = (TilePos, bool, Move);

#[derive(Clone, Copy, Debug)]
pub(super) enum Outcome {
    Stands(TilePos),
    Dies,
}

impl Outcomes {
    /// Forgets all that may not hold for `map`, an edited version of the last.
    pub(super) fn move_to(&mut self, map: &Map) {
        let last = TilePos::new(map.width() - 1, map.height() - 1);
        let places = || TileArea { first: TilePos::new(0, 0), last }.tiles();
        let tiles: Vec<Tile> = places().map(|at| map.tile(at)).collect();
        if (self.width, self.tiles.len()) != (map.width(), tiles.len()) {
            self.known.clear();
        }
        let changed = places().zip(&self.tiles).filter(|&(at, &old)| map.tile(at) != old);
        let edited = changed.fold(None, |area: Option<TileArea>, (at, _)| {
            Some(area.unwrap_or(TileArea::single(at)).including(at))
        });
        if let Some(edited) = edited.map(|area| area.grown(REACH)) {
            // An edit can move a baddy or a lift that is far from it.
            self.known.retain(|_, (outcome, Passage { area, was_helped })| {
                matches!(outcome, Outcome::Stands(_)) && !*was_helped && !area.overlaps(&edited)
            });
        }
        self.fickle = places().filter(|&at| is_fickle(map.tile(at))).collect();
        self.fickle.sort_by_key(|at| at.column);
        (self.width, self.tiles) = (map.width(), tiles);
    }

    pub(super) fn get(&self, from: &State, by: Move) -> Option<Outcome> {
        let &(outcome, _) = self.known.get(&key(from, by))?;
        let is_spared = matches!(outcome, Outcome::Dies) && (from.has_shield || from.is_safe());
        (!is_spared).then_some(outcome)
    }

    pub(super) fn note(&mut self, from: &State, by: Move, passage: Passage, to: &State) {
        let outcome = match to.is_dead() {
            true => Outcome::Dies,
            false if is_standing(to) => Outcome::Stands(to.player.tile()),
            false => return,
        };
        let around = passage.area.grown(REACH);
        let first = self.fickle.partition_point(|at| at.column < around.first.column);
        let mut near = self.fickle[first..].iter().take_while(|at| at.column <= around.last.column);
        if !from.is_safe()
            && !near.any(|&at| around.contains(at))
            && from.progress() == to.progress()
        {
            self.known.insert(key(from, by), (outcome, passage));
        }
    }
}

fn key(from: &State, by: Move) -> Key {
    (from.player.tile(), from.has_boots, by)
}

fn is_fickle(tile: Tile) -> bool {
    use Tile::{BlockOff, BlockOn, Boots, Checkpoint, Door, Key, Lock, Shield, Switch};
    matches!(tile, BlockOff | BlockOn | Boots | Checkpoint | Door | Key | Lock | Shield | Switch)
}
