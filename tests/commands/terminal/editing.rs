//! `skyhop edit`, and "Make".

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use rustix::process::Signal;

use super::{check_end, quit};
use crate::common::{Pty, Scratch, eventually};

const LEVEL: &str = "// Mine.\r\nname: Steps\r\n\r\n@ o   D\r\n  // The floor.\r\n1111111\r\n";

const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";
const ESC: &str = "\x1b";
const SAVE: &str = "\x13";
const UNDO: &str = "\x1a";
const LEAVE: &str = "\x11";
const DETAILS: &str = "\x05";

fn edit(scratch: &Scratch, file: &str) -> Pty {
    let editor = Pty::spawn(scratch.game(&["edit", file]));
    editor.wait_for("[Pencil]");
    editor
}

/// The editor on `LEVEL`, with a crate typed beside the start.
fn with_a_change() -> (Scratch, Pty) {
    let scratch = Scratch::with(&[("a.map", LEVEL)]);
    let editor = edit(&scratch, "a.map");
    editor.send(format!("{RIGHT}x"));
    editor.wait_for("unsaved");
    (scratch, editor)
}

fn save(editor: &Pty) {
    editor.send(SAVE);
    editor.wait_for("Saved ");
}

/// Drags with `button` from one cell of the screen to another.
fn drag(editor: &Pty, button: u8, from: (usize, usize), to: (usize, usize)) {
    let report = |button, (x, y), end| format!("\x1b[<{button};{};{}{end}", x + 1, y + 1);
    editor
        .send(report(button, from, 'M') + &report(button + 32, to, 'M') + &report(button, to, 'm'));
}

fn click(editor: &Pty, label: &str) {
    editor.wait_for(label);
    let text = editor.text();
    let at = text.lines().enumerate().find_map(|(y, line)| Some((line.find(label)?, y))).unwrap();
    drag(editor, 0, at, at);
}

#[test]
fn a_save_changes_only_what_was_edited() {
    let (scratch, mut editor) = with_a_change();
    editor.send(format!("{DOWN}{RIGHT}{RIGHT} {RIGHT} {UNDO}"));
    save(&editor);
    assert_eq!(scratch.read("a.map"), LEVEL.replace("@ ", "@X").replace("1111111", "111 111"));
    editor.send(LEAVE);
    check_end(&mut editor, 0);
}

