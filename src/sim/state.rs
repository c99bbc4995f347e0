//! Everything that changes while a map is played.

use super::changes::Changes;
use super::geometry::Point;
use super::id_set::IdSet;
use super::player::Player;
use super::things::{BOSS_HITS, Baddies};
use super::units::{Ticks, Timer};
use super::world::World;
use crate::map::{Fight, Map, RegionId, ThingId, Tile, TilePos};

/// One moment of a game. It holds what has changed and what is near the player, never the map, so
/// it is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// Ticks since the start. It runs on through deaths and after a win.
    pub tick: Ticks,
    /// The player.
    pub player: Player,
    /// Coins collected.
    pub coins: u32,
    /// Gems found.
    pub gems: u32,
    /// Keys held.
    pub keys: u32,
    /// Whether the player can dash.
    pub has_boots: bool,
    /// Whether the next hit will be survived.
    pub has_shield: bool,
    /// Baddies stomped.
    pub stomps: u32,
    /// Times the player has died.
    pub deaths: u32,
    /// Where the player comes back after a death.
    pub checkpoint: TilePos,
    pub(crate) phase: Phase,
    /// Ticks since the player last appeared, from which walkers and lifts take their places.
    pub(crate) clock: Ticks,
    pub(crate) collected: IdSet,
    /// The keys among those.
    pub(crate) keys_taken: IdSet,
    /// Runs while nothing hurts.
    pub(crate) safety: Timer,
    pub(crate) changes: Changes,
    pub(crate) baddies: Baddies,
}

/// How a fight stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BossStatus {
    /// Which boss it is.
    pub fight: Fight,
    /// What it is called.
    pub name: &'static str,
    /// The hits that it can still take.
    pub hits_left: u8,
    /// The hits that it could take at first.
    pub hits: u8,
}

/// All that the player has done which opens a way or closes one. Where they are, what moves by
/// itself, and coins and gems are no part of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    keys_taken: IdSet,
    opened_locks: IdSet<RegionId>,
    /// Now, and after a death.
    is_swapped: [bool; 2],
    has_boots: bool,
    has_shield: bool,
    boss_hits: u8,
}

/// How the attempt stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    Playing,
    /// Until the timer runs out.
    Dead(Timer),
    /// Back where standing still would be death again, so nothing moves until a button is held.
    Poised,
    /// At this tick.
    Won(Ticks),
}

impl State {
    /// The moment before the first tick.
    pub fn new(map: &Map) -> Self {
        State {
            tick: Ticks::ZERO,
            player: Player::standing_in(map.into(), map.start()),
            coins: 0,
            gems: 0,
            keys: 0,
            has_boots: false,
            has_shield: false,
            stomps: 0,
            deaths: 0,
            checkpoint: map.start(),
            phase: Phase::Playing,
            clock: Ticks::ZERO,
            collected: IdSet::default(),
            keys_taken: IdSet::default(),
            safety: Timer::OFF,
            changes: Changes::NONE,
            baddies: Baddies::new(map),
        }
    }

    /// The terrain of `map` as it stands now.
    #[inline]
    pub fn world<'a>(&'a self, map: &'a Map) -> World<'a> {
        World::new(map, &self.changes)
    }

    /// The tick at which the goal was reached, if it has been.
    pub fn won_at(&self) -> Option<Ticks> {
        match self.phase {
            Phase::Won(tick) => Some(tick),
            Phase::Playing | Phase::Dead(_) | Phase::Poised => None,
        }
    }

    /// Whether the goal has been reached.
    pub fn is_won(&self) -> bool {
        self.won_at().is_some()
    }

    /// Whether the player is waiting to come back after a death.
    pub fn is_dead(&self) -> bool {
        matches!(self.phase, Phase::Dead(_))
    }

    /// Whether nothing can hurt the player, because a shield has just taken a hit.
    pub fn is_safe(&self) -> bool {
        self.safety.is_running()
    }

    /// Whether reaching the goal of `map` would win: its boss is beaten, and the coins that it asks
    /// for are taken.
    pub fn is_goal_open(&self, map: &Map) -> bool {
        (map.things.arena.is_none() || self.baddies.boss_hits >= BOSS_HITS)
            && (!map.header().needs_coins || self.coins >= map.coins())
    }

    /// How the fight stands, from when the boss of `map` notices the player until it is gone.
    pub fn boss(&self, map: &Map) -> Option<BossStatus> {
        let fight = self.baddies.boss?.act.and(map.header().fight)?;
        let hits_left = BOSS_HITS - self.baddies.boss_hits;
        Some(BossStatus { fight, name: fight.title(), hits_left, hits: BOSS_HITS })
    }

    /// What the player has done that opens a way or closes one.
    pub fn progress(&self) -> Progress {
        // With no `..`, a new field has to be thought about here.
        let State {
            tick: _,
            player: _,
            coins: _,
            gems: _,
            keys: _,
            has_boots,
            has_shield,
            stomps: _,
            deaths: _,
            checkpoint: _,
            phase: _,
            clock: _,
            collected: _,
            keys_taken,
            safety: _,
            changes,
            baddies,
        } = self;
        Progress {
            keys_taken: keys_taken.clone(),
            opened_locks: changes.opened_locks.clone(),
            is_swapped: [changes.is_swapped, changes.is_swapped_at_checkpoint()],
            has_boots: *has_boots,
            has_shield: *has_shield,
            boss_hits: baddies.boss_hits,
        }
    }

    /// Whether this coin, gem, key or pair of boots has been taken.
    pub fn has_collected(&self, item: ThingId) -> bool {
        self.collected.contains(item)
    }

    /// This moment in `map`, an edited version of its own: things are as new, but the player keeps
    /// their boots, and their place and their checkpoint where the edit has left those.
    pub(crate) fn moved_to(&self, map: &Map) -> State {
        let mut state = State {
            tick: self.tick,
            clock: self.clock,
            deaths: self.deaths,
            has_boots: self.has_boots,
            ..State::new(map)
        };
        if map.tile(self.checkpoint) == Tile::Checkpoint {
            state.checkpoint = self.checkpoint;
        }
        let is_free = |corner: Point| {
            let at = corner.tile();
            let on_the_map = (0..map.width()).contains(&at.column) && at.row < map.height();
            on_the_map && !World::from(map).is_solid(at) && map.tile(at) != Tile::Spikes
        };
        if !self.is_dead() && self.player.rect().corners().into_iter().all(is_free) {
            state.player = self.player;
        } else {
            state.respawn(map);
        }
        state
    }

    /// Brings the player back at their checkpoint, as after a death.
    pub(crate) fn respawn(&mut self, map: &Map) {
        self.changes.respawn();
        self.player = Player::standing_in(self.world(map), self.checkpoint);
        (self.has_shield, self.safety) = (false, Timer::OFF);
        self.phase = Phase::Playing;
        self.clock = Ticks::ZERO;
        self.baddies.respawn(map);
    }
}
