//! The edges of the map.

use smallvec::SmallVec;

use super::scale::Spot;
use super::viewport::Viewport;
use crate::map::{Edge, Goal, TilePos};
use crate::sim::{Side, World};

/// Shows where the map ends in a window wider than it, and the edge that wins.
pub(super) fn draw(viewport: &mut Viewport, world: World) {
    let (map, scale, origin) = (world.map, viewport.scale, viewport.origin);
    let end = scale.of_tile(TilePos::new(map.width(), map.height()));
    let rows = origin.y..origin.y + viewport.canvas.height();
    let [side, finish] = ["side", "finish"].map(|name| viewport.art.picture(name, "").at(scale));
    let is_in_view = |x: &i32| (-side.width..viewport.canvas.width()).contains(&(x - origin.x));
    let sides: SmallVec<[i32; 2]> = [-1, end.x].into_iter().filter(is_in_view).collect();
    for (x, y) in sides.into_iter().flat_map(|x| rows.clone().map(move |y| (x, y))) {
        viewport.canvas.sprite(Spot::new(x, y) - origin, side.frame(y), Side::Right);
    }

    let Goal::Edge(edge) = map.goal() else { return };
    let columns = origin.x.max(0)..(origin.x + viewport.canvas.width()).min(end.x);
    let (columns, rows) = match edge {
        Edge::Top => (columns, 0..1),
        Edge::Right => (end.x - scale.rim()..end.x, rows),
        Edge::Bottom => (columns, end.y - 1..end.y),
        Edge::Left => (0..scale.rim(), rows),
    };
    for at in rows.flat_map(|y| columns.clone().map(move |x| Spot::new(x, y))) {
        if !world.is_floor(scale.point(at).tile()) {
            let square = finish.frame(at.x / scale.rim() + at.y);
            viewport.canvas.sprite(at - origin, square, Side::Right);
        }
    }
}
