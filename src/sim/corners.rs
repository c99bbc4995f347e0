//! Four corners against tiles: moves a box through a map without letting it into anything solid.

use super::geometry::{Point, Rect};
use super::slope;
use super::units::Length;
use super::world::World;
use crate::map::TilePos;

/// No step is as long as a tile, so no tile is ever jumped over.
const LONGEST_STEP: Length = Length::hundredths(50);

/// Where a move ended, and what stopped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moved {
    /// The box after the move.
    pub body: Rect,
    /// A solid or a side of the map ended the move across.
    pub hit_wall: bool,
    /// A floor ended the move down.
    pub hit_floor: bool,
    /// A solid ended the move up.
    pub hit_ceiling: bool,
}

/// Moves `body`, which must be smaller than a tile and clear of solids, as far along `way` as the tiles allow.
///
/// ```
/// use skyhop::map::Map;
/// use skyhop::sim::{Extent, Length, Point, Rect, move_box};
///
/// let map: Map = "@..X\n####".parse()?;
/// let body = Rect::standing(Point::foot_of(map.start()), Extent::hundredths(60, 90));
/// let moved = move_box(&map, body, Point::new(Length::tiles(100), Length::ZERO));
/// assert!(moved.hit_wall);
/// assert_eq!(moved.body.right, Length::tiles(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline(always)]
pub fn move_box<'a>(world: impl Into<World<'a>>, body: Rect, way: Point) -> Moved {
    let world = world.into();
    let mut moved = Moved { body, hit_wall: false, hit_floor: false, hit_ceiling: false };
    let mut last_step = way;
    if way.x.abs().max(way.y.abs()) >= LONGEST_STEP {
        (moved, last_step) = moved.all_steps_but_the_last(world, way);
    }
    moved.step(world, last_step);
    moved
}

impl Moved {
    /// Also gives what is left of `way`.
    #[cold]
    fn all_steps_but_the_last(mut self, world: World, mut way: Point) -> (Self, Point) {
        for steps in (2..=way.x.abs().max(way.y.abs()).0 / LONGEST_STEP.0 + 1).rev() {
            let step = Point::new(way.x / steps, way.y / steps);
            self.step(world, step);
            way = way - step;
        }
        (self, way)
    }

    /// Across first, then up or down: a perfectly diagonal fall onto a corner lands on it.
    #[inline(always)]
    fn step(&mut self, world: World, step: Point) {
        if !self.hit_wall && step.x != Length::ZERO {
            match world.has_slopes_near(&self.body) {
                true => *self = self.stepped_over_slopes(world, step.x),
                false => self.step_across(world, step.x),
            }
        }
        if !self.hit_floor && step.y > Length::ZERO {
            self.step_down(world, step.y);
        } else if !self.hit_ceiling && step.y < Length::ZERO {
            self.step_up(world, step.y);
        }
    }

    #[inline(always)]
    fn step_across(&mut self, world: World, step: Length) {
        self.push(step, Length::ZERO);
        let [top_left, top_right, bottom_left, bottom_right] = self.body.corners();
        let rightward = step > Length::ZERO;
        let leading = if rightward { [top_right, bottom_right] } else { [top_left, bottom_left] };
        let column = leading[0].x.tile();
        // Only a column that the box was not in before can stop it.
        if column != (leading[0].x - step).tile()
            && (!(0..world.map.width()).contains(&column) || is_either_solid(world, leading))
        {
            let back = if rightward {
                Length::tiles(column) - self.body.right
            } else {
                Length::tiles(column + 1) - self.body.left
            };
            self.push(back, Length::ZERO);
            self.hit_wall = true;
        }
    }

    /// A step across that a slope may lift. It is lifted first, so as to clear a solid at the top.
    #[inline(never)]
    fn stepped_over_slopes(mut self, world: World, step: Length) -> Self {
        let before = self.body;
        let lifted = |step| before.moved(Point::new(step, -slope::climb(world, &before, step)));
        let is_free = |body: &Rect| {
            let is_open =
                |at: TilePos| (0..world.map.width()).contains(&at.column) && !world.is_solid(at);
            body.tiles().tiles().all(is_open)
        };
        let whole = lifted(step);
        if whole.bottom != before.bottom && is_free(&whole) {
            return Moved { body: whole, ..self };
        }
        self.step_across(world, step);
        let as_far_as_walls_allow = lifted(self.body.left - before.left);
        if is_free(&as_far_as_walls_allow) {
            self.body = as_far_as_walls_allow;
        } else {
            // The slope leads up into a ceiling.
            (self.body, self.hit_wall) = (before, true);
        }
        self
    }

    #[inline(always)]
    fn step_down(&mut self, world: World, step: Length) {
        let feet_before = self.body.bottom;
        self.push(Length::ZERO, step);
        if world.has_slopes_near(&self.body)
            && let Some(top) = slope::first_under(world, self.body, feet_before, self.body.bottom)
        {
            self.push(Length::ZERO, top - self.body.bottom);
            self.hit_floor = true;
        }
        let [_, _, left, right] = self.body.corners();
        let tile_top = Length::tiles(left.y.tile());
        // A top counts only if it was crossed, which is all that makes earth one-way.
        if feet_before <= tile_top && (world.is_floor(left.tile()) || world.is_floor(right.tile()))
        {
            self.push(Length::ZERO, tile_top - self.body.bottom);
            self.hit_floor = true;
        }
    }

    #[inline(always)]
    fn step_up(&mut self, world: World, step: Length) {
        self.push(Length::ZERO, step);
        let [left, right, _, _] = self.body.corners();
        if left.y.tile() != (left.y - step).tile() && is_either_solid(world, [left, right]) {
            self.push(Length::ZERO, Length::tiles(left.y.tile() + 1) - self.body.top);
            self.hit_ceiling = true;
        }
    }

    fn push(&mut self, x: Length, y: Length) {
        self.body = self.body.moved(Point::new(x, y));
    }
}

#[inline(always)]
fn is_either_solid(world: World, [first, second]: [Point; 2]) -> bool {
    world.is_solid(first.tile()) || world.is_solid(second.tile())
}
