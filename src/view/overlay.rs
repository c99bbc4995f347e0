//! The collision overlay: the player's box and its four corners, the tiles that they touch, and
//! the eight rays with their distances.

use super::art::interface::{CORNER, RAY, TEXT, TOUCHED_TILE};
use super::scale::Spot;
use super::viewport::Viewport;
use crate::map::Map;
use crate::sim::{Direction, Length, Point, Speed, State, Surface, side_rays, things_near};

const REACH: Length = Length::tiles(8);

/// Drawn behind the player.
pub(super) fn draw_touched_tiles(viewport: &mut Viewport, state: &State) {
    for corner in state.player.rect().corners() {
        let at = viewport.scale.of_tile(corner.tile()) - viewport.origin;
        for y in at.y..at.y + viewport.scale.rows() {
            viewport.canvas.tint(y, at.x..at.x + viewport.scale.columns(), TOUCHED_TILE);
        }
    }
}

/// Drawn in front of the player.
pub(super) fn draw(viewport: &mut Viewport, map: &Map, state: &State) {
    let (player, body) = (&state.player, state.player.rect());
    let things = things_near(map, state, body.grown(REACH));
    let lifts = things.iter().filter(|thing| thing.kind.is_lift());

    let mut lines = vec![
        format!("tick {} {:?}", state.tick.0, player.footing),
        format!("feet  {:>7.2}{:>7.2}", tiles(player.feet.x), tiles(player.feet.y)),
        format!(
            "speed {:>7.2}{:>7.2}",
            tiles_a_second(player.velocity.x),
            tiles_a_second(player.velocity.y)
        ),
    ];
    for (direction, name, glyph, step) in [
        (Direction::Up, "up", b'|', Spot::new(0, -1)),
        (Direction::Down, "down", b'|', Spot::new(0, 1)),
        (Direction::Left, "left", b'-', Spot::new(-1, 0)),
        (Direction::Right, "right", b'-', Spot::new(1, 0)),
    ] {
        let distances = side_rays(&body, direction, REACH).map(|ray| {
            let hit =
                ray.cast(state.world(map), lifts.clone().map(|lift| (lift.rect, Surface::OneWay)));
            let spot = |distance: Length| {
                let way = distance + Length::STEP;
                viewport.scale.of_point(ray.origin + Point::new(way * step.x, way * step.y))
            };
            let (mut at, end) = (spot(Length::ZERO), spot(hit.map_or(REACH, |hit| hit.distance)));
            while at != end {
                viewport.canvas.put_behind(at - viewport.origin, glyph, RAY);
                at = at + step;
            }
            hit.map_or("-".to_owned(), |hit| {
                viewport.put(end, b'*', RAY);
                format!("{:.2}", tiles(hit.distance))
            })
        });
        lines.push(format!("{name:<6}{:>7}{:>7}", distances[0], distances[1]));
    }

    let corners = body.corners().map(|corner| viewport.scale.of_point(corner));
    for y in corners[0].y..=corners[3].y {
        for x in corners[0].x..=corners[3].x {
            let at = Spot::new(x, y);
            let glyph = if corners.contains(&at) {
                b'+'
            } else if y == corners[0].y || y == corners[3].y {
                b'-'
            } else {
                b'|'
            };
            viewport.put(at, glyph, CORNER);
        }
    }
    for (line, y) in lines.iter().zip(0..) {
        viewport.canvas.text(
            Spot::new(viewport.canvas.width() - 22, y),
            &format!(" {line:<21}"),
            TEXT,
        );
    }
}

fn tiles(length: Length) -> f64 {
    f64::from(length.0) / f64::from(Length::TILE.0)
}

fn tiles_a_second(speed: Speed) -> f64 {
    tiles(speed.per_tick()) * f64::from(crate::sim::Ticks::SECOND.0)
}
