//! The solver's verdicts: on small maps with one idea each, on generated ones, and against play.

mod finder;
mod mechanics;
mod obstacles;
mod random;

use fastrand::Rng;
use skyhop::map::{Map, TilePos};
use skyhop::sim::Buttons;
use skyhop::solver::{Budget, Options, Report, Verdict, solve};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Expect {
    /// With every coin, and with no death.
    Finishable,
    FinishableByDying,
    Impossible,
}
use Expect::*;

#[track_caller]
fn check(expect: Expect, text: &str) -> Report {
    let map: Map = text.parse().unwrap();
    let report = solve(&map, Options { all_coins: true, ..Options::default() });
    let end = report.route().play(&map);
    let found = match &report.verdict {
        Verdict::Finishable(route) => {
            assert!(end.is_won() && end.coins == map.coins(), "the route fails on\n{map}");
            let held = &route.runs()[..route.runs().len() - 1];
            assert!(held.iter().all(|&(ticks, _)| ticks.0 >= 6), "too quick: {route:?}");
            Some(if end.deaths == 0 { Finishable } else { FinishableByDying })
        }
        Verdict::Impossible => Some(Impossible),
        Verdict::Unknown => None,
    };
    let (furthest, missed) = (report.furthest, &report.missed_coins);
    assert_eq!(found, Some(expect), "got to {furthest:?} and missed {missed:?} on\n{map}");
    report
}

/// A pit of `width` tiles, with `extra` standing on the floor before it.
fn pit(width: usize, floor: &str, extra: &str) -> String {
    let (gap, ground) = (".".repeat(width), floor.repeat(10));
    format!("@{extra:.<9}{gap}.........D\n{ground}{gap}{ground}")
}

/// A door that only a jump from the `top` of a pillar of `tile` gets to.
fn pillar(height: usize, top: char, tile: char) -> String {
    let body = format!("..........{tile}\n").repeat(height - 2);
    format!("..........D\n.\n.\n.\n..........{top}\n{body}@.........{tile}\n###########")
}

#[test]
fn pits() {
    check(Finishable, &pit(7, "#", ""));
    check(Finishable, &pit(9, "#", ""));
    check(Impossible, &pit(12, "#", ""));
    check(Finishable, &pit(11, "#", "........S"));
    let report = check(Impossible, &pit(30, "X", ""));
    let map: Map = pit(30, "X", "").parse().unwrap();
    assert!((9..=10).contains(&report.furthest.column), "at the brink");
    assert!(report.reach(&map).excludes(TilePos::new(30, 0)));
    assert!(!report.reach(&map).excludes(TilePos::new(15, 0)));
}

#[test]
fn baddies_elsewhere_leave_a_pit_impossible() {
    check(Impossible, &pit(30, "X", "....W..W"));
    check(Impossible, &pit(30, "X", "....W.F"));
    check(Impossible, &pit(30, "X", "..!.W.F"));
    check(Impossible, &pit(30, "X", "").replace("........D", "FFFFFFFFD"));
}

#[test]
fn walls_and_ledges() {
    check(Finishable, &pillar(4, '#', '.'));
    check(Impossible, &pillar(5, '#', '.'));
    check(Finishable, &pillar(6, 'X', 'X'));
    check(Impossible, &pillar(9, 'X', 'X'));
    check(Finishable, &pillar(30, '#', '#'));
}

#[test]
fn the_walls_of_a_deep_pit_help_only_so_far() {
    let deep = |width| {
        let walls = format!("\n{0}{1}{0}", "X".repeat(10), ".".repeat(width));
        pit(width, "X", "") + &walls.repeat(8)
    };
    check(Finishable, &deep(10));
    check(Impossible, &deep(13));
}

#[test]
fn sealed_things() {
    check(Impossible, "......X.\n@....XDX\nXXXXXXXX");
    check(Impossible, "..FFF.X.\n@....XDX\nXXXXXXXX");
    check(Finishable, "......#.\n@....#D#\nXXXXXXXX");
    let report = check(Impossible, "....X...\n@o.XoX.D\nXXXXXXXX");
    assert_eq!(report.missed_coins, [TilePos::new(4, 1)]);
    let report = check(Impossible, &format!("..o..\n{}@.o.D\n#####", ".....\n".repeat(7)));
    assert_eq!(report.missed_coins, [TilePos::new(2, 0)]);
}

