//! What the tests and the benchmark both measure of generated levels.

use std::collections::HashSet;

use skyhop::generate::{Difficulty, Options, Seed};
use skyhop::map::{Map, Tile, TilePos};
use skyhop::sim::{Buttons, State, Ticks, step};
use skyhop::solver::lint::{Standard, warnings};
use skyhop::solver::{self, Verdict, solve};

pub fn options(seed: u64, difficulty: Difficulty) -> Options {
    Options { difficulty, ..Options::new(Seed::from(seed)) }
}

/// All that `skyhop check --lint` would hold against `map`.
pub fn faults(map: &Map) -> Vec<String> {
    let report = solve(map, solver::Options::default());
    let warnings = warnings(map, &report, Standard::default());
    let is_finishable = matches!(report.verdict, Verdict::Finishable(_));
    let warnings = warnings.iter().map(|warning| format!("{warning:?}"));
    warnings.chain((!is_finishable).then(|| "not shown finishable".to_owned())).collect()
}

/// The share of the 16-column pieces of `maps` that are distinct, whatever their height.
pub fn variety(maps: &[Map]) -> f64 {
    const PIECE: i32 = 16;
    let piece = |map: &Map, first: i32| {
        let row = |row| -> Vec<Tile> {
            (first..first + PIECE).map(|column| map.tile(TilePos::new(column, row))).collect()
        };
        let is_sky = |row: &Vec<Tile>| row.iter().all(|&tile| tile == Tile::Sky);
        let mut rows: Vec<_> = (0..map.height()).map(row).skip_while(is_sky).collect();
        while rows.len() > 1 && rows[rows.len() - 1] == rows[rows.len() - 2] {
            rows.pop();
        }
        rows
    };
    let pieces: Vec<_> = maps
        .iter()
        .flat_map(|map| (0..map.width() / PIECE).map(move |number| piece(map, number * PIECE)))
        .collect();
    pieces.iter().collect::<HashSet<_>>().len() as f64 / pieces.len() as f64
}

/// Whether running toward the door and jumping at every landing wins with no death.
pub fn is_won_blindly(map: &Map) -> bool {
    let onward = if map.start().column < map.width() / 2 { Buttons::RIGHT } else { Buttons::LEFT };
    let mut state = State::new(map);
    let mut has_just_jumped = false;
    while !state.is_won() && state.deaths == 0 && state.tick < Ticks(120 * Ticks::SECOND.0) {
        let lets_go = state.player.velocity.y.0 >= 0 && has_just_jumped;
        has_just_jumped = !lets_go;
        step(map, &mut state, if lets_go { onward } else { onward | Buttons::JUMP });
    }
    state.is_won()
}
