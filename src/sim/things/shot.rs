//! Shots: they fly level until they meet something solid, and can be stomped.

use super::description::{Access, Actor, Behaviour, Description, Remains, Scene, Touch};
use super::thing::{Kind, Mood, Thing};
use crate::map::{ThingId, TilePos};
use crate::sim::geometry::{Extent, Point, Rect, Velocity};
use crate::sim::launch::Launch;
use crate::sim::units::{Length, Side, Speed, Timer};

pub(super) const SIZE: Extent = Extent::hundredths(50, 50);
pub(super) const SPEED: Speed = Speed(600);
/// One that is this far from the player is forgotten.
const RANGE: Length = Length::tiles(48);

pub(super) const DESCRIPTION: Description = Description {
    size: SIZE,
    touch: Touch::KillsUnlessStomped,
    access: Access::Launch(Launch::Stomp),
    behaviour: Behaviour { act: fly, stomped: |_| Remains::Popped, ..Behaviour::NONE },
};

/// A shot from the thing `from`, with its middle at `centre`.
pub(super) fn fired(from: ThingId, centre: Point, toward: Side) -> Actor {
    let feet = centre + Point::new(Length::ZERO, SIZE.height / 2);
    level(Thing::still(from, Kind::Shot, Rect::standing(feet, SIZE)), SPEED * toward.sign())
}

/// Sets any missile going level at `speed`.
pub(super) fn level(missile: Thing, speed: Speed) -> Actor {
    let missile = missile.going(Velocity { x: speed, y: Speed::ZERO });
    Actor::new(Thing { mood: Mood::Striking, ..missile }, Timer::OFF)
}

/// One tick of any missile that keeps its speed. Gives whether it is still in flight.
pub(super) fn fly(Actor { thing: missile, .. }: &mut Actor, scene: &Scene) -> bool {
    missile.go(missile.velocity);
    let is_open = |at: TilePos| {
        (0..scene.world.map.width()).contains(&at.column) && !scene.world.is_solid(at)
    };
    let [left, right] = missile.rect.centre().tiles_either_side();
    is_open(right)
        && (left == right || is_open(left))
        && missile.rect.overlaps(&scene.player.grown(RANGE))
}
