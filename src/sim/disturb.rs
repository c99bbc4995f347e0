//! What the player's being somewhere does to the terrain there.

use super::events::Events;
use super::footing::floors_under;
use super::state::State;
use super::units::Length;
use crate::map::{Map, Near, Terrain, TilePos};

/// One tick of the terrain, after the player has moved to where `near` is around them.
#[inline(always)]
pub(super) fn terrain(map: &Map, state: &mut State, near: Near, events: &mut Events) {
    if !state.changes.are_still() || near.contains(Near::DISTURBABLE) {
        change(map, state, events);
    }
}

#[inline(never)]
fn change(map: &Map, state: &mut State, events: &mut Events) {
    state.changes.advance(state.player.rect().tiles());
    if map.regions.has(Terrain::Crumble) {
        crumble(map, state);
    }
    if state.keys > 0 {
        unlock(map, state, events);
    }
    if map.regions.has(Terrain::Veil) {
        unveil(map, state, events);
    }
}

fn crumble(map: &Map, state: &mut State) {
    if state.player.is_grounded() {
        let floors = floors_under(state.world(map), &state.player.rect()).into_iter().flatten();
        let crumbles = floors.filter(|&at| map.tile(at).terrain() == Terrain::Crumble);
        crumbles.for_each(|at| state.changes.stand_on(at));
    }
    for hole in state.changes.fallen() {
        state.baddies.drop_into(map, state.clock, hole);
    }
}

/// Of two groups touched at once, the one further ahead is opened first.
fn unlock(map: &Map, state: &mut State, events: &mut Events) {
    let (world, touched) = (state.world(map), state.player.rect().grown(Length::STEP).tiles());
    let locks =
        touched.tiles().filter(|&at| world.terrain(at) == Terrain::Lock && world.is_solid(at));
    let ahead = |at: &TilePos| (at.column * state.player.facing.sign(), at.row);
    if let Some(group) = locks.max_by_key(ahead).and_then(|at| map.region(at)) {
        state.changes.opened_locks.insert(group);
        state.keys -= 1;
        events.unlocked = true;
    }
}

fn unveil(map: &Map, state: &mut State, events: &mut Events) {
    for at in state.player.rect().tiles().tiles() {
        if let Some(room) = map.region(at).filter(|_| state.world(map).is_veiled(at)) {
            state.changes.lifted_veils.insert(room);
            events.unveiled = true;
        }
    }
}
