//! Picks and draws the sprite of each thing, and the pose of each player.

use super::art::sprites::{self, GHOST};
use super::art::{Animation, Sprite};
use super::effects::Effects;
use super::scale::{Scale, Spot};
use super::stage::Stage;
use super::{Ghost, Motion};
use crate::map::{Map, Tile};
use crate::sim::tuning::{CRUSHER_LONGEST_DROP, CUT_JUMP};
use crate::sim::{
    Footing, Kind, Length, Mood, Player, Point, Side, Speed, State, Thing, Ticks, things_near,
};

pub(super) fn draw_things(
    stage: &mut Stage,
    map: &Map,
    state: &State,
    effects: &Effects,
    motion: Motion,
) {
    let mut area = stage.visible().grown(Length::TILE);
    area.top -= CRUSHER_LONGEST_DROP;
    let mut things = things_near(map, state, area);
    // What moves goes in front, so that nothing deadly is ever hidden.
    things.sort_by_key(|thing| thing.kind.is_baddy());

    let idle = if motion == Motion::Full { state.tick } else { Ticks::ZERO };
    for thing in &things {
        let mut feet = thing.rect.feet();
        let sprite = match (thing.kind, thing.mood) {
            (Kind::Coin, _) => sprites::COIN.at(idle),
            (Kind::Spikes, _) => &sprites::SPIKES,
            (Kind::Spring, _) if effects.is_released(thing, state.tick) => {
                &sprites::SPRING_RELEASED
            }
            (Kind::Spring, _) => &sprites::SPRING,
            (Kind::Checkpoint, _) if thing.rect.centre().tile() == state.checkpoint => {
                sprites::FLAG_RAISED.at(idle)
            }
            (Kind::Checkpoint, _) => &sprites::FLAG,
            (Kind::Door, _) => {
                draw_door_sign(stage, map, thing);
                &sprites::DOOR
            }
            (Kind::Walker, _) => sprites::WALKER.at(state.clock),
            (Kind::Follower, Mood::Calm) => &sprites::FOLLOWER_ASLEEP,
            (Kind::Follower, Mood::Warning) => &sprites::FOLLOWER_WAKING,
            (Kind::Follower, _) => sprites::FOLLOWER.at(idle),
            (Kind::Crusher, Mood::Calm) => &sprites::CRUSHER,
            (Kind::Crusher, Mood::Warning) => {
                draw_crusher_path(stage, map, thing);
                let shakes = idle.0 / 3 % 2 == 1;
                feet.x -= stage.scale.point(Spot::new(shakes.into(), 0)).x;
                &sprites::CRUSHER_WARNING
            }
            (Kind::Crusher, Mood::Striking) => &sprites::CRUSHER_DROPPING,
            (Kind::Crusher, _) => &sprites::CRUSHER_SPENT,
            (Kind::LiftH | Kind::LiftV, _) => {
                feet.y = thing.rect.top + Length::TILE;
                &sprites::LIFT
            }
            (
                Kind::Key
                | Kind::Switch
                | Kind::Boots
                | Kind::Shield
                | Kind::Gem
                | Kind::Sign
                | Kind::Urchin
                | Kind::Flyer
                | Kind::Turret
                | Kind::Shot
                | Kind::Boss
                | Kind::Rock
                | Kind::Wave
                | Kind::Bubble,
                _,
            ) => continue,
        };
        stage.sprite(feet, sprite, Side::of(thing.velocity.x).unwrap_or(Side::Right));
    }
}

fn draw_door_sign(stage: &mut Stage, map: &Map, door: &Thing) {
    let above = door.rect.centre().tile().offset(0, -1);
    if map.tile(above) == Tile::Sky {
        stage.sprite(Point::foot_of(above), &sprites::DOOR_SIGN, Side::Right);
    }
}

fn draw_crusher_path(stage: &mut Stage, map: &Map, crusher: &Thing) {
    let below =
        (1..=CRUSHER_LONGEST_DROP.tile()).map(|rows| crusher.rect.centre().tile().offset(0, rows));
    for at in below.take_while(|&at| !map.tile(at).is_floor()) {
        stage.sprite(Point::foot_of(at), &sprites::CRUSHER_PATH, Side::Right);
    }
}

/// Where the player's feet are drawn. On a lift that is a whole number of characters from the
/// lift's picture, or the two would step sideways at different moments and seem to shiver.
pub(super) fn drawn_feet(map: &Map, state: &State, scale: Scale) -> Point {
    let feet = state.player.feet;
    if state.player.footing != Footing::Lift {
        return feet;
    }
    let underfoot = things_near(map, state, state.player.rect().grown(Length::STEP));
    let Some(lift) = underfoot.iter().find(|thing| thing.kind == Kind::LiftH) else { return feet };
    let width = 2 * scale.columns();
    let drawn_left = scale.point(scale.standing(lift.rect.feet(), width as usize)).x;
    Point::new(feet.x + drawn_left - lift.rect.left, feet.y)
}

pub(super) fn draw_player(stage: &mut Stage, state: &State, feet: Point, motion: Motion) {
    let blinks = motion == Motion::Full && state.tick.0 % 200 > 190;
    let sprite = if state.is_won() {
        sprites::WIN.at(state.tick)
    } else if state.is_dead() {
        sprites::DIE.at(state.tick)
    } else {
        pose(&state.player, if blinks { &sprites::BLINK } else { &sprites::STAND })
    };
    stage.sprite(feet, sprite, state.player.facing);
}

pub(super) fn draw_ghost(stage: &mut Stage, ghost: &Ghost) {
    let Sprite { large, small } = *pose(&ghost.player, &sprites::STAND);
    let faded = Sprite { large: large.map(|(text, _)| (text, GHOST)), small: (small.0, GHOST) };
    stage.sprite(ghost.player.feet, &faded, ghost.player.facing);
}

fn pose(player: &Player, at_rest: &'static Sprite) -> &'static Sprite {
    let falling = player.velocity.y > Speed::ZERO;
    if player.is_grounded() && player.velocity.x == Speed::ZERO {
        at_rest
    } else if player.is_grounded() {
        let stride = Scale::Large.standing(player.feet, 1).x / 2 * player.facing.sign();
        &sprites::RUN[stride.rem_euclid(sprites::RUN.len() as i32) as usize]
    } else if player.wall.is_some() && falling {
        &sprites::WALL_SLIDE
    } else if player.velocity.y.abs() < CUT_JUMP / 2 {
        &sprites::FLOAT
    } else if falling {
        &sprites::FALL
    } else {
        &sprites::RISE
    }
}

impl Animation {
    fn at(&self, time: Ticks) -> &'static Sprite {
        &self.frames[(time.0 / self.ticks_per_frame) as usize % self.frames.len()]
    }
}
