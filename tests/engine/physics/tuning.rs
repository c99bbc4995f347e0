//! Limits on what any sequence of buttons can do, which no single replay can show.

use skyhop::map::Map;
use skyhop::sim::{Buttons, Length, State, step};

/// The greatest height above the start that random play reaches, in hundredths of a tile.
fn highest(map: &str) -> i32 {
    let map: Map = map.parse().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut state = State::new(&map);
    let (floor, mut highest) = (state.player.feet.y, state.player.feet.y);
    for _ in 0..30_000 {
        let side =
            random.choice([Buttons::RIGHT, Buttons::RIGHT, Buttons::RIGHT, Buttons::LEFT]).unwrap();
        let jump = if random.bool() { Buttons::JUMP } else { Buttons::NONE };
        for _ in 0..random.u32(1..30) {
            step(&map, &mut state, side | jump);
            highest = highest.min(state.player.feet.y);
        }
    }
    (floor - highest).0 / Length::hundredths(1).0
}

#[test]
fn one_wall_alone_gives_one_wall_jump() {
    let height = highest(&format!("{}.......@X\n#########", "........X\n".repeat(30)));
    assert!((600..750).contains(&height), "{height}");
}

#[test]
fn the_edges_of_the_map_give_no_wall_jump() {
    let height = highest("..D\n...\n...\n...\n...\n...\n...\n...\n.@.\n###");
    assert!((420..450).contains(&height), "{height}");
}
