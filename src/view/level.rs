//! A level, back to front: all but the players and their particles.

use super::effects::Effects;
use super::scenery::{self, Backdrop};
use super::tunnels::{self, Tunnels};
use super::viewport::Viewport;
use super::{edges, terrain, things};
use crate::map::Map;
use crate::sim::State;

/// What a level's picture depends on beyond the state of the game.
#[derive(Clone, Default)]
pub(super) struct Memory {
    pub effects: Effects,
    tunnels: Tunnels,
}

pub(super) fn draw(
    viewport: &mut Viewport,
    map: &Map,
    state: &State,
    memory: &mut Memory,
    backdrop: Backdrop,
) {
    let world = state.world(map);
    scenery::draw(viewport, map, backdrop);
    terrain::draw(viewport, world);
    edges::draw(viewport, world);
    tunnels::draw_paths(viewport, world);
    memory.tunnels.draw(viewport, world, &state.player);
    things::draw(viewport, map, state, &memory.effects);
}
