//! What the campaign holds, and that all of it can be had.

use std::collections::HashSet;

use skyhop::map::{Legend, Theme, Tile, campaign};
use skyhop::replay::Replay;
use skyhop::sim::Ticks;
use skyhop::solver;
use strum::IntoEnumIterator;

use crate::{LEVELS, Level, check, require, seconds};

#[test]
fn every_file_is_embedded_in_order() {
    let embedded: Vec<_> = campaign().map(|map| map.to_string()).collect();
    let files: Vec<_> = LEVELS.iter().map(|level| level.map.to_string()).collect();
    assert!(embedded == files, "src/map/campaign.rs must list every file in maps/");
}

#[test]
fn there_are_four_levels_to_a_theme() {
    let expected = Theme::iter()
        .zip(1..=4)
        .flat_map(|(theme, world)| (1..=4).map(move |level| (format!("{world}-{level}"), theme)));
    let found = LEVELS.iter().map(|level| (level.name[..3].to_owned(), level.map.header().theme));
    assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

#[test]
fn every_level_has_a_name_a_hint_and_medals() {
    check(|level| {
        let header = level.map.header();
        let name = header.name.as_ref().ok_or("no name")?.to_lowercase().replace(' ', "-");
        require(level.name[4..] == name, "the file is not named after the level")?;
        require(header.hint.as_ref().ok_or("no hint")?.len() <= 70, "the hint is too long")?;
        let medals = header.medals.ok_or("no medals")?;
        require(medals.gold < medals.silver && medals.silver < medals.bronze, "medals out of order")
    });
}

#[test]
fn together_they_use_every_tile() {
    let tiles = LEVELS.iter().flat_map(|level| level.tiles().map(|at| level.map.tile(at)));
    let used: HashSet<Tile> = tiles.collect();
    assert_eq!(Tile::iter().filter(|tile| !used.contains(tile)).collect::<Vec<_>>(), []);
}

#[test]
fn the_solver_finishes_each_with_every_coin() {
    check(|level| {
        let report = level.all_coins();
        let missed: Vec<_> = report.missed_coins.iter().map(|&at| level.place(at)).collect();
        require(
            matches!(report.verdict, solver::Verdict::Finishable(_)),
            format!("the route ends at {} and misses {missed:?}", level.place(report.furthest)),
        )
    });
}

#[test]
fn each_recording_takes_every_coin_without_a_death() {
    check(|level| {
        let replay = recording(level)?;
        require(replay.map.fingerprint() == level.map.fingerprint(), "recorded on another map")?;
        let end = replay.inputs.play(&level.map);
        require(end.is_won(), "the recording does not win")?;
        require(end.coins == level.map.coins(), "the recording misses a coin")?;
        require(end.deaths == 0, "the recording has a death")
    });
}

/// Perfect play has to last five minutes, and the solver's is not quite perfect.
#[test]
fn the_recordings_last_seven_minutes() {
    let lengths = LEVELS.iter().map(|level| recording(level).unwrap().inputs.length());
    let total = seconds(lengths.fold(Ticks::ZERO, |sum, length| sum + length));
    assert!(total >= 7.0 * 60.0, "only {total} s");
}

fn recording(level: &Level) -> Result<Replay, String> {
    Replay::load(level.proof("replay"), &Legend::default()).map_err(|error| error.to_string())
}
