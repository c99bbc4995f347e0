//! A map sorted into planes, by what each tile means to a player whose feet are in it.

use smallvec::SmallVec;

use super::plane::{Plane, STRIP, Strip, TOP_ROW};
use crate::map::spatial::{Bounded, SpatialGrid};
use crate::map::{Edge, Goal, Map, RegionId, Shape, Terrain, TileArea, TilePos};
use crate::sim::tuning::{PLAYER, RUN, SPIKES};
use crate::sim::{
    Access, IdSet, Kind, Launch, Length, Path, Point, Rect, Side, State, TerrainAccess, Thing,
    Touch, all_paths,
};

// What makes spikes a barrier: they are too wide to stand or slip between, and too tall to share a
// tile with.
const _: () = assert!(SPIKES.width.0 + PLAYER.width.0 > Length::TILE.0 + 2 * RUN.0);
const _: () = assert!(SPIKES.height.0 + PLAYER.height.0 > Length::TILE.0);

/// How the parts of a map stand that the player can change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Setting {
    pub opened_locks: IdSet<RegionId>,
    pub blocks: Blocks,
    pub has_boots: bool,
    /// Whether spikes do no harm.
    pub is_shielded: bool,
    /// Whether crumbles and `opened_locks` count as open and as solid, whichever suits the player.
    pub is_generous: bool,
}

/// Which of the blocks are solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Blocks {
    #[default]
    AsWritten,
    Swapped,
    /// Each one is open or solid, whichever suits the player.
    Either,
}

impl Blocks {
    pub fn swapped_if(is_swapped: bool) -> Self {
        if is_swapped { Blocks::Swapped } else { Blocks::AsWritten }
    }
}

impl Setting {
    #[inline]
    pub fn of(state: &State) -> Self {
        Setting {
            opened_locks: state.changes.opened_locks.clone(),
            blocks: Blocks::swapped_if(state.changes.is_swapped),
            has_boots: state.has_boots,
            is_shielded: state.has_shield || state.is_safe(),
            is_generous: false,
        }
    }
}

/// The planes of one map in one setting.
#[derive(Debug)]
pub(super) struct Survey<'a> {
    pub map: &'a Map,
    /// What always stops the player from every side.
    pub solid: Plane,
    /// What ever does, and so may be jumped from.
    pub walls: Plane,
    /// What always ends a fall.
    pub floors: Plane,
    /// What may end one.
    pub footholds: Plane,
    /// The floors that can be dropped through, and those that cannot.
    pub islands: Plane,
    pub ground: Plane,
    /// Where the middle of the feet cannot be: `solid`, and spikes with no room above them.
    pub closed: Plane,
    /// What the feet cannot fall into: `closed` and `floors`.
    pub closed_above: Plane,
    pub spikes: Plane,
    pub has_spikes: bool,
    /// The spikes that a shield keeps out of `spikes`.
    pub blunted_spikes: Plane,
    pub crumbles: Plane,
    pub slopes: Plane,
    pub water: Plane,
    /// The tiles above floors that carry the player.
    pub belts: Plane,
    /// The tiles in and beside terrain that the solver has no model of.
    pub unknown: Plane,
    /// Whether `walls` has more than `solid`.
    pub has_doubtful_walls: bool,
    pub has_springs: bool,
    pub has_boots: bool,
    pub doors: Plane,
    pub checkpoints: Plane,
    /// Where anything ever is that launches the player at a touch.
    pub springs: Plane,
    /// Where a baddy that keeps to a path can be stomped.
    pub stomps: Plane,
    /// The tiles just above a lift's top, wherever it goes.
    pub lifts: Plane,
    /// The beds of the baddies that can be led anywhere.
    pub roamers: Vec<Path>,
    /// What to overlap to win, if there is no door.
    pub goal_edge: Option<Rect>,
    /// The paths of the things that launch or carry the player, but for roamers.
    aids: SpatialGrid<Path>,
}

impl<'a> Survey<'a> {
    pub fn new(map: &'a Map, setting: &Setting) -> Self {
        let plane = || Plane::new(map);
        let mut survey = Survey {
            map,
            solid: plane(),
            walls: plane(),
            floors: plane(),
            footholds: plane(),
            islands: plane(),
            ground: plane(),
            closed: plane(),
            closed_above: plane(),
            spikes: plane(),
            has_spikes: false,
            blunted_spikes: plane(),
            crumbles: plane(),
            slopes: plane(),
            water: plane(),
            belts: plane(),
            unknown: plane(),
            has_doubtful_walls: false,
            has_springs: false,
            has_boots: setting.has_boots,
            doors: plane(),
            checkpoints: plane(),
            springs: plane(),
            stomps: plane(),
            lifts: plane(),
            roamers: Vec::new(),
            goal_edge: goal_edge(map),
            aids: SpatialGrid::new(Vec::new()),
        };
        let mut aids = Vec::new();
        all_paths(map, |path| {
            survey.file_thing(path);
            aids.extend(is_aid(&path).then_some(path));
        });
        survey.aids = SpatialGrid::new(aids);
        if setting.is_shielded {
            std::mem::swap(&mut survey.spikes, &mut survey.blunted_spikes);
            survey.has_spikes = false;
        }
        Plane::strips(map).for_each(|tiles| survey.file_terrain(tiles, setting));
        survey
    }

