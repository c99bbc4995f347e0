//! Bubbles: a boss blows them slowly along the floor, and a stomp sends one back at it.

use super::description::{Access, Actor, Behaviour, Description, Remains, Touch};
use super::shot;
use super::thing::{Kind, Mood, Thing};
use crate::map::ThingId;
use crate::sim::geometry::{Extent, Point, Rect};
use crate::sim::launch::Launch;
use crate::sim::units::{Side, Speed};

const SIZE: Extent = Extent::hundredths(90, 90);
const DRIFT: Speed = Speed(260);
const RETURN: Speed = Speed(1200);

pub(super) const DESCRIPTION: Description = Description {
    size: SIZE,
    touch: Touch::KillsUnlessStomped,
    access: Access::Launch(Launch::Stomp),
    behaviour: Behaviour {
        act: shot::fly,
        is_tangible: |bubble| !is_sent_back(bubble),
        stomped: |bubble| {
            let mut sent_back = shot::level(bubble, RETURN * -bubble.facing.sign());
            sent_back.thing.mood = Mood::Spent;
            Remains::Actor(sent_back)
        },
        ..Behaviour::NONE
    },
};

pub(super) fn blown(from: ThingId, feet: Point, toward: Side) -> Actor {
    shot::level(Thing::still(from, Kind::Bubble, Rect::standing(feet, SIZE)), DRIFT * toward.sign())
}

pub(super) fn is_sent_back(thing: &Thing) -> bool {
    (thing.kind, thing.mood) == (Kind::Bubble, Mood::Spent)
}
