//! Turrets: solid tiles that fire toward the start's side, all at the same moment.

use super::description::{Access, Actor, Behaviour, Description, Path, Scene, Touch};
use super::shot;
use super::thing::{Mood, Thing};
use crate::map::{Map, TilePos};
use crate::sim::geometry::{Extent, Point, Rect};
use crate::sim::launch::Launch;
use crate::sim::units::{Length, Side, Ticks};

const PERIOD: Ticks = Ticks(120);
const WARNING: Ticks = Ticks(36);
/// One further than this from the player holds its fire, so a tick costs the same in any map.
const RANGE: Length = Length::tiles(40);

/// What it lets the player reach is a bounce off one of its shots.
pub(super) const DESCRIPTION: Description = Description {
    size: Extent::TILE,
    touch: Touch::Nothing,
    access: Access::Launch(Launch::Stomp),
    behaviour: Behaviour {
        pose,
        watch: |scene| scene.clock.0.is_multiple_of(PERIOD.0).then(|| scene.player.grown(RANGE)),
        wake: fire,
        path,
        ..Behaviour::NONE
    },
};

fn pose(turret: Thing, map: &Map, clock: Ticks) -> Thing {
    let is_left_of_start = turret.rect.centre().tile().column < map.start.own.column;
    let is_about_to_fire = Ticks(clock.0 % PERIOD.0) + WARNING >= PERIOD;
    Thing {
        facing: if is_left_of_start { Side::Right } else { Side::Left },
        mood: if is_about_to_fire { Mood::Warning } else { Mood::Calm },
        ..turret
    }
}

fn fire(turret: Thing, scene: &Scene) -> Option<Actor> {
    let shot = shot::fired(turret.id, muzzle(&turret), turret.facing);
    (!scene.world.is_solid(shot.thing.rect.centre().tile())).then_some(shot)
}

/// Where the middle of a new shot is.
fn muzzle(turret: &Thing) -> Point {
    let ahead = (Length::TILE + shot::SIZE.width) / 2 * turret.facing.sign();
    turret.rect.centre() + Point::new(ahead, Length::ZERO)
}

/// The line of its shots, up to the first tile that is always solid.
fn path(turret: Thing, map: &Map) -> Path {
    let turret = pose(turret, map, Ticks::ZERO);
    let (from, step) = (turret.rect.centre().tile(), turret.facing.sign());
    let lets_by = |at: TilePos| {
        let tile = map.tile(at);
        (0..map.width()).contains(&at.column) && (!tile.is_solid() || tile.terrain().can_change())
    };
    let tiles = (1..).take_while(|tiles| lets_by(from.offset(tiles * step, 0))).count() as i32;
    let first = shot::fired(turret.id, muzzle(&turret), turret.facing).thing.rect;
    let last = first.moved(Point::new(Length::tiles(tiles * step), Length::ZERO));
    let swept =
        Rect { left: first.left.min(last.left), right: first.right.max(last.right), ..first };
    Path { swept, speed: shot::SPEED, round_trip: PERIOD, ..Path::of_still(turret) }
}
