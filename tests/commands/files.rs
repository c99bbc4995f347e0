//! Which files commands find, and which they refuse to replace.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::common::Scratch;

const FLAT: &str = "@.o..D\n######\n";

/// Runs a shell script that must end with `status`, and gives all that it prints.
#[track_caller]
fn run(scratch: &Scratch, script: &str, status: i32) -> String {
    let output =
        scratch.shell(&format!("exec 2>&1; {}", script.replace("skyhop ", "$0 "))).output();
    let output = output.unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(status), "{script}\n{printed}");
    printed
}

/// The paths that `check` reports on.
fn checked(scratch: &Scratch, folder: &str) -> Vec<String> {
    let printed = run(scratch, &format!("skyhop check {folder}"), 0);
    printed.lines().filter_map(|line| Some(line.split_once(": finishable")?.0.into())).collect()
}

#[track_caller]
fn check_kept(scratch: &Scratch, command: &str, file: &str) {
    let before = fs::read(scratch.path(file)).unwrap();
    let printed = run(scratch, command, 2);
    assert!(printed.starts_with("error") && printed.contains(file), "{printed}");
    assert_eq!(fs::read(scratch.path(file)).unwrap(), before);
}

fn with_route() -> Scratch {
    let scratch = Scratch::with(&[("a.txt", FLAT)]);
    run(&scratch, "skyhop check a.txt --routes .", 0);
    scratch
}

#[test]
fn no_command_replaces_a_file_of_someone_elses() {
    let test = "map: level.txt\nlegend: my.legend\n40 right\nexpect won\n";
    let files =
        [("level.txt", FLAT), ("my.legend", "sky: -"), ("level.replay", test), ("notes", "mine")];
    let scratch = Scratch::with(&files);
    for (file, _) in files {
        check_kept(&scratch, &format!("skyhop play level.txt --record {file}"), file);
        check_kept(&scratch, &format!("skyhop watch level.replay --cast {file}"), file);
    }
    check_kept(&scratch, "skyhop check level.txt --routes .", "level.replay");
    symlink("notes", scratch.path("link")).unwrap();
    check_kept(&scratch, "skyhop watch level.replay --cast link", "link");
}

#[test]
fn what_skyhop_wrote_is_replaced_until_it_is_edited() {
    let scratch = with_route();
    scratch.write("a.txt", "@.......D\n#########");
    run(&scratch, "skyhop check a.txt --routes . && skyhop test a.replay", 0);
    let route = scratch.read("a.replay");
    scratch.write("a.replay", &route.replace('\n', "\r\n"));
    run(&scratch, "skyhop check a.txt --routes .", 0);

    for edited in [route.clone() + "// mine\n", route.replace(" right", "0 right")] {
        scratch.write("a.replay", &edited);
        check_kept(&scratch, "skyhop check a.txt --routes .", "a.replay");
    }
    run(&scratch, "skyhop check a.txt --routes . --force", 0);
    assert_eq!(scratch.read("a.replay"), route);
}

#[test]
fn one_kind_does_not_replace_another() {
    let scratch = with_route();
    run(
        &scratch,
        "cp a.replay b.replay; for n in 1 2; do skyhop watch a.replay --cast a.cast; done",
        0,
    );
    check_kept(&scratch, "skyhop watch a.replay --cast b.replay", "b.replay");
    check_kept(&scratch, "skyhop play a.txt --record a.cast", "a.cast");
    scratch.write("a.cast", &scratch.read("a.cast").replace("\"a\"", "\"Mine\""));
    check_kept(&scratch, "skyhop watch a.replay --cast a.cast", "a.cast");
}

#[test]
fn a_route_of_the_first_release_is_replaced_until_it_is_edited() {
    let old = "rules: 1\nmap: a.map\n| @D\n| ##\n9 wait\nexpect x == 0.5\nexpect y == 1.0\n\
        expect coins == 0\nexpect stomps == 0\nexpect deaths == 0\nexpect not won\n";
    let scratch =
        Scratch::with(&[("a.map", FLAT), ("a.replay", &format!("{old}expect grounded\n"))]);
    check_kept(&scratch, "skyhop check a.map --routes .", "a.replay");
    scratch.write("a.replay", old);
    run(&scratch, "skyhop check a.map --routes . && skyhop test a.replay", 0);
}

#[test]
fn force_spares_what_the_command_itself_needs() {
    let scratch = with_route();
    check_kept(&scratch, "skyhop play a.txt --record a.txt --force", "a.txt");
    check_kept(&scratch, "skyhop watch a.replay --cast a.replay --force", "a.replay");
    let printed = run(&scratch, "skyhop play a.txt --data-dir d --record d/skyhop.db --force", 2);
    assert!(printed.contains("needs d/skyhop.db"), "{printed}");
}

#[test]
fn a_path_that_cannot_be_written_is_refused_at_the_start() {
    let scratch = with_route();
    fs::create_dir(scratch.path("folder")).unwrap();
    fs::set_permissions(scratch.path("a.replay"), fs::Permissions::from_mode(0o444)).unwrap();
    for path in ["a.txt/run", "folder", "new/", "a.replay", &"n".repeat(300)] {
        let printed = run(&scratch, &format!("skyhop play a.txt --record {path}"), 2);
        assert!(printed.starts_with(&format!("error: cannot write {path}: ")), "{printed}");
    }
}

