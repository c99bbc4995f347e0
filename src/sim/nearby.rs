//! The broad phase: which things are in some area at some moment.

use super::geometry::Rect;
use super::state::State;
use super::things::{Thing, fixtures_in, lifts_in};
use crate::map::Map;

/// Every thing whose box overlaps `area`, but for what has been taken or stomped.
///
/// The cost depends on what is in and around `area`, not on the size of the map.
///
/// ```
/// use skyhop::map::{Map, Tile};
/// use skyhop::sim::{Length, State, things_near};
///
/// let map: Map = "@.o......D\n##########".parse()?;
/// let state = State::new(&map);
/// let near = things_near(&map, &state, state.player.rect().grown(Length::tiles(3)));
/// assert_eq!(near.iter().map(|thing| thing.kind).collect::<Vec<_>>(), [Tile::Coin]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn things_near(map: &Map, state: &State, area: Rect) -> Vec<Thing> {
    let mut things = Vec::new();
    lifts_in(map, state.clock, &area, |lift| things.push(lift));
    things_in(map, state, &area, |thing| things.push(thing));
    things
}

/// Whether any thing could touch or notice the player.
#[inline]
pub(super) fn are_any_about(map: &Map, state: &State) -> bool {
    map.things.vicinity.is_occupied(state.player.feet.tile()) || !state.baddies.awake.is_empty()
}

/// Visits what [`things_near`] finds, except for lifts.
#[inline]
pub(super) fn things_in(map: &Map, state: &State, area: &Rect, mut visit: impl FnMut(Thing)) {
    fixtures_in(map, area, |thing| {
        if !state.collected.contains(thing.id) {
            visit(thing);
        }
    });
    state.baddies.visit(map, state.clock, area, &mut visit);
}