#[test]
fn a_save_keeps_the_encoding_the_link_and_the_permissions() {
    let utf16 = |text: &str| {
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    let marked = |text: &str| format!("\u{feff}{text}").into_bytes();
    let latin = |text: &str| [b"// Caf\xe9\n", text.as_bytes()].concat();
    for encode in [utf16, marked, latin] as [fn(&str) -> Vec<u8>; 3] {
        let scratch = Scratch::new();
        let real = scratch.path("real.map");
        fs::write(&real, encode(LEVEL)).unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.map", scratch.path("link.map")).unwrap();
        let mut editor = edit(&scratch, "link.map");
        // Leaving at once must not cut the save short.
        editor.send(format!("{RIGHT}o{SAVE}\x03"));
        check_end(&mut editor, 0);
        assert_eq!(fs::read(&real).unwrap(), encode(&LEVEL.replace("@ ", "@o")));
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}

#[test]
fn a_newcomer_draws_with_the_mouse_and_finishes() {
    let scratch = Scratch::new();
    let editor = edit(&scratch, "new.map");
    editor.wait_for("Finishable: a bot took");
    drag(&editor, 2, (16, 16), (62, 16));
    editor.wait_for("Impossible: this pit");
    drag(&editor, 0, (16, 16), (62, 16));
    editor.wait_for("Finishable: a bot took");
    click(&editor, "($)");
    editor.wait_for("o coin: Collected");
    drag(&editor, 0, (20, 14), (28, 14));
    click(&editor, "Play");
    editor.hold_until("d", "You finished it in");
    editor.send("\t");
    editor.wait_for("[Pencil]");
    editor.wait_for("+ your trail");
    assert!(editor.text().matches('+').count() > 1, "no trail in\n{}", editor.text());
    assert!(!scratch.path("new.map").exists());
    click(&editor, "Save");
    editor.wait_for("Saved new.map");
    assert!(scratch.read("new.map").ends_with(".@..ooo.........D.\n##################\n"));
}

#[test]
fn the_main_screen_explains_itself_and_stays_put() {
    let scratch = Scratch::new();
    let editor = edit(&scratch, "new.map");
    let row_of_door = || editor.text().lines().position(|line| line.contains("/''\\"));
    editor.wait_for("Finishable");
    editor.wait_for("esc menu");
    let before = row_of_door().unwrap();
    editor.send(format!("{RIGHT}{RIGHT}{DOWN} "));
    for words in ["unsaved", "Space erases", "* bot's route", "ctrl-s save", "ctrl-q leave"] {
        editor.wait_for(words);
    }
    assert_eq!(row_of_door(), Some(before));
    editor.wait_for("eraser earth crate island coin  spikes walker spring flag  door  start");
    editor.wait_for("scroll < ^ v >");
    click(&editor, " eraser ");
    editor.wait_for("eraser: Draws sky");
    click(&editor, "ctrl-r from start");
    editor.wait_for("From the start");
}

#[test]
fn tab_plays_from_the_cursor() {
    let scratch = Scratch::with(&[("a.map", "XXXXXXX\nX@X  DX\nXXXXXXX\n")]);
    let editor = edit(&scratch, "a.map");
    editor.wait_for("Impossible");
    editor.send(format!("{RIGHT}{RIGHT}\t"));
    editor.wait_for("From the cursor");
    editor.hold_until("d", "You finished it in");
}

#[test]
fn the_header_and_signs_are_typed_in_place() {
    let scratch = Scratch::with(&[("a.map", LEVEL)]);
    let editor = edit(&scratch, "a.map");
    editor.send(format!(
        "{RIGHT}?Mind the G\u{e4}p\r{DETAILS} II{DOWN}{DOWN}{DOWN}{RIGHT}{DOWN}{DOWN}9 8 7{DOWN}"
    ));
    editor.wait_for("from fastest to slowest");
    editor.send("\x15\r");
    editor.wait_for_no("author");
    editor.send(DETAILS);
    click(&editor, "Take the suggested medals");
    save(&editor);
    let header = "name: Steps II\r\nsay: Mind the G\u{e4}p\r\ntheme: dunes\r\nmedals: ";
    assert!(scratch.read("a.map").contains(header), "{}", scratch.read("a.map"));
}

#[test]
fn the_lint_follows_a_change() {
    let scratch = Scratch::with(&[("a.map", "@     D\n###X###\n  X X\n  XXX\n")]);
    let editor = edit(&scratch, "a.map");
    editor.send(format!("{RIGHT}{RIGHT}{RIGHT}{DOWN}{DOWN}o"));
    editor.wait_for("1 warning: this coin is out of reach");
    editor.send(UNDO);
    editor.wait_for_no("out of reach");
}

#[test]
fn an_imported_form_is_saved_as_a_new_map() {
    let table = "@,,D\n#,#,#\n";
    let scratch = Scratch::with(&[("a.csv", table), ("a.map", LEVEL)]);
    save(&edit(&scratch, "a.csv"));
    assert_eq!(
        ["a.csv", "a.map", "a-2.map"].map(|file| scratch.read(file)),
        [table, LEVEL, "@.D\n###\n"]
    );
}

#[test]
fn what_is_no_map_is_refused() {
    let scratch = Scratch::with(&[("notes.txt", "Buy eggs, and some flour.\n")]);
    let output = scratch.game(&["edit", "notes.txt"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("notes.txt:1:"));
}

#[test]
fn a_change_from_outside_is_loaded_or_asked_about() {
    let (scratch, editor) = with_a_change();
    let theirs = LEVEL.replace("Mine", "Theirs");
    scratch.write("a.map", &theirs);
    editor.wait_for("changed from outside");
    editor.send(SAVE);
    editor.wait_for("Overwrite it");
    editor.send("\r");
    editor.wait_for_no("Overwrite it");
    editor.send(SAVE);
    editor.wait_for("Overwrite it");
    assert_eq!(scratch.read("a.map"), theirs);
    click(&editor, "Overwrite it");
    editor.wait_for("Saved ");
    assert_eq!(scratch.read("a.map"), LEVEL.replace("@ ", "@X"));

    scratch.write("a.map", "XXX\nX@XD\nXXX\n");
    editor.wait_for("Impossible");
}

#[test]
fn unsaved_work_survives_a_hang_up_and_a_kill() {
    let (scratch, mut editor) = with_a_change();
    editor.hang_up();
    editor.wait_for_exit();
    let mut editor = edit(&scratch, "./a.map");
    editor.wait_for("Your unsaved work is back");
    editor.send(format!("{RIGHT}{RIGHT}="));
    eventually("a copy is kept", || {
        let files = walkdir::WalkDir::new(scratch.path("")).into_iter().flatten();
        files
            .filter(|file| file.path().extension().is_some_and(|it| it == "map"))
            .any(|file| fs::read_to_string(file.path()).is_ok_and(|text| text.contains("@X=")))
    });
    editor.process().signal(Signal::KILL);
    editor.wait_for_exit();
    assert_eq!(scratch.read("a.map"), LEVEL);

    // The work that comes back does not silently replace what was written meanwhile.
    scratch.write("a.map", "@D\n##\n");
    let mut editor = edit(&scratch, "a.map");
    editor.send(SAVE);
    click(&editor, "Overwrite it");
    editor.wait_for("Saved ");
    assert_eq!(scratch.read("a.map"), LEVEL.replace("@ o", "@X="));
    quit(&mut editor);
    assert!(!edit(&scratch, "a.map").text().contains("unsaved"));
}

#[test]
fn leaving_asks_about_unsaved_work() {
    let (scratch, mut editor) = with_a_change();
    editor.send(LEAVE);
    click(&editor, "Leave, and lose");
    check_end(&mut editor, 0);
    assert_eq!(scratch.read("a.map"), LEVEL);
    assert!(!edit(&scratch, "a.map").text().contains("unsaved"));
}

#[test]
fn make_lists_ones_own_levels() {
    let scratch = Scratch::new();
    let game = Pty::spawn(scratch.game(&[]));
    click(&game, "Make");
    click(&game, "New level");
    game.wait_for("Finishable");
    game.send(format!("{DETAILS}\x15Lava Land\r{LEAVE}\r"));
    game.wait_for("> Lava Land");
    game.send("\x7fy");
    game.wait_for_no("Lava Land");
    game.send(ESC);
    game.wait_for("Settings");
}

#[test]
fn every_part_is_drawn_in_any_window() {
    let (_scratch, mut editor) = with_a_change();
    for (columns, rows) in [(24, 8), (59, 17), (200, 60), (60, 16)] {
        editor.resize(columns, rows);
        for (open, shown) in [
            ("\x10", "Tiles"),
            (DETAILS, "name"),
            (LEAVE, "Save and"),
            ("?", "sign says"),
            (ESC, "Play from"),
        ] {
            editor.send(open);
            editor.wait_for(shown);
            editor.send(ESC);
            editor.wait_for_no(shown);
        }
    }
    quit(&mut editor);
}
