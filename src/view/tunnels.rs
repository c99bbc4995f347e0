//! Earth holds only from above, so the player can walk into it. There it is drawn hollow.

use std::collections::VecDeque;

use super::slab::{Cut, Joins};
use super::viewport::Viewport;
use crate::map::{Terrain, Tile, TileArea, TilePos};
use crate::sim::{Length, Player, Point, Rect, Side, World};

/// How many tiles stay hollow behind the player.
const LONGEST: usize = 64;
/// How far ahead of the player, and behind, earth is hollow.
const ELBOW_ROOM: Length = Length::hundredths(90);
/// Tiles that a path is drawn into a hill for.
const LONGEST_PATH: i32 = 10;

/// The earth that the player has walked through, from the first tile on.
#[derive(Clone, Default)]
pub(super) struct Tunnels(VecDeque<TilePos>);

impl Tunnels {
    /// A jump up through earth leaves no hole, which would look like one to fall through.
    pub fn draw(&mut self, viewport: &mut Viewport, world: World, player: &Player) {
        let is_earth = |at: &TilePos| world.terrain(*at) == Terrain::Earth;
        let mut around = Vec::new();
        if is_earth(&player.tile()) {
            let middle = player.rect().centre();
            let [first, last] = [middle.x - ELBOW_ROOM, middle.x + ELBOW_ROOM].map(Length::tile);
            around.extend((first..=last).map(|column| TilePos::new(column, middle.y.tile())));
            around.retain(|at| !self.0.contains(at));
        }
        if player.is_grounded() {
            self.0.extend(around.drain(..));
            self.0.drain(..self.0.len().saturating_sub(LONGEST));
        }

        let is_open = |at: TilePos| !is_earth(&at) || self.0.contains(&at) || around.contains(&at);
        for &at in self.0.iter().chain(&around).filter(|at| is_earth(at)) {
            let [left, right] = [-1, 1].map(|side| is_open(at.offset(side, 0)));
            hollow(viewport, world, at, [left, right]);
        }
    }
}

/// Hollows the earth around a thing that is inside it, which would otherwise look like a fault.
pub(super) fn draw_burrow(viewport: &mut Viewport, world: World, thing: Rect) {
    let is_earth = |at: &TilePos| world.terrain(*at) == Terrain::Earth;
    let (middle, tiles) = (thing.centre().tile(), thing.tiles());
    if is_earth(&middle) {
        let columns = tiles.first.column..=tiles.last.column;
        for at in columns.map(|column| TilePos::new(column, middle.row)).filter(is_earth) {
            hollow(viewport, world, at, [true; 2]);
        }
    }
}

fn hollow(viewport: &mut Viewport, world: World, at: TilePos, [left, right]: [bool; 2]) {
    let mut cut = Cut::whole(viewport, at, 1, Joins { depth: 0, below: true, left, right });
    // The surface stays whole, since it can still be stood on.
    cut.rows.start += i32::from(world.terrain(at.offset(0, -1)) != Terrain::Earth);
    cut.draw(viewport, viewport.art.picture("tunnel", ""));
}

/// Carries the top of open ground on into the hill beside it, to show that the player can go in.
pub(super) fn draw_paths(viewport: &mut Viewport, world: World) {
    let is_earth = |at: TilePos| world.terrain(at) == Terrain::Earth;
    let path = viewport.art.picture("path", "").looping(viewport.scale, viewport.idle_time);
    let TileArea { first, last } = viewport.visible().tiles();
    let area =
        TileArea { first: first.offset(-LONGEST_PATH, 0), last: last.offset(LONGEST_PATH, 0) };
    world.map.filled_tiles(area).for_each(|(open, tile)| {
        if tile != Tile::Earth || world.is_floor(open.offset(0, -1)) {
            return;
        }
        for side in [-1, 1] {
            let inward = (1..LONGEST_PATH + 1).map(|tiles| open.offset(tiles * side, 0));
            for at in inward.take_while(|&at| is_earth(at.offset(0, -1)) && is_earth(at)) {
                viewport.sprite(Point::foot_of(at.offset(0, -1)), path, Side::Right);
            }
        }
    });
}
