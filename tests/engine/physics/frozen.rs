//! The rules may gain new things, but what is released never changes. `tests/frozen` holds whole
//! games, each with its own copy of its map, so that no edit to a level touches them.

use std::collections::HashSet;
use std::path::PathBuf;

use sha2::{Digest, Sha256};
use skyhop::map::{Fight, Legend, Map, Tile, TilePos};
use skyhop::replay::Replay;
use skyhop::sim::{Buttons, Events, Kind, Length, State, Thing, step, things_near};
use strum::IntoEnumIterator;

/// A replay's `expect` lines pin only its end. Its digest pins every tick on the way, and also a
/// clumsy game: the same buttons with every tenth second left out, which leads to deaths.
#[test]
fn every_tick_is_as_it_was_recorded() {
    let changed = games().filter_map(|(path, replay)| {
        let line = format!("// digest: {}\n", digest(&replay));
        let is_same = std::fs::read_to_string(&path).unwrap().contains(&line);
        (!is_same).then(|| format!("{} {line}", path.display()))
    });
    let changed: String = changed.collect();
    assert!(changed.is_empty(), "mend the rules; only a new file may take its line:\n{changed}");
}

#[test]
fn they_meet_every_tile_thing_and_boss_and_the_dash() {
    let (mut tiles, mut kinds, mut beaten) = (HashSet::new(), HashSet::new(), Vec::new());
    let mut has_dashed = false;
    for (_, Replay { map, inputs, .. }) in games() {
        play(&map, inputs.ticks(), |state, events| {
            let TilePos { column, row } = state.player.tile();
            let around = [(0, 0), (-1, 0), (1, 0), (0, 1), (0, -1)];
            tiles.extend(around.map(|(x, y)| map.tile(TilePos::new(column + x, row + y))));
            kinds.extend(things_within(3, &map, state).iter().map(|thing| thing.kind));
            beaten.extend(map.header().fight.filter(|_| events.boss_beaten));
            has_dashed |= events.dashed;
        });
    }
    let is_met = |tile: &Tile| tiles.contains(tile) || kinds.iter().any(|kind| kind == tile);
    assert_eq!(Tile::iter().find(|tile| !is_met(tile)), None);
    assert_eq!(Kind::iter().find(|kind| !kinds.contains(kind)), None);
    assert_eq!(Fight::iter().find(|fight| !beaten.contains(fight)), None);
    assert!(has_dashed);
}

fn games() -> impl Iterator<Item = (PathBuf, Replay)> {
    std::fs::read_dir("tests/frozen").unwrap().map(|entry| {
        let path = entry.unwrap().path();
        let replay = Replay::load(&path, &Legend::default()).unwrap();
        (path, replay)
    })
}

fn play(map: &Map, ticks: impl Iterator<Item = Buttons>, mut watch: impl FnMut(&State, Events)) {
    let mut state = State::new(map);
    for buttons in ticks {
        let events = step(map, &mut state, buttons);
        watch(&state, events);
    }
}

fn things_within(tiles: i32, map: &Map, state: &State) -> Vec<Thing> {
    let mut things = things_near(map, state, state.player.rect().grown(Length::tiles(tiles)));
    things.sort_by_key(|thing| {
        (thing.rect.left, thing.rect.top, thing.rect.right, thing.rect.bottom)
    });
    things
}

/// Covers the fingerprint that records are kept under, and the box of the player and of all that is
/// near at each tick.
fn digest(Replay { map, inputs, .. }: &Replay) -> String {
    let mut hash = Sha256::new_with_prefix(map.fingerprint().to_string());
    let mut watch = |state: &State, _| {
        let things = things_within(12, map, state).into_iter().map(|thing| thing.rect);
        for rect in things.chain([state.player.rect()]) {
            let sides = [rect.left, rect.top, rect.right, rect.bottom];
            sides.iter().for_each(|side| hash.update(side.0.to_le_bytes()));
        }
    };
    play(map, inputs.ticks(), &mut watch);
    let is_lost = |tick: usize| tick % 600 >= 540;
    let clumsy = inputs.ticks().enumerate().filter(|&(tick, _)| !is_lost(tick));
    play(map, clumsy.map(|(_, buttons)| buttons), &mut watch);
    hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