#[test]
fn links_pipes_and_empty_files_are_written_through() {
    let scratch = with_route();
    let cast = |file| format!("skyhop watch a.replay --cast {file}");
    run(
        &scratch,
        &format!("touch empty; {0}; ln -s empty link; {1}", cast("empty"), cast("link")),
        0,
    );
    assert!(scratch.path("link").is_symlink() && scratch.read("empty").contains("\"version\":2"));
    assert!(run(&scratch, &cast("/dev/stdout"), 0).contains("\"version\":2"));
}

#[test]
fn a_replay_is_never_too_long_to_read_back() {
    // The copy's rows are filled out with sky, which takes it past the limit.
    let map =
        format!("name: {}\n@D{}\n{}", "n".repeat(16_000_000), ".".repeat(998), "#\n".repeat(999));
    let scratch = Scratch::with(&[("a.map", &map)]);
    let map = skyhop::map::Map::load(scratch.path("a.map"), &Default::default()).unwrap();
    let (path, inputs) = (scratch.path("a.map"), Default::default());
    let save = |map_path| {
        let paths = skyhop::replay::Paths { map: map_path, legend: None };
        skyhop::replay::save(&scratch.path("a.replay"), &map, &inputs, paths)
    };
    save(Some(&path)).unwrap();
    assert!(save(None).unwrap_err().to_string().contains("16 MiB"));
    assert!(scratch.read("a.replay").contains("map: a.map\nexpect x"));
}

#[test]
fn linked_folders_are_searched_once() {
    let scratch = Scratch::with(&[("m/real/a.map", FLAT), ("far/b.map", FLAT), ("other.map", "?")]);
    for (target, link) in [
        ("../far", "m/in"),
        ("real", "m/alias"),
        ("..", "m/up"),
        ("../m", "far/back"),
        (".", "m/loop"),
    ] {
        symlink(target, scratch.path(link)).unwrap();
    }
    assert_eq!(checked(&scratch, "m"), ["m/in/b.map", "m/real/a.map"]);
    scratch.write("far/b.replay", "map: b.map\nexpect won");
    assert!(run(&scratch, "skyhop test m", 1).contains("FAIL m/in/b.replay"));
    symlink("gone", scratch.path("m/lost")).unwrap();
    assert!(run(&scratch, "skyhop check m", 0).contains("the link m/lost leads nowhere"));
}

#[test]
fn a_pack_is_in_order_and_its_papers_are_not_maps() {
    let scratch = Scratch::with(&[
        ("m/10.map", FLAT),
        ("m/2.csv", "@,D\n#,#"),
        ("m/1.txt", FLAT),
        ("m/README.txt", "Read me."),
        ("m/LICENSE-MIT.txt", "Use it."),
        ("m/package.json", "{}"),
    ]);
    assert_eq!(checked(&scratch, "m"), ["m/1.txt", "m/2.csv", "m/10.map"]);
}

#[test]
fn a_folders_legend_serves_the_maps_in_and_under_it() {
    let scratch = Scratch::with(&[
        ("m/skyhop.legend", "crate: Q\ndoor: E"),
        ("m/a.map", "@.E\nQQQ"),
        ("m/deep/skyhop.legend", "coin: E\ndoor: G"),
        ("m/deep/b.map", "@EG\nQQQ"),
        ("far/c.map", "@.E\nQQQ"),
        ("other.legend", "sky: E"),
    ]);
    symlink("../far", scratch.path("m/linked")).unwrap();
    assert!(run(&scratch, "skyhop check m --routes r && skyhop test r", 0).contains("3 passed"));
    assert!(run(&scratch, "cd m/deep && skyhop check b.map", 0).contains("1 of 1 coin"));
    assert!(run(&scratch, "cd m && skyhop check ../far/c.map", 1).contains("unknown glyph"));
    assert!(run(&scratch, "skyhop check m/a.map --legend other.legend", 1).contains("glyph `Q`"));
    scratch.write("m/skyhop.legend", "crat: Q");
    assert!(run(&scratch, "skyhop check m/a.map", 1).contains("skyhop.legend:1:1"));
}

#[test]
fn a_map_may_be_a_built_in_level_or_standard_input() {
    let scratch = Scratch::with(&[("a.map", FLAT), ("1-2", "@D\n##")]);
    assert!(
        run(&scratch, "skyhop check 1-1 --routes r && skyhop test r", 0).starts_with("1-1: fin")
    );
    assert!(run(&scratch, "skyhop check 1-2 --json", 0).contains(r#""width":2,"#));
    assert_eq!(run(&scratch, "skyhop show - < a.map", 0), run(&scratch, "skyhop show a.map", 0));
    run(&scratch, "skyhop check - --routes r < a.map && skyhop test r/stdin.replay", 0);
    assert!(run(&scratch, "echo @Q | skyhop check -", 1).contains("<stdin>:1:2"));
    assert!(run(&scratch, "printf 'map: 1-1\\nlook\\n' | skyhop trace -", 0).contains("tiles"));
}

#[test]
fn what_is_no_map_is_called_what_it_is() {
    let scratch = Scratch::with(&[("m/a.png", "\u{89}PNG\r\n\x1a\n\0\0\0\rIHDR")]);
    assert!(run(&scratch, "skyhop show m", 2).contains("cannot read m: it is a folder"));
    assert!(run(&scratch, "skyhop check m/a.png", 1).contains("a binary file"));
}
