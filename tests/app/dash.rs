//! The dash, with single taps on any keyboard.

use crate::mouse::{RIGHT_DOWN, RIGHT_UP};
use crate::plain_keys::{check, drift, within};
use crate::player::*;

const DASH: &str = "x";

/// Boots, `length` tiles of floor, a pit of `pit` tiles, and more floor.
fn course(length: usize, pit: usize) -> String {
    format!("@Z\n{}{}{}", "#".repeat(length), ".".repeat(pit), "#".repeat(60))
}

fn take_boots(player: &mut Player) -> &mut Player {
    player.hold(RIGHT).until(|state| state.has_boots).tap(DOWN).wait(800)
}

#[test]
fn a_tap_a_held_key_or_a_right_click_dashes_once() {
    check(&course(60, 0), |player| {
        take_boots(player);
        for style in 0..3 {
            match style {
                0 => player.tap(DASH),
                1 => player.hold(DASH),
                _ => player.send(RIGHT_DOWN).send(RIGHT_UP),
            };
            let dashed = drift(player, 2000);
            within(player, dashed, 3.8..=4.6);
            player.release().wait(300);
        }
    });
}

#[test]
fn a_dash_with_releases_needs_a_press_of_its_own() {
    let player = &mut Player::new(playing(&course(60, 0)));
    take_boots(player).send("\x1b[?15u");
    let dashed = drift(player.hold("\x1b[120u"), 2000);
    within(player, dashed, 3.8..=4.6);
}

#[test]
fn jump_then_dash_crosses_a_pit_that_a_jump_does_not() {
    for wait in [350, 500, 650] {
        check(&course(15, 10), |player| {
            player.hold(RIGHT).until(|state| tiles(state.player.feet.x) >= 14.5);
            player.tap(JUMP).wait(wait).tap(DASH).wait(3000);
            assert!(player.state().deaths == 0 && player.x() > 25.0, "{wait}");
        });
    }
}

#[test]
fn dash_then_jump_is_a_boosted_leap_which_pressing_back_ends() {
    for wait in [40, 100] {
        check(&course(60, 0), |player| {
            let (length, _) = take_boots(player).tap(DASH).wait(wait).tap(JUMP).flight();
            within(player, length, 11.0..=14.0);
            player.wait(1500).tap(DASH).wait(wait).tap(JUMP).wait(200).tap(LEFT).wait(130);
            let moved = drift(player, 1500);
            within(player, moved, 0.0..=0.0);
        });
    }
}

#[test]
fn a_guess_after_a_dash_still_stops_at_the_brink() {
    for dash in [DASH, RIGHT_DOWN] {
        check(&course(24, 20), |player| {
            player.hold(RIGHT).wait(1000).tap(JUMP).flight();
            assert_eq!(player.wait(100).tap(dash).wait(3000).state().deaths, 0);
            within(player, player.x(), 23.0..=24.3);
        });
    }
}
