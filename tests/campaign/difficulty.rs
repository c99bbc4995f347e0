//! The campaign gets harder as it goes on, by the deaths of a sloppy player on each wary script.

use std::fs;
use std::sync::LazyLock;

use rayon::prelude::*;

use super::LEVELS;
use super::proofs::Level;

struct World {
    ordinary: [f64; 5],
    boss: f64,
    bonus: f64,
}

static WORLDS: LazyLock<Vec<World>> = LazyLock::new(|| {
    let deaths = |level: &Level| match level.wary_script() {
        Ok(script) => script.sloppily(&level.map).deaths,
        Err(fault) => panic!("{}: {fault}", level.name),
    };
    let deaths: Vec<f64> = LEVELS.par_iter().map(deaths).collect();
    let world = |&[ordinary @ .., boss, bonus]: &[f64; 7]| World { ordinary, boss, bonus };
    deaths.as_chunks().0.iter().map(world).collect()
});

fn mean(deaths: &[f64]) -> f64 {
    deaths.iter().sum::<f64>() / deaths.len() as f64
}

#[track_caller]
fn assert_rises(deaths: impl IntoIterator<Item = f64>) {
    let deaths: Vec<f64> = deaths.into_iter().collect();
    assert!(deaths.is_sorted_by(|less, more| less < more), "{deaths:.2?}\n{}", table());
}

fn table() -> String {
    let row = |(World { ordinary, boss, bonus }, number): (&World, u8)| {
        let cells = ordinary.iter().copied().chain([mean(ordinary), *boss, *bonus]);
        format!("| {number} |{}\n", cells.map(|it| format!(" {it:.2} |")).collect::<String>())
    };
    WORLDS.iter().zip(1..).map(row).collect()
}

/// Worlds 2 to 4 are much alike, and most of their levels cannot change.
#[test]
fn the_first_world_is_the_easiest_and_the_last_two_are_the_hardest() {
    let means: Vec<f64> = WORLDS.iter().map(|world| mean(&world.ordinary)).collect();
    means[1..4].iter().for_each(|&middle| assert_rises([means[0], middle, means[4], means[5]]));
}

/// The first four levels of the other worlds cannot change, since records are kept of them.
#[test]
fn each_level_of_the_last_two_worlds_is_harder_than_the_one_before() {
    WORLDS[4..].iter().for_each(|world| assert_rises(world.ordinary));
}

#[test]
fn each_fifth_level_is_harder_than_two_of_the_four_before_it() {
    for &World { ordinary: [mut before @ .., fifth], .. } in WORLDS.iter() {
        before.sort_by(f64::total_cmp);
        assert_rises([before[1], fifth]);
    }
}

#[test]
fn each_boss_is_harder_than_the_one_before() {
    assert_rises(WORLDS.iter().map(|world| world.boss));
}

#[test]
fn each_bonus_level_is_the_hardest_of_its_world() {
    for world in WORLDS.iter() {
        assert_rises([world.ordinary.into_iter().fold(world.boss, f64::max), world.bonus]);
    }
}

#[test]
fn the_manual_has_these_figures() {
    let (page, table) = (fs::read_to_string("docs/campaign.md").unwrap(), table());
    assert!(page.contains(&table), "the table in docs/campaign.md should be:\n{table}");
}
