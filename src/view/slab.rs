//! Cuts one tile out of a slab: a drawing of a whole wall, with its top, ends and underside.

use std::ops::Range;

use super::art::Picture;
use super::scale::Scale;
use super::viewport::Viewport;
use crate::map::TilePos;

const WIDEST: usize = Scale::Huge.columns() as usize;

/// Where a tile lies in a mass of its kind.
#[derive(Clone, Copy)]
pub(super) struct Joins {
    /// How many tiles of the mass are above it. More than a slab has rows for is as its last.
    pub depth: i32,
    pub below: bool,
    pub left: bool,
    pub right: bool,
}

/// One tile's part of a slab.
pub(super) struct Cut {
    pub at: TilePos,
    pub joins: Joins,
    /// The rows and columns of the tile to draw.
    pub rows: Range<i32>,
    pub columns: Range<i32>,
    /// Rows that the slab's top lies below the tile's.
    pub sunk: i32,
}

impl Cut {
    pub fn whole(viewport: &Viewport, at: TilePos, joins: Joins) -> Self {
        let scale = viewport.scale;
        Cut { at, joins, rows: 0..scale.rows(), columns: 0..scale.columns(), sunk: 0 }
    }

    /// The texture is fixed to the world, so that scrolling leaves it unchanged.
    pub fn draw(self, viewport: &mut Viewport, slab: &Picture) {
        let Cut { at, joins, rows, columns, sunk } = self;
        let (scale, sprite) = (viewport.scale, slab.looping(viewport.scale, viewport.idle_time));
        let (rim, drawing) = (scale.rim(), sprite.drawing);
        let (texture, underside) = (drawing.width - 2 * rim, drawing.height - 1);
        let band = joins.depth.min(underside / scale.rows() - 1) * scale.rows();
        let corner = scale.of_tile(at);
        let phase = (corner.x + slab.stagger.unwrap_or(0) * at.row).rem_euclid(texture);
        let source = |x: i32| match x {
            _ if !joins.left && x < rim => x,
            _ if !joins.right && x >= scale.columns() - rim => drawing.width - scale.columns() + x,
            _ if phase + x < texture => rim + phase + x,
            _ => rim + (phase + x) % texture,
        };
        let mut sources = [0; WIDEST];
        columns.clone().for_each(|x| sources[x as usize] = source(x) as usize);
        let corner = corner - viewport.origin;
        for y in rows {
            let is_underside = !joins.below && y > sunk && y == scale.rows() - 1;
            let row = sprite.row(if is_underside { underside } else { band + y - sunk });
            let columns = corner.x + columns.start..corner.x + columns.end;
            let mark = |x: i32| row[sources[(x - corner.x) as usize]];
            viewport.canvas.draw(corner.y + y, columns, &drawing.pens, mark);
        }
    }
}
