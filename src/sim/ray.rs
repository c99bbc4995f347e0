//! Rays along the axes, against tiles and boxes.

use super::geometry::{Point, Rect};
use super::slope;
use super::units::{Length, Side};
use super::world::World;
use crate::map::{Map, Shape, TilePos};

/// A probe that looks one way for the nearest thing in its path.
///
/// ```
/// use skyhop::map::{Map, TilePos};
/// use skyhop::sim::{Direction, Length, Point, Ray};
///
/// let map: Map = "..=\n@..\n###".parse()?;
/// let origin = Point::foot_of(TilePos::new(2, 1));
/// let look = |direction| Ray { origin, direction, reach: Length::tiles(5) }.hit_tiles(&map);
///
/// assert_eq!(look(Direction::Down).unwrap().distance, Length::ZERO, "standing on the floor");
/// assert_eq!(look(Direction::Up), None, "only a downward ray hits an island");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Point,
    /// Which way it goes.
    pub direction: Direction,
    /// The greatest distance at which it hits.
    pub reach: Length,
}

/// The way a [`Ray`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// How a box meets a [`Ray`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// It is hit from every side, and from within.
    Solid,
    /// Only its top is hit, and only from above.
    OneWay,
}

/// Where a [`Ray`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The first point of the ray that touches.
    pub point: Point,
    /// How far that is from the origin: 0 when touching, or starting inside a solid.
    pub distance: Length,
}

impl Ray {
    /// The nearest hit on the tiles of `world` and on `boxes`.
    ///
    /// ```
    /// use skyhop::map::{Map, TilePos};
    /// use skyhop::sim::{Direction, Extent, Length, Point, Ray, Rect, Surface};
    ///
    /// let map: Map = "@.....X\n#######".parse()?;
    /// let origin = Rect::of_tile(map.start()).centre();
    /// let post = Rect::standing(Point::foot_of(TilePos::new(3, 0)), Extent::hundredths(20, 300));
    /// let ray = Ray { origin, direction: Direction::Right, reach: Length::tiles(10) };
    ///
    /// assert_eq!(ray.cast(&map, []).unwrap().distance, Length::hundredths(550));
    /// let hit = ray.cast(&map, [(post, Surface::Solid)]).unwrap();
    /// assert_eq!((hit.point.x, hit.distance), (post.left, Length::hundredths(290)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cast<'a>(
        &self,
        world: impl Into<World<'a>>,
        boxes: impl IntoIterator<Item = (Rect, Surface)>,
    ) -> Option<Hit> {
        let on_boxes = boxes.into_iter().filter_map(|(rect, surface)| self.hit_box(&rect, surface));
        on_boxes.chain(self.hit_tiles(world)).min_by_key(|hit| hit.distance)
    }

    /// The nearest hit on the tiles of `world`. The map's edges are not hit.
    #[inline(always)]
    pub fn hit_tiles<'a>(&self, world: impl Into<World<'a>>) -> Option<Hit> {
        let world = world.into();
        let (columns, rows) = self.direction.signs();
        // From the line between two tiles, the first one is the one ahead.
        let ahead = Point::new(Length::STEP * columns.min(0), Length::STEP * rows.min(0));
        let mut at = (self.origin + ahead).tile();
        loop {
            let rect = Rect::of_tile(at);
            if self.distance_to(&rect) > self.reach || self.has_left(world.map, at) {
                return None;
            }
            let hit = match world.shape(at) {
                Shape::Open => None,
                Shape::OneWay => self.hit_face(&rect, Surface::OneWay),
                Shape::Solid => self.hit_face(&rect, Surface::Solid),
                Shape::Rising | Shape::Falling => self.hit_slope(world, at),
            };
            if hit.is_some() {
                return hit;
            }
            at = at.offset(columns, rows);
        }
    }

    #[cold]
    fn hit_slope(&self, world: World, at: TilePos) -> Option<Hit> {
        let top = slope::top(world, at, [self.origin.x; 2])?;
        self.hit_face(&Rect { top, ..Rect::of_tile(at) }, Surface::OneWay)
            .filter(|hit| hit.distance <= self.reach)
    }

    /// The hit on one box of any size.
    #[inline]
    pub fn hit_box(&self, rect: &Rect, surface: Surface) -> Option<Hit> {
        let Point { x, y } = self.origin;
        let (in_column, in_row) =
            ((rect.left..rect.right).contains(&x), (rect.top..rect.bottom).contains(&y));
        let in_path = match self.direction {
            Direction::Up => in_column && rect.top < y,
            Direction::Down => in_column && y < rect.bottom,
            Direction::Left => in_row && rect.left < x,
            Direction::Right => in_row && x < rect.right,
        };
        self.hit_face(rect, surface).filter(|hit| in_path && hit.distance <= self.reach)
    }

    /// The hit on a box that is known to be in the ray's path.
    #[inline(always)]
    fn hit_face(&self, rect: &Rect, surface: Surface) -> Option<Hit> {
        let distance = self.distance_to(rect);
        let onto_top = self.direction == Direction::Down && distance >= Length::ZERO;
        let distance = distance.max(Length::ZERO);
        let (columns, rows) = self.direction.signs();
        let point = self.origin + Point::new(distance * columns, distance * rows);
        (surface == Surface::Solid || onto_top).then_some(Hit { point, distance })
    }

    /// How far ahead the side of `rect` that faces the ray is; negative once past it.
    #[inline(always)]
    fn distance_to(&self, rect: &Rect) -> Length {
        match self.direction {
            Direction::Up => self.origin.y - rect.bottom,
            Direction::Down => rect.top - self.origin.y,
            Direction::Left => self.origin.x - rect.right,
            Direction::Right => rect.left - self.origin.x,
        }
    }

    #[inline(always)]
    fn has_left(&self, map: &Map, at: TilePos) -> bool {
        match self.direction {
            Direction::Up => at.row < 0,
            Direction::Down => at.row >= map.height(),
            Direction::Left => at.column < 0,
            Direction::Right => at.column >= map.width(),
        }
    }
}

impl Direction {
    fn signs(self) -> (i32, i32) {
        match self {
            Direction::Up => (0, -1),
            Direction::Down => (0, 1),
            Direction::Left => (-1, 0),
            Direction::Right => (1, 0),
        }
    }
}

impl From<Side> for Direction {
    fn from(side: Side) -> Self {
        match side {
            Side::Left => Direction::Left,
            Side::Right => Direction::Right,
        }
    }
}

/// The two rays that a body casts from one side of its box.
///
/// They are set in from the corners, so that a floor is not taken for a wall. The upright ones
/// are set in by as little as can be, so that they find any ledge that the corners rest on.
#[inline(always)]
pub(crate) fn side_rays(body: &Rect, direction: Direction, reach: Length) -> [Ray; 2] {
    let inset = Length::hundredths(10);
    let (left, right) = (body.left + Length::STEP, body.right - Length::STEP);
    let (top, bottom) = (body.top + inset, body.bottom - inset);
    let [first, second] = match direction {
        Direction::Up => [(left, body.top), (right, body.top)],
        Direction::Down => [(left, body.bottom), (right, body.bottom)],
        Direction::Left => [(body.left, top), (body.left, bottom)],
        Direction::Right => [(body.right, top), (body.right, bottom)],
    };
    let ray = |(x, y)| Ray { origin: Point::new(x, y), direction, reach };
    [ray(first), ray(second)]
}
