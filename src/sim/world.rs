//! The map plus what has changed: the only place that says what is solid or a floor.

use super::changes::Changes;
use super::geometry::{Point, Rect};
use super::tuning::CRUMBLE_HOLDS;
use super::units::Ticks;
use crate::map::{Map, Near, Shape, Terrain, TilePos};

/// The terrain as it stands at one moment. A `&Map` turns into the one that a game starts with,
/// and [`State::world`](super::State::world) gives any later one.
#[derive(Clone, Copy, Debug)]
pub struct World<'a> {
    /// The level.
    pub map: &'a Map,
    changes: &'a Changes,
}

/// How far a crumble has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crumbled {
    /// Nobody has stood on it.
    Whole,
    /// It falls in this many ticks.
    Shaking(Ticks),
    /// It fell this many ticks ago.
    Fallen(Ticks),
}

/// What a terrain lets the player reach. Proofs that a goal is out of reach rest on this, so it must
/// never say less than the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TerrainAccess {
    /// No more than its [`Shape`] does.
    Shape,
    /// It pushes whoever stands on it, no faster than a belt.
    Carries,
    /// Strokes, from anywhere in it.
    Swim,
    /// A key opens it.
    Unlocks,
    /// A switch opens and closes it.
    Swaps,
    /// It opens for a while after it is stood on.
    GivesWay,
    /// Something else. Nothing is proved of a map in which the player can get to it.
    #[allow(dead_code, reason = "the safe choice for a new terrain")]
    NotModelled,
}

impl Terrain {
    #[inline]
    pub(crate) const fn access(self) -> TerrainAccess {
        match self {
            Terrain::Sky
            | Terrain::Earth
            | Terrain::Crate
            | Terrain::SkyIsland
            | Terrain::SlopeUp
            | Terrain::SlopeDown
            | Terrain::Ice
            | Terrain::Turret
            | Terrain::Veil => TerrainAccess::Shape,
            Terrain::BeltLeft | Terrain::BeltRight => TerrainAccess::Carries,
            Terrain::Water => TerrainAccess::Swim,
            Terrain::Lock => TerrainAccess::Unlocks,
            Terrain::BlockOn | Terrain::BlockOff => TerrainAccess::Swaps,
            Terrain::Crumble => TerrainAccess::GivesWay,
        }
    }
}

impl<'a> World<'a> {
    #[inline(always)]
    pub(crate) fn new(map: &'a Map, changes: &'a Changes) -> Self {
        World { map, changes }
    }

    /// What the cell at `at` is made of.
    #[inline(always)]
    pub fn terrain(self, at: TilePos) -> Terrain {
        self.map.tile(at).terrain()
    }

    /// How the cell at `at` meets a body now.
    #[inline(always)]
    pub fn shape(self, at: TilePos) -> Shape {
        match self.map.tile(at).lasting_shape() {
            Some(shape) => shape,
            None => self.changing_shape(at),
        }
    }

    #[cold]
    fn changing_shape(self, at: TilePos) -> Shape {
        let terrain = self.terrain(at);
        if self.changes.is_solid(self.map, at, terrain) { Shape::Solid } else { Shape::Open }
    }

    /// Whether the cell at `at` stops a body from every side.
    #[inline(always)]
    pub fn is_solid(self, at: TilePos) -> bool {
        self.shape(at) == Shape::Solid
    }

    /// Whether a body falling onto the cell at `at` rests on a level top.
    #[inline(always)]
    pub fn is_floor(self, at: TilePos) -> bool {
        self.shape(at).is_floor()
    }

    /// Whether the cell at `at` is water, or holds a thing that is in water.
    #[inline]
    pub fn is_water(self, at: TilePos) -> bool {
        self.map.is_water(at)
    }

    /// Whether the cell at `at` is part of a hidden room that has not been entered: a veil, or a
    /// thing that veils enclose.
    pub fn is_veiled(self, at: TilePos) -> bool {
        let is_lifted = |room| self.changes.lifted_veils.contains(room);
        self.terrain(at) != Terrain::Lock && self.map.region(at).is_some_and(|it| !is_lifted(it))
    }

    /// How far the crumble at `at` has gone.
    pub fn crumbled(self, at: TilePos) -> Crumbled {
        match self.changes.since_stood_on(at) {
            None => Crumbled::Whole,
            Some(age) if age < CRUMBLE_HOLDS => Crumbled::Shaking(CRUMBLE_HOLDS - age),
            Some(age) => Crumbled::Fallen(age - CRUMBLE_HOLDS),
        }
    }

    /// Whether the switches have been thrown an odd number of times.
    pub fn is_swapped(self) -> bool {
        self.changes.is_swapped
    }

    /// What may be within reach of `body`, which is smaller than a tile.
    #[inline(always)]
    pub(super) fn near(self, body: &Rect) -> Near {
        self.map.vicinity.at(Point::new(body.left, body.top).tile())
    }

    /// Whether a slope may be within reach of `body`. Most maps have none, and need no look.
    #[inline(always)]
    pub(super) fn has_slopes_near(self, body: &Rect) -> bool {
        (self.map.regions.has(Terrain::SlopeUp) | self.map.regions.has(Terrain::SlopeDown))
            && self.near(body).contains(Near::SLOPE)
    }
}

impl<'a> From<&'a Map> for World<'a> {
    #[inline(always)]
    fn from(map: &'a Map) -> Self {
        static AT_THE_START: Changes = Changes::NONE;
        World::new(map, &AT_THE_START)
    }
}