    fn file_thing(&mut self, path: Path) {
        let description = path.kind.description();
        let tiles = path.swept.tiles();
        match description.touch {
            Touch::Wins => self.doors.fill(tiles),
            Touch::MarksCheckpoint => self.checkpoints.fill(tiles),
            Touch::Kills if path.kind == Kind::Spikes => {
                self.has_spikes = true;
                self.spikes.fill(tiles);
            }
            Touch::Nothing
            | Touch::Gives(_)
            | Touch::SwapsBlocks
            | Touch::Fights
            | Touch::Launches(_)
            | Touch::Kills
            | Touch::KillsUnlessStomped => {}
        }
        match description.access {
            Access::Launch(_) if path.roams_from.is_some() => self.roamers.push(path),
            Access::Launch(Launch::Stomp) => {
                let top = path.swept.top - Length::STEP;
                self.stomps.fill(
                    Rect { top, bottom: lowest_top(&path) + Length::STEP, ..path.swept }.tiles(),
                );
            }
            Access::Launch(_) => {
                self.has_springs = true;
                self.springs.fill(tiles);
            }
            Access::Floor => {
                let top = path.swept.top - Length::STEP;
                self.lifts.fill(Rect { top, bottom: lowest_top(&path), ..path.swept }.tiles());
            }
            Access::Nothing | Access::MayOpen | Access::NotModelled => {}
        }
    }

    /// Files one strip, after those above it.
    fn file_terrain(&mut self, tiles: Strip, setting: &Setting) {
        let [mut solid, mut floors, mut islands, mut doubtful] = [Strip { bits: 0, ..tiles }; 4];
        for column in 0..STRIP.min(self.map.width() - tiles.first.column) {
            let at = tiles.first.offset(column, 0);
            let terrain = self.map.tile(at).terrain();
            let shape = match self.map.regions.is_plain() {
                true => Some(terrain.shape()),
                false => self.file_feature(at, terrain, setting),
            };
            solid.bits |= u64::from(shape == Some(Shape::Solid)) << column;
            floors.bits |= u64::from(shape.is_some_and(Shape::is_floor)) << column;
            islands.bits |= u64::from(terrain == Terrain::SkyIsland) << column;
            doubtful.bits |= u64::from(shape.is_none()) << column;
        }
        self.has_doubtful_walls |= !doubtful.is_empty();
        self.solid.add(solid);
        self.walls.add(solid | doubtful);
        self.floors.add(floors);
        self.footholds.add(floors | doubtful);
        self.islands.add(islands);
        self.ground.add(floors.without(&self.islands, 0, 0));
        let spikes = tiles.within(&self.spikes);
        let closed = solid | spikes.with(&self.solid, 0, -1) | spikes.with(&self.spikes, 0, -1);
        self.closed.add(closed);
        self.closed_above.add(closed | floors);
    }

    /// Files what is special about the tile `at`. Gives its shape, unless it is open or solid as
    /// suits the player.
    fn file_feature(&mut self, at: TilePos, terrain: Terrain, setting: &Setting) -> Option<Shape> {
        let solid_if = |is_solid| Some(if is_solid { Shape::Solid } else { Shape::Open });
        if self.map.is_water(at) {
            self.water.insert(at);
        }
        match terrain.shape() {
            Shape::Rising | Shape::Falling => self.slopes.insert(at),
            Shape::Open | Shape::OneWay | Shape::Solid => {}
        }
        match terrain.access() {
            TerrainAccess::Shape | TerrainAccess::Swim => {}
            TerrainAccess::Carries => self.belts.insert(at.offset(0, -1)),
            TerrainAccess::Unlocks => {
                let is_opened =
                    self.map.region(at).is_some_and(|it| setting.opened_locks.contains(it));
                return solid_if(!is_opened).filter(|_| !(is_opened && setting.is_generous));
            }
            TerrainAccess::Swaps => {
                let is_solid =
                    (terrain.shape() == Shape::Solid) == (setting.blocks == Blocks::AsWritten);
                return solid_if(is_solid).filter(|_| setting.blocks != Blocks::Either);
            }
            // One that cannot be stood on never falls.
            TerrainAccess::GivesWay
                if self.solid.contains(at.offset(0, -1))
                    && !self.crumbles.contains(at.offset(0, -1)) => {}
            TerrainAccess::GivesWay => {
                self.crumbles.insert(at);
                return solid_if(true).filter(|_| !setting.is_generous);
            }
            TerrainAccess::NotModelled => self.unknown.fill(TileArea::single(at).grown(1)),
        }
        Some(terrain.shape())
    }

