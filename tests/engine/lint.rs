//! Mistakes of design: each is found where it is, and nothing else is.

use std::time::Duration;

use skyhop::map::Map;
use skyhop::solver::lint::{Lint, Standard, WarningKind, lint, warnings};
use skyhop::solver::pilot::Pilot;
use skyhop::solver::{Options, solve};

fn linted(text: &str) -> Lint {
    let map: Map = text.parse().unwrap_or_else(|error| panic!("{error}"));
    let report = solve(&map, Options::default());
    let found = lint(&map, &report, Standard::default());
    // To say so of a search that fails would take as long again.
    if found.warnings.iter().all(|it| it.kind != WarningKind::Keys) {
        assert_eq!(warnings(&map, &report, Standard::default()), found.warnings);
    }
    found
}

/// Each warning, as its kind and its line.
#[track_caller]
fn check(text: &str, expected: &[(&str, u32)]) {
    let warnings = linted(text).warnings;
    let found: Vec<_> = warnings.iter().map(|it| (it.kind.to_string(), it.place.line)).collect();
    let expected: Vec<_> = expected.iter().map(|&(kind, line)| (kind.to_owned(), line)).collect();
    assert_eq!(found, expected, "{warnings:#?}");
}

/// A cellar under a gap, with `floor` on line 13.
fn cellar(floor: &str) -> String {
    let walls = "X..............X\n".repeat(10);
    format!("@..............D\nXXXXXX...XXXXXXX\n{walls}{floor}\nXXXXXXXXXXXXXXXX")
}

#[test]
fn a_cellar_with_no_way_out_is_warned_of_once() {
    check(&cellar("X..............X"), &[("stuck", 13)]);
    check(&cellar("X......!.......X"), &[("stuck", 13)]);
}

#[test]
fn a_death_is_a_way_out_unless_it_leads_back_in() {
    check(&cellar("X^.............X"), &[]);
    check(&cellar("X^.......!.....X"), &[("stuck", 13)]);
}

#[test]
fn a_key_can_be_spent_on_the_wrong_lock_only_if_there_is_none_to_spare() {
    let level = |keys| {
        let (rock, air) = ("XXXXXXXXXXXXXXXXX", "X...X.......XXXXX");
        format!("{rock}\n{air}\n{air}\nXo..L..@.{keys}!L..DX\n{rock}")
    };
    check(&level("K."), &[("stuck", 4)]);
    check(&level("KK"), &[]);
}

/// With no room to jump, the only way back to the wrong lock is to turn round.
#[test]
fn the_wrong_lock_is_found_in_a_corridor_one_tile_high() {
    for way in ["Xo..L..@.K.!L..DX", "Xo..L.@.K...L..DX", "XD..L...K.@.L..oX", "Xo..L@KL.......DX"]
    {
        for floor in ["X", "_"] {
            let level = format!("{}\n{way}\n{}", "X".repeat(17), floor.repeat(17));
            check(&level, &[("stuck", 2)]);
        }
    }
}

#[test]
fn a_shaft_that_can_be_climbed_is_no_trap() {
    check(&format!("@.........D\n{}XXXXXXXXXXX", "XXXX...XXXX\n".repeat(14)), &[]);
}

#[test]
fn a_cellar_that_cannot_be_entered_is_no_trap() {
    check(&cellar("X..............X").replace("X...X", "XXXXX"), &[]);
}

#[test]
fn a_flag_must_leave_time_to_react() {
    check("@....X.!.W.X..D\n###############", &[("respawn", 1)]);
    check(".......C.....\n.............\n@......!....D\n#############", &[("respawn", 3)]);
    check("......!......\n@...........D\n#####...#####", &[("respawn", 1)]);
    check("@..!.X...W.X..D\n###############", &[]);
}

#[test]
fn a_medal_that_the_quickest_route_misses_is_named() {
    let level = |medals| format!("medals: {medals}\n@..........D\n############");
    let message = &linted(&level("0.1 0.2 0.3")).warnings[0].message;
    assert!(message.ends_with("misses even bronze, at 0.3 s"), "{message}");
    check(&level("1 2 3"), &[("medal", 1)]);
    // Plain keys are too slow for this one, but real releases are not.
    check(&level("1.25 2 3"), &[]);
}

#[test]
fn suggested_medals_can_be_won_and_are_in_order() {
    let grid = "@....o.....X.......W....D\n#######...###############";
    let medals = linted(grid).medals.unwrap();
    assert!(medals.gold < medals.silver && medals.silver < medals.bronze);
    let map: Map = grid.parse().unwrap();
    let time = Pilot::new(&map).careful().unwrap().play(&map, |_, _| {}).tick.duration();
    assert!((time..time + Duration::from_secs(2)).contains(&medals.gold), "{medals:?}");
}

#[test]
fn a_sealed_prize_is_out_of_reach() {
    for prize in ["o", "*", "K"] {
        check(&format!("....X.\n@oDX{prize}X\nXXXXXX"), &[("unreachable", 2)]);
    }
}

#[test]
fn an_impossible_map_gets_no_medals() {
    let found = linted("medals: 1 2 3\n......X.\n@....XDX\nXXXXXXXX");
    assert_eq!((found.warnings, found.medals), (Vec::new(), None));
}

#[test]
fn a_sloppy_player_dies_more_as_a_pit_widens() {
    let deaths = [0, 5, 7].map(|pit| {
        let floor = format!("{0}{1}{0}", "X".repeat(12), ".".repeat(pit));
        let map: Map = format!("@{}D\n{floor}", ".".repeat(22 + pit)).parse().unwrap();
        Pilot::new(&map).careful().unwrap().sloppily(&map).deaths
    });
    assert!(deaths[0] == 0.0 && deaths.is_sorted_by(|less, more| less < more), "{deaths:?}");
}

/// Every jump on plain keys is a high one.
#[test]
fn a_way_that_needs_a_low_hop_is_not_for_plain_keys() {
    let level = |sky: usize| {
        let (roof, air) = ("XXXXXXXXXXXXXXXXX\n".repeat(9), ".................\n".repeat(sky));
        format!("{roof}^^^^^^^^^^^^^^^^^\n{air}@......^^.......D\nXXXXXXXXXXXXXXXXX")
    };
    check(&level(2), &[("keys", 13)]);
    check(&level(5), &[]);
}
