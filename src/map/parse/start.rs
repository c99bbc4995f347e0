//! Where the player starts on a map with no `@`: the safe place to stand that is furthest from
//! the goal's edge, or leftmost if the goal is a door, and is not walled in.
//!
//! Crates divide the grid into regions, and those that reach the open sky are one. A region is
//! walled in unless the goal is in it. If only a closet has the goal, it is the goal that is walled
//! in, and the start is in the largest region. Where the grid has no place to stand, the start is on
//! top of its first row.

use std::cmp::Reverse;

use crate::map::start::{Start, StartRule};
use crate::map::{Edge, Tile, TilePos};

/// A closet is this many times smaller than the largest region.
const CLOSET_RATIO: usize = 4;
/// How many tiles away a walker or a follower is too close to start by.
const BADDY_MARGIN: i32 = 2;
/// How many tiles above a crusher is still a danger.
const CRUSHER_MARGIN: i32 = 16;

/// The start in the grid of `tiles`, whose goal is `edge` unless it has a door.
pub(super) fn choose(tiles: &[Tile], width: usize, edge: Edge, rule: StartRule) -> Option<Start> {
    let goal = (!tiles.contains(&Tile::Door)).then_some(edge);
    let Some(edge) = goal.filter(|&edge| edge != Edge::Right) else {
        return best_place(tiles, width, goal, Edge::Right).map(Start::new);
    };
    let [leftmost, furthest] = [Edge::Right, edge].map(|from| best_place(tiles, width, goal, from));
    let own = if rule == StartRule::Leftmost { leftmost } else { furthest }?;
    Some(Start { depends_on: (leftmost != furthest).then_some(rule), ..Start::new(own) })
}

/// The best place to start that is furthest `from` an edge.
fn best_place(tiles: &[Tile], width: usize, goal: Option<Edge>, from: Edge) -> Option<TilePos> {
    let unseen = tiles.iter().map(|tile| !tile.is_solid()).collect();
    let mut flood = Flood { tiles, width, goal, from, unseen, seeds: (0..width).collect() };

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
        let mut floors = (0..width).filter(|&column| tiles[column].is_floor());
        let column = match from {
            Edge::Top => None,
            Edge::Left => floors.next_back(),
            Edge::Right | Edge::Bottom => floors.next(),
        };
        return Some(TilePos::new(column? as i32, -1));
    };
    let is_roomy = |region: &Region| region.size * CLOSET_RATIO > most;
    with_goal.retain(is_roomy);
    // The roof of a sealed tower is a closet too: a start there would skip the whole climb.
    with_goal.extend(Some(sky).filter(|sky| sky.has_goal && (from != Edge::Top || is_roomy(sky))));
    let spots = with_goal.iter().filter_map(|region| region.spot).filter(|spot| !spot.at_goal);
    Some(spots.min().unwrap_or(fallback).at)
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
    at_goal: bool,
    near_baddy: bool,
    /// Nearness to the edge that is kept away from, then the place along it.
    rank: (i32, i32),
    at: TilePos,
}

struct Flood<'a> {
    tiles: &'a [Tile],
    width: usize,
    /// The edge that wins, or `None` for a door.
    goal: Option<Edge>,
    /// The edge to keep away from.
    from: Edge,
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

        let floors = self.tiles.get(first + self.width..end + self.width).unwrap_or_default();
        // The best of a stretch come first, so that most of it is never looked at.
        for step in 0..floors.len() {
            let along = if self.from == Edge::Left { floors.len() - 1 - step } else { step };
            let (tile, floor) = (self.tiles[first + along], floors[along]);
            let at = TilePos::new((first % self.width + along) as i32, (first / self.width) as i32);
            let at_best = self.spot(at);
            if region.spot.is_some_and(|best| best < at_best) {
                break;
            }
            if floor.is_floor() && is_harmless(tile) {
                let spot = Spot { near_baddy: self.is_near_baddy(at), ..at_best };
                region.spot = Some(region.spot.map_or(spot, |best| best.min(spot)));
            }
        }
    }

    /// The spot `at`, if no baddy were near.
    fn spot(&self, at: TilePos) -> Spot {
        let TilePos { column, row } = at;
        let (at_goal, rank) = match self.from {
            Edge::Right if self.goal == Some(Edge::Bottom) => (false, (column, row)),
            Edge::Right => (false, (column, -row)),
            Edge::Left => (column == 0, (-column, -row)),
            Edge::Top => (row == 0, (-row, column)),
            Edge::Bottom => (false, (row, column)),
        };
        Spot { at_goal, near_baddy: false, rank, at }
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
        around.any(Tile::is_roaming_baddy) || above.any(|tile| tile == Tile::Crusher)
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
    tile.is_decoration()
        || matches!(
            tile,
            Tile::Sky | Tile::Water | Tile::Coin | Tile::Checkpoint | Tile::LiftH | Tile::LiftV
        )
}
