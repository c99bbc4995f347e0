//! What holds of the campaign as a whole.

use std::collections::HashSet;

use skyhop::map::{Fight, Tile, built_in};
use strum::IntoEnumIterator;

use super::LEVELS;
use super::proofs::seconds;

/// Records are stored under these.
#[test]
fn the_levels_of_the_first_release_keep_their_fingerprints() {
    for (number, start) in [
        ("1-1", "acd1e0d1"),
        ("1-2", "04958e69"),
        ("1-3", "963ce356"),
        ("1-4", "ee3a5c80"),
        ("2-1", "34ec2cc3"),
        ("2-2", "5e9fc926"),
        ("2-3", "a16e3fca"),
        ("2-4", "32463214"),
        ("3-1", "d739a14c"),
        ("3-2", "31773e69"),
        ("3-3", "cd9e7583"),
        ("3-4", "5a936c03"),
        ("4-1", "f6088a4a"),
        ("4-2", "eb68c5e2"),
        ("4-3", "22b52638"),
        ("4-4", "fb1582b0"),
    ] {
        let (_, map) = built_in(number).unwrap();
        assert!(map.fingerprint().to_string().starts_with(start), "{number}");
    }
}

#[test]
fn every_tile_is_used_and_each_of_rules_2_in_three_levels() {
    let used: Vec<HashSet<Tile>> = LEVELS.iter().map(|level| level.tiles().collect()).collect();
    let levels_with = |tile| used.iter().filter(|tiles| tiles.contains(&tile)).count();
    assert_eq!(Tile::iter().find(|&tile| levels_with(tile) == 0), None);
    let mut newer = Tile::iter().skip_while(|&tile| tile != Tile::SlopeUp);
    assert_eq!(newer.find(|&tile| levels_with(tile) < 3), None);
}

/// A bonus level can be passed over, so the first of the others has to teach it again.
#[test]
fn a_sign_teaches_swimming_wherever_a_player_may_first_meet_water() {
    for level in LEVELS.iter().filter(|level| level.tiles().any(|tile| tile == Tile::Water)) {
        let teaches = level.map.header().says.iter().any(|text| text.contains("is a stroke"));
        assert!(teaches, "{}", level.name);
        if level.number().is_some_and(|(_, number)| number < 7) {
            break;
        }
    }
}

#[test]
fn six_worlds_have_five_gems_a_boss_and_a_bonus_level_each() {
    for (world, fight) in (1..=6).zip(Fight::iter()) {
        for level in 1..=7 {
            let (_, map) = built_in(&format!("{world}-{level}")).unwrap();
            let expected = (u32::from(level <= 5), (level == 6).then_some(fight));
            assert_eq!((map.gems(), map.header().fight), expected, "{world}-{level}");
        }
    }
}

#[test]
fn the_gold_times_add_up_to_twenty_two_minutes() {
    let gold = LEVELS.iter().map(|level| level.map.header().medals.unwrap().gold.as_secs());
    assert!(gold.sum::<u64>() >= 22 * 60);
}

#[test]
fn plain_keys_beat_each_boss_in_30_to_60_seconds() {
    let fights = LEVELS.iter().filter(|level| level.map.header().fight.is_some()).map(|level| {
        let ticks = level.ticks().unwrap();
        let first = ticks.iter().find(|(state, _)| state.boss(&level.map).is_some()).unwrap();
        let last = ticks.iter().find(|(_, events)| events.boss_beaten).unwrap();
        (&level.name, seconds(last.0.tick - first.0.tick))
    });
    let fights: Vec<_> = fights.collect();
    println!("{fights:.1?}");
    assert!(fights.iter().all(|(_, seconds)| (30.0..=60.0).contains(seconds)), "{fights:.1?}");
}
