//! Where the player starts on a map with no `@`: the leftmost safe place to stand that is not
//! walled in.
//!
//! Crates divide the grid into regions, and those that reach the open sky are one. A region is
//! walled in unless the goal is in it. If only a closet has the goal, it is the goal that is walled
//! in, and the start is in the largest region. Where the grid has no place to stand, the start is on
//! top of its first row.

use std::cmp::Reverse;

use crate::map::{Edge, Tile, TilePos};

/// A closet is this many times smaller than the largest region.
const CLOSET_RATIO: usize = 4;
/// How many tiles away a walker or a follower is too close to start by.
const BADDY_MARGIN: i32 = 2;
/// How many tiles above a crusher is still a danger.
const CRUSHER_MARGIN: i32 = 16;

/// The start in the grid of `tiles`, whose goal is `edge` unless it has a door.
pub(super) fn choose(tiles: &[Tile], width: usize, edge: Edge) -> Option<TilePos> {
    let goal = (!tiles.contains(&Tile::Door)).then_some(edge);
    let unseen = tiles.iter().map(|tile| !tile.is_solid()).collect();
    let mut flood = Flood { tiles, width, goal, unseen, seeds: (0..width).collect() };

    let sky = flood.fill();
    let sky = Region { has_goal: sky.has_goal || goal.is_some_and(|e| e != Edge::Bottom), ..sky };
    let (mut largest, mut with_goal) = (sky.spot.map(|spot| (sky.size, Reverse(spot))), Vec::new());
    let mut next = width;
    while let Some(offset) = flood.unseen[next..].iter().position(|&unseen| unseen) {
        next += offset;
        flood.seeds.push(next);
        let region = flood.fill();
        largest = largest.max(region.spot.map(|spot| (region.size, Reverse(spot))));
        with_goal.extend(Some(region).filter(|region| region.has_goal));
    }

    let Some((most, Reverse(fallback))) = largest else {
        let column = tiles[..width].iter().position(|tile| tile.is_floor())?;
        return Some(TilePos::new(column as i32, -1));
    };
    with_goal.retain(|region| region.size * CLOSET_RATIO > most);
    with_goal.extend(Some(sky).filter(|sky| sky.has_goal));
    Some(with_goal.iter().filter_map(|region| region.spot).min().unwrap_or(fallback).at)
}

#[derive(Clone, Copy, Default)]
struct Region {
    size: usize,
    has_goal: bool,
    /// Its best place to stand.
    spot: Option<Spot>,
}

/// A place to stand. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    near_baddy: bool,
    column: i32,
    /// Orders a column's spots: the lowest first, unless the way is down.
    rank: i32,
    at: TilePos,
}

struct Flood<'a> {
    tiles: &'a [Tile],
    width: usize,
    /// The edge that wins, or `None` for a door.
    goal: Option<Edge>,
    unseen: Vec<bool>,
    seeds: Vec<usize>,
}

impl Flood<'_> {
    /// Fills from the seeds, one stretch of a row at a time.
    fn fill(&mut self) -> Region {
        let mut region = Region::default();
        while let Some(seed) = self.seeds.pop() {
            if !self.unseen[seed] {
                continue;
            }
            let (before, after) =
                self.unseen[seed - seed % self.width..][..self.width].split_at(seed % self.width);
            let first = seed - before.iter().rev().take_while(|&&unseen| unseen).count();
            let end = seed + after.iter().take_while(|&&unseen| unseen).count();
            self.unseen[first..end].fill(false);
            self.survey(first, end, &mut region);

            let below = Some(first + self.width).filter(|&below| below < self.tiles.len());
            for from in first.checked_sub(self.width).into_iter().chain(below) {
                let mut index = from;
                for run in self.unseen[from..from + end - first].chunk_by(|one, next| one == next) {
                    self.seeds.extend(run[0].then_some(index));
                    index += run.len();
                }
            }
        }
        region
    }

    /// Adds the tiles from `first` up to `end`, which are in one row, to `region`.
    fn survey(&self, first: usize, end: usize, region: &mut Region) {
        region.size += end - first;
        region.has_goal |= match self.goal {
            None => self.tiles[first..end].contains(&Tile::Door),
            Some(Edge::Left) => first.is_multiple_of(self.width),
            Some(Edge::Right) => end.is_multiple_of(self.width),
            Some(Edge::Bottom) => first + self.width >= self.tiles.len(),
            Some(Edge::Top) => false,
        };

        let row = (first / self.width) as i32;
        let rank = if self.goal == Some(Edge::Bottom) { row } else { -row };
        let floors = self.tiles.get(first + self.width..end + self.width).unwrap_or_default();
        let columns = (first % self.width) as i32..;
        for ((&tile, floor), column) in self.tiles[first..end].iter().zip(floors).zip(columns) {
            let at = TilePos::new(column, row);
            let at_best = Spot { near_baddy: false, column, rank, at };
            if region.spot.is_some_and(|best| best < at_best) {
                break;
            }
            if floor.is_floor() && is_harmless(tile) {
                let spot = Spot { near_baddy: self.is_near_baddy(at), ..at_best };
                region.spot = Some(region.spot.map_or(spot, |best| best.min(spot)));
            }
        }
    }

    fn is_near_baddy(&self, at: TilePos) -> bool {
        let in_sight = |from: TilePos, across, down, most| {
            (1..=most)
                .map(move |steps| self.tile(from.offset(across * steps, down * steps)))
                .take_while(|tile| !tile.is_floor())
        };
        let mut around = [(-1, 0), (1, 0), (0, -1)]
            .into_iter()
            .flat_map(|(across, down)| in_sight(at, across, down, BADDY_MARGIN));
        let mut above =
            (-1..=1).flat_map(|side| in_sight(at.offset(side, 0), 0, -1, CRUSHER_MARGIN));
        around.any(|tile| matches!(tile, Tile::Walker | Tile::Follower))
            || above.any(|tile| tile == Tile::Crusher)
    }

    fn tile(&self, at: TilePos) -> Tile {
        let inside = (0..self.width as i32).contains(&at.column) && at.row >= 0;
        if inside {
            self.tiles[at.row as usize * self.width + at.column as usize]
        } else {
            Tile::Sky
        }
    }
}

fn is_harmless(tile: Tile) -> bool {
    matches!(tile, Tile::Sky | Tile::Coin | Tile::Checkpoint | Tile::LiftH | Tile::LiftV)
}