    /// How far feet in `row` get on the way `from` one place `to` another, before a wall.
    #[inline]
    pub fn as_far_as(&self, row: i32, from: Length, to: Length) -> Length {
        let (half, column) = (PLAYER.width / 2, from.tile());
        let left = self.solid.bits_from(TilePos::new(column - STRIP, row)).leading_zeros() as i32;
        let right = self.solid.bits_from(TilePos::new(column + 1, row)).trailing_zeros() as i32;
        let (first, last) = ((column - left).max(0), (column + right).min(self.map.width() - 1));
        to.min(Length::tiles(last + 1) - half).max(Length::tiles(first) + half)
    }

    /// The paths that `area` overlaps of the things that launch or carry the player.
    #[inline]
    pub fn aids_in(&self, area: &Rect) -> SmallVec<[Path; 2]> {
        let mut aids = SmallVec::new();
        self.aids
            .near(area.tiles(), |path| aids.extend(path.swept.overlaps(area).then_some(*path)));
        aids
    }

    /// Those of `tiles` in which the feet or the head may have a wall on that `side`.
    #[inline]
    pub fn beside_wall(&self, tiles: Strip, side: Side) -> Strip {
        let at_feet = tiles.with(&self.walls, side.sign(), 0);
        let at_head = tiles.with(&self.walls, side.sign(), -1).without(&self.solid, 0, -1);
        at_feet | at_head
    }

    /// Whether a body that stays within `area` may touch the edge that is the goal.
    #[inline]
    pub fn meets_goal_edge(&self, area: &Rect) -> bool {
        self.goal_edge.is_some_and(|beyond| beyond.overlaps(area))
    }
}

impl Bounded for Path {
    fn area(&self) -> TileArea {
        let TileArea { first, last } = self.swept.tiles();
        TileArea { first: TilePos::new(first.column.max(0), first.row.max(0)), last }
    }
}

pub(super) fn access(path: &Path) -> Access {
    path.kind.description().access
}

fn is_aid(path: &Path) -> bool {
    matches!(access(path), Access::Launch(_) | Access::Floor) && path.roams_from.is_none()
}

/// Whether `thing` is a baddy that can be led anywhere.
pub(super) fn is_roamer(map: &Map, thing: &Thing) -> bool {
    (thing.kind.description().behaviour.path)(*thing, map).roams_from.is_some()
}

/// The lowest that the top of a thing on `path` gets.
pub(super) fn lowest_top(path: &Path) -> Length {
    path.swept.top.max(path.swept.bottom - path.kind.description().size.height)
}

/// All that lies on or beyond the side of `map` that is its goal, if one is.
pub(super) fn goal_edge(map: &Map) -> Option<Rect> {
    let Goal::Edge(edge) = map.goal() else { return None };
    let (width, height) = (Length::tiles(map.width()), Length::tiles(map.height()));
    let all =
        Rect { left: Length::ZERO, top: Length::tiles(TOP_ROW), right: width, bottom: height }
            .grown(Length::tiles(2));
    Some(match edge {
        Edge::Top => Rect { bottom: Length::STEP, ..all },
        Edge::Right => Rect { left: width - Length::STEP, ..all },
        Edge::Bottom => Rect { top: height - Length::STEP, ..all },
        Edge::Left => Rect { right: Length::STEP, ..all },
    })
}

/// Where the middle of the feet is when the player touches a wall on that `side` of `tile`.
pub(super) fn against_wall(tile: TilePos, side: Side) -> Length {
    Point::foot_of(tile).x + (Length::TILE - PLAYER.width) / 2 * side.sign()
}

/// The tile that holds the feet. Feet on a floor are in the tile above it.
pub(super) fn tile_of_feet(feet: Point) -> TilePos {
    TilePos::new(feet.x.tile(), (feet.y - Length::STEP).tile().max(TOP_ROW))
}

/// The tiles of a rectangle, both corners included.
pub(super) fn tiles_between(first: TilePos, last: TilePos) -> impl Iterator<Item = TilePos> {
    (first.row..=last.row)
        .flat_map(move |row| (first.column..=last.column).map(move |at| TilePos::new(at, row)))
}
