//! The simulation's promises, on random maps and at speeds far above the game's own. Each
//! mechanic's own tests are the replays in `tests/mechanics`.

mod bosses;
mod boxes;
mod frozen;
mod play;
mod rays;
mod tuning;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use skyhop::map::{Fight, Map, Tile, TilePos};
use skyhop::sim::Rect;
use strum::IntoEnumIterator;

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Config::default() }
}

/// Every tile that is `wanted` but the start, with enough sky and ground to move about in.
fn glyphs(wanted: impl Fn(Tile) -> bool) -> String {
    let share = |tile| match tile {
        Tile::Sky => 60,
        Tile::Earth | Tile::Crate | Tile::SlopeUp | Tile::SlopeDown | Tile::Water => 5,
        _ => usize::from(tile != Tile::Start),
    };
    Tile::iter()
        .filter(|&tile| wanted(tile))
        .flat_map(|tile| vec![tile.glyph(); share(tile)])
        .collect()
}

/// The rows of a map drawn from `glyphs`, with the start somewhere in it.
fn rows(glyphs: String) -> impl Strategy<Value = Vec<String>> {
    (4..26_usize, 3..20_usize, any::<u64>()).prop_map(move |(width, height, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut row = || {
            (0..width)
                .map(|_| random.choice(glyphs.as_bytes()).map(|&glyph| char::from(glyph)).unwrap())
                .collect()
        };
        let mut rows: Vec<String> = (0..height).map(|_| row()).collect();
        // A map has at most one boss, which needs a floor; and two slopes would begin a comment.
        let mut has_boss = false;
        for row in 0..height {
            for column in 0..width {
                let below = rows.get(row + 1).map(|below| below.as_bytes()[column]);
                let glyph = rows[row].as_bytes()[column];
                let is_stray_boss = glyph == b'M'
                    && (below != Some(b'#') || std::mem::replace(&mut has_boss, true));
                let pair = &rows[row][column.saturating_sub(1)..=column];
                let is_comment = ["//", "\\\\", "/*", "*\\"].contains(&pair);
                if is_stray_boss || is_comment {
                    rows[row].replace_range(column..=column, ".");
                }
            }
        }
        let column = random.usize(..width);
        let row = random.usize(..height);
        rows[row].replace_range(column..=column, "@");
        if row > 0 {
            rows[row - 1] = rows[row - 1].replace('M', ".");
        }
        rows
    })
}

/// A map whose goal is the same in a mirror.
fn parse(rows: &[String]) -> Map {
    let grid = rows.join("\n");
    let fight = Fight::iter().cycle().nth(grid.len()).unwrap();
    let says = "say: Hello\n".repeat(grid.matches('?').count());
    format!("name: random\ngoal: bottom\nfight: {fight}\n{says}{grid}").parse().unwrap()
}

/// The box of every tile that `wanted` says yes to.
fn boxes(map: &Map, wanted: impl Fn(Tile) -> bool) -> Vec<Rect> {
    let places = (0..map.height())
        .flat_map(|row| (0..map.width()).map(move |column| TilePos::new(column, row)));
    places.filter(|&at| wanted(map.tile(at))).map(Rect::of_tile).collect()
}
