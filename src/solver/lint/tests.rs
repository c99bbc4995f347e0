//! Checking a map again after an edit, from what was found before it.

use super::{Outcomes, Pace, Standard, WarningKind, Wins, lint_layout};
use crate::map::Map;
use crate::solver::halt::Halt;
use crate::solver::pilot::Pilot;
use crate::solver::{Options, Verdict, solve, solve_until};

const SKY: &str = "........................................";
const WAY: &str = "@......................W...............D";
const FLOOR: &str = "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX....XXXXXX";

fn map(rows: &[&str]) -> Map {
    rows.join("\n").parse().unwrap()
}

fn with(row: &str, column: usize, glyphs: &str) -> String {
    [&row[..column], glyphs, &row[column + glyphs.len()..]].concat()
}

/// With this, no search gets anywhere.
fn called() -> Halt {
    let halt = Halt::default();
    halt.call();
    halt
}

fn has_keys_warning(map: &Map, wins: &mut Wins, halt: &Halt) -> bool {
    let report = solve(map, Options::default());
    Pace::new(map, &report, halt).unwrap().keys(wins).is_some()
}

#[test]
fn a_win_that_still_holds_needs_no_search() {
    let (before, mut wins) = (map(&[SKY, SKY, WAY, FLOOR]), Wins::default());
    assert!(has_keys_warning(&before, &mut wins, &called()));
    assert!(!has_keys_warning(&before, &mut wins, &Halt::default()));
    let grown = [SKY, SKY, SKY, WAY, FLOOR].map(|row| format!("X.{row}"));
    assert!(!has_keys_warning(&map(&grown.each_ref().map(String::as_str)), &mut wins, &called()));
}

#[test]
fn a_win_that_no_longer_holds_counts_for_nothing() {
    let mut wins = Wins::default();
    assert!(!has_keys_warning(&map(&[SKY, WAY, FLOOR]), &mut wins, &Halt::default()));
    let [way, floor] = [WAY, FLOOR].map(|row| row.chars().rev().collect::<String>());
    assert!(has_keys_warning(&map(&[SKY, &way, &floor]), &mut wins, &called()));
}

#[test]
fn a_route_is_mended_round_what_is_put_in_its_way_unless_that_shuts_it() {
    let (roof, never) = ("X".repeat(SKY.len()), Halt::default());
    let level = |sky: &str, way: &str| map(&[&roof, sky, sky, sky, way, FLOOR]);
    let before = level(SKY, WAY);
    let route = solve(&before, Options::default()).route().clone();
    let old = Pilot::new(&before).win_of(&route).unwrap();
    assert_eq!(old.inputs(), route);
    for column in [5, 12, 17] {
        let after = level(SKY, &with(WAY, column, "^X"));
        let mended = Pilot::until(&after, None, &never).route_again(&old).unwrap().inputs();
        assert_eq!(mended.play(&after).won_at(), Some(mended.length()));
    }
    let shut = level(&with(SKY, 12, "X"), &with(WAY, 12, "X"));
    assert!(Pilot::until(&shut, None, &never).route_again(&old).is_none());
}

#[test]
fn a_halt_ends_the_solver_with_no_verdict() {
    let (_, fight) =
        crate::map::numbered_campaign().find(|(_, map)| map.header().fight.is_some()).unwrap();
    assert_eq!(solve_until(&fight, Options::default(), &called()).verdict, Verdict::Unknown);
}

#[test]
fn a_trap_comes_and_goes_with_each_edit() {
    let mut outcomes = Outcomes::default();
    let mut is_trap = |top: &str, floor: &str| {
        let walls = ["X..............X"; 10];
        let map =
            map(&[&["@..............D", top], &walls[..], &[floor, &"X".repeat(16)]].concat());
        let report = solve(&map, Options::default());
        let found =
            lint_layout(&map, &report, Standard::default(), &mut outcomes, &Halt::default());
        found.warnings.iter().any(|it| it.kind == WarningKind::Stuck)
    };
    let (shut, open) = ("XXXXXXXXXXXXXXXX", "XXXXXX...XXXXXXX");
    let (bare, deadly) = ("X..............X", "X^.............X");
    let edits = [(shut, bare), (open, bare), (open, deadly), (open, bare), (shut, bare)];
    assert_eq!(edits.map(|(top, floor)| is_trap(top, floor)), [false, true, false, true, false]);
}
