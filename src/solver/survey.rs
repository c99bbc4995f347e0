//! A map sorted into planes, by what each tile means to a player whose feet are in it.

use super::plane::{Plane, Strip, TOP_ROW};
use crate::map::{Edge, Goal, Map, Spawn, Tile, TilePos};
use crate::sim::tuning::{LIFT, PLAYER, RUN, SPIKES};
use crate::sim::{Length, Point, Rect, Side};

// What makes spikes a barrier: they are too wide to stand or slip between, and too tall to share a
// tile with.
const _: () = assert!(SPIKES.width.0 + PLAYER.width.0 > Length::TILE.0 + 2 * RUN.0);
const _: () = assert!(SPIKES.height.0 + PLAYER.height.0 > Length::TILE.0);

/// The planes of one map.
#[derive(Debug)]
pub(super) struct Survey<'a> {
    pub map: &'a Map,
    pub crates: Plane,
    /// Where the middle of the feet cannot be: crates, and spikes with no room above them.
    pub closed: Plane,
    /// What the feet cannot fall into: `closed`, and every floor.
    pub closed_above: Plane,
    pub floors: Plane,
    pub islands: Plane,
    pub spikes: Plane,
    pub has_spikes: bool,
    pub springs: Plane,
    pub coins: Plane,
    pub doors: Plane,
    pub checkpoints: Plane,
    /// Where a walker ever is.
    pub beats: Plane,
    /// The tiles just above a lift's top, wherever it goes.
    pub lifts: Plane,
    /// What to overlap to win, if there is no door.
    pub goal_edge: Option<Rect>,
}

impl<'a> Survey<'a> {
    pub fn new(map: &'a Map) -> Self {
        let plane = || Plane::new(map);
        let mut survey = Survey {
            map,
            crates: plane(),
            closed: plane(),
            closed_above: plane(),
            floors: plane(),
            islands: plane(),
            spikes: plane(),
            has_spikes: map.things.fixtures.all().iter().any(|thing| thing.spawn == Spawn::Spikes),
            springs: plane(),
            coins: plane(),
            doors: plane(),
            checkpoints: plane(),
            beats: plane(),
            lifts: plane(),
            goal_edge: match map.goal() {
                Goal::Edge(edge) => Some(beyond(map, edge)),
                Goal::Door | Goal::Coins => None,
            },
        };
        for row in 0..map.height() {
            (0..map.width()).for_each(|column| survey.file(TilePos::new(column, row)));
        }
        for beat in map.things.patrols.all() {
            tiles_between(beat.first, beat.last).for_each(|at| survey.beats.insert(at));
        }
        for track in map.things.tracks.all() {
            let length = Length::tiles(track.last.column + 1 - track.first.column);
            let overhang = ((LIFT.width - length) / 2 - Length::STEP).tile().max(-1) + 1;
            tiles_between(track.first.offset(-overhang, -1), track.last.offset(overhang, -1))
                .filter(|at| (0..map.width()).contains(&at.column))
                .for_each(|at| survey.lifts.insert(at));
        }
        survey
    }

    fn file(&mut self, at: TilePos) {
        let tile = self.map.tile(at);
        match tile {
            Tile::Sky => return,
            Tile::Crate => self.crates.insert(at),
            Tile::SkyIsland => self.islands.insert(at),
            Tile::Spikes => self.spikes.insert(at),
            Tile::Spring => self.springs.insert(at),
            Tile::Coin => self.coins.insert(at),
            Tile::Door => self.doors.insert(at),
            Tile::Checkpoint => self.checkpoints.insert(at),
            _ => {}
        }
        let roofed = || matches!(self.map.tile(at.offset(0, -1)), Tile::Crate | Tile::Spikes);
        let closed = tile.is_solid() || (tile == Tile::Spikes && roofed());
        if closed {
            self.closed.insert(at);
        }
        if closed || tile.is_floor() {
            self.closed_above.insert(at);
        }
        if tile.is_floor() {
            self.floors.insert(at);
        }
    }

    /// Those of `tiles` in which the feet or the head may have a crate on that `side`.
    #[inline]
    pub fn beside_wall(&self, tiles: Strip, side: Side) -> Strip {
        let at_feet = tiles.with(&self.crates, side.sign(), 0);
        let at_head = tiles.with(&self.crates, side.sign(), -1).without(&self.crates, 0, -1);
        at_feet | at_head
    }

    /// Whether a body that stays within `area` may touch the edge that is the goal.
    #[inline]
    pub fn meets_goal_edge(&self, area: &Rect) -> bool {
        self.goal_edge.is_some_and(|beyond| beyond.overlaps(area))
    }
}

/// All that lies on or beyond one side of `map`.
fn beyond(map: &Map, edge: Edge) -> Rect {
    let (width, height) = (Length::tiles(map.width()), Length::tiles(map.height()));
    let all =
        Rect { left: Length::ZERO, top: Length::tiles(TOP_ROW), right: width, bottom: height }
            .grown(Length::tiles(2));
    match edge {
        Edge::Top => Rect { bottom: Length::STEP, ..all },
        Edge::Right => Rect { left: width - Length::STEP, ..all },
        Edge::Bottom => Rect { top: height - Length::STEP, ..all },
        Edge::Left => Rect { right: Length::STEP, ..all },
    }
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
