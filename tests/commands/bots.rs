//! What `trace -` offers a bot beyond a replay's own lines.

use serde_json::{Value, json};

use crate::common::Scratch;

const TINY: &str = "| .@.o......D\n| ###########\n";

/// The answers to `lines`, which must end with `status`.
#[track_caller]
fn answers(lines: &str, status: i32) -> Vec<Value> {
    let output = Scratch::with(&[("in", lines)]).shell("$0 trace - < in").output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    let out = String::from_utf8(output.stdout).unwrap();
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn last(lines: &str) -> Value {
    answers(lines, 0).pop().unwrap()
}

#[track_caller]
fn check_error(lines: &str, words: &str) {
    let answer = last(&format!("{TINY}{lines}"));
    assert!(answer["error"].as_str().is_some_and(|error| error.contains(words)), "{answer}");
}

#[test]
fn skip_answers_for_its_last_tick_alone() {
    let skipped = answers(&format!("{TINY}skip 30 right+jump\nSKIP 0 wait"), 0);
    let stepped = last(&format!("{TINY}30 right+jump"));
    assert_eq!(skipped, [stepped.clone(), stepped]);
    check_error("skip right", "not a count");
    check_error("skip", "not a count");
    check_error("skip 100000001 wait", "100 million");
}

#[test]
fn a_restored_game_goes_on_as_the_saved_one_did() {
    let lines = "skip 5 right\nsave a b\nskip 20 right\nreset\nrestore a b\nskip 20 right\nsave a b\nrestore a b";
    let seen = answers(&format!("{TINY}{lines}"), 0);
    assert_eq!([&seen[1], &seen[4]], [&seen[0]; 2]);
    assert_eq!([&seen[5], &seen[7]], [&seen[2]; 2]);
    assert_eq!([&seen[0]["coins"], &seen[2]["coins"], &seen[3]["tick"]], [0, 1, 0]);
    check_error("restore 7", "no save named `7`");
    check_error("save 7\nforget 7\nrestore 7", "no save named");
    check_error("save", "needs a name");
    check_error(&format!("save {}", "n".repeat(201)), "200 bytes");
}

#[test]
fn the_saves_are_bounded() {
    // So many things leave room for few saves.
    let map = format!("| @\n{}", format!("| {}\n", "^".repeat(1000)).repeat(250));
    let saves: String = (0..=4000).map(|number| format!("save {number}\n")).collect();
    let seen = answers(&format!("{map}{saves}save 0\nforget 1\nsave more"), 0);
    let errors: Vec<_> = seen.iter().filter_map(|answer| answer["error"].as_str()).collect();
    assert!(matches!(errors[..], [error] if error.contains("4000 saves")), "{errors:?}");
}

#[test]
fn new_begins_another_map() {
    let seen = answers(&format!("{TINY}save a\nnew\n| @D\n| ##\nskip 9 right\nrestore a\nnew"), 0);
    assert_eq!(
        (seen.len(), &seen[1]["won"], seen[2]["error"].is_string()),
        (3, &json!(true), true)
    );
    check_error("look\nnew\nlook", "no map");
    check_error("look\nnew\n| @Q", "unknown glyph");
    answers(&format!("{TINY}expect won\nnew\n{TINY}look"), 1);
}

#[test]
fn look_all_sees_the_whole_map() {
    let far = ".".repeat(40);
    let seen = last(&format!("| @{far}CD\n| #{far}X=\nlook all"));
    assert_eq!(seen["map"], json!({"width": 43, "height": 2, "goal": "door", "coins": 0}));
    assert_eq!(
        seen["tiles"],
        json!({"left": 0, "top": 0, "rows": [format!(".{far}.."), format!("#{far}X=")]})
    );
    assert_eq!(seen["edges"], json!({"left": 0, "right": 43}));
    let things = &seen["things"];
    assert_eq!(
        [&things[0]["kind"], &things[0]["state"], &things[1]["kind"]],
        ["crusher", "calm", "door"]
    );
    assert_eq!(last("| goal: top\n| .\n| .\n| @\n| #\nlook all")["map"]["goal"], "top");
    check_error("look far", "only `all`");
}

#[test]
fn look_sees_the_terrain_as_it_is_now() {
    let map = "| @KLY..ABF\n| ######~/%\n";
    let rows = |steps: &str| last(&format!("{map}{steps}look all"))["tiles"]["rows"].clone();
    assert_eq!(rows(""), json!(["..L...AB.", "######~/%"]));
    assert_eq!(rows("skip 28 right\n"), json!(["......BA.", "######~/%"]));
    let things = last(&format!("{map}skip 12 right\nlook"))["things"].clone();
    assert_eq!(things.as_array().unwrap().last().unwrap()["state"], "warning");
}

#[test]
fn a_trace_has_the_fields_of_the_second_rules() {
    let map = "| @*K+Z.......X\n| #####.......X\n| ............X\n| ............X\n| ............X\n| ............X\n";
    let seen = answers(&format!("{map}skip 30 right\n1 right+dash\n100 right"), 0);
    assert_eq!(json!([seen[0]["gems"], seen[0]["keys"], seen[0]["shield"]]), json!([1, 1, true]));
    assert!(seen[1]["vx"].as_f64().unwrap() > 20.0, "{}", seen[1]);
    assert!(
        seen.iter().any(|tick| tick["wall"] == 1) && seen.iter().any(|tick| tick["dead"] == true)
    );
}
