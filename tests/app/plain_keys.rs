//! How the game feels on a terminal that reports no key releases.

use std::ops::RangeInclusive;

use skyhop::sim::{Buttons, State, step};

use crate::player::*;

/// Runs `case` at every repeat setting, with many patterns of jitter.
pub fn check(map: &str, case: impl Fn(&mut Player)) {
    for repeat in REPEATS {
        for seed in 0..16 {
            case(&mut Player::typing(map, repeat, seed));
        }
    }
}

/// The same on a long floor, both from the first press and once the game has learned the keyboard.
pub fn check_on_floor(case: impl Fn(&mut Player)) {
    check(&floor(), &case);
    check(&floor(), |player| case(player.hold(RIGHT).wait(1200).release().wait(900)));
}

pub fn floor() -> String {
    format!("{}@\n{}", ".".repeat(20), "#".repeat(200))
}

#[track_caller]
pub fn within(player: &Player, value: f64, range: RangeInclusive<f64>) {
    assert!(range.contains(&value), "{:?}: {value} is not in {range:?}", player.repeat);
}

#[track_caller]
pub fn is_full_jump(player: &mut Player, shortest: f64) {
    let (length, height) = player.flight();
    within(player, length, shortest..=9.0);
    within(player, height, 4.2..=4.5);
}

/// Waits, and gives how far the player went meanwhile.
pub fn drift(player: &mut Player, milliseconds: u64) -> f64 {
    let from = player.x();
    player.wait(milliseconds).x() - from
}

#[test]
fn a_held_direction_walks_at_once_then_runs_and_never_stalls() {
    let map = floor().parse().unwrap();
    let mut ideal = State::new(&map);
    (0..180).for_each(|_| _ = step(&map, &mut ideal, Buttons::RIGHT));
    let ideal = tiles(ideal.player.feet.x - State::new(&map).player.feet.x);

    check_on_floor(|player| {
        let from = player.x();
        player.hold(RIGHT).wait(21);
        for _ in 21..3000 {
            within(player, player.speed(), 1.0..=9.0);
            player.wait(1);
        }
        within(player, player.speed(), 9.0..=9.0);
        within(player, (player.x() - from) / ideal, 0.8..=1.0);
    });
}

#[test]
fn a_tap_moves_about_a_tile_and_stops() {
    check_on_floor(|player| {
        let moved = drift(player.tap(RIGHT), 1500);
        within(player, moved, 0.5..=1.6);
        within(player, player.speed(), 0.0..=0.0);
    });
}

#[test]
fn tapping_again_and_again_never_breaks_into_a_run() {
    check_on_floor(|player| {
        for gap in [180, 250, 330, 500, 660, 250] {
            let moved = drift(player.tap(RIGHT), gap);
            within(player, moved / gap as f64 * 1000.0, 0.5..=2.5);
        }
    });
}

#[test]
fn letting_go_after_a_run_stops_soon() {
    for extra in (0..90).step_by(10) {
        check_on_floor(|player| {
            let held = player.repeat.0 + 3 * player.repeat.1 + extra;
            let slid = drift(player.hold(RIGHT).wait(held).release(), 1500);
            within(player, slid, 0.0..=if player.repeat.1 == 83 { 2.5 } else { 1.75 });
        });
    }
}

#[test]
fn a_jump_from_a_run_is_full_and_runs_on_until_down() {
    check_on_floor(|player| {
        is_full_jump(player.hold(RIGHT).wait(1200).tap(JUMP), 7.5);
        let ran = drift(player, 1000);
        within(player, ran, 8.5..=9.5);
        let slid = drift(player.tap(DOWN), 1000);
        within(player, slid, 0.0..=0.6);
    });
}

#[test]
fn a_direction_then_jump_is_a_full_jump_that_stops_on_landing() {
    for gap in [30, 120, 220] {
        check_on_floor(|player| {
            is_full_jump(player.hold(RIGHT).wait(gap).tap(JUMP), 7.5);
            let slid = drift(player, 1000);
            within(player, slid, 0.0..=0.2);
        });
    }
}

#[test]
fn a_direction_in_the_air_steers_at_full_speed_until_landing() {
    check_on_floor(|player| {
        player.tap(JUMP).wait(200).tap(LEFT).wait(120);
        within(player, player.speed(), -9.0..=-9.0);
        let slid = drift(player.until(|state| state.player.is_grounded()), 1000);
        within(player, slid, -0.2..=0.0);
    });
}

