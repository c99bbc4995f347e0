//! Cuts tiles out of a slab: a drawing of a whole wall, with its top, ends and underside.

use std::ops::Range;

use super::art::Picture;
use super::viewport::Viewport;
use crate::map::TilePos;

/// Where tiles side by side lie in a mass of their kind.
#[derive(Clone, Copy)]
pub(super) struct Joins {
    /// How many tiles of the mass are above them. More than a slab has rows for is as its last.
    pub depth: i32,
    pub below: bool,
    pub left: bool,
    pub right: bool,
}

/// The part of a slab for tiles side by side.
pub(super) struct Cut {
    /// The first tile.
    pub at: TilePos,
    pub joins: Joins,
    /// The rows and columns to draw, from its corner. An end that is not joined is drawn whole.
    pub rows: Range<i32>,
    pub columns: Range<i32>,
    /// Rows that the slab's top lies below the tiles'.
    pub sunk: i32,
}

impl Cut {
    pub fn whole(viewport: &Viewport, at: TilePos, tiles: i32, joins: Joins) -> Self {
        let scale = viewport.scale;
        Cut { at, joins, rows: 0..scale.rows(), columns: 0..tiles * scale.columns(), sunk: 0 }
    }

    /// The texture is fixed to the world, so that scrolling leaves it unchanged.
    pub fn draw(self, viewport: &mut Viewport, slab: &Picture) {
        let Cut { at, joins, rows, columns, sunk } = self;
        let (scale, sprite) = (viewport.scale, slab.looping(viewport.scale, viewport.idle_time));
        let (rim, drawing) = (scale.rim(), sprite.drawing);
        let (texture, underside) = (drawing.width - 2 * rim, drawing.height - 1);
        let band = joins.depth.min(underside / scale.rows() - 1) * scale.rows();
        let corner = scale.of_tile(at);
        let phase = corner.x + slab.stagger.unwrap_or(0) * at.row;
        let [left, right] = [joins.left, joins.right].map(|joins| if joins { 0 } else { rim });
        let middle = columns.start + left..columns.end - right;
        let first = (phase + middle.start).rem_euclid(texture);

        let (corner, brushes) =
            (corner - viewport.origin, drawing.brushes(viewport.canvas.depth()));
        for y in rows {
            let is_underside = !joins.below && y > sunk && y == scale.rows() - 1;
            let row = sprite.row(if is_underside { underside } else { band + y - sunk });
            let mut copy = |x: i32, from: i32, count: i32| {
                let marks = &row[from as usize..][..count as usize];
                viewport.canvas.marks(corner.offset(x, y), marks, brushes);
            };
            copy(columns.start, 0, left);
            let (mut x, mut from) = (middle.start, first);
            while x < middle.end {
                let count = (texture - from).min(middle.end - x);
                copy(x, rim + from, count);
                (x, from) = (x + count, 0);
            }
            copy(middle.end, drawing.width - right, right);
        }
    }
}
