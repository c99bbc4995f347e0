//! Flyers: they bob around their tile, and come back after a stomp, so a row of them is a bridge.

use super::description::{Access, Actor, Behaviour, Description, Remains, Scene, Touch};
use super::shuttle::Shuttle;
use super::thing::{Mood, Thing};
use crate::sim::geometry::{Extent, Point, Rect, Velocity};
use crate::sim::launch::Launch;
use crate::sim::units::{Length, Speed, Ticks, Timer};

const SIZE: Extent = Extent::hundredths(80, 60);
/// Up and down again in 2 s.
const BOB: Shuttle = Shuttle { length: Length::TILE, speed: Speed(100) };
/// From where it would stand in its tile to the top of its bob, which is centred on the tile.
const RISE: Length = Length((BOB.length.0 + Length::TILE.0 - SIZE.height.0) / 2);
/// Shorter than a bounce is in the air, so that one flyer can be bounced on again and again.
const AWAY: Timer = Timer(36);

pub(super) const DESCRIPTION: Description = Description {
    size: SIZE,
    touch: Touch::KillsUnlessStomped,
    access: Access::Launch(Launch::Stomp),
    behaviour: Behaviour {
        pose: |flyer, _, clock| {
            let (offset, speed) = bob(clock);
            let rect = flyer.rect.moved(Point::new(Length::ZERO, offset - RISE));
            Thing { rect, velocity: Velocity { x: Speed::ZERO, y: speed }, ..flyer }
        },
        act: stay_away,
        is_tangible: |flyer| flyer.mood != Mood::Spent,
        stomped: |flyer| Remains::Actor(Actor::new(Thing { mood: Mood::Spent, ..flyer }, AWAY)),
        path: |Thing { kind, rect, .. }, _| {
            BOB.path(
                kind,
                Rect { top: rect.top - RISE, bottom: rect.bottom - RISE + BOB.length, ..rect },
            )
        },
        ..Behaviour::NONE
    },
};

fn bob(clock: Ticks) -> (Length, Speed) {
    BOB.place(BOB.travelled(clock))
}

/// It bobs on harmlessly, and does not come back while the player is in its place.
fn stay_away(Actor { thing: flyer, timer, .. }: &mut Actor, scene: &Scene) -> bool {
    flyer.go(Velocity { x: Speed::ZERO, y: bob(scene.clock).1 });
    timer.tick();
    timer.is_running() || flyer.rect.overlaps(&scene.player)
}
