//! Things as the map alone has them: where they stand, and where they can get to.

use super::description::Path;
use super::thing::{Kind, Thing};
use super::{boss, lift, patrol};
use crate::map::Map;
use crate::map::things::Placed;
use crate::sim::geometry::{Point, Rect};
use crate::sim::units::{Length, Ticks};

/// Visits the things that never leave their tile, taken or not, whose box overlaps `area`.
#[inline]
pub(in crate::sim) fn fixtures_in(map: &Map, area: &Rect, mut visit: impl FnMut(Thing)) {
    map.things.fixtures.near(area.tiles(), |placed| {
        let thing = standing(placed);
        if thing.rect.overlaps(area) {
            visit(thing);
        }
    });
}

/// Visits the path of every thing of `map`.
pub(crate) fn all_paths(map: &Map, mut visit: impl FnMut(Path)) {
    map.things.fixtures.all().iter().for_each(|placed| visit(Path::of_still(standing(placed))));
    boss::path(map).into_iter().for_each(&mut visit);
    let (right, bottom) = (Length::tiles(map.width()), Length::tiles(map.height()));
    moving_paths_near(map, &Rect { left: Length::ZERO, top: Length::ZERO, right, bottom }, visit);
}

/// Visits the path of each thing that moves, and whose track, patrol or tile is in `area`.
#[inline]
pub(crate) fn moving_paths_near(map: &Map, area: &Rect, mut visit: impl FnMut(Path)) {
    let tiles = area.tiles();
    map.things.tracks.near(tiles, |track| visit(lift::path(track)));
    map.things.patrols.near(tiles, |floor| patrol::paths(floor, &mut visit));
    for (spawn, grid) in &map.things.actors {
        let path = Kind::of(*spawn).description().behaviour.path;
        grid.near(tiles, |placed| visit(path(standing(placed), map)));
    }
}

/// An actor where `clock` puts it while it is not awake.
#[inline]
pub(super) fn posed(placed: &Placed, map: &Map, clock: Ticks) -> Thing {
    let thing = standing(placed);
    (thing.kind.description().behaviour.pose)(thing, map, clock)
}

/// A thing standing in the tile where the author put it.
#[inline]
fn standing(placed: &Placed) -> Thing {
    let kind = Kind::of(placed.spawn);
    let rect = Rect::standing(Point::foot_of(placed.at), kind.description().size);
    Thing::still(placed.id, kind, rect)
}
