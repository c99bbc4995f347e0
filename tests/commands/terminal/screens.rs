//! In real play, an independent emulator holds exactly the frame that the game drew.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Size;
use skyhop::app::{App, Level, Setup, Start};
use skyhop::sim::Ticks;
use skyhop::view::Depth;

use super::witness::Witness;

const HEADER: &str =
    "name: 空の道 Café\nhint: 跳べ! Wide characters lie over the scrolling level.\n";
const GRID: &str = "
D
X








         ===              ooo                                    =====                    X
                 |       =====        ----           o o                                  X
  @    o    S    |   XX          S         W    !   ######    S        W      S    ^      X
#############################################################################################
#############################################################################################
";

/// Runs and jumps to the far end and back, with a pause, the overview and the overlay on the way.
#[track_caller]
fn check(theme: &str, window: Size, depth: Depth) {
    let map = format!("{HEADER}theme: {theme}\n{GRID}").parse().unwrap();
    let levels = Arc::new(vec![Level::new(map, Path::new(""))]);
    let start = Instant::now();
    let mut app = App::new(start, Setup { window, depth, ..Setup::new(Start::Play, levels) });
    let (mut witness, mut sent) = (Witness::new(window.width, window.height), Vec::new());
    let mut all = String::new();
    for tick in 0..1000 {
        let keys = match tick {
            0 => "\x1b[?15u\x1b[100u",
            300 => "p",
            302 => "p\x1b[100u",
            550 => "\x1b[100;1:3u\x1b[97u",
            850 | 880 => "m",
            900 | 930 => "o",
            _ if tick % 50 == 10 => "\x1b[32u",
            _ if tick % 50 == 40 => "\x1b[32;1:3u",
            _ => "",
        };
        let now = start + Ticks(tick).duration();
        app.feed(now, keys.as_bytes());
        app.draw(now, &mut sent);
        let text = str::from_utf8(&sent).unwrap();
        witness.check(text, &app.frame());
        all += text;
    }
    for wanted in ["\x1b[P", "\x1b[@", "空"] {
        assert!(all.contains(wanted), "the play never sent {wanted:?}");
    }
}

#[test]
fn at_80_by_24() {
    check("meadow", Size::new(80, 24), Depth::Full);
    check("cavern", Size::new(80, 24), Depth::Basic);
    check("dunes", Size::new(80, 24), Depth::Mono);
}

#[test]
fn at_200_by_50() {
    check("summit", Size::new(200, 50), Depth::Full);
}

#[test]
fn in_a_small_window() {
    check("meadow", Size::new(51, 13), Depth::Full);
}
