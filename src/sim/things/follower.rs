//! Followers: asleep until the player comes near, then pulled after them as if on a spring.

use super::description::{Access, Actor, Behaviour, Description, Path, Scene, Touch};
use super::thing::{Mood, Thing};
use crate::sim::geometry::{Point, Velocity};
use crate::sim::launch::Launch;
use crate::sim::tuning::*;
use crate::sim::units::{Length, Speed};

pub(super) const DESCRIPTION: Description = Description {
    size: FOLLOWER,
    touch: Touch::KillsUnlessStomped,
    access: Access::Launch(Launch::Stomp),
    behaviour: Behaviour {
        pose: |follower, _, _| in_bed(follower),
        watch: |scene| Some(scene.player.grown(FOLLOWER_WAKES)),
        wake,
        act,
        path: |follower, _| Path {
            speed: FOLLOWER_ACROSS,
            roams_from: Some(FOLLOWER_WAKES),
            ..Path::of_still(in_bed(follower))
        },
        ..Behaviour::NONE
    },
};

/// It sleeps in the middle of its tile.
fn in_bed(follower: Thing) -> Thing {
    let up = Point::new(Length::ZERO, (FOLLOWER.height - Length::TILE) / 2);
    Thing { rect: follower.rect.moved(up), ..follower }
}

fn wake(follower: Thing, scene: &Scene) -> Option<Actor> {
    is_within(&follower, scene, FOLLOWER_WAKES)
        .then(|| Actor::new(Thing { mood: Mood::Warning, ..follower }, FOLLOWER_WARNING))
}

fn act(Actor { thing: follower, timer, .. }: &mut Actor, scene: &Scene) -> bool {
    if timer.is_running() {
        timer.tick();
    } else {
        let way = scene.player.centre() - follower.rect.centre();
        follower.go(Velocity {
            x: pulled(follower.velocity.x, way.x, FOLLOWER_ACROSS),
            y: pulled(follower.velocity.y, way.y, FOLLOWER_UPRIGHT),
        });
    }
    if !timer.is_running() {
        follower.mood = Mood::Striking;
    }
    is_within(follower, scene, FOLLOWER_GIVES_UP)
}

fn pulled(speed: Speed, way: Length, fastest: Speed) -> Speed {
    let pull = Speed(way.0 / FOLLOWER_SLACK).clamp(-FOLLOWER_PULL, FOLLOWER_PULL);
    (speed + pull).clamp(-fastest, fastest)
}

fn is_within(follower: &Thing, scene: &Scene, distance: Length) -> bool {
    let way = scene.player.centre() - follower.rect.centre();
    let squared = |length: Length| i64::from(length.0).pow(2);
    squared(way.x) + squared(way.y) <= squared(distance)
}
