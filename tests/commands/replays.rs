//! The replay format, and every `*.replay` under `tests/` run as a test.

use std::fs;
use std::path::Path;

use crate::common::Scratch;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skyhop::map::{Legend, LoadError, Map, Place};
use skyhop::replay::{self, Failure, Inputs, Paths, Replay};
use skyhop::sim::{Buttons, RULES, Ticks};
use walkdir::WalkDir;

const TINY: &str = "| .@.o......D\n| ###########\n";

#[test]
fn every_replay_under_tests_passes() {
    let files = WalkDir::new("tests").sort_by_file_name().into_iter().map(Result::unwrap);
    let files: Vec<_> = files
        .map(|entry| entry.into_path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "replay"))
        .collect();
    assert!(!files.is_empty());
    let mut report = String::new();
    for path in &files {
        match replay::test(path, &Legend::default()) {
            Ok(failures) => report.extend(failures.into_iter().map(|failure| {
                let picture = failure.picture.unwrap_or_default();
                format!("{}:{}: {}\n{picture}", path.display(), failure.line, failure.message)
            })),
            Err(error) => report += &format!("{error}\n"),
        }
    }
    assert!(report.is_empty(), "\n{report}To see one: cargo run -- watch FILE");
}

fn parse(text: &str) -> Result<Replay, LoadError> {
    Replay::parse(text, "", &Legend::default())
}

fn failures_in(folder: &Scratch, name: &str) -> Vec<Failure> {
    replay::test(folder.path(name), &Legend::default()).unwrap()
}

/// After `steps` on the tiny map, `expect CLAIM` holds, or fails having `found` this.
#[track_caller]
fn check(steps: &str, claim: &str, found: Option<&str>) {
    let folder = Scratch::with(&[("a.replay", &format!("{TINY}{steps}\nexpect {claim}"))]);
    match (&failures_in(&folder, "a.replay")[..], found) {
        ([], None) => {}
        ([failure], Some(found)) => assert!(failure.message.contains(found), "{failure:?}"),
        (failures, _) => panic!("{failures:?}"),
    }
}

#[track_caller]
fn check_error(text: &str, line: u32, column: u32, words: &str) {
    let Err(LoadError::Invalid(error)) = parse(text) else { panic!("no error") };
    let [found] = error.diagnostics() else { panic!("{error}") };
    assert_eq!(found.place, Place { line, column }, "{found}");
    assert!(found.to_string().contains(words), "{found}");
}

#[test]
fn steps() {
    let text = format!("\u{feff}{TINY}\r\n  2 RIGHT + Jump // up\r\n0 left\n3\twait \n1 down+walk");
    let runs = [
        (Ticks(2), Buttons::RIGHT | Buttons::JUMP),
        (Ticks(3), Buttons::NONE),
        (Ticks(1), Buttons::DOWN | Buttons::WALK),
    ];
    assert_eq!(parse(&text).unwrap().inputs.runs(), runs);
}

#[test]
fn expectations() {
    for claim in ["x == 1.5", "x==1.500", "x != 1", "x <= 1.5", "x >= 1.5", "y < 1.001", "vy > -1"]
    {
        check("", claim, None);
    }
    check("", "x < 1.5", Some("x is 1.5 at tick 0"));
    check("", "x > 1.5", Some("x is 1.5"));
    check("", "x == 1.5001", Some("x is 1.5"));
    check("", "width == 0.6", None);
    check("", "GROUNDED // still", None);
    check("", "grounded == true", None);
    check("", "not grounded", Some("grounded is true"));
    check("", "not x > 2", None);
    check("", "coins", Some("coins is 0"));
    check("20 right", "coins", None);
    check("20 right", "vx == 9", None);
    check("500 right", "won", None);
    check("500 right", "tick == 500", None);
    check("", "screen \"no \"such\" // words\"", Some("`screen \"no \"such\" // words\"`"));
    check("", "not screen \"no such words\"", None);
}

