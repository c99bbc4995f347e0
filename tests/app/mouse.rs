//! The mouse, as a button with a real release.

use skyhop::app::{Setup, Start};

use crate::plain_keys::{check_on_floor, drift, floor, is_full_jump, within};
use crate::player::*;
use crate::screens::{two_levels, win};

pub const LEFT_DOWN: &str = "\x1b[<0;1;1M";
pub const LEFT_UP: &str = "\x1b[<0;1;1m";
pub const RIGHT_DOWN: &str = "\x1b[<2;1;1M";
pub const RIGHT_UP: &str = "\x1b[<2;1;1m";
const REPORTS_ON: &str = "\x1b[?1000h";

pub fn with_setting(map: &str, name: &str, value: &str) -> Player {
    let mut setup = playing(map);
    setup.profile.as_mut().unwrap().settings.insert(name.into(), value.into());
    Player::new(setup)
}

fn times_sent(player: &Player, text: &str) -> usize {
    String::from_utf8_lossy(&player.sent).matches(text).count()
}

#[test]
fn a_click_jumps_as_high_as_it_is_long() {
    check_on_floor(|player| {
        for (held, heights) in [(40, 1.0..=2.2), (150, 2.5..=3.8), (600, 4.2..=4.5)] {
            player.send(LEFT_DOWN);
            let rise = (0..held).map(|_| player.wait(1).y()).fold(1.0, f64::min);
            player.send(LEFT_UP);
            let highest = (0..1000).map(|_| player.wait(1).y()).fold(rise, f64::min);
            within(player, 1.0 - highest, heights);
        }
    });
}

#[test]
fn a_direction_held_through_a_click_needs_no_guess() {
    for first_jump in [100, 1200] {
        check_on_floor(|player| {
            is_full_jump(player.hold(RIGHT).wait(first_jump).send(LEFT_DOWN), 7.5);
            let ran = drift(player.send(LEFT_UP), 3000);
            within(player, ran, 26.5..=27.5);
            // Letting go in the air is seen too.
            let slid = drift(player.send(LEFT_DOWN).wait(200).release(), 2000);
            within(player, slid, 0.0..=2.5);
        });
    }
}

#[test]
fn steering_with_the_buttons_is_exact() {
    let player = &mut with_setting(&floor(), "mouse", "steer");
    assert_eq!(player.send(RIGHT_DOWN).wait(100).speed(), 9.0);
    is_full_jump(player.tap(JUMP), 7.5);
    assert_eq!(player.send(LEFT_DOWN).wait(200).speed(), -9.0);
    assert_eq!(player.send(LEFT_UP).wait(200).speed(), 9.0);
    assert_eq!(player.send(RIGHT_UP).wait(60).speed(), 0.0);
    assert_eq!(player.tap(JUMP).flight().0, 0.0);
    assert_eq!(player.hold(LEFT).wait(1000).speed(), -9.0);
}

#[test]
fn with_the_mouse_off_the_terminal_keeps_it() {
    let mut player = with_setting(&floor(), "mouse", "off");
    assert!(player.send(LEFT_DOWN).wait(100).state().player.is_grounded());
    assert_eq!(times_sent(&player, REPORTS_ON), 0);
}

#[test]
fn reports_are_asked_for_again_after_a_suspension() {
    let mut player = Player::new(playing(&floor()));
    assert_eq!(times_sent(player.hold(RIGHT).wait(500), REPORTS_ON), 1);
    player.app.resume((80, 24).into());
    assert_eq!(times_sent(player.look(), REPORTS_ON), 2);
}

#[test]
fn a_click_that_only_gives_the_focus_does_nothing() {
    for [first, second] in [["\x1b[I", LEFT_DOWN], [LEFT_DOWN, "\x1b[I"]] {
        let mut player = Player::new(playing(&floor()));
        player.tap(RIGHT).wait(100).send("\x1b[O").wait(1000);
        player.send(first).wait(5).send(second).wait(50).send(LEFT_UP).sees("Paused").wait(200);
        assert!(!player.send(LEFT_DOWN).wait(50).state().player.is_grounded());
    }
}

#[test]
fn a_player_for_whom_the_game_has_guessed_is_told_of_the_mouse_once() {
    let guess = |player: &mut Player| _ = player.hold(RIGHT).wait(900).tap(JUMP).wait(1000);
    let mut player = Player::new(playing(&floor()));
    player.hold(RIGHT).wait(900).tap("r").wait(20).does_not_see("click to jump");
    guess(&mut player);
    player.does_not_see("click to jump").tap("r").wait(9000).sees("click to jump");
    guess(&mut player);
    player.tap("r").wait(20).does_not_see("click to jump");

    let mut knowing = Player::new(playing(&floor()));
    guess(knowing.send(LEFT_DOWN).send(LEFT_UP).wait(500));
    knowing.tap("r").wait(20).does_not_see("click to jump");
}

/// Clicks where `text` is on screen.
#[track_caller]
fn click<'a>(player: &'a mut Player, text: &str) -> &'a mut Player {
    let screen = player.sees(text).screen();
    let (column, row) =
        screen.lines().zip(1..).find_map(|(line, row)| Some((line.find(text)? + 1, row))).unwrap();
    player.send(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
}

const WHEEL_UP: &str = "\x1b[<64;1;1M";
const WHEEL_DOWN: &str = "\x1b[<65;1;1M";

#[test]
fn menus_and_the_keys_that_they_name_can_be_clicked() {
    let player = &mut Player::new(two_levels(Start::Title));
    click(click(player, "Settings"), "Your ghost").sees("< off >");
    click(player, "esc back").does_not_see("Your ghost");
    player.send(LEFT_DOWN).send(LEFT_UP).sees("> Settings");
    click(click(player, "Play"), "Short");
    click(player.send("p"), "Resume").does_not_see("Paused");
    click(win(player), "Level complete").sees("Level complete");
    click(player, "Play again").does_not_see("Level complete");
    click(click(player.send("p"), "Leave"), "esc back");
    assert!(click(player, "Quit").app.is_over());
}

#[test]
fn the_wheel_scrolls_a_long_menu_and_stops_at_its_ends() {
    let levels = (1..=40).map(|number| level(&format!("name: Level {number}.\n@.D\n###")));
    let player = &mut Player::new(Setup::new(Start::Levels, Vec::from_iter(levels).into()));
    player.send(WHEEL_UP).sees("> Level 1.").send(&WHEEL_DOWN.repeat(3)).sees("> Level 4.");
    for _ in 0..50 {
        player.send(WHEEL_DOWN);
    }
    click(player.sees("> Level 40."), "Level 33.").does_not_see("Levels").sees("Level 33.");
}
