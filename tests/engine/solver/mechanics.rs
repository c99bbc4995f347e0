//! Routes and proofs that depend on keys, switches, water, the dash and the other later tiles.

use skyhop::map::{Fight, Map};
use skyhop::sim::{Buttons, State, step};
use skyhop::solver::{Options, Report, Verdict, solve};
use strum::IntoEnumIterator;

use super::Expect::*;
use super::{check, pit};

/// A corridor that is two tiles high, with `floor` in its lower row and `upper` above that.
fn corridor(upper: &str, floor: &str) -> String {
    let roof = "X".repeat(floor.len());
    format!("{roof}\n{upper}\n{floor}\n{roof}")
}

/// A corridor in which every lock and block of `floor` reaches the roof, and so does every switch.
fn gates(floor: &str) -> String {
    corridor(&floor.replace(|glyph| !"LABY".contains(glyph), "."), floor)
}

fn throws(text: &str, report: &Report) -> usize {
    let map: Map = text.parse().unwrap();
    let mut state = State::new(&map);
    report.route().ticks().filter(|&buttons| step(&map, &mut state, buttons).switched).count()
}

#[test]
fn a_key_is_fetched_from_behind() {
    let far = ".".repeat(80);
    check(Finishable, &gates(&format!("K{far}@...L..D")));
    check(Finishable, &gates(&format!("K.L{far}@.K.....L..K..L..D").replace("K.L", "K..")));
}

#[test]
fn a_key_is_not_wasted_on_the_wrong_lock() {
    check(Finishable, &gates("KK.L..............@K.L..L..D"));
    check(Impossible, &gates("K..L..............@K.L..L..D"));
}

#[test]
fn many_keys_are_no_trouble() {
    check(Finishable, &gates(&format!("{}@{}D", "K..".repeat(12), "..L".repeat(12))));
    check(Finishable, &gates(&format!("@{}D", "..K..L".repeat(30))));
}

#[test]
fn a_lock_whose_key_is_out_of_reach_is_proved_shut() {
    check(Impossible, &gates("@...L..K.D"));
    check(Impossible, &gates("@.K.L..L.K.D"));
    check(Impossible, &gates("@Z+.L..K.D"));
    check(Impossible, &format!("K\n{}XXXXXXXXX\n@...L...D\nXXXXXXXXX", ".\n".repeat(9)));
}

#[test]
fn a_switch_is_thrown_twice() {
    let text = gates("Y....@..A..Y...B...D");
    assert_eq!(throws(&text, &check(Finishable, &text)), 2);
    let text =
        "XXXXXXXXXXXXXXX\n.......A...B...\n.......A...B...\n@..Y...A.Y.B..D\nXXXXXXXXXXXXXXX";
    assert_eq!(throws(text, &check(Finishable, text)), 2);
    check(Impossible, &gates("@..A..Y..D"));
}

#[test]
fn blocks_make_a_bridge() {
    check(Finishable, &format!("Y..@{}D\nXXXXX{}XX", ".".repeat(25), "B".repeat(23)));
}

#[test]
fn water_is_swum_across_under_and_up() {
    let pool = "~".repeat(30);
    check(Finishable, &format!("@{}D\nXX{pool}XX\nXX{pool}XX", ".".repeat(32)));
    check(
        Finishable,
        &format!(
            "XXXXXXXXXXX\n@....X....D\nXX~~~X~~~XX\n{}XX~~o~~~~XX\nXXXXXXXXXXX",
            "XX~~~X~~~XX\n".repeat(12)
        ),
    );
    check(
        Finishable,
        &format!("........D\n......###\n{}@..~~....\n#########", "...~~....\n".repeat(20)),
    );
}

#[test]
fn a_pit_is_dashed_over() {
    for width in [12, 15, 18] {
        check(Finishable, &pit(width, "#", ".Z"));
    }
    check(
        Finishable,
        &format!(
            "Z{}@{}D\n{}{}###",
            ".".repeat(30),
            ".".repeat(20),
            "#".repeat(36),
            ".".repeat(14)
        ),
    );
    check(Impossible, &pit(32, "#", ".Z"));
}

