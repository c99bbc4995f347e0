//! The simulation's promises, on random maps and at speeds far above the game's own. Each
//! mechanic's own tests are the replays in `tests/mechanics`.

mod boxes;
mod play;
mod rays;
mod tuning;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use skyhop::map::{Map, TilePos};
use skyhop::sim::Rect;

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Config::default() }
}

/// The rows of a map drawn from `glyphs`, with the start somewhere in it.
fn rows(glyphs: &'static str) -> impl Strategy<Value = Vec<String>> {
    (4..26_usize, 3..20_usize, any::<u64>()).prop_map(move |(width, height, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut row = || {
            (0..width)
                .map(|_| random.choice(glyphs.as_bytes()).map(|&glyph| char::from(glyph)).unwrap())
                .collect()
        };
        let mut rows: Vec<String> = (0..height).map(|_| row()).collect();
        let column = random.usize(..width);
        rows[random.usize(..height)].replace_range(column..=column, "@");
        rows
    })
}

/// A map whose goal is the same in a mirror.
fn parse(rows: &[String]) -> Map {
    format!("name: random\ngoal: bottom\n{}", rows.join("\n")).parse().unwrap()
}

/// The box of every tile that `wanted` says yes to.
fn boxes(map: &Map, wanted: impl Fn(skyhop::map::Tile) -> bool) -> Vec<Rect> {
    let places = (0..map.height())
        .flat_map(|row| (0..map.width()).map(move |column| TilePos::new(column, row)));
    places.filter(|&at| wanted(map.tile(at))).map(Rect::of_tile).collect()
}
