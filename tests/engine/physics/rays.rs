//! Rays, against a search that tries every distance.

use proptest::prelude::*;
use skyhop::map::{Map, Tile};
use skyhop::sim::{Direction, Hit, Length, Point, Ray, Rect, Surface};

use super::{boxes, config, parse, rows};

/// Everything here lies on multiples of this, so trying each multiple misses nothing.
const GRAIN: i32 = 1500;

fn brute_force(ray: Ray, obstacles: &[(Rect, Surface)]) -> Option<Hit> {
    let (x, y) = match ray.direction {
        Direction::Up => (0, -1),
        Direction::Down => (0, 1),
        Direction::Left => (-1, 0),
        Direction::Right => (1, 0),
    };
    (0..=ray.reach.0).step_by(GRAIN as usize).find_map(|distance| {
        let at =
            |distance: i32| ray.origin + Point::new(Length(distance * x), Length(distance * y));
        let (point, beyond) = (at(distance), at(distance + 1));
        let stops = |(rect, surface): &(Rect, Surface)| {
            let enters = (rect.left..rect.right).contains(&beyond.x)
                && (rect.top..rect.bottom).contains(&beyond.y);
            enters && (*surface == Surface::Solid || (y == 1 && point.y == rect.top))
        };
        obstacles.iter().any(stops).then_some(Hit { point, distance: Length(distance) })
    })
}

fn length(grains: std::ops::Range<i32>) -> impl Strategy<Value = Length> {
    grains.prop_map(|grains| Length(grains * GRAIN))
}

fn ray() -> impl Strategy<Value = Ray> {
    let direction = prop::sample::select(
        &[Direction::Up, Direction::Down, Direction::Left, Direction::Right][..],
    );
    (length(-10..90), length(-10..70), direction, length(0..100))
        .prop_map(|(x, y, direction, reach)| Ray { origin: Point::new(x, y), direction, reach })
}

fn obstacle() -> impl Strategy<Value = (Rect, Surface)> {
    (length(0..80), length(0..60), length(1..20), length(1..20), any::<bool>()).prop_map(
        |(left, top, width, height, solid)| {
            let rect = Rect { left, top, right: left + width, bottom: top + height };
            (rect, if solid { Surface::Solid } else { Surface::OneWay })
        },
    )
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn rays_agree_with_brute_force(
        rows in rows("............X#=o".to_owned()),
        loose in prop::collection::vec(obstacle(), 0..5),
        rays in prop::collection::vec(ray(), 30),
    ) {
        let map = parse(&rows);
        let mut all = loose.clone();
        all.extend(boxes(&map, Tile::is_solid).into_iter().map(|rect| (rect, Surface::Solid)));
        all.extend(boxes(&map, Tile::is_floor).into_iter().map(|rect| (rect, Surface::OneWay)));
        for ray in rays {
            prop_assert_eq!(ray.cast(&map, loose.iter().copied()), brute_force(ray, &all), "{:?}", ray);
        }
    }
}

#[test]
fn a_ray_that_touches_or_starts_inside_has_distance_0() {
    let map: Map = "@..\n.X.\n...".parse().unwrap();
    for (x, y, direction) in [
        (100, 150, Direction::Right),
        (200, 150, Direction::Left),
        (150, 100, Direction::Down),
        (150, 200, Direction::Up),
        (150, 150, Direction::Up),
    ] {
        let origin = Point::new(Length::hundredths(x), Length::hundredths(y));
        let hit = Ray { origin, direction, reach: Length::ZERO }.hit_tiles(&map);
        assert_eq!(hit, Some(Hit { point: origin, distance: Length::ZERO }));
    }
}
