//! The things in a grid, gathered once so that a tick looks only at those nearby.

use smallvec::SmallVec;

use super::grid::{Grid, TileArea, TilePos};
use super::spatial::{Bounded, Occupancy, SpatialGrid};
use super::tile::{Placing, Spawn};

/// Tiles from a player's feet beyond which no thing is touched.
const TOUCH_RANGE: i32 = 2;

/// Names one thing of one map. Things are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ThingId(pub(crate) u32);

/// A map's things, by how they move.
#[derive(Clone, Debug)]
pub(crate) struct Things {
    pub fixtures: SpatialGrid<Placed>,
    /// A grid for each kind that the map has, since each looks for the player in its own way.
    pub actors: Vec<(Spawn, SpatialGrid<Placed>)>,
    pub patrols: SpatialGrid<Patrol>,
    pub tracks: SpatialGrid<Track>,
    /// Where a player's feet may be near enough to some thing for it to matter.
    pub vicinity: Occupancy,
    pub coins: u32,
}

/// A thing where the author put it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub id: ThingId,
    pub spawn: Spawn,
    pub at: TilePos,
}

/// A run of lift tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    pub id: ThingId,
    pub is_sideways: bool,
    pub first: TilePos,
    pub last: TilePos,
}

/// A stretch of floor between two crates or ledges, with the walkers that patrol it.
#[derive(Clone, Debug)]
pub(crate) struct Patrol {
    pub first: TilePos,
    pub last: TilePos,
    /// Sorted by `head_start`, which is also their order around the round trip for ever.
    pub walkers: Vec<Patroller>,
    /// Each kind among them, once.
    pub spawns: SmallVec<[Spawn; 2]>,
}

/// One walker of a [`Patrol`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patroller {
    pub id: ThingId,
    pub spawn: Spawn,
    /// Tiles along the round trip, which sets out rightward from the patrol's first tile.
    pub head_start: i32,
}

impl Things {
    /// Sorts `found`, which is all that [`Grid::things`] gives.
    pub fn gather(grid: &Grid, found: Vec<(TilePos, Spawn)>, start: TilePos) -> Self {
        let (mut fixtures, mut walkers, mut tracks) = (Vec::new(), Vec::new(), Vec::new());
        let (mut actors, mut watched) = (Vec::<(Spawn, Vec<Placed>)>::new(), Vec::new());
        for ((at, spawn), number) in found.into_iter().zip(0..) {
            let placed = Placed { id: ThingId(number), spawn, at };
            match spawn.placing() {
                Placing::Fixture => fixtures.push(placed),
                Placing::Patrol => walkers.push(placed),
                Placing::Track { columns, rows } => {
                    let next = |at: TilePos| at.offset(columns, rows);
                    let last = run_end(at, next, |next| grid.tile(next) == grid.tile(at));
                    tracks.push(Track { id: placed.id, is_sideways: rows == 0, first: at, last });
                }
                Placing::Actor { range } => {
                    watched.push(placed.area().grown(range));
                    match actors.iter_mut().find(|(kind, _)| *kind == spawn) {
                        Some((_, all)) => all.push(placed),
                        None => actors.push((spawn, vec![placed])),
                    }
                }
            }
        }
        let patrols = patrols(grid, walkers, start);
        let touchable = fixtures.iter().map(Placed::area).chain(tracks.iter().map(Track::area));
        let touchable =
            touchable.chain(patrols.iter().map(Patrol::area)).map(|area| area.grown(TOUCH_RANGE));
        let corner = TilePos::new(grid.width() - 1, grid.height() - 1);
        Things {
            vicinity: Occupancy::new(corner, touchable.chain(watched)),
            coins: fixtures.iter().filter(|thing| thing.spawn == Spawn::Coin).count() as u32,
            fixtures: SpatialGrid::new(fixtures),
            actors: actors.into_iter().map(|(spawn, all)| (spawn, SpatialGrid::new(all))).collect(),
            patrols: SpatialGrid::new(patrols),
            tracks: SpatialGrid::new(tracks),
        }
    }

    /// Every actor of one kind, where the author put it.
    pub fn actors_of(&self, spawn: Spawn) -> &[Placed] {
        self.actors.iter().find(|(kind, _)| *kind == spawn).map_or(&[], |(_, grid)| grid.all())
    }
}

fn patrols(grid: &Grid, mut walkers: Vec<Placed>, start: TilePos) -> Vec<Patrol> {
    settle(grid, &mut walkers);
    walkers.sort_by_key(|walker| (walker.at.row, walker.at.column));

    let walkable = |at: TilePos| !grid.tile(at).is_solid() && grid.tile(at.offset(0, 1)).is_floor();
    let mut patrols: Vec<Patrol> = Vec::new();
    for Placed { id, spawn, at } in walkers {
        let shares_last_patrol = patrols
            .last()
            .is_some_and(|patrol| patrol.last.row == at.row && patrol.last.column >= at.column);
        if !shares_last_patrol {
            let end =
                |step| run_end(at, |at| at.offset(step, 0), |to| walkable(at) && walkable(to));
            patrols.push(Patrol {
                first: end(-1),
                last: end(1),
                walkers: Vec::new(),
                spawns: SmallVec::new(),
            });
        }
        let Some(patrol) = patrols.last_mut() else { continue };
        let (along, round_trip) = (at.column - patrol.first.column, 2 * patrol.length());
        let head_start = if start.column < at.column { round_trip - along } else { along };
        patrol.walkers.push(Patroller { id, spawn, head_start: head_start % round_trip.max(1) });
        if !patrol.spawns.contains(&spawn) {
            patrol.spawns.push(spawn);
        }
    }
    for patrol in &mut patrols {
        patrol.walkers.sort_by_key(|walker| walker.head_start);
    }
    patrols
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

impl Patrol {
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

impl Bounded for Patrol {
    fn area(&self) -> TileArea {
        TileArea { first: self.first, last: self.last }
    }
}

impl Bounded for Track {
    fn area(&self) -> TileArea {
        TileArea { first: self.first, last: self.last }
    }
}
