//! What comes of the player's box touching a thing or an edge of the map.

use smallvec::SmallVec;

use super::events::Events;
use super::geometry::{Point, Rect, Velocity};
use super::launch::Launch;
use super::state::{Phase, State};
use super::things::{Clash, Item, Thing, Touch, fixtures_in};
use super::tuning::{DEATH, PLAYER, SHIELD_SAFETY};
use super::units::Length;
use super::world::World;
use crate::map::{Edge, Goal, Map, TilePos};

/// What a tick has come to for the player.
#[derive(Clone, Copy)]
pub(super) struct Fate {
    is_at_goal: bool,
    is_killed: bool,
}

impl Fate {
    /// That of a player whose box is `body`, before any thing is touched.
    #[inline(always)]
    pub fn at(map: &Map, body: &Rect) -> Self {
        let is_at_goal = match map.goal() {
            Goal::Door => false,
            Goal::Edge(edge) => reaches(map, body, edge),
            Goal::Coins => true,
        };
        Fate { is_at_goal, is_killed: is_in_pit(map, body) }
    }

    /// Wins or ends the life, if it is to. A tie goes to the player.
    #[inline(always)]
    pub fn seal(self, map: &Map, state: &mut State, events: &mut Events) {
        if self.is_at_goal && state.is_goal_open(map) {
            state.phase = Phase::Won(state.tick);
            events.won = true;
        } else if self.is_killed {
            state.phase = Phase::Dead(DEATH);
            state.player.velocity = Velocity::default();
            state.deaths += 1;
            events.died = true;
        }
    }
}

/// Answers every touch of this tick. `feet_before` is where the player was a tick ago.
#[inline(never)]
pub(super) fn resolve(
    map: &Map,
    state: &mut State,
    touched: &[Thing],
    feet_before: Point,
    events: &mut Events,
) -> Fate {
    let mut is_at_goal = Fate::at(map, &state.player.rect()).is_at_goal;
    let mut deadly = SmallVec::<[Rect; 4]>::new();
    for thing in touched.iter().filter(|thing| thing.is_tangible()) {
        let is_from_above = feet_before.y <= thing.rect_before().top;
        match thing.kind.description().touch {
            Touch::Wins => is_at_goal = true,
            Touch::Gives(item) => take(state, thing, item, events),
            Touch::SwapsBlocks => throw_switch(map, state, feet_before, events),
            Touch::Launches(launch) => throw(state, launch, events),
            Touch::KillsUnlessStomped if is_from_above => {
                state.baddies.stomp(thing);
                state.stomps += 1;
                bounce(map, state, thing, events);
            }
            Touch::Kills | Touch::KillsUnlessStomped => deadly.push(thing.rect),
            Touch::Fights => match state.baddies.boss.map(|boss| boss.clash(is_from_above)) {
                Some(Clash::Hits) => {
                    state.baddies.hit_boss();
                    bounce(map, state, thing, events);
                }
                Some(Clash::Bounces) => bounce(map, state, thing, events),
                Some(Clash::Kills) => deadly.push(thing.rect),
                Some(Clash::Nothing) | None => {}
            },
            Touch::Nothing | Touch::MarksCheckpoint => {}
        }
    }
    // A stomp lifts the player, maybe clear of spikes that the baddy stood in.
    let body = state.player.rect();
    let is_hit = deadly.iter().any(|rect| rect.overlaps(&body));
    let is_killed = is_in_pit(map, &body) || (is_hit && !survives_hit(state, events));
    mark_checkpoint(state, touched, events);
    Fate { is_at_goal, is_killed }
}

fn is_in_pit(map: &Map, body: &Rect) -> bool {
    body.top >= Length::tiles(map.height())
}

fn reaches(map: &Map, body: &Rect, edge: Edge) -> bool {
    match edge {
        Edge::Top => body.top <= Length::ZERO,
        Edge::Right => body.right >= Length::tiles(map.width()),
        Edge::Bottom => body.bottom >= Length::tiles(map.height()),
        Edge::Left => body.left <= Length::ZERO,
    }
}

fn take(state: &mut State, thing: &Thing, item: Item, events: &mut Events) {
    match item {
        Item::Coin => state.coins += 1,
        Item::Gem => state.gems += 1,
        Item::Boots => state.has_boots = true,
        Item::Key => {
            state.keys += 1;
            state.keys_taken.insert(thing.id);
        }
        // A second one is left for when it is needed.
        Item::Shield if state.has_shield => return,
        Item::Shield => state.has_shield = true,
    }
    // A level may be built around its shield, so that is back after a death.
    let taken = if item == Item::Shield { &mut state.baddies.gone } else { &mut state.collected };
    taken.insert(thing.id);
    if item == Item::Coin {
        events.collected = true;
    } else {
        events.took = Some(thing.kind);
    }
}

/// Switches that are side by side count as one, so a column of them is a tripwire.
fn throw_switch(map: &Map, state: &mut State, feet_before: Point, events: &mut Events) {
    let mut is_old_touch = events.switched;
    fixtures_in(map, &Rect::standing(feet_before, PLAYER), |thing| {
        is_old_touch |= thing.kind.description().touch == Touch::SwapsBlocks;
    });
    if is_old_touch {
        return;
    }
    state.changes.swap(map, state.player.rect().tiles());
    events.switched = true;
    if state.baddies.boss.is_some_and(|boss| boss.fears_switch()) {
        state.baddies.hit_boss();
    }
}

fn survives_hit(state: &mut State, events: &mut Events) -> bool {
    if !state.is_safe() && std::mem::take(&mut state.has_shield) {
        state.safety = SHIELD_SAFETY;
        events.shield_broke = true;
    }
    state.is_safe()
}

/// Of two touched at once, the one further ahead counts.
fn mark_checkpoint(state: &mut State, touched: &[Thing], events: &mut Events) {
    let flags =
        touched.iter().filter(|thing| thing.kind.description().touch == Touch::MarksCheckpoint);
    let ahead = |at: &TilePos| (at.column * state.player.facing.sign(), at.row);
    if let Some(at) = flags.map(|flag| flag.rect.centre().tile()).max_by_key(ahead) {
        events.checkpoint = state.checkpoint != at;
        state.checkpoint = at;
        state.changes.mark_checkpoint();
    }
}

fn throw(state: &mut State, launch: Launch, events: &mut Events) {
    // A player who was just thrown is still in the spring's box on the way out of it.
    if state.player.velocity.y >= -Launch::Jump.speed() {
        state.player.launch(launch);
        events.sprung = true;
    }
}

fn bounce(map: &Map, state: &mut State, baddy: &Thing, events: &mut Events) {
    events.stomped = true;
    // Bouncing from the baddy's top keeps the player clear of a neighbour of the same height.
    let rise = (baddy.rect.top - state.player.feet.y).min(Length::ZERO);
    state.player.push(World::new(map, &state.changes), Point::new(Length::ZERO, rise));
    state.player.launch(Launch::Stomp);
}
