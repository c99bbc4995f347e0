//! The tiles that a line and a fill cover.

use crate::map::{Document, TilePos};

/// The tiles nearest to the straight line from `from` to `to`, in that order.
pub fn line(from: TilePos, to: TilePos) -> Vec<TilePos> {
    let (across, down) = (to.column - from.column, to.row - from.row);
    let steps = across.abs().max(down.abs());
    let part = |whole: i32, step: i32| {
        (f64::from(whole) * f64::from(step) / f64::from(steps.max(1))).round() as i32
    };
    (0..=steps).map(|step| from.offset(part(across, step), part(down, step))).collect()
}

/// The tiles of the map that are like the one at `from`, and joined to it by their sides.
pub fn flood(document: &Document, from: TilePos) -> Vec<TilePos> {
    let (area, like) = (document.area(), document.tile(from));
    let mut is_seen = vec![false; area.width() as usize * area.height() as usize];
    let mut joins = |at: TilePos| {
        let TilePos { column, row } = document.to_grid(at);
        area.contains(at)
            && document.tile(at) == like
            && !std::mem::replace(&mut is_seen[(row * area.width() + column) as usize], true)
    };
    let mut found = Vec::from_iter(joins(from).then_some(from));
    let mut next = 0;
    while let Some(&at) = found.get(next) {
        let sides =
            [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(across, down)| at.offset(across, down));
        found.extend(sides.into_iter().filter(|&side| joins(side)));
        next += 1;
    }
    found
}
