//! The things in a grid, gathered once so that a tick looks only at those nearby.

use super::spatial::{Bounded, Occupancy, SpatialGrid};
use super::tile::{Grid, Tile, TileArea, TilePos};

/// Tiles from a player's feet beyond which no thing is touched, and no sleeping baddy notices.
const TOUCH_RANGE: i32 = 2;
pub(crate) const NOTICE_RANGE: i32 = 18;

/// Names one thing of one map. Things are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ThingId(pub(crate) u32);

/// A map's things, by how they move.
#[derive(Clone, Debug)]
pub(crate) struct Things {
    /// Doors, coins, spikes, springs and checkpoints.
    pub fixtures: SpatialGrid<Placed>,
    pub followers: SpatialGrid<Placed>,
    pub crushers: SpatialGrid<Placed>,
    pub beats: SpatialGrid<Beat>,
    pub tracks: SpatialGrid<Track>,
    /// Where a player's feet may be near enough to some thing for it to matter.
    pub vicinity: Occupancy,
    pub coins: u32,
}

/// A thing where the author put it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub id: ThingId,
    pub kind: Tile,
    pub at: TilePos,
}

/// A run of lift tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    pub id: ThingId,
    pub kind: Tile,
    pub first: TilePos,
    pub last: TilePos,
}

/// A stretch of floor between two crates or ledges, with the walkers that patrol it.
#[derive(Clone, Debug)]
pub(crate) struct Beat {
    pub first: TilePos,
    pub last: TilePos,
    /// Sorted by `head_start`, which is also their order around the round trip for ever.
    pub walkers: Vec<Patroller>,
}

/// One walker of a [`Beat`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patroller {
    pub id: ThingId,
    /// Tiles along the round trip, which sets out rightward from the beat's first tile.
    pub head_start: i32,
}

impl Things {
    /// Sorts `found`, which is all that [`Grid::things`] gives.
    pub fn gather(grid: &Grid, found: Vec<(TilePos, Tile)>, start: TilePos) -> Self {
        let (mut fixtures, mut followers, mut crushers) = (Vec::new(), Vec::new(), Vec::new());
        let (mut walkers, mut tracks) = (Vec::new(), Vec::new());
        for ((at, kind), number) in found.into_iter().zip(0..) {
            let placed = Placed { id: ThingId(number), kind, at };
            match kind {
                Tile::Walker => walkers.push(placed),
                Tile::Follower => followers.push(placed),
                Tile::Crusher => crushers.push(placed),
                Tile::LiftH => tracks.push(Track::from(grid, placed, |at| at.offset(1, 0))),
                Tile::LiftV => tracks.push(Track::from(grid, placed, |at| at.offset(0, 1))),
                _ => fixtures.push(placed),
            }
        }
        let beats = beats(grid, walkers, start);
        let touchable = fixtures.iter().map(Placed::area).chain(tracks.iter().map(Track::area));
        let touchable =
            touchable.chain(beats.iter().map(Beat::area)).map(|area| area.grown(TOUCH_RANGE));
        let watchful =
            followers.iter().chain(&crushers).map(|baddy| baddy.area().grown(NOTICE_RANGE));
        let corner = TilePos::new(grid.width() - 1, grid.height() - 1);
        Things {
            vicinity: Occupancy::new(corner, touchable.chain(watchful)),
            coins: fixtures.iter().filter(|thing| thing.kind == Tile::Coin).count() as u32,
            fixtures: SpatialGrid::new(fixtures),
            followers: SpatialGrid::new(followers),
            crushers: SpatialGrid::new(crushers),
            beats: SpatialGrid::new(beats),
            tracks: SpatialGrid::new(tracks),
        }
    }
}

impl Track {
    fn from(grid: &Grid, head: Placed, next: impl Fn(TilePos) -> TilePos) -> Self {
        let last = run_end(head.at, next, |at| grid.tile(at) == head.kind);
        Track { id: head.id, kind: head.kind, first: head.at, last }
    }
}

fn beats(grid: &Grid, mut walkers: Vec<Placed>, start: TilePos) -> Vec<Beat> {
    settle(grid, &mut walkers);
    walkers.sort_by_key(|walker| (walker.at.row, walker.at.column));

    let walkable = |at: TilePos| !grid.tile(at).is_solid() && grid.tile(at.offset(0, 1)).is_floor();
    let mut beats: Vec<Beat> = Vec::new();
    for Placed { id, at, .. } in walkers {
        let shares_last_beat = beats
            .last()
            .is_some_and(|beat| beat.last.row == at.row && beat.last.column >= at.column);
        if !shares_last_beat {
            let end =
                |step| run_end(at, |at| at.offset(step, 0), |to| walkable(at) && walkable(to));
            beats.push(Beat { first: end(-1), last: end(1), walkers: Vec::new() });
        }
        let Some(beat) = beats.last_mut() else { continue };
        let (along, round_trip) = (at.column - beat.first.column, 2 * beat.length());
        let head_start = if start.column < at.column { round_trip - along } else { along };
        beat.walkers.push(Patroller { id, head_start: head_start % round_trip.max(1) });
    }
    for beat in &mut beats {
        beat.walkers.sort_by_key(|walker| walker.head_start);
    }
    beats
}

/// Puts each walker on the first floor below it. One above a pit stays where it is.
fn settle(grid: &Grid, walkers: &mut [Placed]) {
    // Walkers come in reading order, so remembering each column's floor scans it only once.
    let mut floors = vec![0; if walkers.is_empty() { 0 } else { grid.width() as usize }];
    for Placed { at, .. } in walkers {
        let floor = &mut floors[at.column as usize];
        if *floor <= at.row {
            *floor = (at.row..grid.height())
                .find(|&row| grid.tile(TilePos::new(at.column, row)).is_floor())
                .unwrap_or(grid.height());
        }
        if *floor < grid.height() {
            at.row = *floor - 1;
        }
    }
}

/// The last tile reached from `at` by `next` steps onto tiles that are `within` the run.
fn run_end(
    mut at: TilePos,
    next: impl Fn(TilePos) -> TilePos,
    within: impl Fn(TilePos) -> bool,
) -> TilePos {
    while within(next(at)) {
        at = next(at);
    }
    at
}

impl Beat {
    /// Tiles from one turn to the other.
    pub fn length(&self) -> i32 {
        self.last.column - self.first.column
    }
}

impl Bounded for Placed {
    fn area(&self) -> TileArea {
        TileArea::single(self.at)
    }
}

impl Bounded for Beat {
    fn area(&self) -> TileArea {
        TileArea { first: self.first, last: self.last }
    }
}

impl Bounded for Track {
    fn area(&self) -> TileArea {
        TileArea { first: self.first, last: self.last }
    }
}
