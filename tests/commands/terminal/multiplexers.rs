//! The game inside real zellij and real screen, each of which is a terminal emulator of its own.

use std::path::Path;
use std::process::Command;

use skyhop::term::modes;

use super::{CTRL_C, scratch, win};
use crate::common::{Emulator, Kind, Pty, SKYHOP, Scratch, poll};

/// How many frames are played between two looks at the screen.
const FRAMES_IN_A_PART: usize = 30;

#[derive(Clone, Copy, Debug)]
enum Multiplexer {
    Zellij,
    Screen,
}

impl Multiplexer {
    /// Runs a shell script in one pane that fills the window. The session ends with the script.
    fn start(self, scratch: &Scratch, script: &str) -> Pty {
        // A failed test kills the client, which zellij's server outlives. The folder goes too.
        let watchdog = "(while [ -e script.sh ]; do sleep 1; done; kill $$) &";
        scratch.write("script.sh", &format!("{watchdog}\n{script}"));
        let mut command = match self {
            Multiplexer::Zellij => zellij(scratch),
            Multiplexer::Screen => screen(scratch),
        };
        command.env("HOME", scratch.path("")).env("SKYHOP", SKYHOP).env("LANG", "C.UTF-8");
        command.env_remove("STY").env_remove("ZELLIJ").env_remove("ZELLIJ_SESSION_NAME");
        Pty::spawn(command)
    }
}

fn zellij(scratch: &Scratch) -> Command {
    let settings = r#"
        pane_frames false
        show_startup_tips false
        show_release_notes false
        session_serialization false
        on_force_close "quit"
        default_mode "locked"
        default_layout "./layout.kdl"
    "#;
    scratch.write("config.kdl", settings);
    scratch.write(
        "layout.kdl",
        r#"layout { pane command="sh" close_on_exit=true { args "script.sh"; }; }"#,
    );
    let mut command = scratch.command("zellij", &["--config", "config.kdl"]);
    for name in ["ZELLIJ_SOCKET_DIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "TMPDIR"] {
        command.env(name, scratch.path(""));
    }
    command
}

fn screen(scratch: &Scratch) -> Command {
    scratch.write("screenrc", "startup_message off\nautodetach off\n");
    let mut command = scratch.command("screen", &["-c", "screenrc", "sh", "script.sh"]);
    command.env("SCREENDIR", scratch.path("sockets"));
    command
}

/// The frames of the campaign's recording of the level `number`, as the game sends them.
fn film(scratch: &Scratch, number: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/campaign");
    let mut files = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let is_wanted = |name: &str| name.starts_with(number) && name.ends_with(".replay");
    let replay = files.find(|file| is_wanted(file.file_name().unwrap().to_str().unwrap())).unwrap();
    let arguments = ["watch", replay.to_str().unwrap(), "--cast", "film.cast", "--color", "256"];
    assert!(scratch.skyhop(&arguments).status().unwrap().success());
    let text = |line| serde_json::from_str::<(f64, String, String)>(line).unwrap().2;
    let mut frames: Vec<String> = scratch.read("film.cast").lines().skip(1).map(text).collect();
    // The first and the last only set and undo a film's modes.
    frames[0] = String::from_utf8_lossy(modes::ENTER).into_owned();
    frames.pop();
    frames
}

/// Each cell's character, its paper, and its ink if that shows.
fn picture(emulator: &Emulator) -> Vec<(char, Option<avt::Color>, Option<avt::Color>)> {
    let look = |cell: &avt::Cell| {
        let ink = cell.pen().foreground().filter(|_| cell.char() != ' ');
        (cell.char(), cell.pen().background(), ink)
    };
    let rows = emulator.terminal.screen().visible_rows();
    rows.flat_map(|row| row.cells().iter().map(look).collect::<Vec<_>>()).collect()
}

/// Plays a level that scrolls sideways and one that scrolls down, a part at each press of Enter.
fn check_replays(multiplexer: Multiplexer) {
    for level in ["1-1", "3-1"] {
        let scratch = Scratch::new();
        let parts: Vec<String> =
            film(&scratch, level).chunks(FRAMES_IN_A_PART).map(<[_]>::concat).collect();
        assert!(parts.len() > 10);
        for (index, part) in parts.iter().enumerate() {
            scratch.write(&format!("part-{index:04}"), part);
        }
        let script =
            "stty -echo -opost; echo Ready; for part in part-*; do read x; cat $part; done; read x";
        let mut client = multiplexer.start(&scratch, script);
        client.wait_for("Ready");
        let mut meant = Emulator::new(80, 24, Kind::Mute);
        for (index, part) in parts.iter().enumerate() {
            meant.feed(part.as_bytes());
            client.send("\r");
            let wanted = picture(&meant);
            let is_right = poll(|| (client.look(picture) == wanted).then_some(())).is_some();
            assert!(is_right, "{level}, part {index}:\n{}for\n{}", client.text(), meant.text());
        }
        client.send("\r");
        client.wait_for_exit();
    }
}

fn check_play(multiplexer: Multiplexer) {
    let scratch = scratch();
    let script = "\"$SKYHOP\" play walk.map --data-dir data; echo Ended with $?; read x";
    let mut client = multiplexer.start(&scratch, script);
    client.wait_for("Short Walk");
    win(&client);
    client.send(CTRL_C);
    client.wait_until("a clear screen", |emulator| emulator.text().trim() == "Ended with 0");
    client.send("\r");
    client.wait_for_exit();
}

#[test]
#[ignore = "needs zellij"]
fn zellij_shows_what_was_meant() {
    check_replays(Multiplexer::Zellij);
    check_play(Multiplexer::Zellij);
}

#[test]
#[ignore = "needs screen"]
fn screen_shows_what_was_meant() {
    check_replays(Multiplexer::Screen);
    check_play(Multiplexer::Screen);
}