#[test]
fn a_failure_has_its_line_and_a_picture() {
    let folder = Scratch::with(&[("a.replay", &format!("{TINY}expect won\n1 wait\nexpect coins"))]);
    let failures = failures_in(&folder, "a.replay");
    assert_eq!(failures.iter().map(|failure| failure.line).collect::<Vec<_>>(), [3, 5]);
    let picture = failures[0].picture.as_ref().unwrap();
    assert_eq!(picture.lines().count(), 24);

    let row = picture.lines().max_by_key(|row| row.len()).unwrap();
    check("", &format!("screen \"{row}\" // \"a row\""), None);
    check("", &format!("not screen \"{row}\""), Some("the screen shows it"));
}

#[test]
fn a_replay_that_expects_nothing_fails() {
    let folder = Scratch::with(&[("a.replay", &format!("{TINY}1 wait"))]);
    assert!(failures_in(&folder, "a.replay")[0].message.contains("no `expect`"));
}

#[test]
fn errors() {
    check_error("30 rigt", 1, 4, "did you mean `right`?");
    check_error("30 right jump", 1, 4, "`right+jump`");
    check_error("30 wait+jump", 1, 4, "stands alone");
    check_error("30", 1, 3, "`wait`");
    check_error("right 30", 1, 1, "`30 right`");
    check_error("1.5 right", 1, 1, "not a count");
    check_error("-1 right", 1, 1, "not a count");
    check_error("expct won", 1, 1, "`expect`?");
    check_error("expect coin == 1", 1, 8, "`coins`?");
    check_error("expect x = 1", 1, 10, "==");
    check_error("expect x < 1,5", 1, 12, "not a number");
    check_error("expect x < nan", 1, 12, "not a number");
    check_error("expect screen hello", 1, 15, "quotes");
    check_error("map a.map", 1, 1, "colon");
    check_error("map: a\nMAP : b", 2, 1, "line 1");
    check_error("look", 1, 1, "trace -");
    check_error("save here", 1, 1, "`save` is only for a bot");
    check_error("1 wait", 1, 1, "no map");
    check_error("rules: 99\n1 fly", 1, 1, "newer");
    check_error("1 wait\n| @.\n| #Q", 3, 4, "glyph `Q`");
    check_error("| .o\n|@.", 2, 2, "space");
    check_error("99999999 wait\n2 wait", 2, 1, "100 million");
    check_error("99999999999999999999999 wait", 1, 1, "100 million");
    assert!(parse(&format!("{TINY}100000000 wait")).is_ok());
}

#[test]
fn comments() {
    let text = "rules: 1 // a\nmap: .//a.map // b\n9 right // c\nexpect screen \"@\" // d";
    let folder = Scratch::with(&[("a.map", "@.D\n###")]);
    for text in [text, &text.replace(".//a.map", "\"a.map\"")] {
        let replay = Replay::parse(text, folder.path(""), &Legend::default()).unwrap();
        assert_eq!(replay.inputs.length(), Ticks(9));
    }
    check_error("9 right # go", 1, 9, "did you mean `// go`?");
    check_error("expect won ; at last", 1, 12, "did you mean `// at last`?");
    check_error("# my run", 1, 1, "did you mean `// my run`?");
    check_error("| @.D // start\n| ###", 1, 7, "a comment takes a whole line");
}

#[test]
fn playing_uses_the_copy_and_testing_the_file() {
    let text = "map: a.map\nlegend: a.legend\n| @.D\n| ###\n20 right\nexpect won";
    let files = [("a.replay", text), ("a.map", "@%D\n###"), ("a.legend", "sky: %\ncrate: .")];
    let folder = Scratch::with(&files);
    let failure = |line| match &failures_in(&folder, "a.replay")[..] {
        [failure] if failure.line == line => failure.message.clone(),
        failures => panic!("{failures:?}"),
    };
    assert_eq!(failures_in(&folder, "a.replay"), []);
    folder.write("a.map", "@XD\n###");
    assert!(failure(6).contains("won is false"));
    folder.write("a.map", "@QD\n###");
    assert!(failure(1).contains("a.map: line 1, column 2: unknown glyph"));
    fs::remove_file(folder.path("a.map")).unwrap();
    assert!(failure(1).contains("cannot read"));

    fs::remove_file(folder.path("a.legend")).unwrap();
    let other = "crate: .".parse().unwrap();
    let Replay { map, inputs, .. } = Replay::load(folder.path("a.replay"), &other).unwrap();
    assert!(inputs.play(&map).is_won());
}

