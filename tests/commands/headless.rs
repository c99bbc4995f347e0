//! The commands that need no terminal, run as a user runs them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::common::Scratch;
use serde_json::{Value, json};

const TINY: &str = "| .@.o......D\n| ###########\n";

/// A folder to run commands in.
struct Desk(Scratch);

struct Ran {
    status: i32,
    out: String,
    errors: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Desk {
        Desk(Scratch::with(files))
    }

    fn start(&self, words: &str) -> Child {
        self.0
            .skyhop(&[])
            .args(words.split(' '))
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    fn run(&self, words: &str) -> Ran {
        Ran::from(self.start(words))
    }

    fn feed(&self, words: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.start(words);
        child.stdin.as_mut().unwrap().write_all(input.as_ref()).unwrap();
        Ran::from(child)
    }
}

impl Ran {
    fn from(child: Child) -> Ran {
        let output = child.wait_with_output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Ran { status: output.status.code().unwrap(), out, errors }
    }

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn check_refused(&self, words: &str) {
        assert_eq!(self.status, 2, "{}", self.errors);
        assert!(self.errors.contains(words), "{}", self.errors);
    }
}

#[test]
fn trace_prints_a_line_for_each_tick() {
    let desk = Desk::with(&[("a.replay", &format!("{TINY}10 right\n1 jump\n200 right"))]);
    let ran = desk.run("trace a.replay");
    let lines: Vec<&str> = ran.out.lines().collect();
    assert_eq!((ran.status, lines.len()), (0, 211));
    assert_eq!(
        lines[9],
        r#"{"tick":10,"x":2.7,"y":1.0,"vx":9.0,"vy":0.0,"width":0.6,"height":0.9,"grounded":true,"coins":0,"stomps":0,"deaths":0,"won":false,"dead":false,"gems":0,"keys":0,"shield":false,"wall":0}"#
    );
    let mut ticks = ran.json();
    assert!(ticks[10]["vy"].as_f64().unwrap() < 0.0);
    assert_eq!(desk.run("trace a.replay --last").out.trim_end(), lines[210]);

    // After the win, only the tick moves.
    ticks[209]["tick"] = json!(211);
    assert_eq!((&ticks[209], &ticks[210]["won"]), (&ticks[210], &json!(true)));
}

#[test]
fn expect_sees_each_field_as_it_is_printed() {
    let desk = Desk::with(&[]);
    let mut replay = TINY.to_owned();
    for tick in desk.feed("trace -", format!("{TINY}60 left+jump+walk")).json() {
        replay += "1 left+jump+walk\n";
        let fields = tick.as_object().unwrap();
        replay.extend(fields.iter().map(|(field, value)| format!("expect {field} == {value}\n")));
    }
    let ran = Desk::with(&[("a.replay", &replay)]).run("test a.replay");
    assert_eq!(ran.out, "ok   a.replay\n1 passed, 0 failed\n");
}

#[test]
fn a_bot_is_answered_line_by_line() {
    let desk = Desk::with(&[("a.map", "@.W.o\n###X=")]);
    let mut child = desk.start("trace -");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |line: &str, count: usize| -> Vec<Value> {
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
        let lines = answers.by_ref().take(count);
        lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
    };
    let error = |answer: Vec<Value>| answer[0]["error"].as_str().unwrap().to_owned();

    assert!(error(ask("look", 1)).contains("no map"));
    assert!(error(ask("map: gone.map\n1 wait", 1)).contains("gone.map"));
    assert_eq!(ask("map: a.map\n// go\n\n3 wait", 3)[2]["tick"], 3);
    assert!(error(ask("3 rigt", 1)).contains("`right`"));
    assert!(error(ask("map: a.map", 1)).contains("cannot change"));
    assert!(error(ask("100000000 wait", 1)).contains("100 million"));
    assert!(error(ask("expect grounded\nexpect won", 1)).contains("won is false"));

    let seen = ask("look", 1).remove(0);
    assert_eq!([&seen["tick"], &seen["tiles"]["left"], &seen["tiles"]["top"]], [3, -12, -8]);
    assert_eq!(seen["tiles"]["rows"][9], "............###X=........");
    let walker = json!({"kind":"walker", "x":2.4, "y":1.0, "vx":-2.0, "vy":0.0, "width":0.8, "height":0.7,
        "state":"calm", "facing":-1});
    assert_eq!((&seen["things"][0], &seen["things"][1]["kind"]), (&walker, &json!("coin")));

    assert_eq!(ask("reset", 1)[0]["tick"], 0);
    assert_eq!(ask("1 right", 1)[0]["tick"], 1);
    assert_eq!(Ran::from(child).status, 1);
    assert!(answers.next().is_none());
}

#[test]
fn a_bot_may_end_its_lines_with_a_carriage_return() {
    let desk = Desk::with(&[("a.map", "@.D\n###")]);
    let mut child = desk.start("trace -");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (text, answer) in [("map: a.map\r1 wait\r", r#""tick":1"#), ("\nfly\r", r#""line":3"#)] {
        child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(answer));
    }
    assert_eq!(Ran::from(child).status, 0);
}

#[test]
fn standard_input_is_read_as_a_file_is() {
    let text = format!("rules: 1\n{TINY}30 right\nexpect coins");
    let desk = Desk::with(&[("a.replay", &text)]);
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for flags in ["", " --last"] {
        let expected = desk.run(&format!("trace a.replay{flags}")).out;
        for input in [text.as_bytes(), windows.as_bytes(), &wide] {
            let ran = desk.feed(&format!("trace -{flags}"), input);
            assert_eq!((ran.status, &ran.out), (0, &expected));
        }
    }
    let newer = desk.feed("trace -", text.replace("rules: 1", "rules: 99"));
    newer.check_refused("newer");
    assert_eq!(newer.json().len(), 1);
    desk.feed("trace -", "| @Q\n").check_refused("<stdin>:1:4");
}

#[test]
fn test_reports_each_replay() {
    let desk = Desk::with(&[
        ("t/b.replay", &format!("{TINY}expect grounded")),
        ("t/a/deep.replay", &format!("{TINY}5 wait\nexpect x > 2")),
        ("t/notes.txt", ""),
        ("bad.replay", "\n3 rigt"),
        ("empty/notes.txt", ""),
    ]);
    let message = "expected `x > 2`, but x is 1.5 at tick 5";
    let ran = desk.run("test t --json");
    let expected = [
        json!({"path":"t/a/deep.replay", "passed":false, "failures":[{"line":4, "message":message}]}),
        json!({"path":"t/b.replay", "passed":true, "failures":[]}),
    ];
    assert_eq!((ran.status, ran.json()), (1, expected.to_vec()));

    let out = desk.run("test t").out;
    assert!(out.starts_with(&format!("FAIL t/a/deep.replay\n  t/a/deep.replay:4: {message}\n")));
    assert_eq!(out.lines().filter(|line| line.starts_with("  |")).count(), 24);
    assert!(out.ends_with("ok   t/b.replay\n1 passed, 1 failed\n"));

    let ran = desk.run("test --json bad.replay gone.replay t/b.replay");
    ran.check_refused("bad.replay:2:3");
    let lines = ran.json();
    assert_eq!(lines.iter().map(|line| &line["passed"]).collect::<Vec<_>>(), [false, false, true]);
    assert_eq!(lines[0]["failures"][0]["line"], 2);
    desk.run("test empty").check_refused("no *.replay file in empty");
}

#[test]
fn the_legend_option_serves_where_a_replay_names_none() {
    let desk = Desk::with(&[
        ("a.map", "@Q\n##"),
        ("coin.legend", "coin: Q"),
        ("sky.legend", "sky: Q"),
        ("a.replay", "map: a.map\n9 right\nexpect coins"),
        ("b.replay", "map: a.map\nlegend: sky.legend\n9 right\nexpect not coins"),
    ]);
    assert_eq!(desk.run("test . --legend coin.legend").status, 0);
    desk.run("trace a.replay").check_refused("a.map:1:2");
    desk.run("trace a.replay --legend a.map").check_refused("header lines only");
}

#[test]
fn new_writes_a_finishable_map_and_never_overwrites() {
    let desk = Desk::with(&[("b.map", "mine")]);
    assert_eq!(desk.run("new maps/a.map").status, 0);
    let ran = desk.run("check maps --all-coins");
    assert_eq!(ran.status, 0, "{}", ran.out);
    assert!(desk.run("new it's.map").out.contains("`skyhop play \"it's.map\"`"));
    desk.run("new b.map").check_refused("already exists");
    assert_eq!(desk.0.read("b.map"), "mine");
}

#[test]
fn a_wrong_call_is_explained() {
    let desk = Desk::with(&[]);
    desk.run("chek a.map").check_refused("'check'");
    desk.run("woods").check_refused("no map file of that name");
    desk.run("a.map --color pink").check_refused("auto, always, never");
    desk.run("trace gone.replay").check_refused("cannot read gone.replay");
    assert!(desk.run("--debug a.map --help").out.contains("Usage: skyhop play"));
}

#[test]
fn a_file_of_the_other_kind_is_sent_to_its_command() {
    let (map, replay) = ("@.D\n###", "map: a.map\n9 right");
    let desk = Desk::with(&[("a.map", map), ("a.txt", map), ("a.replay", replay)]);
    for words in ["a.replay", "play a.replay", "check a.replay", "show a.replay"] {
        desk.run(words).check_refused("a replay, not a map; use `skyhop watch` or `skyhop test`");
    }
    for words in ["watch a.map", "test a.map", "trace a.map", "test a.txt"] {
        desk.run(words).check_refused("a map, not a replay; use `skyhop play` or `skyhop check`");
    }
}

#[test]
fn man_replaces_only_pages_that_it_wrote_and_nobody_has_edited() {
    let desk = Desk::with(&[("skyhop.1", "Mine.")]);
    assert_eq!(desk.run("man --dir .").status, 2);
    assert!(desk.0.read("skyhop.1") == "Mine." && !desk.0.path("skyhop-play.1").exists());
    assert_eq!(desk.run("man --dir . --force").status, 0);
    assert_eq!(desk.run("man --dir .").status, 0);
    desk.0.write("skyhop-play.1", &(desk.0.read("skyhop-play.1") + "Mine.\n"));
    assert_eq!(desk.run("man --dir .").status, 2);
}

#[test]
fn every_command_has_an_example_a_page_and_completions() {
    let desk = Desk::with(&[]);
    let completions = desk.run("completions bash").out;
    assert!(desk.run("man").out.contains(".TH skyhop 1"));
    assert_eq!(desk.run("man --dir pages").status, 0);
    for command in ["play", "watch", "new", "show", "check", "test", "trace", "completions", "man"]
    {
        let help = desk.run(&format!("{command} --help")).out;
        let (_, examples) = help.split_once("Examples:").unwrap();
        assert!(examples.contains(&format!("skyhop {command}")));
        assert!(completions.contains(command));
        assert!(desk.0.path(&format!("pages/skyhop-{command}.1")).exists());
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::with(&[("a.replay", &format!("{TINY}900000 wait\nexpect won"))]);
    for (words, status) in [("trace a.replay", 0), ("test a.replay", 1), ("completions zsh", 0)] {
        let mut child = desk.start(words);
        drop(child.stdout.take());
        let ran = Ran::from(child);
        assert_eq!((ran.status, ran.errors.as_str()), (status, ""), "{words}");
    }
}

#[test]
fn no_control_character_of_a_file_or_its_name_is_printed() {
    let evil = "\x1b[2J\u{9b}\u{202e}";
    let name = format!("t/{evil}.replay");
    let desk = Desk::with(&[
        (&name, &format!("| name: {evil}\n{TINY}expect screen \"{evil}\"")),
        ("t/b.replay", &format!("map: {evil}\nexpect won")),
        ("t/c.replay", &format!("1 {evil}")),
    ]);
    for words in ["test t", "test t --json", &format!("new {name}"), &format!("x{evil}")] {
        let ran = desk.run(words);
        let printed = ran.out + &ran.errors;
        assert!(!printed.contains(['\x1b', '\u{9b}', '\u{202e}']), "{printed:?}");
    }
}
