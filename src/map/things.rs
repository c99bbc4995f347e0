//! The things in a grid, gathered once so that a tick looks only at those nearby.

use smallvec::SmallVec;

use super::grid::{Grid, TileArea, TilePos};
use super::spatial::{Bounded, Occupancy, SpatialGrid};
use super::tile::{Placing, Shape, Spawn, Terrain};

/// The most tiles that an actor strays from its own while it is not awake.
pub(crate) const ACTOR_STRAYS: i32 = 1;
/// Tiles that an arena reaches to either side of its boss, and above its floor.
const ARENA_SIDE: i32 = 12;
const ARENA_HEIGHT: i32 = 7;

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
    /// Where a player's feet may be near enough to some actor to wake it.
    watched: Occupancy,
    pub arena: Option<Arena>,
    /// Where the signs are, in the order of the `say:` lines.
    pub signs: Vec<TilePos>,
    /// How many there are of all kinds.
    pub count: usize,
    pub coins: u32,
    pub gems: u32,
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

/// The stretch of floor that a boss keeps to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arena {
    pub id: ThingId,
    /// Where the boss stands at first.
    pub home: TilePos,
    /// The tiles above the floor, as high as all are free of solids.
    pub room: TileArea,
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
        let count = found.len();
        let (mut fixtures, mut walkers, mut tracks) = (Vec::new(), Vec::new(), Vec::new());
        let (mut actors, mut watched) = (Vec::<(Spawn, Vec<Placed>)>::new(), Vec::new());
        let mut arena = None;
        for ((at, spawn), number) in found.into_iter().zip(0..) {
            let placed = Placed { id: ThingId(number), spawn, at };
            match spawn.placing() {
                Placing::Fixture => fixtures.push(placed),
                Placing::Patrol => walkers.push(placed),
                Placing::Arena => arena = Some(Arena::around(grid, placed)),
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
        let corner = TilePos::new(grid.width() - 1, grid.height() - 1);
        let all_of = |spawn| fixtures.iter().filter(move |thing| thing.spawn == spawn);
        let mut signs: Vec<TilePos> = all_of(Spawn::Sign).map(|sign| sign.at).collect();
        signs.sort_by_key(|at| (at.column, at.row));
        Things {
            count,
            arena,
            signs,
            gems: all_of(Spawn::Gem).count() as u32,
            watched: Occupancy::new(corner, watched.into_iter()),
            coins: all_of(Spawn::Coin).count() as u32,
            fixtures: SpatialGrid::new(fixtures),
            actors: actors.into_iter().map(|(spawn, all)| (spawn, SpatialGrid::new(all))).collect(),
            patrols: SpatialGrid::new(patrols),
            tracks: SpatialGrid::new(tracks),
        }
    }

    /// Whether a player with their feet in the tile `at` may wake some actor.
    #[inline(always)]
    pub fn may_watch(&self, at: TilePos) -> bool {
        !self.actors.is_empty() && self.watched.is_occupied(at)
    }
}

impl Arena {
    fn around(grid: &Grid, mut boss: Placed) -> Self {
        settle(grid, std::slice::from_mut(&mut boss));
        let home = boss.at;
        let is_open = |at: TilePos| !grid.tile(at).is_solid();
        let is_near = |at: TilePos| (at.column - home.column).abs() <= ARENA_SIDE;
        let has_floor = |at: TilePos| grid.tile(at.offset(0, 1)).is_floor();
        let [first, last] = [-1, 1].map(|step| {
            run_end(home, |at| at.offset(step, 0), |to| is_near(to) && is_open(to) && has_floor(to))
        });
        let is_clear =
            |up: &i32| TileArea { first, last }.tiles().all(|at| is_open(at.offset(0, -up)));
        let more_rows = (1..ARENA_HEIGHT).take_while(is_clear).count() as i32;
        Arena { id: boss.id, home, room: TileArea { first: first.offset(0, -more_rows), last } }
    }
}

/// Whether a walker may be in the tile `at`. Its patrol never changes, so it keeps out of locks and
/// blocks, and off them. It does cross a crumble, and falls with it.
fn is_walkable(grid: &Grid, at: TilePos) -> bool {
    let [own, below] = [at, at.offset(0, 1)].map(|at| grid.tile(at).terrain());
    let is_free = matches!(own.shape(), Shape::Open | Shape::OneWay) && !own.can_change();
    is_free && below.shape().is_floor() && (below == Terrain::Crumble || !below.can_change())
}

fn patrols(grid: &Grid, mut walkers: Vec<Placed>, start: TilePos) -> Vec<Patrol> {
    settle(grid, &mut walkers);
    walkers.sort_by_key(|walker| (walker.at.row, walker.at.column));

    let walkable = |at: TilePos| is_walkable(grid, at);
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
                .find(|&row| {
                    grid.tile(TilePos::new(at.column, row)).terrain().shape() != Shape::Open
                })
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