#[test]
fn spikes() {
    let bed = |width| format!("@...{}...D\n{}", "^".repeat(width), "#".repeat(width + 8));
    check(Finishable, &bed(7));
    check(Impossible, &bed(14));
    check(Impossible, "XXXXXXX\n...^...\n@..^..D\nXXXXXXX");
}

#[test]
fn a_low_ceiling_shortens_a_jump() {
    let tunnel = |width| format!("{}\n.\n{}", "X".repeat(width + 20), pit(width, "#", ""));
    check(Finishable, &tunnel(4));
    check(Impossible, &tunnel(10));
}

#[test]
fn wall_jump_towers() {
    for width in 1..=4 {
        let gap = ".".repeat(width);
        let shaft = format!("X{gap}X\n").repeat(40);
        check(Finishable, &format!("D\n{shaft}X{:.<width$}X\nX{}X", "@", "X".repeat(width)));
    }
}

#[test]
fn edges_as_goals() {
    check(Finishable, "goal: top\n.\n.\n.\n#\n.\n.\n@\n#");
    check(Impossible, "goal: top\n.\n.\n.\n.\n.\n.\n@\n#");
    check(Finishable, "goal: bottom\n@..\nX=X\nX.X");
    check(Impossible, "goal: bottom\n@..\nX#X\nX.X");
    check(Finishable, "goal: left\n..X..@\n######");
}

#[test]
fn the_way_first_leads_away() {
    let (sky, roof) = (".".repeat(60), "X".repeat(60));
    check(Finishable, &format!("{sky}....\n{sky}...D\n....{roof}\n{sky}\n{sky}...@\nXXXX{roof}"));
}

#[test]
fn over_the_top_of_the_map() {
    check(Finishable, "...X...\n@..X..D\nXXXXXXX");
}

#[test]
fn lifts() {
    let (long, short) = ("-".repeat(30), "-".repeat(19));
    let sky = |width| ".".repeat(width);
    check(Finishable, &format!("@{}D\n##.{long}.##", sky(34)));
    check(Finishable, &format!("D{}@\n##.{long}.##", sky(34)));
    check(Finishable, &format!("@{}D\n##.{long}..{short}.##", sky(55)));
    check(Finishable, &format!("......D\n...|.##\n{}@..|\n##", "...|\n".repeat(25)));
}

#[test]
fn springs_and_stomps() {
    check(Finishable, "@................................D\n##........S........S........S...##");
    check(Finishable, "@.........................D\n##.....W....W....W....W..##");
    check(Finishable, "@.................D\n###......F......###");
    check(Finishable, "@...^^^^^^W^^^^^^...D\n#####################");
}

#[test]
fn a_follower_is_led_to_a_ledge_and_stomped_for_height() {
    let (sky, floor) = (".".repeat(195), "#".repeat(200));
    let (rows, run) = (".\n".repeat(5), ".".repeat(150));
    check(Finishable, &format!("{sky}..D\n{sky}####\n{rows}@{run}F\n{floor}"));
}

#[test]
fn crushers_in_a_low_passage() {
    check(
        Finishable,
        "XXXXXXXXXXXXXXXXXXXX\n\
         ....C.C..CC..C.C....\n\
         ....................\n\
         @...o.o..oo..o.o...D\n\
         XXXXXXXXXXXXXXXXXXXX",
    );
}

#[test]
fn coins_above_a_one_way_drop_come_first() {
    let report = check(
        Finishable,
        &format!(
            "o.......@.......................o\n\
             ##########..#####################\n\
             {}\
             D..o.....oo.oo..................o\n\
             #################################",
            ".\n".repeat(7)
        ),
    );
    assert!(report.route().length().0 < 900);
}

#[test]
fn a_coin_that_only_a_death_gets_out_from() {
    let fall = ".\n".repeat(8);
    check(FinishableByDying, &format!("@.......D\n###...###\n{fall}....o\n...###"));
    check(FinishableByDying, &format!("@.......D\n###...###\n{fall}....o...^\n#########"));
}

#[test]
fn a_door_in_the_way_of_a_coin_is_jumped() {
    check(Finishable, "@...D...o\n#########");
}

#[test]
fn a_search_that_is_cut_short_is_unknown() {
    let map: Map = pit(7, "#", "").parse().unwrap();
    let report = solve(&map, Options { budget: Budget(10), ..Options::default() });
    assert_eq!(report.verdict, Verdict::Unknown);
}

