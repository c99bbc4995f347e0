//! Recording a game, and watching it.

use rustix::process::Signal;
use serde_json::Value;

use super::{check_end, play, quit, scratch, win};
use crate::common::{Emulator, Kind, Pty, Scratch, eventually};

const RECORD: [&str; 3] = ["walk.map", "--record", "run.replay"];

/// The recording passes `skyhop test`, and expects `ending`.
#[track_caller]
fn check_recording(scratch: &Scratch, ending: &str) {
    let tested = scratch.skyhop(&["test", "run.replay"]).output().unwrap();
    assert!(tested.status.success(), "{tested:?}");
    assert!(scratch.read("run.replay").contains(ending), "{}", scratch.read("run.replay"));
}

#[test]
fn a_win_is_recorded_at_once_and_can_be_watched() {
    let scratch = scratch();
    let mut game = play(&scratch, &RECORD);
    win(&game);
    eventually("the recording", || scratch.path("run.replay").exists());
    check_recording(&scratch, "expect won");
    let at_the_win = scratch.read("run.replay");
    quit(&mut game);
    assert_eq!(scratch.read("run.replay"), at_the_win);

    let mut watch = Pty::spawn(scratch.skyhop(&["watch", "run.replay"]));
    watch.wait_for("The end");
    assert!(watch.text().contains("Short Walk") && watch.text().contains("1/1"));
    watch.send("q");
    check_end(&mut watch, 0);
}

#[test]
fn an_unfinished_game_is_recorded_however_it_ends() {
    let endings: [fn(&mut Pty); 4] = [
        |game| game.send("q"),
        |game| game.send(super::CTRL_C),
        |game| game.process().signal(Signal::TERM),
        Pty::hang_up,
    ];
    for end in endings {
        let scratch = scratch();
        scratch.write("walk.map", "XXXXXX\nX@o XD\nXXXXXX\n");
        let mut game = play(&scratch, &RECORD);
        game.hold_until("d", "1/1");
        end(&mut game);
        assert_eq!(game.wait_for_exit().code(), Some(0));
        check_recording(&scratch, "expect coins == 1");
        check_recording(&scratch, "expect not won");
    }
}

#[test]
fn a_run_with_no_key_pressed_replaces_nothing() {
    let scratch = scratch();
    let mut game = play(&scratch, &RECORD);
    win(&game);
    quit(&mut game);
    let mut again = play(&scratch, &RECORD);
    quit(&mut again);
    assert!(again.text().contains("no key was pressed"), "{}", again.text());
    check_recording(&scratch, "expect won");
}

#[test]
fn a_file_that_is_edited_during_play_is_kept() {
    let scratch = scratch();
    let mut game = play(&scratch, &RECORD);
    scratch.write("run.replay", "mine");
    win(&game);
    game.send(super::CTRL_C);
    check_end(&mut game, 2);
    assert_eq!(scratch.read("run.replay"), "mine");
}

#[test]
fn a_run_from_another_start_is_recorded_and_sets_no_record() {
    let scratch = scratch();
    let mut game = play(&scratch, &[&RECORD[..], &["--at", "4,0"]].concat());
    game.wait_for("no record");
    win(&game);
    quit(&mut game);
    check_recording(&scratch, "at: 4,0");
    check_recording(&scratch, "expect coins == 0");
    assert!(!play(&scratch, &["walk.map", "--at", "4,0"]).text().contains("best"));
}

#[test]
fn a_cast_is_valid_and_ends_on_the_won_level() {
    let scratch = scratch();
    scratch.write("run.replay", "map: walk.map\n60 right\nexpect won\n");
    let arguments = ["watch", "run.replay", "--cast", "run.cast"];
    assert!(scratch.skyhop(&arguments).status().unwrap().success());

    let cast = scratch.read("run.cast");
    let (header, events) = cast.split_once('\n').unwrap();
    let header: Value = serde_json::from_str(header).unwrap();
    assert_eq!([&header["version"], &header["width"], &header["height"]], [2, 80, 24]);
    let (mut emulator, mut last, mut status) = (Emulator::new(80, 24, Kind::Kitty), 0.0, None);
    for line in events.lines() {
        let (time, kind, text): (f64, String, String) = serde_json::from_str(line).unwrap();
        assert!(time >= last && kind == "o", "{line}");
        assert_eq!(emulator.feed(text.as_bytes()), b"", "a cast asks the terminal nothing");
        let top = emulator.text().lines().next().map(String::from);
        (last, status) = (time, top.filter(|top| top.contains("Short Walk")).or(status));
    }
    assert!((1.0..3.0).contains(&last));
    assert_eq!(emulator.modes_left_set(), [""; 0]);

    // The clock shows hundredths only once the level is won.
    let replay = skyhop::replay::Replay::load(scratch.path("run.replay"), &Default::default());
    let won_at = replay.map(|replay| replay.inputs.play(&replay.map).won_at()).unwrap().unwrap();
    assert!(status.as_ref().unwrap().contains(&won_at.to_string()), "{status:?}");
}
