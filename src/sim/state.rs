//! Everything that changes while a map is played.

use super::geometry::Point;
use super::id_set::IdSet;
use super::player::Player;
use super::things::Baddies;
use super::units::{Ticks, Timer};
use super::world::World;
use crate::map::{Map, ThingId, Tile, TilePos};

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
    pub(crate) baddies: Baddies,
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
            stomps: 0,
            deaths: 0,
            checkpoint: map.start(),
            phase: Phase::Playing,
            clock: Ticks::ZERO,
            collected: IdSet::default(),
            baddies: Baddies::default(),
        }
    }

    /// The terrain of `map` as it stands now.
    #[inline]
    pub fn world<'a>(&'a self, map: &'a Map) -> World<'a> {
        map.into()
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

    /// Whether this coin has been taken.
    pub fn has_collected(&self, coin: ThingId) -> bool {
        self.collected.contains(coin)
    }

    /// This moment with no baddies in it, to ask what the terrain alone would do to the player.
    pub(crate) fn without_baddies(&self) -> State {
        State { baddies: Baddies::absent(), ..self.clone() }
    }

    /// This moment in `map`, an edited version of its own: things are as new, but the player keeps
    /// their place and their checkpoint where the edit has left those.
    pub(crate) fn moved_to(&self, map: &Map) -> State {
        let mut state =
            State { tick: self.tick, clock: self.clock, deaths: self.deaths, ..State::new(map) };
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

    pub(super) fn respawn(&mut self, map: &Map) {
        self.player = Player::standing_in(map.into(), self.checkpoint);
        self.phase = Phase::Playing;
        self.clock = Ticks::ZERO;
        self.baddies.reset();
    }
}
