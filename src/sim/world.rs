//! The map plus what has changed: the only place that says what is solid or a floor.

use crate::map::{Map, Shape, Terrain, TilePos};

/// The terrain as it stands at one moment. A `&Map` turns into the one that a game starts with,
/// and [`State::world`](super::State::world) gives any later one.
#[derive(Clone, Copy, Debug)]
pub struct World<'a> {
    /// The level.
    pub map: &'a Map,
}

impl World<'_> {
    /// What the cell at `at` is made of.
    #[inline(always)]
    pub fn terrain(self, at: TilePos) -> Terrain {
        self.map.tile(at).terrain()
    }

    /// How the cell at `at` meets a body now.
    #[inline(always)]
    pub fn shape(self, at: TilePos) -> Shape {
        self.terrain(at).shape()
    }

    /// Whether the cell at `at` stops a body from every side.
    #[inline(always)]
    pub fn is_solid(self, at: TilePos) -> bool {
        self.shape(at) == Shape::Solid
    }

    /// Whether a body falling onto the cell at `at` rests on its top.
    #[inline(always)]
    pub fn is_floor(self, at: TilePos) -> bool {
        self.shape(at) != Shape::Open
    }
}

impl<'a> From<&'a Map> for World<'a> {
    #[inline(always)]
    fn from(map: &'a Map) -> Self {
        World { map }
    }
}
