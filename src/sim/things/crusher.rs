//! Crushers: they hover, warn when the player is beneath, drop, rest and rise.

use super::description::{Access, Actor, Behaviour, Description, Path, Scene, Touch};
use super::thing::{Mood, Thing};
use crate::sim::geometry::{Rect, Velocity};
use crate::sim::ray::{Direction, Ray};
use crate::sim::tuning::*;
use crate::sim::units::{Length, Speed};

pub(super) const DESCRIPTION: Description = Description {
    size: CRUSHER,
    touch: Touch::Kills,
    access: Access::Nothing,
    behaviour: Behaviour {
        watch: overhead,
        wake,
        act,
        path: |crusher, _| Path {
            swept: Rect { bottom: crusher.rect.bottom + CRUSHER_LONGEST_DROP, ..crusher.rect },
            speed: CRUSHER_FASTEST,
            ..Path::of_still(crusher)
        },
        ..Behaviour::NONE
    },
};

fn overhead(Scene { player, .. }: &Scene) -> Option<Rect> {
    let x = player.feet().x;
    Some(Rect {
        left: x - CRUSHER_NOTICES,
        top: player.top - CRUSHER_LONGEST_DROP - Length::TILE,
        right: x + CRUSHER_NOTICES,
        bottom: player.top,
    })
}

/// Starts the warning, if the player is beneath with no floor in between.
fn wake(crusher: Thing, Scene { world, player, .. }: &Scene) -> Option<Actor> {
    let feet = crusher.rect.feet();
    if (player.feet().x - feet.x).abs() >= CRUSHER_NOTICES || player.top < feet.y {
        return None;
    }
    let ray = Ray { origin: feet, direction: Direction::Down, reach: CRUSHER_LONGEST_DROP };
    let floor = feet.y + ray.hit_tiles(*world).map_or(ray.reach, |hit| hit.distance);
    let thing = Thing { mood: Mood::Warning, ..crusher };
    (player.top < floor).then_some(Actor { thing, timer: CRUSHER_WARNING, limits: [feet.y, floor] })
}

fn act(Actor { thing: crusher, timer, limits }: &mut Actor, _: &Scene) -> bool {
    let ([perch, floor], feet) = (*limits, crusher.rect.bottom);
    let mut speed = Speed::ZERO;
    if timer.is_running() {
        timer.tick();
    } else if crusher.mood == Mood::Warning {
        crusher.mood = Mood::Striking;
    } else if crusher.mood == Mood::Striking && feet == floor {
        (crusher.mood, *timer) = (Mood::Spent, CRUSHER_REST);
    } else if crusher.mood == Mood::Striking {
        speed = (crusher.velocity.y + CRUSHER_GRAVITY).min(CRUSHER_FASTEST);
    } else if feet == perch {
        return false;
    } else {
        speed = -CRUSHER_RISE;
    }
    let way = (feet + speed.per_tick()).clamp(perch, floor) - feet;
    crusher.go(Velocity { x: Speed::ZERO, y: Speed(way.0) });
    true
}