#[test]
fn boots_make_a_route_far_quicker() {
    let level =
        |item| format!("@{item}{}D\n{}", ".".repeat(160), "############....".repeat(10) + "###");
    let [running, dashing] = ['.', 'Z'].map(|item| check(Finishable, &level(item)));
    assert!(dashing.route().ticks().any(|buttons| buttons.holds(Buttons::DASH)));
    let [running, dashing] = [running, dashing].map(|report| report.end.tick.0);
    assert!(dashing * 100 < running * 62, "{dashing} ticks against {running}");
}

#[test]
fn slopes_lead_up_and_down() {
    let row = |gap: usize| format!("{}/{}\\\n", ".".repeat(14 - gap), "#".repeat(2 * gap + 3));
    let hill: String = (0..11).map(row).collect();
    let text = format!("name: hill\n{}o\n{}{}", ".".repeat(16), hill.trim_end(), "..D\n")
        + &"#".repeat(33);
    check(Finishable, &text.replace("\n..../", "\n@.../"));
}

#[test]
fn floors_of_ice_belts_and_crumbles_are_crossed() {
    check(Finishable, "@.............................D\n##....__.....__.....__.....####");
    check(
        Finishable,
        &corridor("", "@..................D").replace(&"X".repeat(20), "X<<<<<<<<<>>>>>>>>>X"),
    );
    check(Finishable, "@.............................D\n##....%......%......%......####");
}

#[test]
fn a_crumbling_floor_is_waited_through() {
    check(Finishable, "@........\nXXXXXX%XX\n.........\nD........\nXXXXXXXXX");
    check(
        Finishable,
        "@........\nXXXXXX%XX\nXXXXXX%XX\nXXXXXX%XX\n.........\nD........\nXXXXXXXXX",
    );
    check(Impossible, "XXXXXXX\n@..%..D\nXXXXXXX");
}

#[test]
fn flyers_are_a_bridge() {
    check(Finishable, &format!("@{}D\n##.....V....V....V....V....V....##", ".".repeat(32)));
}

#[test]
fn turrets_and_urchins_are_dodged() {
    check(Finishable, &corridor("..........................D", "@.....U.......U....U......T"));
}

#[test]
fn a_shield_is_used_only_where_nothing_else_helps() {
    check(Finishable, "XXXXXXXXXXXXX\n+..@..^^^...D\nXXXXXXXXXXXXX");
    assert!(check(Finishable, "@+...^^^...D\n############").end.has_shield);
}

#[test]
fn a_goal_of_coins_takes_them_all_unasked() {
    let verdict = |text: &str| solve(&text.parse().unwrap(), Options::default()).verdict;
    for text in [
        "XXXXXXXXX\nX  o o  X\nX@     oX\nXXXXXXXXX",
        "o....@.D....o\n#############",
        &gates("o.K..@..L..o"),
    ] {
        assert!(
            matches!(verdict(&format!("goal: coins\n{text}")), Verdict::Finishable(_)),
            "{text}"
        );
    }
    assert_eq!(verdict("goal: coins\n.....X.\n@oD.XoX\nXXXXXXX"), Verdict::Impossible);
}

#[test]
fn every_boss_is_beaten() {
    for fight in Fight::iter() {
        let air = format!("{}X\n", ".".repeat(44)).repeat(8);
        let floor = format!("@o{}X.........M.........oD..X\n{}", ".".repeat(18), "X".repeat(45));
        let report = check(Finishable, &format!("fight: {fight}\n{air}{floor}"));
        assert!(report.end.tick.0 < 48 * 60, "{fight} takes {}", report.end.tick);
    }
}

#[test]
fn a_boss_out_of_reach_keeps_the_door_shut() {
    check(Impossible, &format!("fight: ram\n{}", pit(30, "#", "D").replace("....D\n", "M....\n")));
}
