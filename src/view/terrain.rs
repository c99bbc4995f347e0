//! Tiles, joined up with edges and corners. Each is drawn as the picture of its terrain's name.

use super::art::Picture;
use super::slab::{Cut, Joins};
use super::viewport::{Decor, Viewport};
use crate::map::{Shape, Terrain, Tile, TilePos};
use crate::sim::tuning::CRUMBLE_HOLDS;
use crate::sim::{Crumbled, Length, Point, Side, Ticks, World};

/// No slab shows more tiles of depth than this.
const DEEPEST: i32 = 3;
/// How long the pieces of a crumble are seen to fall.
const FALLING: Ticks = Ticks(18);

pub(super) fn draw(viewport: &mut Viewport, world: World) {
    // A tile more all round, for what grows out of one.
    let area = viewport.visible().grown(Length::TILE).tiles();
    let growth = viewport.art.picture("growth", "");
    let mut tiler = Tiler { viewport, world, growth, last: None };
    let mut slopes = Vec::new();
    world.map.filled_tiles(area).for_each(|(at, _)| {
        if is_wet(world, at) {
            tiler.water(at);
        }
        match world.shape(at) {
            Shape::Rising => slopes.push((at, Side::Right)),
            Shape::Falling => slopes.push((at, Side::Left)),
            Shape::Open | Shape::OneWay | Shape::Solid => tiler.tile(at),
        }
    });
    // Their grass hangs over the tile below, so that must be drawn first.
    for (at, high_side) in slopes {
        tiler.slope(at, high_side);
    }
}

/// The terrain that a tile passes for.
#[inline]
fn material(world: World, at: TilePos) -> Terrain {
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

struct Tiler<'a, 'b> {
    viewport: &'a mut Viewport<'b>,
    world: World<'a>,
    /// What grows on the earth.
    growth: &'static Picture<'static>,
    /// Neighbours are mostly alike, which saves looking their picture up.
    last: Option<(Terrain, &'static Picture<'static>)>,
}

impl Tiler<'_, '_> {
    fn picture(&mut self, terrain: Terrain) -> &'static Picture<'static> {
        let known = self.last.filter(|&(known, _)| known == terrain);
        let find = || (terrain, self.viewport.art.picture(terrain.into(), ""));
        self.last.insert(known.unwrap_or_else(find)).1
    }

    fn tile(&mut self, at: TilePos) {
        let (world, foot) = (self.world, Point::foot_of(at));
        let terrain = material(world, at);
        if matches!(terrain, Terrain::Sky | Terrain::Water | Terrain::Turret) {
            // A turret is drawn as a thing.
            self.track(at);
        } else if terrain == Terrain::Crumble {
            self.crumble(at);
        } else if terrain == Terrain::Veil || (terrain.can_change() && !world.is_solid(at)) {
            self.viewport.picture(foot, terrain.into(), "open");
        } else if self.picture(terrain).stagger.is_some() {
            self.slab(at, terrain);
        } else {
            self.viewport.picture(foot, terrain.into(), "");
        }
    }

    fn slab(&mut self, at: TilePos, terrain: Terrain) {
        let (world, joins) = (self.world, joins(self.world, at, terrain));
        let is_alone = joins.depth == 0 && !(joins.below || joins.left || joins.right);
        let picture = if is_alone {
            self.viewport.art.picture(terrain.into(), "alone")
        } else {
            self.picture(terrain)
        };
        if picture.stagger.is_some() {
            Cut::whole(self.viewport, at, joins).draw(self.viewport, picture);
        } else {
            self.viewport.picture(Point::foot_of(at), terrain.into(), "alone");
        }

        let above = at.offset(0, -1);
        let is_open = |at| matches!(material(world, at), Terrain::Sky | Terrain::Water);
        let neighbours = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| at.offset(x, y));
        if world.terrain(at) == Terrain::Veil && neighbours.into_iter().any(is_open) {
            self.viewport.picture(Point::foot_of(at), "veil", "");
        } else if terrain == Terrain::Earth
            && self.viewport.decor == Decor::Full
            && matches!(world.map.tile(above), Tile::Sky | Tile::Water)
        {
            self.viewport.sprite(
                Point::foot_of(above),
                self.growth.at(self.viewport.scale).frame(scatter(at)),
                Side::Right,
            );
        }
    }

    /// Water has a surface only under open air.
    fn water(&mut self, at: TilePos) {
        let world = self.world;
        let is_under = |&up: &i32| {
            let above = at.offset(0, -up);
            is_wet(world, above) || world.is_solid(above) || world.terrain(above) == Terrain::Earth
        };
        let depth = (1..=DEEPEST).take_while(is_under).count() as i32;
        let joins = Joins { depth, below: true, left: true, right: true };
        let picture = self.picture(Terrain::Water);
        Cut::whole(self.viewport, at, joins).draw(self.viewport, picture);
    }

    /// The top of the earth, lowered a row for every two columns from `high_side`.
    fn slope(&mut self, at: TilePos, high_side: Side) {
        let (scale, earth) = (self.viewport.scale, self.picture(Terrain::Earth));
        let overhang = i32::from(self.world.terrain(at.offset(0, 1)) == Terrain::Earth);
        let joins = Joins { depth: 0, below: true, left: true, right: true };
        for step in 0..scale.columns() {
            let sunk = (step + 1) / 2;
            let x = if high_side == Side::Left { step } else { scale.columns() - 1 - step };
            let rows = sunk..scale.rows() + sunk * overhang;
            Cut { at, joins, rows, columns: x..x + 1, sunk }.draw(self.viewport, earth);
        }
        let edge = self.viewport.art.picture("slope", "").at(scale).frame(0);
        self.viewport.sprite(Point::foot_of(at), edge, high_side);
    }

    fn crumble(&mut self, at: TilePos) {
        let (scale, foot) = (self.viewport.scale, Point::foot_of(at));
        let (state, gone, of) = match self.world.crumbled(at) {
            Crumbled::Whole => return self.viewport.picture(foot, "crumble", ""),
            Crumbled::Shaking(left) => ("cracking", CRUMBLE_HOLDS - left, CRUMBLE_HOLDS),
            Crumbled::Fallen(age) if age < FALLING => ("falling", age, FALLING),
            Crumbled::Fallen(_) => return self.viewport.picture(foot, "crumble", "open"),
        };
        let drawing = self.viewport.art.picture("crumble", state).at(scale);
        let frame = gone.0 * drawing.frames as u32 / of.0;
        self.viewport.sprite(foot, drawing.frame(frame as i32), Side::Right);
    }

    fn track(&mut self, at: TilePos) {
        let tile = self.world.map.tile(at);
        if matches!(tile, Tile::LiftH | Tile::LiftV) {
            self.viewport.picture(Point::foot_of(at), "track", tile.into());
        }
    }
}

/// A number that follows no pattern from one tile to the next.
fn scatter(at: TilePos) -> i32 {
    let mixed = (at.column.wrapping_mul(73) + at.row).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 12
}

/// The ground carries on below the map. Earth is packed against walls, ice and belts, though its
/// grass runs on under a few crates that just stand there.
fn joins(world: World, at: TilePos, terrain: Terrain) -> Joins {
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
    let depth = (1..DEEPEST + 1).take_while(|&up| is_same(at.offset(0, -up))).count() as i32;
    let below = at.offset(0, 1);
    Joins {
        depth: if depth == 0 { is_roofed().into() } else { depth },
        below: is_same(below) || is_packed(below) || below.row == world.map.height(),
        left: is_same(at.offset(-1, 0)),
        right: is_same(at.offset(1, 0)),
    }
}
