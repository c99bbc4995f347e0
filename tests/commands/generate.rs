//! `skyhop generate`, run as a user runs it.

use std::fs;

use skyhop::map::{Map, Theme};

use crate::common::Scratch;

/// Runs a command that must end with `status`, and gives its standard output and error.
#[track_caller]
fn run(folder: &Scratch, words: &[&str], status: i32) -> (String, String) {
    let output = folder.skyhop(&["generate"]).args(words).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.code(), Some(status), "{words:?}: {out}{errors}");
    (out, errors)
}

fn printed(words: &[&str]) -> String {
    run(&Scratch::new(), words, 0).0
}

#[test]
fn the_options_make_the_map() {
    let text =
        printed(&["--seed", "a b", "--difficulty", "2", "--length", "90", "--theme", "Reef"]);
    let map: Map = text.parse().unwrap();
    assert_eq!((map.width(), map.header().theme), (90, Theme::Reef));
    assert_eq!(map.header().author.as_deref(), Some("seed a b, difficulty 2"));
}

#[test]
fn a_random_seed_is_named_in_the_map_and_gives_it_again() {
    let text = printed(&["--length", "60"]);
    let seed = text.split_once("seed ").unwrap().1.split_once(',').unwrap().0;
    assert_eq!(printed(&["--length", "60", "--seed", seed]), text);
}

#[test]
fn any_seed_stays_text() {
    for seed in ["// x", "a, b; \"c\"", "{jump}", "../../up", "-1", "日本", "```", "/* [", "x: y"]
    {
        let folder = Scratch::new();
        run(&folder, &[&format!("--seed={seed}"), "--length", "40", "--out", "out"], 0);
        let files: Vec<_> = fs::read_dir(folder.path("out")).unwrap().collect();
        let text = fs::read_to_string(files[0].as_ref().unwrap().path()).unwrap();
        assert_eq!(text.parse::<Map>().unwrap().width(), 40, "{seed}");
    }
}

#[test]
fn a_day_has_one_level() {
    let sunday = printed(&["--daily", "2027-01-10"]);
    assert!(sunday.contains("seed 2027-01-10, difficulty 5"), "{sunday}");
    assert!(printed(&["--daily"]).parse::<Map>().is_ok());
}

#[test]
fn many_are_written_and_none_is_replaced_without_force() {
    let folder = Scratch::with(&[("out/s-3.map", "mine")]);
    let words = ["--seed", "s", "--length", "50", "--count", "3", "--out", "out"];
    assert!(run(&folder, &words, 2).1.contains("out/s-3.map exists; give --force"));
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 1);

    assert_eq!(run(&folder, &[&words[..], &["--force"]].concat(), 0).0, "Wrote 3 maps to out.\n");
    let third = fs::read_to_string(folder.path("out/s-3.map")).unwrap();
    assert_eq!(third, printed(&["--seed", "s-3", "--length", "50"]));
    run(&folder, &words, 2);
}

#[test]
fn a_wrong_call_names_its_cause() {
    let cases: [(&[&str], &str); 11] = [
        (&["--seed", " "], "1 to 200 characters"),
        (&["--seed", "a\x1b[2Jb"], "no control character"),
        (&["--difficulty", "6"], "from 1 to 5"),
        (&["--length", "-5"], "from 40 to 20000"),
        (&["--length", "99999999999"], "from 40 to 20000"),
        (&["--theme", "moon"], "meadow, dunes"),
        (&["--daily", "4/1/2027"], "YYYY-MM-DD"),
        (&["--daily", "2027-02-30"], "no such day"),
        (&["--daily", "--seed", "a"], "cannot be used with"),
        (&["--daily", "9999-12-31", "--count", "2", "--out", "out"], "the calendar ends"),
        (&["--count", "2"], "--out"),
    ];
    for (words, cause) in cases {
        let (out, errors) = run(&Scratch::new(), words, 2);
        assert!(out.is_empty() && errors.contains(cause) && !errors.contains('\x1b'), "{errors}");
    }
}
