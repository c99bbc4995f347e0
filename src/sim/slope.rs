//! Slopes. A box rests on the highest point of a slope that is under it, as on any other floor.

use super::geometry::Rect;
use super::units::Length;
use super::world::World;
use crate::map::{Shape, TilePos};

/// The height of the highest point of the tile `at` between `left` and `right`, if it is a slope.
pub(super) fn top(world: World, at: TilePos, [left, right]: [Length; 2]) -> Option<Length> {
    let tile = Rect::of_tile(at);
    let height = match world.shape(at) {
        Shape::Rising => right - tile.left,
        Shape::Falling => tile.right - left,
        Shape::Open | Shape::OneWay | Shape::Solid => return None,
    };
    Some(tile.bottom - height.clamp(Length::ZERO, Length::TILE))
}

/// The height of the first slope under `body` that is from `feet` down to `lowest`, less than a
/// tile below.
#[inline(never)]
pub(super) fn first_under(
    world: World,
    body: Rect,
    feet: Length,
    lowest: Length,
) -> Option<Length> {
    let mut tiles = body.tiles();
    (tiles.first.row, tiles.last.row) = (feet.tile(), lowest.tile());
    let tops = tiles.tiles().filter_map(|at| top(world, at, [body.left, body.right]));
    tops.filter(|top| (feet..=lowest).contains(top)).min()
}

/// How far slopes lift `body` as it goes across by `step`, which is under a tile.
pub(super) fn climb(world: World, body: &Rect, step: Length) -> Length {
    let (before, after) = ([body.left, body.right], [body.left + step, body.right + step]);
    let leading = |[left, right]: [Length; 2]| match step > Length::ZERO {
        true => (right - Length::STEP).tile(),
        false => left.tile(),
    };
    let mut feet = body.bottom;
    for column in [leading(before), leading(after)] {
        let at = TilePos::new(column, (feet - Length::STEP).tile());
        // A body that is already under a slope's top goes on through it, as through any earth.
        if let (Some(was), Some(is)) = (top(world, at, before), top(world, at, after))
            && feet <= was
        {
            feet = feet.min(is);
        }
    }
    body.bottom - feet
}
