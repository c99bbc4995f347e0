//! What is under the player's feet.

use super::geometry::{Point, Rect};
use super::ray::{Direction, Surface, side_rays};
use super::slope;
use super::things::Thing;
use super::units::{Length, Side};
use super::world::World;
use crate::map::{Terrain, TilePos};

/// What the player stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Footing {
    /// Nothing.
    Air,
    /// Earth, a slope or anything solid.
    Ground,
    /// Islands alone, which can be dropped through.
    Island,
    /// A lift, which carries the player.
    Lift,
}

/// What the ground does to a player who stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grip {
    /// Nothing.
    Firm,
    /// It is all ice.
    Slippery,
    /// Some of it is a belt that goes this way, and none goes the other.
    Belt(Side),
}

impl Footing {
    #[inline(always)]
    pub(super) fn under(world: World, lifts: &[Thing], body: &Rect) -> Self {
        if world.has_slopes_near(body)
            && slope::first_under(world, *body, body.bottom, body.bottom).is_some()
        {
            return Footing::Ground;
        }
        let mut footing = Footing::Air;
        // Feet in the middle of a tile can rest on no level floor.
        let rays =
            body.bottom.is_between_tiles().then(|| side_rays(body, Direction::Down, Length::ZERO));
        for ray in rays.iter().flatten() {
            match ray.hit_tiles(world).map(|hit| world.terrain(hit.point.tile())) {
                Some(Terrain::SkyIsland) => footing = Footing::Island,
                Some(_) => return Footing::Ground,
                None => {}
            }
        }
        if footing == Footing::Air && lifts.iter().any(|lift| stands_on(body, &lift.rect)) {
            return Footing::Lift;
        }
        footing
    }
}

impl Grip {
    /// That of the ground that `body` stands on.
    pub(super) fn under(world: World, body: &Rect) -> Self {
        let floors = floors_under(world, body).map(|floor| floor.map(|at| world.terrain(at)));
        let has = |wanted| floors.contains(&Some(wanted));
        match [Terrain::BeltLeft, Terrain::BeltRight].map(has) {
            [true, false] => Grip::Belt(Side::Left),
            [false, true] => Grip::Belt(Side::Right),
            _ if has(Terrain::Ice) && floors.iter().flatten().all(|&it| it == Terrain::Ice) => {
                Grip::Slippery
            }
            _ => Grip::Firm,
        }
    }
}

/// The level floors that the two bottom corners of a standing `body` rest on.
#[inline]
pub(super) fn floors_under(world: World, body: &Rect) -> [Option<TilePos>; 2] {
    let floor = |x| Some(Point::new(x, body.bottom).tile()).filter(|&at| world.is_floor(at));
    [floor(body.left), floor(body.right - Length::STEP)]
}

pub(super) fn stands_on(body: &Rect, platform: &Rect) -> bool {
    let rays = side_rays(body, Direction::Down, Length::ZERO);
    rays.iter().any(|ray| ray.hit_box(platform, Surface::OneWay).is_some())
}
