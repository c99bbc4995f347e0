//! Shock waves: a boss sends them along the floor, to be jumped over.

use super::description::{Access, Actor, Behaviour, Description, Scene, Touch};
use super::shot;
use super::thing::{Kind, Thing};
use crate::map::ThingId;
use crate::sim::geometry::{Extent, Point, Rect};
use crate::sim::units::{Side, Speed};

const SIZE: Extent = Extent::hundredths(80, 60);
const SPEED: Speed = Speed(700);

pub(super) const DESCRIPTION: Description = Description {
    size: SIZE,
    touch: Touch::Kills,
    access: Access::Nothing,
    behaviour: Behaviour { act, ..Behaviour::NONE },
};

pub(super) fn sent(from: ThingId, feet: Point, toward: Side) -> Actor {
    shot::level(Thing::still(from, Kind::Wave, Rect::standing(feet, SIZE)), SPEED * toward.sign())
}

/// It ends where its floor does.
fn act(wave: &mut Actor, scene: &Scene) -> bool {
    shot::fly(wave, scene)
        && wave.thing.rect.feet().tiles_either_side().iter().all(|&at| scene.world.is_floor(at))
}
