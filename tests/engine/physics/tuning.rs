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

/// The ticks that 300 tiles of flat ground take with boots, holding right and what `extra` gives.
fn sprint(extra: impl Fn(&State) -> Buttons) -> u32 {
    let map: Map = format!("@Z{}D\n{}", ".".repeat(297), "#".repeat(300)).parse().unwrap();
    let mut state = State::new(&map);
    while !state.is_won() && state.tick.0 < 3000 {
        let buttons = Buttons::RIGHT | extra(&state);
        step(&map, &mut state, buttons);
    }
    state.tick.0
}

#[test]
fn dashing_beats_running_and_boosted_hops_beat_dashing() {
    let when = |is_so: bool, button| if is_so { button } else { Buttons::NONE };
    let dash = |state: &State| when(state.has_boots && state.player.can_dash(), Buttons::DASH);
    let hop = |state: &State| when(state.has_boots && state.player.is_grounded(), Buttons::JUMP);
    let [running, dashing, hopping] =
        [sprint(|_| Buttons::NONE), sprint(dash), sprint(|state| dash(state) | hop(state))];
    println!("{running} {dashing} {hopping}");
    assert!(
        dashing * 5 <= running * 4 && hopping * 8 <= dashing * 7,
        "{running} {dashing} {hopping}"
    );
}
