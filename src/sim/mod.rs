//! The rules of the game: [`step`] turns one [`State`] into the next.
//!
//! There is no clock, I/O or floating point here, so the same buttons give the same game on every
//! machine. Collision has four parts, each of which can be used alone: [`move_box`] (four corners
//! against tiles), [`Ray`], [`Rect::overlaps`] and [`things_near`] (the broad phase).

#![deny(clippy::wildcard_enum_match_arm)]

mod buttons;
mod changes;
mod contact;
mod corners;
mod dash;
mod disturb;
mod events;
mod footing;
mod geometry;
mod id_set;
mod launch;
mod nearby;
mod player;
mod ray;
mod slope;
mod state;
mod things;
pub(crate) mod tuning;
mod units;
mod world;

pub use buttons::Buttons;
use contact::Fate;
pub use corners::{Moved, move_box};
pub use events::Events;
pub use footing::{Footing, Grip};
pub use geometry::{Extent, Point, Rect, Velocity};
pub(crate) use id_set::IdSet;
pub(crate) use launch::Launch;
pub use nearby::{sign_near, things_near};
pub use player::Player;
pub(crate) use ray::side_rays;
pub use ray::{Direction, Hit, Ray, Surface};
use smallvec::SmallVec;
pub(crate) use state::Phase;
pub use state::{BossStatus, Progress, State};
use things::Scene;
pub(crate) use things::{
    Access, BOSS_HITS, Item, Path, Touch, all_paths, lifts_in, moving_paths_near,
};
pub use things::{Kind, Mood, Thing};
pub(crate) use units::Timer;
pub use units::{Length, Side, Speed, Ticks};
pub(crate) use world::TerrainAccess;
pub use world::{Crumbled, World};

use crate::map::{Map, Near};

/// The version of the rules, which replays record. Each only adds to the last, so no replay
/// ever ends differently.
pub const RULES: u32 = 2;

/// Plays one tick with `buttons` held.
///
/// ```
/// use skyhop::map::Map;
/// use skyhop::sim::{Buttons, State, step};
///
/// let map: Map = "@.o.D\n#####".parse()?;
/// let mut state = State::new(&map);
/// while !step(&map, &mut state, Buttons::RIGHT).won {}
/// assert_eq!(state.coins, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn step(map: &Map, state: &mut State, buttons: Buttons) -> Events {
    let mut events = Events::default();
    let buttons = if state.has_boots { buttons } else { buttons - Buttons::DASH };
    state.tick += Ticks::ONE;
    match &mut state.phase {
        Phase::Poised if buttons == Buttons::NONE => state.player.jump_was_held = false,
        Phase::Playing | Phase::Poised => play(map, state, buttons, &mut events),
        Phase::Dead(timer) => {
            timer.tick();
            if !timer.is_running() {
                state.respawn(map);
                events.respawned = true;
                if is_doomed(map, state.clone()) {
                    state.phase = Phase::Poised;
                }
            }
            state.player.jump_was_held = buttons.holds(Buttons::JUMP);
        }
        Phase::Won(_) => {}
    }
    events
}

#[inline(always)]
fn play(map: &Map, state: &mut State, buttons: Buttons, events: &mut Events) {
    state.phase = Phase::Playing;
    state.clock += Ticks::ONE;
    state.safety.tick();
    let feet_before = state.player.feet;

    let world = World::new(map, &state.changes);
    let mut lifts = SmallVec::<[Thing; 2]>::new();
    things::lifts_within_reach(world, state.clock, &state.player.rect(), |lift| lifts.push(lift));
    state.player.advance(world, &lifts, buttons, events);

    let body = state.player.rect();
    let near = world.near(&body);
    disturb::terrain(map, state, near, events);
    let fate = match nearby::are_any_about(map, state, near) {
        true => meet_things(map, state, near, feet_before, events),
        false => Fate::at(map, &body),
    };
    fate.seal(map, state, events);
}

/// Moves the baddies, and answers what the player then touches.
#[inline(never)]
fn meet_things(
    map: &Map,
    state: &mut State,
    near: Near,
    feet_before: Point,
    events: &mut Events,
) -> Fate {
    let (body, hits_before) = (state.player.rect(), state.baddies.boss_hits);
    let world = World::new(map, &state.changes);
    state.baddies.advance(&Scene { world, player: body, clock: state.clock });
    let mut touched = SmallVec::<[Thing; 4]>::new();
    nearby::things_in(map, state, &body, near, |thing| touched.push(thing));
    let fate = match touched.is_empty() {
        true => Fate::at(map, &body),
        false => contact::resolve(map, state, &touched, feet_before, events),
    };
    events.boss_hit = state.baddies.boss_hits > hits_before;
    events.boss_beaten = events.boss_hit && state.baddies.boss_hits == things::BOSS_HITS;
    fate
}

/// Whether a player who does nothing dies before they could react, or before they land.
#[cold]
fn is_doomed(map: &Map, mut state: State) -> bool {
    while state.phase == Phase::Playing
        && state.clock
            < if state.player.is_grounded() { tuning::REACTION } else { tuning::LONGEST_DOOM }
    {
        step(map, &mut state, Buttons::NONE);
    }
    state.is_dead()
}
