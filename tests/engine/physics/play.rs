//! Whole ticks of random play.

use proptest::prelude::*;
use skyhop::map::{Map, Shape, Tile, TilePos};
use skyhop::sim::{
    Buttons, Footing, Kind, Length, Mood, Point, Rect, Speed, State, Thing, step, things_near,
};
use strum::IntoEnumIterator;

use super::{config, glyphs, parse, rows};

fn presses() -> impl Strategy<Value = Vec<Buttons>> {
    let odds = |button| {
        if (Buttons::LEFT | Buttons::RIGHT | Buttons::JUMP).holds(button) { 0.45 } else { 0.15 }
    };
    let held: Vec<_> = Buttons::all()
        .iter()
        .map(|button| prop::option::weighted(odds(button), Just(button)))
        .collect();
    let held = held.prop_map(|held| held.into_iter().flatten().collect::<Buttons>());
    let runs = prop::collection::vec((held, 1..25_usize), 1..50);
    runs.prop_map(|runs| runs.into_iter().flat_map(|(held, ticks)| vec![held; ticks]).collect())
}

fn with_boots(map: &Map) -> State {
    let mut state = State::new(map);
    state.has_boots = true;
    state
}

fn tiles_under(body: &Rect) -> impl Iterator<Item = TilePos> {
    body.corners().into_iter().map(Point::tile)
}

/// The height of the floor or the slope of the tile `at` under `body`, if it has one there.
fn top_under(map: &Map, state: &State, at: TilePos, body: &Rect) -> Option<Length> {
    let tile = Rect::of_tile(at);
    let height = match state.world(map).shape(at) {
        Shape::Open => return None,
        Shape::Rising => body.right - tile.left,
        Shape::Falling => tile.right - body.left,
        _ => Length::TILE,
    };
    (body.left < tile.right && tile.left < body.right)
        .then(|| tile.bottom - height.min(Length::TILE))
}

fn mirrored_glyph(glyph: char) -> char {
    let pairs = [('/', '\\'), ('\\', '/'), ('<', '>'), ('>', '<')];
    pairs.into_iter().find(|&(from, _)| from == glyph).map_or(glyph, |(_, to)| to)
}

