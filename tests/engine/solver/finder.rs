//! Routes from the middle of a game.

use skyhop::map::{Map, TilePos};
use skyhop::sim::{State, step};
use skyhop::solver::{Budget, RouteFinder, Target};

const LEVEL: &str = "\
    .......o.....................\n\
    .............................\n\
    @....!......!..........W....D\n\
    ##..####...###....###########";

#[track_caller]
fn go(map: &Map, state: &mut State, target: Target) {
    let route = RouteFinder::new(map).route(state, target, Budget::default()).unwrap();
    for buttons in route.ticks() {
        step(map, state, buttons);
    }
}

#[test]
fn each_checkpoint_comes_in_turn_and_then_the_goal() {
    let map: Map = LEVEL.parse().unwrap();
    let mut state = State::new(&map);
    for column in [5, 12] {
        go(&map, &mut state, Target::NextCheckpoint);
        assert_eq!((state.checkpoint.column, state.is_won()), (column, false));
    }
    go(&map, &mut state, Target::NextCheckpoint);
    assert_eq!((state.is_won(), state.deaths), (true, 0));
}

#[test]
fn a_route_leads_to_an_item_or_a_death_and_on_from_there() {
    let map: Map = LEVEL.parse().unwrap();
    let mut state = State::new(&map);
    go(&map, &mut state, Target::Item(TilePos::new(7, 0)));
    assert_eq!(state.coins, 1);
    go(&map, &mut state, Target::Death);
    assert_eq!(state.deaths, 1);
    go(&map, &mut state, Target::Goal);
    assert!(state.is_won());
}

#[test]
fn there_is_no_route_out_of_a_sealed_room() {
    let map: Map = "XXXX.\nX@.XD\nXXXXX".parse().unwrap();
    for target in [Target::Goal, Target::NextCheckpoint, Target::Death] {
        assert_eq!(RouteFinder::new(&map).route(&State::new(&map), target, Budget(5000)), None);
    }
}
