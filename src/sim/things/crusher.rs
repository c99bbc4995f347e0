//! Crushers: they hover, warn when the player is beneath, drop, rest and rise.

use super::{Mood, Thing};
use crate::map::things::Placed;
use crate::map::{Map, ThingId, Tile, TileArea};
use crate::sim::geometry::{Point, Rect, Velocity};
use crate::sim::ray::{Direction, Ray};
use crate::sim::tuning::*;
use crate::sim::units::{Length, Speed, Timer};

/// A crusher that has been set off and is not yet back on its perch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Crusher {
    pub id: ThingId,
    pub feet: Point,
    speed: Speed,
    perch: Length,
    floor: Length,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Warning(Timer),
    Dropping,
    Resting(Timer),
    Rising,
}

#[inline]
pub(super) fn advance(map: &Map, active: &mut Vec<Crusher>, player: &Rect) {
    if map.things.crushers.all().is_empty() {
        return;
    }
    active.retain_mut(Crusher::advance);
    let x = player.feet().x;
    let overhead = Rect {
        left: x - CRUSHER_NOTICES,
        top: player.top - CRUSHER_LONGEST_DROP - Length::TILE,
        right: x + CRUSHER_NOTICES,
        bottom: player.top,
    };
    map.things.crushers.near(overhead.tiles(), |placed| {
        if let Err(index) = find(active, placed.id)
            && let Some(crusher) = Crusher::set_off(map, placed, player)
        {
            active.insert(index, crusher);
        }
    });
}

/// Visits every crusher that has been set off, and those perched in `tiles`.
#[inline]
pub(super) fn near(map: &Map, active: &[Crusher], tiles: TileArea, visit: &mut impl FnMut(Thing)) {
    map.things.crushers.near(tiles, |placed| {
        if find(active, placed.id).is_err() {
            visit(Thing::still(placed, Rect::standing(Point::foot_of(placed.at), CRUSHER)));
        }
    });
    for crusher in active {
        let mood = match crusher.stage {
            Stage::Warning(_) => Mood::Warning,
            Stage::Dropping => Mood::Striking,
            Stage::Resting(_) | Stage::Rising => Mood::Spent,
        };
        let rect = Rect::standing(crusher.feet, CRUSHER);
        let velocity = Velocity { x: Speed::ZERO, y: crusher.speed };
        visit(Thing { id: crusher.id, kind: Tile::Crusher, rect, velocity, mood });
    }
}

impl Crusher {
    /// Starts the warning, if the player is beneath with no floor in between.
    fn set_off(map: &Map, placed: &Placed, player: &Rect) -> Option<Self> {
        let feet = Point::foot_of(placed.at);
        if (player.feet().x - feet.x).abs() >= CRUSHER_NOTICES || player.top < feet.y {
            return None;
        }
        let ray = Ray { origin: feet, direction: Direction::Down, reach: CRUSHER_LONGEST_DROP };
        let floor = feet.y + ray.hit_tiles(map).map_or(ray.reach, |hit| hit.distance);
        let stage = Stage::Warning(CRUSHER_WARNING);
        let crusher =
            Crusher { id: placed.id, feet, speed: Speed::ZERO, perch: feet.y, floor, stage };
        (player.top < floor).then_some(crusher)
    }

    /// One tick. Gives `false` once it is back on its perch.
    fn advance(&mut self) -> bool {
        let mut speed = Speed::ZERO;
        match &mut self.stage {
            Stage::Warning(timer) | Stage::Resting(timer) if timer.is_running() => timer.tick(),
            Stage::Warning(_) => self.stage = Stage::Dropping,
            Stage::Dropping if self.feet.y == self.floor => {
                self.stage = Stage::Resting(CRUSHER_REST)
            }
            Stage::Dropping => speed = (self.speed + CRUSHER_GRAVITY).min(CRUSHER_FASTEST),
            Stage::Resting(_) => self.stage = Stage::Rising,
            Stage::Rising if self.feet.y == self.perch => return false,
            Stage::Rising => speed = -CRUSHER_RISE,
        }
        let y = (self.feet.y + speed.per_tick()).clamp(self.perch, self.floor);
        self.speed = Speed((y - self.feet.y).0);
        self.feet.y = y;
        true
    }
}

fn find(active: &[Crusher], id: ThingId) -> Result<usize, usize> {
    active.binary_search_by_key(&id, |crusher| crusher.id)
}
