//! The real editor in a terminal: how soon it shows a change, its verdict and its warnings.

use std::time::{Duration, Instant};

use skyhop::map::{Map, Tile, TilePos};
use skyhop::sim::{State, step};
use skyhop::solver::{Options, solve};

use crate::common::{Pty, Scratch};
use crate::sources::Sources;
use crate::table::{self, Unit};

const LIMIT: Duration = Duration::from_millis(100);
/// An answer that takes longer is not waited for, and counts as this.
const LONGEST: Duration = Duration::from_secs(3);
const UNDO: &str = "\x1a";

/// How long the tile, the verdict and the last of the warnings took to show.
type Times = [Duration; 3];

pub fn report(_: &Sources) {
    let scratch = Scratch::new();
    let (mut off, mut on) = (Vec::new(), Vec::new());
    for (number, map) in skyhop::map::numbered_campaign() {
        let editor = Pty::spawn(scratch.game(&["edit", &number.to_string()]));
        editor.wait_until("the first check", |screen| has_warnings(&screen.text()));
        let mut cursor = map.start();
        for (on_route, off_route) in places(&map) {
            for (times, at) in [(&mut off, off_route), (&mut on, on_route)] {
                move_cursor(&editor, &mut cursor, at);
                times.push(place_crate(&editor));
            }
        }
    }
    let title = "The editor: from a key that places a crate in a campaign level to the screen";
    let columns = ["Figure", "Median", "90th percentile", "Worst", "Within 100 ms"];
    table::begin_with(title, &columns);
    for (stage, figure) in ["The tile", "The verdict", "All warnings"].into_iter().enumerate() {
        for (place, runs) in [("off the route", &off), ("in the route's way", &on)] {
            let mut times: Vec<_> = runs.iter().map(|run: &Times| run[stage]).collect();
            times.sort();
            let show = |percent: usize| match times[(times.len() - 1) * percent / 100] {
                time if time >= LONGEST => format!("over {LONGEST:?}"),
                time => Unit::Seconds.show(time.as_secs_f64()),
            };
            let within = times.partition_point(|&time| time <= LIMIT);
            let [median, rare, worst] = [50, 90, 100].map(show);
            println!(
                "| {figure}, {place} | {median} | {rare} | {worst} | {within} of {} |",
                times.len()
            );
        }
    }
}

/// A third and two thirds along the route: the sky that it runs through, and the nearest that is
/// well clear of it.
fn places(map: &Map) -> [(TilePos, TilePos); 2] {
    let (mut state, mut passed, mut stood) = (State::new(map), Vec::new(), Vec::new());
    for buttons in solve(map, Options::default()).route().ticks() {
        step(map, &mut state, buttons);
        let at = state.player.tile();
        passed.push(at);
        stood.extend((state.player.is_grounded() && map.tile(at) == Tile::Sky).then_some(at));
    }
    let apart = |one: TilePos, other: TilePos| {
        one.column.abs_diff(other.column).max(one.row.abs_diff(other.row))
    };
    let rows = |column| (0..map.height()).map(move |row| TilePos::new(column, row));
    let sky = (0..map.width()).flat_map(rows).filter(|&at| map.tile(at) == Tile::Sky);
    let clear: Vec<_> = sky.filter(|&at| passed.iter().all(|&it| apart(at, it) > 2)).collect();
    [1, 2].map(|thirds| {
        let on = stood[stood.len() * thirds / 3];
        (on, *clear.iter().min_by_key(|&&at| apart(at, on)).expect("there is sky to spare"))
    })
}

fn move_cursor(editor: &Pty, cursor: &mut TilePos, to: TilePos) {
    let presses = |by: i32, less: &str, more: &str| {
        if by < 0 { less } else { more }.repeat(by.unsigned_abs() as usize)
    };
    editor.send(presses(to.column - cursor.column, "\x1b[D", "\x1b[C"));
    editor.send(presses(to.row - cursor.row, "\x1b[A", "\x1b[B"));
    editor.wait_for(&format!(" {},{}", to.column, to.row));
    *cursor = to;
}

/// Places one at the cursor, and takes it back.
fn place_crate(editor: &Pty) -> Times {
    let pressed = Instant::now();
    editor.send("X");
    let stages: [fn(&str) -> bool; 3] = [|_| true, has_verdict, has_warnings];
    let times = stages
        .map(|is_shown| wait(editor, pressed, |text| text.contains("unsaved") && is_shown(text)));
    editor.send(UNDO);
    wait(editor, Instant::now(), |text| !text.contains("unsaved") && has_warnings(text));
    times
}

fn wait(editor: &Pty, since: Instant, holds: impl Fn(&str) -> bool) -> Duration {
    while !editor.look(|screen| !screen.is_mid_frame() && holds(&screen.text()))
        && since.elapsed() < LONGEST
    {
        std::thread::sleep(Duration::from_micros(500));
    }
    since.elapsed()
}

fn has_verdict(text: &str) -> bool {
    ["Finishable", "Impossible", "Unknown"].iter().any(|verdict| text.contains(verdict))
}

fn has_warnings(text: &str) -> bool {
    has_verdict(text) && !text.contains("Looking") && !text.contains("so far")
}