#[test]
fn a_saved_replay_names_its_files_and_notices_a_change() {
    let folder = Scratch::with(&[("a.map", "---\n-*-\n###"), ("a.legend", "sky: -\ncoin: *")]);
    let [map_path, legend_path, file] =
        ["a.map", "a.legend", "new/a.replay"].map(|name| folder.path(name));
    let map = Map::load(&map_path, &Legend::load(&legend_path).unwrap()).unwrap();
    let mut inputs = Inputs::default();
    inputs.push(Ticks(30), Buttons::RIGHT);
    let paths = Paths { map: Some(&map_path), legend: Some(&legend_path) };
    replay::save(&file, &map, &inputs, paths).unwrap();

    let expected = "\
map: ../a.map
legend: ../a.legend
| ...
| .o.
| ###
30 right
expect x == 2.7
expect y == 2.0
expect coins == 1
expect stomps == 0
expect deaths == 0
expect won
";
    assert_eq!(fs::read_to_string(&file).unwrap(), format!("rules: {RULES}\n{expected}"));
    assert_eq!(fs::read_dir(folder.path("new")).unwrap().count(), 1);
    assert_eq!(failures_in(&folder, "new/a.replay"), []);
    fs::write(&map_path, "---\n---\n###").unwrap();
    assert_eq!(failures_in(&folder, "new/a.replay").len(), 1);

    replay::save(&file, &map, &Inputs::default(), paths).unwrap();
    let edited = fs::read_to_string(&file).unwrap() + "// Mine.\n";
    for text in [&edited, "Notes."] {
        fs::write(&file, text).unwrap();
        let refusal = replay::save(&file, &map, &inputs, paths).unwrap_err();
        assert_eq!(refusal.kind(), std::io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
    assert!(replay::save(&map_path, &map, &inputs, paths).is_err());
    assert_eq!(fs::read_to_string(&map_path).unwrap(), "---\n---\n###");
}

#[test]
fn rules_1_keep_their_start_and_their_records_to_themselves() {
    let map = "| goal: left\n| ......\n| ######\n";
    let old = parse(&format!("rules: 1\n{map}9 left")).unwrap();
    let new = parse(&format!("{map}9 left")).unwrap();
    assert_eq!([old.map.start().column, new.map.start().column], [0, 5]);
    assert!(old.inputs.play(&old.map).is_won() && !new.inputs.play(&new.map).is_won());
    assert!(old.map.fingerprint().to_string().starts_with("8f4fd4068e40"), "as it was released");
    assert_ne!(old.map.fingerprint(), new.map.fingerprint());
    assert!(replay::write(&old.map, &old.inputs, Paths::default()).starts_with("rules: 1\n"));

    let agreed = "| goal: top\n| ...\n| ...\n| ###\n";
    let [old, new] = ["rules: 1\n", ""].map(|rules| parse(&format!("{rules}{agreed}")).unwrap());
    assert_eq!(old.map.fingerprint(), new.map.fingerprint());
}

#[test]
fn at_moves_the_start() {
    let moved = parse(&format!("at: 9, 0\n{TINY}12 right")).unwrap();
    assert!(moved.inputs.play(&moved.map).is_won());
    assert_ne!(moved.map.fingerprint(), parse(TINY).unwrap().map.fingerprint());
    let copy = parse(&replay::write(&moved.map, &moved.inputs, Paths::default())).unwrap();
    assert_eq!(copy.map.start(), moved.map.start());

    check_error("at: 9", 1, 5, "`40,3`");
    check_error("at: 1,1\nat: 1,1", 2, 1, "line 1");
    check_error(&format!("{TINY}at: 11,0"), 3, 1, "goes from 0,0 to 10,1");
    check_error("| @X\nat: 1,0", 2, 1, "solid");
}

#[test]
fn a_path_cannot_add_lines() {
    let paths = Paths { map: Some(Path::new("a\n9 jump")), legend: None };
    let text = replay::write(&"@".parse().unwrap(), &Inputs::default(), paths);
    assert!(text.starts_with(&format!("rules: {RULES}\n| @\nexpect")), "{text}");
}

/// Text made of the pieces that maps and replays are made of, in any order.
fn jumble() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        6 => "[@#X=DoW0-3 .|-]{1,3}",
        6 => "[,;\t\n\n\r\"' :\\[\\]]",
        2 => "\n(\\| )?(name|hint|coin|sky|width|medals|goal|rules|Woods|//):? ?",
        2 => "\n(\\| |3 right\\+?|expect (not )?(x|won|screen) ?(<|==|\")?)",
        2 => "(\na = |\\[)(\\[|\"@.\",?| // a| # my é)",
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

fn inputs() -> impl Strategy<Value = Inputs> {
    let all = vec![Buttons::LEFT, Buttons::RIGHT, Buttons::JUMP, Buttons::DOWN, Buttons::WALK];
    let runs = prop::collection::vec((0..40u32, prop::sample::subsequence(all, 0..=5)), 0..8);
    runs.prop_map(|runs| {
        let mut inputs = Inputs::default();
        for (ticks, held) in runs {
            inputs.push(Ticks(ticks), held.into_iter().fold(Buttons::NONE, |all, one| all | one));
        }
        inputs
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    ProptestConfig { cases, rng_seed, failure_persistence, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn parsers_never_panic_nor_print_controls(text in jumble()) {
        let of_replay = match parse(&text) {
            Err(LoadError::Invalid(error)) => Some(error),
            _ => None,
        };
        let errors = [text.parse::<Map>().err(), text.parse::<Legend>().err(), of_replay];
        for error in errors.into_iter().flatten() {
            let printed = error.render(false) + &error.to_string();
            prop_assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{printed:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn written_replays_read_back(
        header in "(name: [ -~é]{0,9}\n)?(hint: [\",; a]{0,5}\n)?(goal: top\n)?(medals: 1[.]1 2 1:03[.]999\n)?",
        grid in "([ ..#X=DoWFC^S!|-]{0,7}\n){0,4}\\.{0,3}[@.]\n###?(\n\\.{1,9})?",
        inputs in inputs(),
    ) {
        let map = format!("{header}.\n{grid}").parse::<Map>().unwrap();
        let text = replay::write(&map, &inputs, Paths::default());
        let read = parse(&text).unwrap();
        prop_assert_eq!(read.map.fingerprint(), map.fingerprint());
        prop_assert_eq!((read.map.header(), read.map.start()), (map.header(), map.start()));
        prop_assert_eq!(read.inputs, inputs);
        prop_assert_eq!(failures_in(&Scratch::with(&[("a.replay", &text)]), "a.replay"), []);
    }

    #[test]
    fn separators_change_nothing(
        grid in "([ .#X=DoW|-]{0,6}\n){0,4}\\.@\n###\n([ .#]{0,6}\n){0,2}",
        separator in ",|;|\t|, ",
        quoted: bool,
    ) {
        let cell = |glyph: char| if quoted { format!("\"{glyph}\"") } else { glyph.to_string() };
        let row = |row: &str| format!("{row:7}").chars().map(cell).collect::<Vec<_>>();
        let sheet: String = grid.lines().map(|line| row(line).join(&separator) + "\n").collect();
        let [plain, sheet] = [grid, sheet].map(|text| format!("name: A\n{text}").parse::<Map>());
        prop_assert_eq!(sheet.unwrap().to_string(), plain.unwrap().to_string());
    }
}
