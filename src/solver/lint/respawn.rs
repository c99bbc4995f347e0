//! The start and the checkpoints leave time to react.

use super::warning::{Warning, WarningKind};
use crate::map::{Map, Tile, TilePos};
use crate::sim::{Buttons, State, Ticks, step};
use crate::solver::Report;

pub(super) fn warnings(
    map: &Map,
    report: &Report,
    reaction: Ticks,
) -> impl Iterator<Item = Warning> {
    let things = map.things.fixtures.all().iter().map(|thing| thing.at);
    let flags = things.filter(|&at| map.tile(at) == Tile::Checkpoint);
    let places = flags.map(|at| (at, "comes back")).chain([(map.start(), "starts")]);
    places.filter_map(move |(at, appears)| {
        let life = life(map, at, reaction)
            .filter(|_| at == map.start() || !report.reach(map).excludes(at))?;
        let seconds = life.duration().as_secs_f64();
        let message =
            format!("a player who {appears} here and does nothing dies in {seconds:.2} s");
        Some(Warning::new(map, WarningKind::Respawn, at, message))
    })
}

/// How long a player lives who appears `at` and does nothing, if that is under `reaction`.
fn life(map: &Map, at: TilePos, reaction: Ticks) -> Option<Ticks> {
    let mut state = State::new(map);
    state.checkpoint = at;
    state.respawn(map);
    (1..reaction.0).find(|_| step(map, &mut state, Buttons::NONE).died).map(Ticks)
}
