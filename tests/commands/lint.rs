//! `skyhop check --lint`, run as a user runs it.

use serde_json::{Value, json};

use crate::common::Scratch;

/// The exit status, and what is printed.
fn lint(map: &str, options: &[&str]) -> (Option<i32>, String) {
    let folder = Scratch::with(&[("a.map", map)]);
    let output = folder.skyhop(&["check", "a.map", "--lint"]).args(options).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

fn lint_json(map: &str) -> (Option<i32>, Value) {
    let (status, out) = lint(map, &["--json"]);
    (status, serde_json::from_str(&out).unwrap())
}

#[test]
fn a_clean_map_gets_only_its_medals() {
    let (status, line) = lint_json("@..........D\n############");
    assert_eq!(
        (status, &line["warnings"], &line["medals"]),
        (Some(0), &json!([]), &json!([2, 3, 5]))
    );
}

#[test]
fn a_warning_fails_a_finishable_map_and_points_at_its_line() {
    let map = "name: Quick\nmedals: 0.1 0.2 0.3\n@..........D\n############";
    let (status, line) = lint_json(map);
    assert_eq!((status, &line["verdict"]), (Some(1), &json!("finishable")));
    let warning = &line["warnings"][0];
    assert_eq!(
        [&warning["kind"], &warning["line"], &warning["column"]],
        [&json!("medal"), &json!(2), &json!(1)]
    );
    let message = warning["message"].as_str().unwrap();
    assert!(lint(map, &[]).1.contains(&format!("  a.map:2:1: warning[medal]: {message}\n")));
}

#[test]
fn an_invalid_map_has_the_same_fields() {
    let (status, line) = lint_json("@.P.D\n#####");
    assert_eq!(
        (status, &line["warnings"], line.get("medals")),
        (Some(1), &json!([]), Some(&Value::Null))
    );
}

#[test]
fn people_are_shown_twenty_warnings_of_a_kind() {
    let (_, out) = lint(&format!("...{0}\n@DX{1}\nXXX{0}", "X".repeat(25), "o".repeat(25)), &[]);
    assert_eq!(out.matches("warning[unreachable]").count(), 20);
    assert!(out.contains("and 5 more"), "{out}");
}