#[test]
fn against_the_motion_it_brakes_and_again_it_steers_back() {
    check_on_floor(|player| {
        player.hold(RIGHT).wait(1200).tap(JUMP).wait(200).tap(LEFT).wait(90);
        let moved = drift(player, 150);
        within(player, moved, 0.0..=0.0);
        player.tap(LEFT).wait(120);
        assert!(!player.state().player.is_grounded());
        within(player, player.speed(), -9.0..=-9.0);
    });
}

#[test]
fn down_cuts_a_jump_short() {
    check_on_floor(|player| {
        player.tap(JUMP).wait(80).tap(DOWN);
        let highest = (0..600).map(|_| player.wait(1).y()).fold(1.0, f64::min);
        within(player, 1.0 - highest, 1.2..=3.0);
    });
}

#[test]
fn one_tap_of_down_stays_on_an_island_and_holding_it_drops() {
    check("@.\n==\n..\n##", |player| {
        player.tap(DOWN).wait(1500);
        within(player, player.y(), 1.0..=1.0);
        player.hold(DOWN).wait(1700);
        within(player, player.y(), 3.0..=3.0);
    });
}

#[test]
fn two_taps_of_down_drop_through_one_island() {
    for gap in [140, 250, 450] {
        check("@.\n==\n..\n==\n..\n##", |player| {
            player.tap(DOWN).wait(gap).tap(DOWN).wait(2000);
            within(player, player.y(), 3.0..=3.0);
            player.tap(DOWN).wait(1000).tap(DOWN).wait(1500);
            within(player, player.y(), 3.0..=3.0);
        });
    }
}

#[test]
fn holding_jump_jumps_once() {
    // Under the ceiling a jump is over before the first repeat.
    for map in [floor(), "XXX\n...\n.@.\n###".to_owned()] {
        check(&map, |player| {
            for _ in 0..2 {
                let floor = player.y();
                player.hold(JUMP).flight();
                for _ in 0..2000 {
                    player.wait(1);
                    within(player, player.y(), floor..=floor);
                }
                player.release().wait(400);
            }
        });
    }
}

#[test]
fn a_second_press_of_jump_in_the_rhythm_of_a_repeat_still_jumps() {
    check("XXX\n...\n.@.\n###", |player| {
        let delay = player.repeat.0;
        player.tap(JUMP).wait(delay).tap(JUMP).wait(190);
        assert!(!player.state().player.is_grounded(), "{:?}", player.repeat);
    });
}

#[test]
fn pressing_jump_again_on_the_way_up_does_not_cut_the_jump() {
    check_on_floor(|player| {
        player.tap(JUMP).wait(160).tap(JUMP);
        let highest = (0..600).map(|_| player.wait(1).y()).fold(1.0, f64::min);
        within(player, 1.0 - highest, 4.2..=4.5);
    });
}

#[test]
fn one_tile_platforms_2_to_6_tiles_away_can_be_landed_on() {
    for away in 2..=6 {
        // Someone who brakes on seeing the platform below may be early or late by this much.
        for error in [-0.35, 0.0, 0.35] {
            check(&format!("@\nX{}X..", ".".repeat(away - 1)), |player| {
                let brake_at = away as f64 + 0.3 + error;
                player
                    .tap(RIGHT)
                    .wait(60)
                    .tap(JUMP)
                    .until(|state| tiles(state.player.feet.x) >= brake_at);
                player.tap(LEFT).wait(2000);
                assert_eq!((player.state().deaths, player.y()), (0, 1.0), "{away} away");
                within(player, player.x(), away as f64 - 0.3..=away as f64 + 1.3);
            });
        }
    }
}

#[test]
fn press_to_run_runs_until_down() {
    let mut setup = playing(&floor());
    setup.profile.as_mut().unwrap().settings.insert("scheme".into(), "press-to-run".into());
    let player = &mut Player::new(setup);
    is_full_jump(player.tap(RIGHT).wait(2000).tap(JUMP), 7.5);
    assert_eq!(player.wait(1000).speed(), 9.0);
    assert_eq!(player.tap(LEFT).wait(1000).speed(), -9.0);
    assert_eq!(player.tap(DOWN).wait(100).speed(), 0.0);
}