#[test]
fn a_pit_beside_a_wall_is_not_taken_for_a_way_under_it() {
    let rows = "\
        XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
        .....................................................X......
        .....................................................X......
        .....................................................X......
        .....................................................L......
        K.........................................@..........L.....D
        ##################################################...X######
        ##################################################...X######";
    let map: Map = rows.replace(' ', "").parse().unwrap();
    let report = solve(&map, Options { budget: Budget(1000), ..Options::default() });
    assert!(report.end.is_won(), "the search does not go back for the key");
}

#[test]
fn a_route_on_the_flat_is_a_plain_run() {
    let report = check(Finishable, &format!("@{}D\n{}", ".".repeat(60), "#".repeat(62)));
    assert!(matches!(report.route().runs(), [(_, Buttons::RIGHT)]), "{:?}", report.route());
}

/// A maze of crates with one way between any two rooms, and a coin in some of them.
fn maze(random: &mut Rng, rooms: (usize, usize), room: (usize, usize)) -> String {
    let mut grid = vec![vec!['X'; rooms.0 * room.0 + 1]; rooms.1 * room.1 + 1];
    let mut visited = vec![(0, 0)];
    let mut path = visited.clone();
    while let Some(&(x, y)) = path.last() {
        let around = [(x + 1, y), (x, y + 1), (x.max(1) - 1, y), (x, y.max(1) - 1)];
        let is_new =
            |at: &(usize, usize)| at.0 < rooms.0 && at.1 < rooms.1 && !visited.contains(at);
        let Some(next) = random.choice(around.into_iter().filter(is_new).collect::<Vec<_>>())
        else {
            path.pop();
            continue;
        };
        for row in &mut grid[y.min(next.1) * room.1 + 1..(y.max(next.1) + 1) * room.1] {
            row[x.min(next.0) * room.0 + 1..(x.max(next.0) + 1) * room.0].fill('.');
        }
        visited.push(next);
        path.push(next);
    }
    random.shuffle(&mut visited);
    for (&(x, y), glyph) in visited.iter().zip("@oooooooooooo".chars()) {
        grid[(y + 1) * room.1 - 1][x * room.0 + 1] = glyph;
    }
    grid[0][1] = 'D';
    grid.iter().map(|row| String::from_iter(row) + "\n").collect()
}

#[test]
fn mazes() {
    for (seed, room) in (0..).zip([(2, 2), (3, 3), (4, 3), (5, 4)]) {
        check(Finishable, &maze(&mut Rng::with_seed(seed), (10, 6), room));
    }
}

#[test]
fn asking_for_the_proof_leaves_reports_equal() {
    let map: Map = "@..D\n####".parse().unwrap();
    let [asked, unasked] = [(); 2].map(|()| solve(&map, Options::default()));
    asked.reach(&map);
    assert_eq!(asked, unasked);
}

#[test]
fn a_sky_full_of_springs_does_not_hide_the_floor() {
    let springs = format!("{}\n", "S".repeat(158)).repeat(157);
    let text = format!("{springs}.\n.\n@{}D\n{}", ".".repeat(156), "#".repeat(158));
    check(Finishable, &text);
    // The least budget leaves room for only a part of the springs' hops.
    let options = Options { budget: Budget(5000), ..Options::default() };
    assert!(solve(&text.parse().unwrap(), options).end.is_won());
}

#[test]
fn a_start_inside_a_baddy_is_impossible() {
    check(Impossible, "W\n@....D\n######");
}

#[test]
fn a_shaft_six_wide_is_climbed() {
    check(Finishable, &format!(".........D\n{}XX@.....XX\nXXXXXXXXXX", "XX......XX\n".repeat(29)));
}

#[test]
fn a_route_may_need_a_death_at_a_flag_above_a_follower() {
    check(
        FinishableByDying,
        ".......XXXXX..\n\
         |..........X..\n\
         |...##...X.X..\n\
         .........XXX..\n\
         .........X.###\n\
         .........X.X..\n\
         .........X.X..\n\
         .###.....X.X..\n\
         X....X...X.XD^\n\
         X....X...X.X..\n\
         .....X...X.X..\n\
         .....X...X.X..\n\
         .....X...!....\n\
         .....X...F....\n\
         @....X........\n\
         #^^^XX^^^^^^^^",
    );
}
