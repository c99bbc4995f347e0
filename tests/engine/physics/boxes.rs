//! Four corners against tiles.

use proptest::prelude::*;
use skyhop::map::{Map, Tile, TilePos};
use skyhop::sim::{Extent, Length, Point, Rect, move_box};

use super::{boxes, config, parse, rows};

const TERRAIN: &str = ".........XX#=";

fn body_in(tile: TilePos) -> Rect {
    Rect::standing(Point::foot_of(tile), Extent::hundredths(60, 90))
}

/// Up to 8 tiles in a tick, which is 50 times a run, and often along one axis or exactly diagonal.
fn ways() -> impl Strategy<Value = Vec<Point>> {
    let length =
        || prop_oneof![-48_000..48_000_i32, -2000..2000, (-8..8).prop_map(|tiles| tiles * 3000)];
    let way = prop_oneof![
        (length(), length()),
        length().prop_map(|x| (x, 0)),
        length().prop_map(|y| (0, y)),
        length().prop_map(|x: i32| (x, x.abs())),
    ];
    prop::collection::vec(way.prop_map(|(x, y)| Point::new(Length(x), Length(y))), 1..60)
}

fn spans(body: &Rect, tile: &Rect) -> bool {
    body.left < tile.right && tile.left < body.right
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_box_obeys_the_tiles_at_any_speed(rows in rows(TERRAIN.to_owned()), ways in ways()) {
        let map = parse(&rows);
        let (crates, floors) = (boxes(&map, Tile::is_solid), boxes(&map, Tile::is_floor));
        let mut body = body_in(map.start());
        for way in ways {
            let after = move_box(&map, body, way).body;
            prop_assert!(!crates.iter().any(|tile| tile.overlaps(&after)), "inside a crate");
            prop_assert!(after.left >= Length::ZERO && after.right <= Length::tiles(map.width()));

            // It goes no further than asked and never backward, so it is never lifted onto a crate.
            let went = after.feet() - body.feet();
            for (went, asked) in [(went.x.0, way.x.0), (went.y.0, way.y.0)] {
                prop_assert!((asked.min(0)..=asked.max(0)).contains(&went), "asked {asked}, went {went}");
            }

            // What was in its path all the way cannot have been passed.
            let crossed_top = |tile: &&Rect| body.bottom <= tile.top && tile.top < after.bottom;
            let passed = floors.iter().filter(crossed_top).any(|tile| spans(&body, tile) && spans(&after, tile));
            prop_assert!(!passed, "fell through a top");
            let swept = Rect {
                left: body.left.min(after.left),
                top: body.top.min(after.top),
                right: body.right.max(after.right),
                bottom: body.bottom.max(after.bottom),
            };
            let straight = way.x == Length::ZERO || way.y == Length::ZERO;
            prop_assert!(!straight || !crates.iter().any(|tile| tile.overlaps(&swept)), "tunnelled");
            body = after;
        }
    }

    #[test]
    fn no_slant_passes_down_through_an_unbroken_floor(floor in "[#=X]{12}", ways in ways()) {
        let map = parse(&["@".into(), ".".into(), floor, ".".into()]);
        let end = ways.into_iter().fold(body_in(map.start()), |body, way| move_box(&map, body, way).body);
        prop_assert!(end.bottom <= Length::tiles(2));
    }
}

#[test]
fn a_perfectly_diagonal_fall_onto_a_corner_lands() {
    let map: Map = "@......\n.......\n.......\n...X...".parse().unwrap();
    let corner = Rect::of_tile(TilePos::new(3, 3));
    for (gap, speed) in [(0, 1), (0, 900), (450, 900), (900, 900), (6000, 9000), (12_000, 13_000)] {
        for side in [-1, 1] {
            let touching = if side == 1 {
                corner.left - Length::hundredths(30)
            } else {
                corner.right + Length::hundredths(30)
            };
            let feet = Point::new(touching - Length(gap * side), corner.top - Length(gap));
            let mut body = Rect::standing(feet, Extent::hundredths(60, 90));
            for _ in 0..=gap / speed {
                body = move_box(&map, body, Point::new(Length(speed * side), Length(speed))).body;
            }
            assert!(
                body.bottom == corner.top && spans(&body, &corner),
                "{gap} {speed} {side}: {body:?}"
            );
        }
    }
}
