//! Things. Each is drawn as the picture of its kind's name, in the state of its mood.

use super::effects::Effects;
use super::tunnels;
use super::viewport::Viewport;
use crate::map::{Fight, Map, Tile};
use crate::sim::tuning::CRUSHER_LONGEST_DROP;
use crate::sim::{Kind, Length, Mood, Point, Side, State, Thing, things_near};

/// The furthest that a picture reaches beyond its thing's box.
const OVERHANG: Length = Length::tiles(2);

pub(super) fn draw(viewport: &mut Viewport, map: &Map, state: &State, effects: &Effects) {
    let mut area = viewport.visible().grown(OVERHANG);
    area.top -= CRUSHER_LONGEST_DROP;
    let mut things = things_near(map, state, area);
    things.retain(|thing| {
        !state.world(map).is_veiled(thing.rect.centre().tile()) || thing.kind.is_baddy()
    });
    // What moves goes in front, so that nothing deadly is ever hidden.
    things.sort_by_key(|thing| thing.kind.is_baddy());
    for walker in things.iter().filter(|thing| matches!(thing.kind, Kind::Walker | Kind::Urchin)) {
        tunnels::draw_burrow(viewport, state.world(map), walker.rect);
    }
    // Things come in rows, which saves looking their picture up.
    let mut last = None;
    for thing in &things {
        let pose = pose(thing, map, state, effects);
        if thing.kind == Kind::Door {
            draw_door_sign(viewport, map, thing, pose);
        } else if (thing.kind, thing.mood) == (Kind::Crusher, Mood::Warning) {
            draw_crusher_path(viewport, map, state, thing);
        }
        // A baddy's legs are part of the game, and move even when nothing else may.
        let time =
            if thing.velocity == Default::default() { viewport.idle_time } else { state.clock };
        let look = (thing.kind, pose, time);
        let find = || {
            let picture = viewport.art.picture(name(thing.kind, map.header().fight), pose);
            (look, picture.looping(viewport.scale, time))
        };
        let (_, sprite) =
            *last.insert(last.filter(|&(known, _)| known == look).unwrap_or_else(find));
        viewport.make_room(thing.rect.feet(), sprite);
        // A spent boss has a word over it, which a mirror would turn round.
        let has_word = (thing.kind, thing.mood) == (Kind::Boss, Mood::Spent);
        viewport.sprite(
            thing.rect.feet(),
            sprite,
            if has_word { Side::Right } else { thing.facing },
        );
    }
}

/// The name of a kind's pictures.
pub(super) fn name(kind: Kind, fight: Option<Fight>) -> &'static str {
    match fight {
        Some(fight) if kind == Kind::Boss => fight.into(),
        _ if kind.is_lift() => "lift",
        _ => kind.into(),
    }
}

/// A thing's mood, or for a few kinds what the rules do not keep in one.
fn pose(thing: &Thing, map: &Map, state: &State, effects: &Effects) -> &'static str {
    if thing.kind == Kind::Spring && effects.is_released(thing, state.tick) {
        "released"
    } else if thing.kind == Kind::Checkpoint && thing.rect.centre().tile() == state.checkpoint {
        "raised"
    } else if thing.kind == Kind::Door && !state.is_goal_open(map) {
        "shut"
    } else if thing.kind == Kind::Switch && state.world(map).is_swapped() {
        "thrown"
    } else {
        thing.mood.into()
    }
}

fn draw_door_sign(viewport: &mut Viewport, map: &Map, door: &Thing, pose: &str) {
    let above = door.rect.centre().tile().offset(0, -1);
    if map.tile(above) == Tile::Sky {
        viewport.picture(Point::foot_of(above), "door_sign", pose);
    }
}

fn draw_crusher_path(viewport: &mut Viewport, map: &Map, state: &State, crusher: &Thing) {
    let below =
        (1..=CRUSHER_LONGEST_DROP.tile()).map(|rows| crusher.rect.centre().tile().offset(0, rows));
    for at in below.take_while(|&at| !state.world(map).is_floor(at)) {
        viewport.picture(Point::foot_of(at), "crusher_path", "");
    }
}