fn mirrored_buttons(held: Buttons) -> Buttons {
    if held.side().is_some() { held ^ (Buttons::LEFT | Buttons::RIGHT) } else { held }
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
    fn no_tick_ends_inside_a_solid(rows in rows(glyphs(|_| true)), presses in presses(), boost in 0..30_000_i32) {
        let map = parse(&rows);
        let mut state = with_boots(&map);
        for (tick, held) in presses.into_iter().enumerate() {
            if tick % 40 == 39 {
                state.player.velocity.x = Speed(if held.holds(Buttons::LEFT) { -boost } else { boost });
                state.player.velocity.y = Speed(if held.holds(Buttons::JUMP) { -boost } else { 0 });
            }
            step(&map, &mut state, held);
            prop_assert!(!tiles_under(&state.player.rect()).any(|at| state.world(&map).is_solid(at)), "{:?}", state.player);
        }
    }

    #[test]
    fn no_tick_goes_down_through_a_floor_or_a_slope(rows in rows(glyphs(|_| true)), presses in presses()) {
        let map = parse(&rows);
        let mut state = with_boots(&map);
        for held in presses {
            let before = state.clone();
            let events = step(&map, &mut state, held);
            let (from, to) = (before.player.rect(), state.player.rect());
            let drops = before.player.footing == Footing::Island && held.holds(Buttons::DOWN);
            for at in tiles_under(&to).filter(|_| !events.respawned && !drops) {
                if let (Some(was), Some(is)) = (top_under(&map, &before, at, &from), top_under(&map, &state, at, &to)) {
                    prop_assert!(from.bottom > was || to.bottom <= is, "through {:?}: {:?}", at, before.player);
                }
            }
        }
    }

    /// A sideways lift always sets out rightward, so it has no mirror image.
    #[test]
    fn a_mirrored_game_takes_the_mirrored_path(mut rows in rows(glyphs(|tile| tile != Tile::LiftH)), presses in presses()) {
        // Nor has what faces the start from the start's own column.
        let start = rows.iter().find_map(|row| row.find('@')).unwrap();
        for row in rows.iter_mut().filter(|row| "WUTM".contains(&row[start..=start])) {
            row.replace_range(start..=start, ".");
        }
        let mirrored: Vec<String> = rows.iter().map(|row| row.chars().rev().map(mirrored_glyph).collect()).collect();
        let (map, mirror) = (parse(&rows), parse(&mirrored));
        let (mut state, mut image) = (with_boots(&map), with_boots(&mirror));
        for held in presses {
            // The player always appears facing right.
            image.player.facing = state.player.facing.opposite();
            let events = step(&map, &mut state, held);
            prop_assert_eq!(events, step(&mirror, &mut image, mirrored_buttons(held)));
            prop_assert_eq!(state.player.feet.x, Length::tiles(map.width()) - image.player.feet.x);
            prop_assert_eq!(state.player.feet.y, image.player.feet.y);
        }
    }

    #[test]
    fn signs_veils_and_gems_change_no_run_and_no_fingerprint(rows in rows(glyphs(|tile| tile != Tile::Water)), presses in presses()) {
        let bare: Vec<String> = rows.iter().map(|row| row.replace(['?', 'H', '*'], ".")).collect();
        let (map, bare) = (parse(&rows), parse(&bare));
        prop_assert_eq!(map.fingerprint(), bare.fingerprint());
        let (mut state, mut other) = (with_boots(&map), with_boots(&bare));
        for held in presses {
            step(&map, &mut state, held);
            step(&bare, &mut other, held);
            prop_assert_eq!(state.player, other.player);
        }
    }

    #[test]
    fn a_runner_is_grounded_all_the_way_over_any_hills(rises in prop::collection::vec(-1..=1_i32, 1..20), presses in presses()) {
        let mut rows = vec![String::new(); 44];
        let mut ground = 22;
        for (column, rise) in [0].into_iter().chain(rises).chain([0]).enumerate() {
            let top = ground - rise.max(0);
            for (row, text) in (0..).zip(&mut rows) {
                text.push(match row - top {
                    -1 if column == 0 => '@',
                    ..0 => '.',
                    0 => ['\\', '#', '/'][(rise + 1) as usize],
                    _ => '#',
                });
            }
            ground -= rise;
        }
        let map = parse(&rows);
        let mut state = with_boots(&map);
        for held in presses {
            step(&map, &mut state, held - Buttons::JUMP);
            let feet = state.player.feet - Point::new(Length::ZERO, Length::STEP);
            prop_assert!(state.player.is_grounded() && map.tile(feet.tile()) != Tile::Earth, "{:?}", state.player);
        }
    }

    #[test]
    fn the_broad_phase_agrees_with_brute_force(rows in rows(glyphs(|_| true)), presses in presses(), margin in 0..20_000_i32) {
        let map = parse(&rows);
        let mut state = with_boots(&map);
        let first = things_near(&map, &state, whole(&map));
        for kind in Kind::iter().filter(|kind| !kind.is_lift()) {
            let written = Tile::iter().find(|&tile| kind == tile).map_or(0, |tile| rows.concat().matches(tile.glyph()).count());
            prop_assert_eq!(first.iter().filter(|thing| thing.kind == kind).count(), written, "{}", kind);
        }
        for held in presses {
            step(&map, &mut state, held);
            let (area, mut all) = (state.player.rect().grown(Length(margin)), things_near(&map, &state, whole(&map)));
            prop_assert_eq!(all.iter().filter(|thing| thing.kind == Kind::Coin).count() as u32, map.coins() - state.coins);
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
