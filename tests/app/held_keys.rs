//! Terminals that report key releases, and the clock that all keys share.

use crate::player::*;

const FLOOR: &str = "............@.......................................\n####################################################";

/// A player whose terminal has granted the kitty flags.
fn kitty() -> Player {
    let mut player = Player::new(playing(FLOOR));
    player.send("\x1b[?15u");
    player
}

fn press(key: char) -> String {
    format!("\x1b[{}u", u32::from(key))
}

fn release(key: char) -> String {
    format!("\x1b[{};1:3u", u32::from(key))
}

#[test]
fn a_direction_runs_from_press_to_release() {
    let mut player = kitty();
    assert_eq!(player.send(&press('d')).wait(100).speed(), 9.0);
    assert_eq!(player.send(&press(' ')).wait(1500).speed(), 9.0);
    assert_eq!(player.send(&release('d')).wait(60).speed(), 0.0);
}

#[test]
fn windows_terminal_releases_count_too() {
    let mut player = Player::new(playing(FLOOR));
    assert_eq!(player.send("\x1b[68;32;100;1;0;1_").wait(1000).speed(), 9.0);
    assert_eq!(player.send("\x1b[68;32;100;0;0;1_").wait(60).speed(), 0.0);
}

#[test]
fn the_later_of_two_directions_wins() {
    let mut player = kitty();
    assert_eq!(player.send(&press('d')).wait(200).send(&press('a')).wait(200).speed(), -9.0);
    assert_eq!(player.send(&release('a')).wait(200).speed(), 9.0);
}

#[test]
fn a_held_jump_is_full_and_the_briefest_tap_still_hops() {
    let mut player = kitty();
    assert!(player.send(&press(' ')).flight().1 > 4.2);
    player.send(&release(' ')).wait(100);
    let (_, height) = player.send(&(press(' ') + &release(' '))).flight();
    assert!((1.0..=1.5).contains(&height), "{height}");
}

#[test]
fn a_release_and_a_press_of_jump_within_one_tick_jump_again() {
    let mut player = kitty();
    player.send(&press(' ')).flight();
    assert!(player.send(&(release(' ') + &press(' '))).flight().1 > 4.2);
}

#[test]
fn losing_the_focus_lets_go_of_all_keys_and_pauses() {
    let mut player = kitty();
    let tick = player.send(&press('d')).wait(300).send("\x1b[O").sees("Paused").state().tick;
    assert_eq!(player.wait(1000).send("\x1b[I").wait(1000).state().tick, tick);
    assert_eq!(player.send(&press('p')).wait(200).does_not_see("Paused").speed(), 0.0);
}

#[test]
fn a_key_let_go_during_a_pause_does_not_stick() {
    let mut player = kitty();
    player.send(&press('d')).wait(300).send(&press('p')).send(&release('p')).send(&release('d'));
    assert_eq!(player.send(&press('p')).wait(200).does_not_see("Paused").speed(), 0.0);
}

#[test]
fn a_key_shows_without_waiting_for_the_next_tick() {
    for key in [LEFT, RIGHT, JUMP] {
        for phase in 0..17 {
            let mut player = Player::new(playing(FLOOR));
            let below_status =
                |player: &Player| player.screen().split_once('\n').unwrap().1.to_owned();
            let before = below_status(player.wait(100 + phase));
            assert_ne!(below_status(player.send(key)), before);
        }
    }
}

#[test]
fn the_game_runs_60_ticks_a_second_however_fast_keys_come() {
    let mut player = Player::new(playing(FLOOR));
    for millisecond in 1..=3000 {
        player.wait(1).send([LEFT, RIGHT, JUMP][millisecond % 3]);
        let ahead = i64::from(player.state().tick.0) - millisecond as i64 * 60 / 1000;
        assert!((0..=1).contains(&ahead), "{ahead} ticks ahead after {millisecond} ms");
    }
}

#[test]
fn a_stall_is_not_made_up_for() {
    let mut player = kitty();
    let tick = player.send(&press('d')).wait(500).state().tick;
    player.clock += 5000;
    assert!(player.wait(1).state().tick.0 - tick.0 <= 8);
}
