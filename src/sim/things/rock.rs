//! Rocks: a boss shakes them loose, and they hang as a warning before they fall to its floor.

use super::description::{Access, Actor, Behaviour, Description, Scene, Touch};
use super::thing::{Kind, Mood, Thing};
use crate::map::ThingId;
use crate::sim::geometry::{Extent, Point, Rect, Velocity};
use crate::sim::units::{Length, Speed, Timer};

const SIZE: Extent = Extent::hundredths(80, 80);
const WARNING: Timer = Timer(40);
const GRAVITY: Speed = Speed(60);

pub(super) const DESCRIPTION: Description = Description {
    size: SIZE,
    touch: Touch::Kills,
    access: Access::Nothing,
    behaviour: Behaviour { act, is_tangible: |rock| rock.mood != Mood::Warning, ..Behaviour::NONE },
};

/// A rock that hangs at `x` from the top of `room`.
pub(super) fn loosened(from: ThingId, x: Length, room: &Rect) -> Actor {
    let feet = Point::new(x, room.top + SIZE.height);
    let rock = Thing::still(from, Kind::Rock, Rect::standing(feet, SIZE));
    Actor {
        thing: Thing { mood: Mood::Warning, ..rock },
        timer: WARNING,
        limits: [feet.y, room.bottom],
    }
}

fn act(Actor { thing: rock, timer, limits: [_, floor] }: &mut Actor, _: &Scene) -> bool {
    timer.tick();
    if !timer.is_running() {
        let falling = Velocity { x: Speed::ZERO, y: rock.velocity.y + GRAVITY };
        rock.go(falling);
        rock.mood = Mood::Striking;
    }
    rock.rect.bottom < *floor
}
