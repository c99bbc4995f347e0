//! The size of tiles, true colour, and where the results go.

use skyhop::app::{Setup, Start};
use skyhop::sim::State;
use skyhop::view::Depth;

use crate::player::{ENTER, Player, RIGHT, playing};

const COIN: &str = "@..o....D\n#########";
const BIG_COIN: &str = "( $$ )";

fn in_window(map: &str, width: u16, height: u16) -> Player {
    Player::new(Setup { window: (width, height).into(), ..playing(map) })
}

#[test]
fn tiles_are_big_from_160_by_45() {
    in_window(COIN, 160, 45).sees(BIG_COIN);
    in_window(COIN, 159, 45).sees("($)");
    in_window(COIN, 160, 44).sees("($)");
}

#[test]
fn a_setting_chooses_the_size() {
    let mut player = in_window(COIN, 120, 36);
    player.sees("($)").send("pjj\rjjj\r").sees("< big >").send("qp").sees(BIG_COIN);
    let mut player = in_window(COIN, 160, 45);
    player.send("pjj\rjjj\r\r").sees("< normal >").send("qp").sees("($)");
}

#[test]
fn a_link_that_proves_slow_gets_normal_tiles_from_the_next_level_on() {
    let map = format!("@{}D\n{}", "..o".repeat(60), "#".repeat(182));
    let mut player =
        Player::new(Setup { window: (160, 45).into(), start: Start::Levels, ..playing(&map) });
    player.round_trip = Some(10);
    player.wait(100).send(ENTER).hold(RIGHT).wait(500).sees(BIG_COIN);
    // Answers that were quick and now come late tell of a queue.
    player.round_trip = Some(180);
    player.wait(1500).release().wait(700).send("r").wait(700).sees(BIG_COIN);
    player.send("q").wait(700).send(ENTER).wait(700).sees("($)");
}

#[test]
fn true_colour_is_sent_only_where_it_is_offered() {
    for (depth, is_sent) in [(Depth::True, true), (Depth::Full, false)] {
        let player = Player::new(Setup { depth, ..playing(COIN) });
        assert_eq!(String::from_utf8_lossy(&player.sent).contains("48;2;"), is_sent);
    }
}

#[test]
fn the_results_leave_the_hero_and_the_door_in_view() {
    // The door is at the left, in the middle and at the right.
    for (before, after) in [(0, 30), (8, 9), (30, 0)] {
        let (before, after) = (".".repeat(before), ".".repeat(after));
        let map =
            format!(".\n.\n{before}@.D{after}\n{}", "#".repeat(before.len() + after.len() + 3));
        for (width, height, face) in [(80, 24, "^"), (60, 18, "^"), (160, 45, "^  ^")] {
            let mut player = in_window(&map, width, height);
            player
                .hold(RIGHT)
                .until(State::is_won)
                .release()
                .wait(1200)
                .sees("Level complete")
                .sees(face);
            // The hero's ears may hide the start of the sign.
            player.sees("IT");
        }
    }
}
