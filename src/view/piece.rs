//! What a tile looks like, given its neighbours and what has changed. Nothing here draws.

use crate::map::{Shape, Terrain, Tile, TilePos};
use crate::sim::{Side, World};

/// No slab shows more tiles of depth than this.
const DEEPEST: i32 = 3;

/// What is drawn in a tile, but for water.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece {
    /// With its high side.
    Slope(Side),
    Track(Tile),
    Crumble,
    /// Terrain that is not solid just now.
    Open(Terrain),
    Mass(Mass),
}

/// A tile that may join up with others of its terrain.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mass {
    pub terrain: Terrain,
    /// How many tiles of the mass are above it.
    pub depth: u8,
    pub joins_below: bool,
}

#[inline(always)]
pub(super) fn piece(world: World, at: TilePos) -> Option<Piece> {
    let tile = world.map.tile(at);
    if tile == Tile::Sky {
        return None;
    }
    let terrain = material(world, at);
    Some(match world.shape(at) {
        Shape::Rising => Piece::Slope(Side::Right),
        Shape::Falling => Piece::Slope(Side::Left),
        // A turret is drawn as a thing.
        _ if matches!(terrain, Terrain::Sky | Terrain::Water | Terrain::Turret) => {
            return matches!(tile, Tile::LiftH | Tile::LiftV).then_some(Piece::Track(tile));
        }
        _ if terrain == Terrain::Crumble => Piece::Crumble,
        Shape::Open if terrain != Terrain::Crate => Piece::Open(terrain),
        Shape::Open | Shape::OneWay | Shape::Solid => Piece::Mass(mass(world, at, terrain)),
    })
}

/// The terrain that a tile passes for.
#[inline(always)]
pub(super) fn material(world: World, at: TilePos) -> Terrain {
    let tile = world.map.tile(at);
    let terrain = tile.terrain();
    if tile != Tile::Sky && matches!(terrain, Terrain::Sky | Terrain::Veil) && world.is_veiled(at) {
        Terrain::Crate
    } else if matches!(terrain, Terrain::SlopeUp | Terrain::SlopeDown) {
        Terrain::Earth
    } else {
        terrain
    }
}

/// Whether water shows in a tile: also through the gaps of one that lies under water.
fn is_wet(world: World, at: TilePos) -> bool {
    let terrain = world.terrain(at);
    let has_gaps = terrain.can_change()
        || matches!(terrain, Terrain::SkyIsland | Terrain::SlopeUp | Terrain::SlopeDown);
    world.is_water(at) || (has_gaps && world.is_water(at.offset(0, -1)))
}

/// The water in a tile, if it is wet.
pub(super) fn water(world: World, at: TilePos) -> Option<Mass> {
    let is_under = |&up: &i32| holds_water(world, at.offset(0, -up));
    is_wet(world, at).then(|| Mass {
        terrain: Terrain::Water,
        depth: (1..DEEPEST + 1).take_while(is_under).count() as u8,
        joins_below: holds_water(world, at.offset(0, 1)),
    })
}

/// Whether water runs up to a tile with no edge of its own, which it has only against open air.
pub(super) fn holds_water(world: World, at: TilePos) -> bool {
    let is_beyond = !(0..world.map.width()).contains(&at.column) || at.row >= world.map.height();
    is_beyond || is_wet(world, at) || world.is_solid(at) || material(world, at) == Terrain::Earth
}

/// The ground carries on below the map. Earth is packed against walls, ice and belts, though its
/// grass runs on under a few crates that just stand there.
#[inline(always)]
fn mass(world: World, at: TilePos, terrain: Terrain) -> Mass {
    let is_earth = terrain == Terrain::Earth;
    let is_same = |at| material(world, at) == terrain;
    let is_paving =
        |at| matches!(world.terrain(at), Terrain::Ice | Terrain::BeltLeft | Terrain::BeltRight);
    let is_packed = |at| {
        is_earth
            && (matches!(material(world, at), Terrain::Earth | Terrain::Crate) || is_paving(at))
    };
    let is_walled = || {
        [0, -1, 1].into_iter().all(|x| is_packed(at.offset(x, -1)) && is_packed(at.offset(x, -2)))
    };
    let is_roofed = || is_earth && (is_paving(at.offset(0, -1)) || is_walled());
    let depth = (1..DEEPEST + 1).take_while(|&up| is_same(at.offset(0, -up))).count() as u8;
    let below = at.offset(0, 1);
    Mass {
        terrain,
        depth: if depth == 0 { is_roofed().into() } else { depth },
        joins_below: is_same(below) || is_packed(below) || below.row == world.map.height(),
    }
}
