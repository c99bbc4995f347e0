//! There is no place where the player is stuck alive.

use std::collections::{HashMap, HashSet};

use skyhop::map::{Map, Tile, TilePos};
use skyhop::sim::{Buttons, Footing, Point, State, Ticks, step};
use skyhop::solver::{Options, Reach, Verdict, solve};

use crate::{Level, check};

#[test]
fn every_place_to_stand_leads_to_the_door_or_a_death() {
    check(|level| trap(level).map_or(Ok(()), |at| Err(level.place(at) + " is a trap")));
}

#[test]
fn a_deep_well_is_a_trap() {
    let well = format!("@..........D\n{}XXXXXXXXXXXX", "XX........XX\n".repeat(12));
    let level = Level { name: String::new(), path: "well".into(), map: well.parse().unwrap() };
    assert_eq!(trap(&level).map(|at| at.row), Some(12));
}

/// Simple moves show the way out of most places, and the solver is asked about the rest.
fn trap(level: &Level) -> Option<TilePos> {
    let (map, reach) = (&level.map, Reach::of(&level.map));
    let can_stand = |at: TilePos| !map.tile(at).is_solid() && map.tile(at.offset(0, 1)).is_floor();
    let roof = (0..map.width()).map(|column| TilePos::new(column, -1));
    let places: Vec<TilePos> =
        roof.chain(level.tiles()).filter(|&at| can_stand(at) && !reach.excludes(at)).collect();

    let mut ways_into: HashMap<End, Vec<TilePos>> = HashMap::new();
    for &from in &places {
        for side in [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT] {
            for other in [Buttons::NONE, Buttons::JUMP, Buttons::DOWN] {
                ways_into.entry(follow(map, from, side | other)).or_default().push(from);
            }
        }
    }
    let mut free = HashSet::new();
    let mut doubts = places.into_iter();
    let mut ends = vec![End::Over];
    loop {
        while let Some(end) = ends.pop() {
            free.insert(end);
            ends.extend(ways_into.remove(&end).into_iter().flatten().map(End::At));
        }
        let doubt = doubts.find(|&at| !free.contains(&End::At(at)))?;
        if !can_win_from(map, doubt) {
            return Some(doubt);
        }
        ends.push(End::At(doubt));
    }
}

/// Where a move leads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum End {
    At(TilePos),
    /// The door, or a death.
    Over,
}

fn follow(map: &Map, from: TilePos, buttons: Buttons) -> End {
    let mut state = State::new(map);
    state.player.feet = Point::foot_of(from);
    step(map, &mut state, Buttons::NONE);
    for _ in 0..2 * Ticks::SECOND.0 {
        let (at, footing) = (state.player.tile(), state.player.footing);
        if state.is_won() || state.is_dead() {
            return End::Over;
        } else if at != from && footing != Footing::Air && map.tile(at.offset(0, 1)).is_floor() {
            return End::At(at);
        }
        step(map, &mut state, buttons);
    }
    End::At(from)
}

fn can_win_from(map: &Map, start: TilePos) -> bool {
    let glyph = |at: TilePos| match map.tile(at) {
        _ if at == start => Tile::Start.glyph(),
        Tile::Start | Tile::Sky => '.',
        tile => tile.glyph(),
    };
    let row =
        |row| (0..map.width()).map(move |column| glyph(TilePos::new(column, row))).chain(['\n']);
    let moved: Map = (-1..map.height()).flat_map(row).collect::<String>().parse().unwrap();
    matches!(solve(&moved, Options::default()).verdict, Verdict::Finishable(_))
}
