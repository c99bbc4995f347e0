//! The broad phase: which things are in some area at some moment.

use super::geometry::Rect;
use super::state::State;
use super::things::{Kind, Thing, fixtures_in, lifts_in};
use super::units::Length;
use crate::map::{Map, Near};

/// How far from the player a sign can be read.
const READING_DISTANCE: Length = Length::tiles(3);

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
    things_in(map, state, &area, Near::all(), |thing| things.push(thing));
    things
}

/// The text of the nearest sign that the player is close enough to read.
pub fn sign_near<'a>(map: &'a Map, state: &State) -> Option<&'a str> {
    let (body, mut signs) = (state.player.rect(), Vec::new());
    fixtures_in(map, &body.grown(READING_DISTANCE), |thing| {
        let at = thing.rect.centre().tile();
        if thing.kind == Kind::Sign && !state.world(map).is_veiled(at) {
            signs.push((body.centre().way_to(thing.rect.centre()), at));
        }
    });
    map.sign_text(signs.into_iter().min()?.1)
}

/// Whether any thing could touch or notice the player, who has `near` around them.
#[inline(always)]
pub(super) fn are_any_about(map: &Map, state: &State, near: Near) -> bool {
    near.intersects(Near::FIXTURE | Near::PATROL | Near::ACTOR)
        || state.baddies.are_any_astir()
        || map.things.may_watch(state.player.feet.tile())
}

/// Visits what [`things_near`] finds, except for lifts. It looks only for what is `near`.
#[inline(always)]
pub(super) fn things_in(
    map: &Map,
    state: &State,
    area: &Rect,
    near: Near,
    mut visit: impl FnMut(Thing),
) {
    if near.contains(Near::FIXTURE) {
        fixtures_in(map, area, |thing| {
            if !state.collected.contains(thing.id) && !state.baddies.gone.contains(thing.id) {
                visit(thing);
            }
        });
    }
    state.baddies.visit(map, state.clock, area, near, &mut visit);
}
