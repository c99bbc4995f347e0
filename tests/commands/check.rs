//! `skyhop check`, run as a user runs it.

use crate::common::{Pty, Scratch};
use serde_json::{Value, json};

const FLAT: &str = "@.o..D\n######";
const SEALED: &str = "name: Sealed\n\n......X\n@....XDX\nXXXXXXXX";
const SEALED_COIN: &str = "....X\n@D.XoX\nXXXXXX";
const TYPO: &str = "@.?.D\n#####";

/// Runs a command that must end with `status`, and gives its standard output and error.
#[track_caller]
fn check(folder: &Scratch, words: &str, status: i32) -> (String, String) {
    let output = folder.skyhop(&[]).args(words.split(' ')).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.code(), Some(status), "{out}{errors}");
    (out, errors)
}

fn json_lines(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_finishable_map_has_the_agreed_fields() {
    let (out, errors) = check(&Scratch::with(&[("a.map", FLAT)]), "check a.map --json", 0);
    let start = r#"{"path":"a.map","verdict":"finishable","width":6,"height":2,"coins":1,"ticks":"#;
    assert!(out.starts_with(start), "{out}");
    assert_eq!(json_lines(&out)[0]["errors"], json!([]));
    assert_eq!(errors, "");
}

#[test]
fn an_impossible_map_says_how_far_the_player_gets() {
    let folder = Scratch::with(&[("a.map", SEALED)]);
    let line = &json_lines(&check(&folder, "check a.map --json", 1).0)[0];
    assert_eq!((&line["verdict"], &line["ticks"]), (&json!("impossible"), &Value::Null));
    let (row, column) = (&line["furthest"]["line"], &line["furthest"]["column"]);
    assert!(row == 3 && (6..=8).contains(&column.as_u64().unwrap()), "beside the door: {line}");
    let start = format!(
        "a.map: impossible: the goal is out of reach\n  \
         a.map:3:{column}: the player gets this far\n"
    );
    assert!(check(&folder, "check a.map", 1).0.starts_with(&start));
}

#[test]
fn a_no_has_its_reason_under_a_caret() {
    let pit = "name: Wide Pit\n@                  D\n#####          #####";
    let folder = Scratch::with(&[("a.map", pit)]);
    let (out, _) = check(&folder, "check a.map --budget 5000", 1);
    assert_eq!(
        out.lines().skip(2).collect::<Vec<_>>(),
        [
            "  a.map:3:6: this pit is 10 wide; 9 can be jumped",
            "    2 | @                  D",
            "    3 | #####          #####",
            "      |      ^^^^^^^^^^",
        ]
    );
    let message = "this pit is 10 wide; 9 can be jumped";
    assert_eq!(
        json_lines(&check(&folder, "check a.map --budget 5000 --json", 1).0)[0]["reasons"],
        json!([{"kind": "pit", "line": 3, "column": 6, "message": message}])
    );
}

#[test]
fn a_drawn_route_leaves_the_sky_empty_and_the_coins_in_view() {
    let sky = ".\n".repeat(8);
    let folder = Scratch::with(&[("a.map", &format!("...##\n{sky}@.o.!..D\n########"))]);
    let [plain, marked] =
        ["", " --route"].map(|flag| check(&folder, &format!("show a.map{flag}"), 0).0);
    let picture = marked.split("* the route").next().unwrap();
    assert!(picture.contains("($)") && picture.contains('*'), "{marked}");
    assert_eq!(picture.matches("x x").count(), plain.matches("x x").count(), "{marked}");
}

#[test]
fn a_missed_coin_matters_only_when_all_are_asked_for() {
    let folder = Scratch::with(&[("a.map", SEALED_COIN)]);
    check(&folder, "check a.map", 0);
    let start = "a.map: impossible: 1 coin out of reach\n  a.map:2:5: this coin is out of reach\n";
    assert!(check(&folder, "check a.map --all-coins", 1).0.starts_with(start));
    let line = &json_lines(&check(&folder, "check a.map --all-coins --json", 1).0)[0];
    assert_eq!(line["missed_coins"], json!([{"line": 2, "column": 5, "out_of_reach": true}]));
}

#[test]
fn a_small_budget_gives_unknown() {
    let (out, _) = check(&Scratch::with(&[("a.map", FLAT)]), "check a.map --budget 1 --json", 1);
    assert_eq!(json_lines(&out)[0]["verdict"], "unknown");
}

#[test]
fn an_invalid_map_is_a_no_and_a_missing_one_is_trouble() {
    let folder = Scratch::with(&[("typo.map", TYPO)]);
    assert_eq!(check(&folder, "check typo.map", 1).0, "typo.map: invalid: 1 error\n");
    check(&folder, "check gone.map", 2);
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let folder = Scratch::with(&[("a.map", FLAT), ("typo.map", TYPO)]);
    let (out, errors) = check(&folder, "check typo.map gone.map a.map --json", 2);
    let lines = json_lines(&out);
    let verdicts: Vec<_> = lines.iter().map(|line| &line["verdict"]).collect();
    assert_eq!(verdicts, ["invalid", "invalid", "finishable"]);
    let error = &lines[0]["errors"][0];
    assert_eq!((&error["line"], &error["column"]), (&json!(1), &json!(3)));
    assert!(errors.contains("typo.map:1:3") && errors.contains("cannot read gone.map"), "{errors}");
}

#[test]
fn a_folder_comes_in_order_for_any_number_of_jobs() {
    let long = format!("@{}D\n{}", ".".repeat(3000), "#".repeat(3002));
    let folder = Scratch::with(&[("m/a.map", &long), ("m/b/c.txt", SEALED), ("m/d.map", FLAT)]);
    let (out, _) = check(&folder, "check m --json --jobs 1", 1);
    let paths: Vec<_> = json_lines(&out).iter().map(|line| line["path"].clone()).collect();
    assert_eq!(paths, ["m/a.map", "m/b/c.txt", "m/d.map"]);
    assert_eq!(check(&folder, "check m --json --jobs 3", 1), (out, String::new()));
    assert!(check(&folder, "check m", 1).0.ends_with("\n2 finishable, 1 impossible\n"));
}

#[test]
fn routes_mirror_the_folder_and_pass_as_tests() {
    let folder = Scratch::with(&[
        ("m/v1.2.map", FLAT),
        ("m/deep/v1.2.txt", "@..D\nBBBB"),
        ("m/no.map", SEALED),
        ("b.legend", "crate: B"),
    ]);
    check(&folder, "check m --routes r --legend b.legend", 1);
    let (out, _) = check(&folder, "test r", 0);
    assert_eq!(out, "ok   r/deep/v1.2.replay\nok   r/v1.2.replay\n2 passed, 0 failed\n");
}

#[test]
fn routes_that_clash_are_refused_before_any_is_written() {
    let folder = Scratch::with(&[("a/x.map", FLAT), ("a/x.txt", FLAT), ("b/x.map", FLAT)]);
    for paths in ["a", "a/x.map b/x.map", "a/x.txt b"] {
        let (out, errors) = check(&folder, &format!("check {paths} --routes r"), 2);
        assert!(out.is_empty() && errors.contains("both be written to r/x.replay"), "{errors}");
    }
    assert!(!folder.path("r").exists());
}

#[test]
fn a_route_that_cannot_be_written_is_trouble() {
    let (_, errors) =
        check(&Scratch::with(&[("a.map", FLAT), ("r", "")]), "check a.map --routes r", 2);
    assert!(errors.contains("cannot write r/a.replay"), "{errors}");
}

#[test]
fn a_terminal_gets_a_progress_bar_that_is_then_cleared() {
    let folder = Scratch::with(&[("m/a.map", FLAT), ("m/b.map", FLAT)]);
    let terminal = Pty::spawn(folder.skyhop(&["check", "m"]));
    terminal.wait_for("2 finishable");
    assert!(String::from_utf8_lossy(&terminal.output()).contains("Checking ["));
    assert!(!terminal.text().contains("Checking"));
}
