//! Which moments the search takes to be the same.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::map::Map;
use crate::sim::tuning::{CRUMBLE_HOLDS, RUN};
use crate::sim::{Length, Player, Rect, Speed, State, things_near};
use crate::solver::survey::is_roamer;

/// How finely the search tells moments apart and times its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Grain {
    /// Enough for what a person would call fair.
    Coarse,
    /// For jumps that must be exact.
    Fine,
}

impl Grain {
    /// Equal for moments that are too alike to search on from both.
    #[inline]
    pub fn key(self, map: &Map, state: &State) -> u64 {
        // Every field is named, so that a new one cannot be left out unnoticed.
        let State {
            player,
            checkpoint,
            changes,
            safety,
            // These are part of the progress.
            keys: _,
            keys_taken: _,
            has_boots: _,
            has_shield: _,
            // These matter only through where they put the things near the player.
            clock: _,
            baddies: _,
            // The course keeps count of those that it asks for.
            coins: _,
            gems: _,
            collected: _,
            // A move ends with the player alive, and these change nothing that follows.
            phase: _,
            tick: _,
            stomps: _,
            deaths: _,
        } = state;
        let mut hasher = FxHasher::default();
        (self, checkpoint).hash(&mut hasher);
        if !map.regions.is_plain()
            || state.has_boots
            || state.has_shield
            || state.baddies.boss.is_some()
        {
            state.progress().hash(&mut hasher);
        }
        (safety.0.div_ceil(20)).hash(&mut hasher);
        // Of the crumbles, only those matter that the player is about to land on or to pass.
        for &(at, age) in &changes.crumbling {
            if baddy_range(state).tiles().contains(at) {
                (at, (age.0 / (CRUMBLE_HOLDS.0 / 2)).min(2)).hash(&mut hasher);
            }
        }
        self.hash_player(player, &mut hasher);
        hash_movers(map, state, &mut hasher);
        hasher.finish()
    }

    /// The same, for the player alone.
    #[inline]
    pub fn player_key(self, player: &Player) -> u64 {
        let mut hasher = FxHasher::default();
        self.hash_player(player, &mut hasher);
        hasher.finish()
    }

    #[inline]
    fn hash_player(self, player: &Player, hasher: &mut FxHasher) {
        let Player {
            feet,
            velocity,
            footing,
            rising_by_jump,
            jump_was_held,
            ledge_grace,
            wall_grace,
            wall_kick,
            spent_wall,
            dash,
            // These follow from the rest nearly always, or last less than one move.
            grip: _,
            is_swimming: _,
            facing: _,
            wall: _,
            last_wall: _,
            jump_memory: _,
            ticks_holding_down: _,
            drift: _,
        } = player;
        let (across, upright, falling) = match self {
            Grain::Coarse => (Length::TILE / 3, Length::TILE / 3, Speed(500)),
            Grain::Fine => (Length::TILE / 12, Length::TILE / 10, Speed(200)),
        };
        let place = (feet.x.0 / across.0, feet.y.0.div_euclid(upright.0));
        let speed = (velocity.x.0 / (RUN.0 * 2 / 3), velocity.y.0.div_euclid(falling.0));
        let timers = [ledge_grace, wall_grace, wall_kick].map(|timer| timer.is_running());
        (place, speed, jump_was_held, rising_by_jump, timers, footing, spent_wall).hash(hasher);
        if *dash != Default::default() {
            let timers = [dash.left, dash.memory, dash.boost_grace].map(|timer| timer.is_running());
            (timers, dash.recovery.0.div_ceil(12), dash.is_spent, dash.is_boosted, dash.was_held)
                .hash(hasher);
        }
    }
}

/// Where lifts matter to the player: as far as a jump goes.
pub(super) fn lift_range(state: &State) -> Rect {
    state.player.rect().grown(Length::tiles(10))
}

/// Where baddies do.
pub(super) fn baddy_range(state: &State) -> Rect {
    state.player.rect().grown(Length::tiles(3))
}

/// How far a standing player is from the nearest lift that they are not on, if one is in range.
pub(super) fn tiles_to_lift(map: &Map, state: &State) -> Option<i32> {
    if map.things.tracks.all().is_empty() || !state.player.is_grounded() {
        return None;
    }
    let (feet, body) = (state.player.feet, state.player.rect().grown(Length::STEP));
    let near = things_near(map, state, lift_range(state)).into_iter();
    near.filter(|thing| thing.kind.is_lift() && !thing.rect.overlaps(&body))
        .map(|lift| feet.way_to(lift.rect.centre()).tile())
        .min()
}

/// Hashes, to the nearest tile, whatever moves near the player.
#[inline]
fn hash_movers(map: &Map, state: &State, hasher: &mut FxHasher) {
    let (lifts, baddies) = (lift_range(state), baddy_range(state));
    let (mut has_lift, mut has_baddy) = (false, state.baddies.are_any_astir());
    map.things.tracks.near(lifts.tiles(), |_| has_lift = true);
    map.things.patrols.near(baddies.tiles(), |_| has_baddy = true);
    for (_, actors) in &map.things.actors {
        actors.near(baddies.tiles(), |_| has_baddy = true);
    }
    if has_lift || has_baddy {
        for thing in things_near(map, state, if has_lift { lifts } else { baddies }) {
            let is_near = thing.kind.is_baddy() && thing.rect.overlaps(&baddies);
            if thing.kind.is_lift() || (is_near && !is_roamer(map, &thing)) {
                let heading = [thing.velocity.x, thing.velocity.y].map(|speed| speed.0.signum());
                (thing.rect.centre().tile(), heading, thing.mood).hash(hasher);
            }
        }
    }
    for actor in state.baddies.awake.iter().filter(|actor| is_roamer(map, &actor.thing)) {
        actor.thing.rect.centre().tile().hash(hasher);
    }
}
