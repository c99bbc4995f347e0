//! Generated levels: a few seeds here, and a thousand of each difficulty in the benchmark.

mod measures;

use measures::{faults, is_won_blindly, options, variety};
use sha2::{Digest, Sha256};
use skyhop::generate::{Columns, Date, Difficulty, Options, Seed, generate, generate_with_proof};
use skyhop::map::{Map, Theme};
use strum::IntoEnumIterator;

fn digest(map: &Map) -> String {
    Sha256::digest(map.to_string())[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn date(text: &str) -> Date {
    text.parse().unwrap()
}

/// A change here gives every seed, and every day, another level. Say so in the changelog.
#[test]
fn a_seed_gives_the_same_map_on_every_machine() {
    let long = Options { length: Columns::new(600).ok(), ..Options::new("é".parse().unwrap()) };
    let others = [Options::daily(date("2027-01-04")), long];
    let pinned = Difficulty::all().map(|difficulty| options(1, difficulty)).chain(others);
    let digests = pinned.map(|options| {
        let level = generate_with_proof(&options);
        assert_eq!(level.discarded, 0, "{options:?} needs a second draft");
        digest(&level.map)
    });
    assert_eq!(
        digests.collect::<Vec<_>>().join(" "),
        "6fcd1674 704d1aa1 ff60da32 b3402abf b5f7c8ac 25d223ac 3e31ed11"
    );
}

#[test]
fn levels_of_every_difficulty_and_theme_pass_lint() {
    for (theme, seed) in Theme::iter().zip(0..) {
        for difficulty in Difficulty::all().skip(seed as usize % 2).step_by(2) {
            let options = Options { theme: Some(theme), ..options(seed, difficulty) };
            let map = generate(&options);
            assert_eq!(faults(&map), [""; 0], "{options:?}");
            assert_eq!((map.header().theme, map.gems()), (theme, 1), "{options:?}");
        }
    }
}

/// These have rock to climb into, a belt over earth, a key near a crate, and a way over a lock or lifts.
#[test]
fn levels_that_invite_a_trap_or_a_way_round_pass_lint() {
    for (seed, difficulty) in [(158, 1), (373, 1), (375, 2), (152, 2), (725, 5)] {
        let options = options(seed, Difficulty::new(difficulty).unwrap());
        assert_eq!(faults(&generate(&options)), [""; 0], "{options:?}");
    }
}

#[test]
fn the_proof_wins_gold_with_no_death_at_a_pace_that_fingers_can_keep() {
    for (seed, difficulty) in (0..20).flat_map(|it| Difficulty::all().map(move |hard| (it, hard))) {
        let level = generate_with_proof(&options(seed, difficulty));
        let map: Map = level.map.to_string().parse().unwrap();
        let end = level.script.play(&map, |_, _| {});
        assert_eq!(end.deaths, 0);
        assert!(end.won_at().unwrap().duration() <= map.header().medals.unwrap().gold);
        let mut before = None;
        for &(time, stroke) in &level.script.strokes {
            assert!(stroke.can_follow(time, before.replace((time, stroke))), "{seed} {time:?}");
        }
    }
}

#[test]
fn a_level_is_as_long_as_was_asked() {
    for length in (40..400).step_by(3).chain([5000]) {
        let difficulty = Difficulty::new((1 + length % 5) as u8).unwrap();
        let options =
            Options { length: Columns::new(length).ok(), ..options(length.into(), difficulty) };
        assert_eq!(generate(&options).width(), i32::from(length));
    }
    let shortest = Options { length: Columns::new(40).ok(), ..Options::new(Seed::from(1)) };
    assert_eq!(faults(&generate(&shortest)), [""; 0]);
}

#[test]
fn levels_differ_and_cannot_be_won_blindly() {
    let maps: Vec<_> =
        (0..200).map(|seed| generate(&options(seed, Difficulty::default()))).collect();
    assert!(variety(&maps) >= 0.9, "{}", variety(&maps));
    assert!(maps.iter().filter(|map| is_won_blindly(map)).count() <= 10);
    assert!(is_won_blindly(&"@.......X.......D\n#################".parse().unwrap()));
}

#[test]
fn the_hardest_levels_kill_a_sloppy_player_more_than_the_easiest() {
    let deaths = |difficulty| -> f64 {
        let level = |seed| {
            let level = generate_with_proof(&options(seed, Difficulty::new(difficulty).unwrap()));
            level.script.sloppily(&level.map).deaths
        };
        (0..3).map(level).sum()
    };
    assert!(deaths(1) * 2.0 < deaths(5));
}

#[test]
fn the_week_goes_from_easy_to_hard_and_no_theme_comes_twice_running() {
    let days = std::iter::successors(Some(date("2027-01-04")), |day| day.tomorrow().ok());
    let week: Vec<_> = days.take(8).map(Options::daily).collect();
    assert_eq!(
        week.iter().map(|day| day.difficulty.get()).collect::<Vec<_>>(),
        [1, 2, 2, 3, 3, 4, 5, 1]
    );
    assert!(week.windows(2).all(|days| days[0].theme != days[1].theme));
}

#[test]
fn an_endless_run_gets_harder() {
    let difficulty = |won| Options::endless(&Seed::from(7), won).difficulty.get();
    assert_eq!([0, 1, 2, 7, 8, 1000].map(difficulty), [1, 1, 2, 4, 5, 5]);
}
