//! The start of a level: the game waits, and the hint names this player's keys.

use crate::mouse::{LEFT_DOWN, with_setting};
use crate::plain_keys::{check, floor};
use crate::player::*;

#[test]
fn the_clock_starts_with_the_first_control() {
    for control in [LEFT, RIGHT, JUMP, DOWN, LEFT_DOWN] {
        check(&floor(), |player| {
            for _ in 0..2 {
                assert_eq!(player.tap("m").wait(2000).state().tick.0, 0);
                assert_eq!(player.app.deadline(), None);
                let ticks = player.tap(control).wait(500).state().tick.0;
                assert!((28..=31).contains(&ticks), "{ticks}");
                player.send("\x1b[<0;1;1m").tap("r");
            }
        });
    }
}

#[test]
fn a_direction_that_is_held_through_a_restart_starts_it_at_once() {
    let mut player = Player::new(playing(&floor()));
    assert_eq!(player.send("\x1b[?15u\x1b[C").wait(500).send("r").wait(200).speed(), 9.0);
    assert_eq!(player.send("\x1b[1;1:3C").wait(50).send("r").wait(200).state().tick.0, 0);
}

#[test]
fn a_sign_speaks_while_the_player_is_near() {
    let map = "name: Signs\nhint: Go!\nsay: Press {dash}.\n@.......?...................D\n#############################";
    let mut player = Player::new(playing(map));
    player.sees("Go!").does_not_see("Press x.").hold(RIGHT);
    player.until(|state| state.player.tile().column == 8).sees("Press x.").does_not_see("Go!");
    player.until(|state| state.player.tile().column == 16).does_not_see("Press x.");
}

#[test]
fn a_hint_names_this_players_keys() {
    let map = "name: Hints\nhint: {jump}, {Down}, {{left}} {brake} {nothing} {\n@.D\n###";
    Player::new(playing(map)).sees("space, down, {left} press back {nothing} {");
    with_setting(map, "key.jump", "z").sees("z, down,");
    with_setting(map, "scheme", "press-to-run").sees("} press down {");
    Player::new(playing(map)).send("\x1b[?15u").sees("} let go {");
}
