//! Followers: asleep until the player comes near, then pulled after them as if on a spring.

use super::{Mood, Thing};
use crate::map::things::Placed;
use crate::map::{Map, ThingId, Tile, TileArea};
use crate::sim::geometry::{Point, Rect, Velocity};
use crate::sim::id_set::IdSet;
use crate::sim::tuning::*;
use crate::sim::units::{Length, Speed, Timer};

/// A follower that is awake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Follower {
    pub id: ThingId,
    pub rect: Rect,
    velocity: Velocity,
    warning: Timer,
}

#[inline]
pub(super) fn advance(map: &Map, awake: &mut Vec<Follower>, stomped: &IdSet, player: &Rect) {
    if map.things.followers.all().is_empty() {
        return;
    }
    let target = player.centre();
    awake.retain_mut(|follower| {
        follower.chase(target);
        is_within(follower.rect.centre(), target, FOLLOWER_GIVES_UP)
    });
    map.things.followers.near(player.grown(FOLLOWER_WAKES).tiles(), |placed| {
        let rect = bed(placed);
        if is_within(rect.centre(), target, FOLLOWER_WAKES)
            && let Err(index) = find(awake, placed.id)
            && !stomped.contains(placed.id)
        {
            let velocity = Velocity::default();
            awake.insert(
                index,
                Follower { id: placed.id, rect, velocity, warning: FOLLOWER_WARNING },
            );
        }
    });
}

/// Visits every follower that is awake, and those asleep in `tiles`.
#[inline]
pub(super) fn near(map: &Map, awake: &[Follower], tiles: TileArea, visit: &mut impl FnMut(Thing)) {
    map.things.followers.near(tiles, |placed| {
        if find(awake, placed.id).is_err() {
            visit(Thing::still(placed, bed(placed)));
        }
    });
    for &Follower { id, rect, velocity, warning } in awake {
        let mood = if warning.is_running() { Mood::Warning } else { Mood::Striking };
        visit(Thing { id, kind: Tile::Follower, rect, velocity, mood });
    }
}

impl Follower {
    fn chase(&mut self, target: Point) {
        if self.warning.is_running() {
            self.warning.tick();
            return;
        }
        let way = target - self.rect.centre();
        let pulled = |speed: Speed, way: Length, fastest: Speed| {
            let pull = Speed(way.0 / FOLLOWER_SLACK).clamp(-FOLLOWER_PULL, FOLLOWER_PULL);
            (speed + pull).clamp(-fastest, fastest)
        };
        self.velocity.x = pulled(self.velocity.x, way.x, FOLLOWER_ACROSS);
        self.velocity.y = pulled(self.velocity.y, way.y, FOLLOWER_UPRIGHT);
        self.rect = self.rect.moved(self.velocity.per_tick());
    }
}

/// Its box while it sleeps, in the middle of its tile.
fn bed(placed: &Placed) -> Rect {
    Rect::of_tile(placed.at).grown((FOLLOWER.width - Length::TILE) / 2)
}

fn find(awake: &[Follower], id: ThingId) -> Result<usize, usize> {
    awake.binary_search_by_key(&id, |follower| follower.id)
}

fn is_within(one: Point, other: Point, distance: Length) -> bool {
    let squared = |length: Length| i64::from(length.0).pow(2);
    squared(one.x - other.x) + squared(one.y - other.y) <= squared(distance)
}
