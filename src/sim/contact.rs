//! What comes of the player's box touching a thing or an edge of the map.

use smallvec::SmallVec;

use super::events::Events;
use super::geometry::{Point, Rect, Velocity};
use super::launch::Launch;
use super::state::{Phase, State};
use super::things::{Thing, Touch};
use super::tuning::DEATH;
use super::units::Length;
use crate::map::{Edge, Goal, Map, TilePos};

/// Answers every touch of this tick. `feet_before` is where the player was a tick ago.
#[inline]
pub(super) fn resolve(
    map: &Map,
    state: &mut State,
    touched: &[Thing],
    feet_before: Point,
    events: &mut Events,
) {
    let body = state.player.rect();
    let mut won = matches!(map.goal(), Goal::Edge(edge) if reaches(map, &body, edge));
    let mut deadly = SmallVec::<[Rect; 4]>::new();
    for thing in touched {
        match thing.kind.description().touch {
            Touch::Wins => won = true,
            Touch::Collects => collect(state, thing, events),
            Touch::Launches(launch) => throw(state, launch, events),
            Touch::KillsUnlessStomped if feet_before.y <= thing.rect_before().top => {
                stomp(map, state, thing, events);
            }
            Touch::Kills | Touch::KillsUnlessStomped => deadly.push(thing.rect),
            Touch::Nothing | Touch::MarksCheckpoint => {}
        }
    }
    // A stomp lifts the player, maybe clear of spikes that the baddy stood in.
    let body = state.player.rect();
    let killed =
        body.top >= Length::tiles(map.height()) || deadly.iter().any(|rect| rect.overlaps(&body));
    mark_checkpoint(state, touched, events);

    // A tie goes to the player.
    if won {
        state.phase = Phase::Won(state.tick);
        events.won = true;
    } else if killed {
        state.phase = Phase::Dead(DEATH);
        state.player.velocity = Velocity::default();
        state.deaths += 1;
        events.died = true;
    }
}

fn reaches(map: &Map, body: &Rect, edge: Edge) -> bool {
    match edge {
        Edge::Top => body.top <= Length::ZERO,
        Edge::Right => body.right >= Length::tiles(map.width()),
        Edge::Bottom => body.bottom >= Length::tiles(map.height()),
        Edge::Left => body.left <= Length::ZERO,
    }
}

fn collect(state: &mut State, coin: &Thing, events: &mut Events) {
    state.collected.insert(coin.id);
    state.coins += 1;
    events.collected = true;
}

/// Of two touched at once, the one further ahead counts.
fn mark_checkpoint(state: &mut State, touched: &[Thing], events: &mut Events) {
    let flags =
        touched.iter().filter(|thing| thing.kind.description().touch == Touch::MarksCheckpoint);
    let ahead = |at: &TilePos| (at.column * state.player.facing.sign(), at.row);
    if let Some(at) = flags.map(|flag| flag.rect.centre().tile()).max_by_key(ahead) {
        events.checkpoint = state.checkpoint != at;
        state.checkpoint = at;
    }
}

fn throw(state: &mut State, launch: Launch, events: &mut Events) {
    // A player who was just thrown is still in the spring's box on the way out of it.
    if state.player.velocity.y >= -Launch::Jump.speed() {
        state.player.launch(launch);
        events.sprung = true;
    }
}

fn stomp(map: &Map, state: &mut State, baddy: &Thing, events: &mut Events) {
    state.baddies.stomp(baddy.id);
    state.stomps += 1;
    events.stomped = true;
    // Bouncing from the baddy's top keeps the player clear of a neighbour of the same height.
    let rise = (baddy.rect.top - state.player.feet.y).min(Length::ZERO);
    state.player.push(map.into(), Point::new(Length::ZERO, rise));
    state.player.launch(Launch::Stomp);
}
