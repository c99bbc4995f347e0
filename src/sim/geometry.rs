//! Points and boxes, and the box overlap test.

use derive_more::{Add, AddAssign, Sub};

use super::units::{Length, Speed};
use crate::map::{TileArea, TilePos};

/// A place, from the grid's top-left corner with `y` downward; or the way from one to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Add, AddAssign, Sub)]
#[allow(missing_docs)]
pub struct Point {
    pub x: Length,
    pub y: Length,
}

impl Point {
    /// The point at `x` and `y`.
    pub const fn new(x: Length, y: Length) -> Self {
        Point { x, y }
    }

    /// The middle of a tile's bottom side, where whoever stands in the tile has their feet.
    pub fn foot_of(tile: TilePos) -> Self {
        Point::new(Length::tiles(tile.column) + Length::TILE / 2, Length::tiles(tile.row + 1))
    }

    /// The tiles just left and just right of this point, which differ only if it is on the line
    /// between two. Asking about both keeps a rule the same in a mirror.
    pub(crate) fn tiles_either_side(self) -> [TilePos; 2] {
        let right = self.tile();
        [right.offset(-i32::from(self.x == Length::tiles(right.column)), 0), right]
    }

    /// How far it is to `other`, along one axis and then the other.
    pub(crate) fn way_to(self, other: Point) -> Length {
        (other.x - self.x).abs() + (other.y - self.y).abs()
    }

    /// The tile that this point lies in.
    pub const fn tile(self) -> TilePos {
        TilePos::new(self.x.tile(), self.y.tile())
    }
}

/// A speed on each axis, with `y` downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Velocity {
    pub x: Speed,
    pub y: Speed,
}

impl Velocity {
    /// The way covered in one tick.
    pub const fn per_tick(self) -> Point {
        Point::new(self.x.per_tick(), self.y.per_tick())
    }
}

/// How big a box is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Extent {
    pub width: Length,
    pub height: Length,
}

impl Extent {
    /// One tile each way.
    pub const TILE: Extent = Extent::hundredths(100, 100);

    /// A size in hundredths of a tile.
    pub const fn hundredths(width: i32, height: i32) -> Self {
        Extent { width: Length::hundredths(width), height: Length::hundredths(height) }
    }
}

/// An upright box. Its left and top sides belong to it; its right and bottom sides do not.
///
/// ```
/// use skyhop::map::TilePos;
/// use skyhop::sim::{Extent, Point, Rect};
///
/// let tile = |column| Rect::of_tile(TilePos::new(column, 0));
/// let wide = Rect::standing(Point::foot_of(TilePos::new(0, 0)), Extent::hundredths(150, 50));
/// assert!(wide.overlaps(&tile(1)));
/// assert!(!tile(0).overlaps(&tile(1)), "boxes that only touch do not overlap");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Rect {
    pub left: Length,
    pub top: Length,
    pub right: Length,
    pub bottom: Length,
}

impl Rect {
    /// A box of `size` with the middle of its bottom side at `feet`.
    pub fn standing(feet: Point, size: Extent) -> Self {
        let left = feet.x - size.width / 2;
        Rect { left, top: feet.y - size.height, right: left + size.width, bottom: feet.y }
    }

    /// The box that fills `tile`.
    pub fn of_tile(tile: TilePos) -> Self {
        Rect::standing(Point::foot_of(tile), Extent::TILE)
    }

    /// Whether the two boxes share any area.
    pub fn overlaps(&self, other: &Rect) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// The middle of the bottom side.
    pub fn feet(&self) -> Point {
        Point::new((self.left + self.right) / 2, self.bottom)
    }

    /// The middle of the box.
    pub fn centre(&self) -> Point {
        Point::new(self.feet().x, (self.top + self.bottom) / 2)
    }

    /// The width and the height.
    pub fn size(&self) -> Extent {
        Extent { width: self.right - self.left, height: self.bottom - self.top }
    }

    /// The same box, moved.
    pub fn moved(&self, by: Point) -> Rect {
        Rect {
            left: self.left + by.x,
            top: self.top + by.y,
            right: self.right + by.x,
            bottom: self.bottom + by.y,
        }
    }

    /// The box with `margin` added on every side.
    pub fn grown(&self, margin: Length) -> Rect {
        Rect {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    /// The outermost points inside the box: top left, top right, bottom left, bottom right.
    pub fn corners(&self) -> [Point; 4] {
        let (right, bottom) = (self.right - Length::STEP, self.bottom - Length::STEP);
        [(self.left, self.top), (right, self.top), (self.left, bottom), (right, bottom)]
            .map(|(x, y)| Point::new(x, y))
    }

    /// The tiles that the box overlaps.
    pub(crate) fn tiles(&self) -> TileArea {
        let [first, _, _, last] = self.corners();
        TileArea { first: first.tile(), last: last.tile() }
    }
}
