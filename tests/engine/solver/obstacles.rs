//! The reason that comes with a no.

use skyhop::map::Map;
use skyhop::solver::{Budget, Options, Verdict, solve};

use super::Expect::Finishable;
use super::{check, pillar, pit};

/// Checks that `text` is impossible, and each reason's column, row and words.
#[track_caller]
fn explains(text: &str, reasons: &[&str]) {
    let map: Map = text.parse().unwrap();
    let report = solve(&map, Options { all_coins: true, budget: Budget(20_000) });
    let obstacles = report.obstacles(&map).into_iter();
    let found: Vec<_> =
        obstacles.map(|it| format!("{},{} {it}", it.at.column, it.at.row)).collect();
    assert_eq!(found, reasons, "on\n{map}");
    assert_eq!(report.verdict, Verdict::Impossible, "on\n{map}");
}

#[test]
fn a_wall_one_tile_too_high() {
    let wall = |height: usize| {
        format!("{}@.........X...D\nXXXXXXXXXXXXXXX", "..........X\n".repeat(height - 1))
    };
    check(Finishable, &wall(6));
    explains(&wall(7), &["10,6 this wall is 7 high; 6 can be climbed"]);
}

#[test]
fn a_pit_one_tile_too_wide() {
    check(Finishable, &pit(9, "#", ""));
    explains(&pit(10, "#", ""), &["10,1 this pit is 10 wide; 9 can be jumped"]);
    explains(
        "D..................@\n#####..........#####",
        &["5,1 this pit is 10 wide; 9 can be jumped"],
    );
}

#[test]
fn what_can_be_jumped_depends_on_the_far_side() {
    for (rise, most) in [(-3, 11), (-1, 10), (1, 9), (2, 8), (3, 7), (4, 6)] {
        let map = |width: usize| {
            let mut rows = vec![String::new(); 11];
            (rows[5], rows[6]) =
                (format!("{:.<1$}", "@", 5 + width), format!("{:.<1$}", "#####", 5 + width));
            let far = (5 - rise) as usize;
            for (row, side) in [(far, "....D"), (far + 1, "#####")] {
                rows[row] = format!("{:.<1$}{side}", rows[row], 5 + width);
            }
            rows.iter().map(|row| format!("{row:.<1}\n")).collect::<String>()
        };
        check(Finishable, &map(most));
        let side = if rise > 0 { format!("{rise} higher") } else { format!("{} lower", -rise) };
        let words = format!(
            "5,6 this pit is {} wide, and its far side {side}; {most} can be jumped",
            most + 2
        );
        explains(&map(most + 2), &[&words]);
    }
}

#[test]
fn a_bed_of_spikes_one_tile_too_wide() {
    let bed = |width| format!("@....{}...D\n{}", "^".repeat(width), "X".repeat(width + 9));
    check(Finishable, &bed(7));
    explains(&bed(8), &["5,0 this bed of spikes is 8 wide; 7 can be jumped"]);
    explains(&bed(10), &["5,0 this bed of spikes is 10 wide; 7 can be jumped"]);
}

#[test]
fn what_is_too_high() {
    explains(
        ".......D\n.....###\n.\n.\n.\n.\n@\n########",
        &["7,1 this ledge is 6 high; 4 can be jumped"],
    );
    explains(&pillar(5, '#', '.'), &["10,4 this ledge is 5 high; 4 can be jumped"]);
    explains(
        "..o\n.\n.\n.\n.\n.\n@...D\n#####",
        &["2,0 this is 6 above the player; a jump touches 5"],
    );
}

#[test]
fn what_shuts_the_way() {
    let corridor = |floor: &str| format!("XXXXXXXX\n{floor}\nXXXXXXXX");
    explains(&corridor("@..X...D"), &["3,1 this is solid, and there is no way round it"]);
    explains(&corridor("@..^...D"), &["3,1 these spikes leave no room to pass"]);
    explains(&corridor("@..A.Y.D"), &["3,1 this block is solid when the player gets here"]);
    explains(
        &corridor("@..L.K.D"),
        &["3,1 the player has no key for this lock", "5,1 this key is out of reach"],
    );
    explains(
        "@..\n###\nD..\n###",
        &["0,1 this floor cannot be dropped through, and there is no way round it"],
    );
}
