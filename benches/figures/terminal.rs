//! The real process in a terminal: how soon it answers, and what it costs at rest.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::common::{Emulator, Kind, Pty, Scratch, Terminal};
use crate::film::{LARGE, SMALL};
use crate::generate;
use crate::sources::Sources;
use crate::table::{self, Target, Unit};

/// Long enough for whatever a key has set going to end.
const SETTLING: Duration = Duration::from_millis(150);
const REST: Duration = Duration::from_secs(1);

pub fn report(_: &Sources) {
    let scratch = Scratch::new();
    table::begin("In a terminal: the real process, medians");
    starts(&scratch, "no database");
    scratch.write("short.map", "@D\n##");
    Pty::spawn(scratch.game(&["play", "short.map"])).hold_until("d", "Saved");
    starts(&scratch, "with a database");

    let plain = [["d", "s"], ["a", "s"]];
    let kitty = [["\x1b[100u", "\x1b[100;1:3u"], ["\x1b[97u", "\x1b[97;1:3u"]];
    let limit = Target::AtMost(3e-3);
    table::time("Key to the frame that shows it", turn(&scratch, Kind::Plain, plain), limit);
    table::time("... with the kitty protocol", turn(&scratch, Kind::Kitty, kitty), limit);
    let reload = scratch.time_reload(&generate::level(1));
    table::time("Save to the reloaded map", reload, Target::AtMost(0.1));

    for window in [SMALL, LARGE] {
        let terminal = Terminal { columns: window.width, rows: window.height, kind: Kind::Plain };
        let game = terminal.spawn(scratch.game(&[]));
        game.wait_for("Settings");
        if window == SMALL {
            rest("at the title", &game);
        }
        game.send("\r\r");
        for key in "dddddddddddddddddddd dddddddddd".bytes() {
            game.send([key]);
            sleep(Duration::from_millis(30));
        }
        game.send("p");
        game.wait_for("Paused");
        if window == SMALL {
            rest("paused", &game);
        }
        let (figure, peak) =
            (format!("Peak memory in a level, {window}"), game.process().peak_memory());
        table::row(figure, peak as f64, Unit::Bytes, Target::AtMost(12e6));
    }
}

fn starts(scratch: &Scratch, data: &str) {
    scratch.write("level.map", &format!("name: Usual\n{}", generate::level(1)));
    let limit = Target::AtMost(4e-3);
    table::time(format!("Start to the title, {data}"), scratch.time_start(&[], "Settings"), limit);
    let time = scratch.time_start(&["play", "level.map"], "Usual");
    table::time(format!("Start to the first frame of `play`, {data}"), time, limit);
}

/// Turns a standing player round, again and again. `keys` start and stop a step each way.
fn turn(scratch: &Scratch, kind: Kind, keys: [[&str; 2]; 2]) -> Duration {
    scratch.write("room.map", &format!("name: Room\n{}", generate::room(0)));
    let game = Terminal { kind, ..Terminal::default() }.spawn(scratch.game(&["play", "room.map"]));
    game.wait_for("Room");
    // The clock in the status line changes by itself.
    let level = |emulator: &Emulator| emulator.text().split_once('\n').unwrap().1.to_owned();
    table::median(keys.iter().cycle().take(21).map(|[go, stop]| {
        sleep(SETTLING + Duration::from_micros(fastrand::u64(..16_667)));
        let (before, pressed) = (game.look(level), Instant::now());
        game.send(go);
        let shown = game.wait_until("the player to turn", |emulator| level(emulator) != before);
        game.send(stop);
        shown - pressed
    }))
}

fn rest(place: &str, game: &Pty) {
    sleep(SETTLING);
    let (bytes, wake_ups) = (game.output().len(), game.process().wake_ups());
    sleep(REST);
    let (bytes, wake_ups) = (game.output().len() - bytes, game.process().wake_ups() - wake_ups);
    table::row(
        format!("Sent in a second, {place}"),
        bytes as f64,
        Unit::Bytes,
        Target::AtMost(0.0),
    );
    table::row("... wake-ups", wake_ups as f64, Unit::Count, Target::AtMost(0.0));
}
