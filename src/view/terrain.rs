//! Tiles, joined up with edges and corners. Each is drawn as the picture of its terrain's name.

use std::ops::Range;

use smallvec::SmallVec;

use super::art::Picture;
use super::piece::{Mass, Piece, holds_water, material, piece, water};
use super::slab::{Cut, Joins};
use super::viewport::{Decor, Viewport};
use crate::map::{Terrain, Tile, TileArea, TilePos};
use crate::sim::tuning::CRUMBLE_HOLDS;
use crate::sim::{Crumbled, Length, Point, Side, Ticks, World};

/// How long the pieces of a crumble are seen to fall.
const FALLING: Ticks = Ticks(18);

pub(super) fn draw(viewport: &mut Viewport, world: World) {
    // A tile more all round, for what grows out of one.
    let TileArea { first, last } = viewport.visible().grown(Length::TILE).tiles();
    let (columns, has_water) =
        (first.column..last.column + 1, world.map.regions.has(Terrain::Water));
    let (art, mut slopes) = (viewport.art, Vec::new());
    let growth = art.picture("growth", "");
    let mut tiler = Tiler { viewport, world, growth, pictures: SmallVec::new() };
    for row in first.row.max(0)..(last.row + 1).min(world.map.height()) {
        if has_water {
            let draw = |at, tiles, mass| tiler.water(at, tiles, mass);
            each_stretch(row, columns.clone(), |at| water(world, at), draw);
        }
        let draw = |at: TilePos, tiles, piece| match piece {
            Piece::Slope(high_side) => slopes.extend(places(at, tiles).map(|at| (at, high_side))),
            Piece::Track(tile) => tiler.repeat(at, tiles, art.picture("track", tile.into())),
            Piece::Crumble => places(at, tiles).for_each(|at| tiler.crumble(at)),
            Piece::Open(terrain) => tiler.repeat(at, tiles, art.picture(terrain.into(), "open")),
            Piece::Mass(mass) => tiler.mass(at, tiles, mass),
        };
        each_stretch(row, columns.clone(), |at| piece(world, at), draw);
    }
    // Their grass hangs over the tile below, so that must be drawn first.
    for (at, high_side) in slopes {
        tiler.slope(at, high_side);
    }
}

/// Gives `draw` the first tile, the length and the look of each stretch of tiles that look alike.
/// Drawing those together takes a fraction of the time.
#[inline(always)]
fn each_stretch<T: Copy + PartialEq>(
    row: i32,
    columns: Range<i32>,
    look_of: impl Fn(TilePos) -> Option<T>,
    mut draw: impl FnMut(TilePos, i32, T),
) {
    let (mut start, mut look) = (columns.start, None);
    for column in columns.start..columns.end + 1 {
        let next = if column < columns.end { look_of(TilePos::new(column, row)) } else { None };
        if next != look {
            look.into_iter().for_each(|look| draw(TilePos::new(start, row), column - start, look));
            (start, look) = (column, next);
        }
    }
}

fn places(first: TilePos, tiles: i32) -> impl Iterator<Item = TilePos> {
    (0..tiles).map(move |along| first.offset(along, 0))
}

struct Tiler<'a, 'b> {
    viewport: &'a mut Viewport<'b>,
    world: World<'a>,
    /// What grows on the earth.
    growth: &'static Picture<'static>,
    /// Those that have been looked up by their names.
    pictures: SmallVec<[(Terrain, &'static Picture<'static>); 8]>,
}

impl Tiler<'_, '_> {
    fn picture(&mut self, terrain: Terrain) -> &'static Picture<'static> {
        if let Some(&(_, picture)) = self.pictures.iter().find(|known| known.0 == terrain) {
            return picture;
        }
        let picture = self.viewport.art.picture(terrain.into(), "");
        self.pictures.push((terrain, picture));
        picture
    }

    fn repeat(&mut self, first: TilePos, tiles: i32, picture: &Picture) {
        let sprite = picture.looping(self.viewport.scale, self.viewport.idle_time);
        for at in places(first, tiles) {
            self.viewport.sprite(Point::foot_of(at), sprite, Side::Right);
        }
    }

    fn mass(&mut self, first: TilePos, tiles: i32, Mass { terrain, depth, joins_below }: Mass) {
        let world = self.world;
        let [left, right] = [-1, tiles].map(|x| material(world, first.offset(x, 0)) == terrain);
        let is_alone = tiles == 1 && depth == 0 && !(joins_below || left || right);
        let picture = match is_alone {
            true => self.viewport.art.picture(terrain.into(), "alone"),
            false => self.picture(terrain),
        };
        if picture.stagger.is_some() {
            let joins = Joins { depth: depth.into(), below: joins_below, left, right };
            Cut::whole(self.viewport, first, tiles, joins).draw(self.viewport, picture);
        } else {
            self.repeat(first, tiles, picture);
        }
        if terrain == Terrain::Crate && world.map.regions.has(Terrain::Veil) {
            places(first, tiles).for_each(|at| self.tell_of_veil(at));
        } else if terrain == Terrain::Earth && depth == 0 && self.viewport.decor == Decor::Full {
            places(first, tiles).for_each(|at| self.grow(at));
        }
    }

    fn tell_of_veil(&mut self, at: TilePos) {
        let is_open = |at| matches!(material(self.world, at), Terrain::Sky | Terrain::Water);
        let neighbours = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| at.offset(x, y));
        if self.world.terrain(at) == Terrain::Veil && neighbours.into_iter().any(is_open) {
            self.viewport.picture(Point::foot_of(at), "veil", "");
        }
    }

    fn grow(&mut self, at: TilePos) {
        let above = at.offset(0, -1);
        if matches!(self.world.map.tile(above), Tile::Sky | Tile::Water) {
            let growth = self.growth.at(self.viewport.scale).frame(scatter(at));
            self.viewport.sprite(Point::foot_of(above), growth, Side::Right);
        }
    }

    fn water(&mut self, first: TilePos, tiles: i32, Mass { depth, joins_below, .. }: Mass) {
        let [left, right] = [-1, tiles].map(|x| holds_water(self.world, first.offset(x, 0)));
        let joins = Joins { depth: depth.into(), below: joins_below, left, right };
        let picture = self.picture(Terrain::Water);
        Cut::whole(self.viewport, first, tiles, joins).draw(self.viewport, picture);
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
}

/// A number that follows no pattern from one tile to the next.
fn scatter(at: TilePos) -> i32 {
    let mixed = (at.column.wrapping_mul(73) + at.row).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 12
}
