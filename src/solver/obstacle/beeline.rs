//! The way of a player who could fly, and dig where there is no way round.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::map::TilePos;
use crate::sim::Rect;
use crate::solver::survey::Survey;

/// What going through each kind of tile counts as, in tiles of open air.
const CHANGEABLE: u64 = 1 << 24;
const SPIKES: u64 = 1 << 28;
const GROUND: u64 = 1 << 32;
/// On a huge map, the look-out ends after this many tiles.
const MOST_TILES: usize = 1 << 20;

/// The tiles from `from` to `target`, or else to the goal. It is empty if there is no goal.
pub(super) fn beeline(survey: &Survey, from: TilePos, target: Option<TilePos>) -> Vec<TilePos> {
    let map = survey.map;
    let is_goal =
        |at: TilePos| survey.doors.contains(at) || survey.meets_goal_edge(&Rect::of_tile(at));
    let mut origins = FxHashMap::default();
    let mut open = BinaryHeap::from([Reverse((0, (from.column, from.row), None))]);
    while let Some(Reverse((cost, place, origin))) = open.pop()
        && origins.len() < MOST_TILES
    {
        if origins.contains_key(&place) {
            continue;
        }
        origins.insert(place, origin);
        let at = TilePos::new(place.0, place.1);
        if target.map_or_else(|| is_goal(at), |target| at == target) {
            let way = std::iter::successors(Some(place), |place| origins[place]);
            let mut way: Vec<TilePos> =
                way.map(|(column, row)| TilePos::new(column, row)).collect();
            way.reverse();
            return way;
        }
        for next in [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| at.offset(x, y)) {
            let place_of_next = (next.column, next.row);
            let is_inside =
                (0..map.width()).contains(&next.column) && (-1..map.height()).contains(&next.row);
            if is_inside && !origins.contains_key(&place_of_next) {
                open.push(Reverse((cost + toll(survey, at, next), place_of_next, Some(place))));
            }
        }
    }
    Vec::new()
}

fn toll(survey: &Survey, from: TilePos, to: TilePos) -> u64 {
    let is_downward = to.row > from.row;
    if is_downward && survey.crumbles.contains(to) {
        2
    } else if survey.solid.contains(to) && survey.map.tile(to).terrain().can_change() {
        CHANGEABLE
    } else if survey.solid.contains(to) || (is_downward && survey.ground.contains(to)) {
        GROUND
    } else if survey.closed.contains(to) {
        SPIKES
    } else {
        // Of two ways that are as long, the one along a floor is the player's.
        3 - u64::from(survey.floors.contains(to.offset(0, 1)))
    }
}
