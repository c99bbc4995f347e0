//! Whole ticks of random play.

use proptest::prelude::*;
use skyhop::map::{Map, Tile, TilePos};
use skyhop::sim::{
    Buttons, Kind, Length, Mood, Point, Rect, Speed, State, Thing, step, things_near,
};

use super::{boxes, config, parse, rows};

const EVERYTHING: &str = "........................................XXXX####==oWFC^S!--||";

fn presses() -> impl Strategy<Value = Vec<[bool; 5]>> {
    let held = [0.4, 0.4, 0.5, 0.1, 0.1].map(prop::bool::weighted);
    let runs = prop::collection::vec((held, 1..25_usize), 1..50);
    runs.prop_map(|runs| runs.into_iter().flat_map(|(held, ticks)| vec![held; ticks]).collect())
}

fn buttons(held: [bool; 5]) -> Buttons {
    let all = [Buttons::LEFT, Buttons::RIGHT, Buttons::JUMP, Buttons::DOWN, Buttons::WALK];
    all.into_iter()
        .zip(held)
        .filter(|&(_, held)| held)
        .fold(Buttons::NONE, |sum, (button, _)| sum | button)
}

fn whole(map: &Map) -> Rect {
    let (right, bottom) = (Length::tiles(map.width()), Length::tiles(map.height()));
    Rect { left: Length::ZERO, top: Length::ZERO, right, bottom }.grown(Length::tiles(100))
}

fn by_id(mut things: Vec<Thing>) -> Vec<Thing> {
    things.sort_by_key(|thing| thing.id);
    things
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn no_tick_ends_inside_a_crate(rows in rows(EVERYTHING), presses in presses(), boost in 0..30_000_i32) {
        let map = parse(&rows);
        let (crates, mut state) = (boxes(&map, Tile::is_solid), State::new(&map));
        for (tick, held) in presses.into_iter().enumerate() {
            if tick % 40 == 39 {
                state.player.velocity.x = Speed(if held[0] { -boost } else { boost });
                state.player.velocity.y = Speed(if held[2] { -boost } else { 0 });
            }
            step(&map, &mut state, buttons(held));
            prop_assert!(!crates.iter().any(|tile| tile.overlaps(&state.player.rect())), "{:?}", state.player);
        }
    }

    #[test]
    fn a_mirrored_game_takes_the_mirrored_path(rows in rows("..............................XXXX####==oFC^S!|"), presses in presses()) {
        let mirrored: Vec<String> = rows.iter().map(|row| row.chars().rev().collect()).collect();
        let (map, mirror) = (parse(&rows), parse(&mirrored));
        let (mut state, mut image) = (State::new(&map), State::new(&mirror));
        for [left, right, jump, down, walk] in presses {
            let events = step(&map, &mut state, buttons([left, right, jump, down, walk]));
            prop_assert_eq!(events, step(&mirror, &mut image, buttons([right, left, jump, down, walk])));
            prop_assert_eq!(state.player.feet.x, Length::tiles(map.width()) - image.player.feet.x);
            prop_assert_eq!(state.player.feet.y, image.player.feet.y);
        }
    }

    #[test]
    fn the_broad_phase_agrees_with_brute_force(rows in rows(EVERYTHING), presses in presses(), margin in 0..20_000_i32) {
        let map = parse(&rows);
        let mut state = State::new(&map);
        let count = things_near(&map, &state, whole(&map)).len();
        let written = boxes(&map, |tile| !tile.is_floor() && !matches!(tile, Tile::Sky | Tile::Start | Tile::LiftH | Tile::LiftV));
        prop_assert!(count >= written.len());
        for held in presses {
            step(&map, &mut state, buttons(held));
            let (area, mut all) = (state.player.rect().grown(Length(margin)), things_near(&map, &state, whole(&map)));
            if state.deaths == 0 {
                prop_assert_eq!(all.len(), count - (state.coins + state.stomps) as usize);
            }
            all.retain(|thing| thing.rect.overlaps(&area));
            prop_assert_eq!(by_id(things_near(&map, &state, area)), by_id(all));
        }
    }

    /// With few things, a tick mostly skips looking for them.
    #[test]
    fn nothing_in_reach_is_overlooked(column in 0..60_usize, row in 0..40_usize, thing in "[oFC]", x in -10..10_i32, y in -10..20_i32) {
        let mut rows = vec![".".repeat(60); 41];
        rows[row].replace_range(column..=column, &thing);
        rows[40].replace_range(..1, "@");
        let map = parse(&rows);
        for (across, down) in [(x, y), (x.signum(), y), (x.signum(), y.signum())] {
            let mut state = State::new(&map);
            let at = TilePos::new((column as i32 + across).clamp(0, 59), (row as i32 + down).min(38));
            state.player.feet = Point::foot_of(at) + Point::new(Length::ZERO, Length::hundredths(45));
            step(&map, &mut state, Buttons::NONE);
            let body = state.player.rect();
            for thing in things_near(&map, &state, whole(&map)) {
                let way = body.centre() - thing.rect.centre();
                let is_in_reach = match thing.kind {
                    Kind::Coin => thing.rect.overlaps(&body),
                    Kind::Follower => f64::from(way.x.0).hypot(way.y.0.into()) <= 48_000.0,
                    _ => way.x.abs() < Length::hundredths(150) && (0..96_000).contains(&(body.top - thing.rect.bottom).0),
                };
                prop_assert_eq!(is_in_reach, thing.mood == Mood::Warning, "{:?} from {:?}", thing, body);
            }
        }
    }

    /// Walkers are placed by arithmetic. Here they are walked, a tick at a time.
    #[test]
    fn walkers_are_where_walking_would_take_them(floor in "[.W]{2,40}", start in 0..40_usize) {
        let start = start % floor.len();
        let rows = [format!("{}@", ".".repeat(start)), "X".repeat(floor.len()), floor.clone(), "#".repeat(floor.len())];
        let (map, ends) = (parse(&rows), [3000, floor.len() as i32 * 6000 - 3000]);
        let mut state = State::new(&map);
        let mut walkers: Vec<(i32, i32)> =
            floor.match_indices('W').map(|(column, _)| (column as i32 * 6000 + 3000, if start < column { -200 } else { 200 })).collect();
        for _ in 0..2500 {
            step(&map, &mut state, Buttons::NONE);
            for (x, speed) in &mut walkers {
                if !(ends[0]..=ends[1]).contains(&(*x + *speed)) {
                    *speed = -*speed;
                }
                *x += *speed;
            }
            let found = by_id(things_near(&map, &state, whole(&map)));
            prop_assert_eq!(&found.iter().map(|thing| (thing.rect.feet().x.0, thing.velocity.x.0)).collect::<Vec<_>>(), &walkers);
        }
    }
}
