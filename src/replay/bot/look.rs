//! What `look` adds to a trace line.

use serde::Serialize;

use crate::map::{Map, Terrain, Tile, TilePos};
use crate::replay::statement::Sight;
use crate::replay::trace::Value;
use crate::sim::{Kind, Rect, State, Thing, World, things_near};

/// How many tiles a plain `look` sees to each side, and up and down.
const NEARBY: TilePos = TilePos::new(12, 8);
/// How far past the map's edges `look all` finds things, such as a follower above the first row.
const MARGIN: i32 = 64;

#[derive(Serialize)]
pub(super) struct Surroundings {
    tiles: Tiles,
    things: Vec<SeenThing>,
    edges: Edges,
    boots: bool,
    goal_open: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    boss: Option<Boss>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<WholeMap>,
}

#[derive(Serialize)]
struct Tiles {
    left: i32,
    top: i32,
    rows: Vec<String>,
}

/// A thing's box and speed are in the fields that a trace line has for the player.
#[derive(Serialize)]
struct SeenThing {
    kind: &'static str,
    x: Value,
    y: Value,
    vx: Value,
    vy: Value,
    width: Value,
    height: Value,
    #[serde(flatten)]
    baddy: Option<Baddy>,
}

#[derive(Serialize)]
struct Baddy {
    state: &'static str,
    facing: i32,
}

/// The `x` of the two edges that stop the player.
#[derive(Serialize)]
struct Edges {
    left: i32,
    right: i32,
}

#[derive(Serialize)]
struct Boss {
    fight: &'static str,
    hits_left: u8,
    hits: u8,
}

#[derive(Serialize)]
struct WholeMap {
    width: i32,
    height: i32,
    goal: String,
    coins: u32,
}

impl Surroundings {
    pub fn of(map: &Map, state: &State, sight: Sight) -> Self {
        let (width, height, centre) = (map.width(), map.height(), state.player.tile());
        let (first, last, margin) = match sight {
            Sight::Nearby => (
                centre.offset(-NEARBY.column, -NEARBY.row),
                centre.offset(NEARBY.column, NEARBY.row),
                0,
            ),
            Sight::WholeMap => (TilePos::new(0, 0), TilePos::new(width - 1, height - 1), MARGIN),
        };
        let world = state.world(map);
        let row = |row| {
            (first.column..=last.column)
                .map(|column| glyph(world, TilePos::new(column, row)))
                .collect()
        };
        let Rect { right, bottom, .. } = Rect::of_tile(last.offset(margin, margin));
        let area = Rect { right, bottom, ..Rect::of_tile(first.offset(-margin, -margin)) };
        let mut things = things_near(map, state, area);
        things.sort_by_key(|thing| thing.id);
        Surroundings {
            tiles: Tiles {
                left: first.column,
                top: first.row,
                rows: (first.row..=last.row).map(row).collect(),
            },
            things: things.iter().map(SeenThing::of).collect(),
            edges: Edges { left: 0, right: width },
            boots: state.has_boots,
            goal_open: state.is_goal_open(map),
            boss: state.boss(map).map(|boss| Boss {
                fight: boss.fight.into(),
                hits_left: boss.hits_left,
                hits: boss.hits,
            }),
            map: (sight == Sight::WholeMap).then(|| WholeMap {
                width,
                height,
                goal: map.goal().to_string(),
                coins: map.coins(),
            }),
        }
    }
}

/// The glyph that a map would need at `at`, to start as `world` is now.
fn glyph(world: World<'_>, at: TilePos) -> char {
    let terrain = world.terrain(at);
    let tile = match terrain {
        Terrain::BlockOn | Terrain::BlockOff if world.is_solid(at) => Tile::BlockOn,
        Terrain::BlockOn | Terrain::BlockOff => Tile::BlockOff,
        Terrain::Sky if world.is_water(at) => Tile::Water,
        Terrain::Sky => Tile::Sky,
        _ if terrain.can_change() && !world.is_solid(at) => Tile::Sky,
        _ => world.map.tile(at),
    };
    tile.glyph()
}

impl SeenThing {
    fn of(&Thing { kind, rect, velocity, facing, mood, .. }: &Thing) -> Self {
        let (feet, size) = (rect.feet(), rect.size());
        let has_moods = kind.is_baddy() || kind == Kind::Turret;
        SeenThing {
            kind: kind.into(),
            x: feet.x.into(),
            y: feet.y.into(),
            vx: velocity.x.into(),
            vy: velocity.y.into(),
            width: size.width.into(),
            height: size.height.into(),
            baddy: has_moods.then(|| Baddy { state: mood.into(), facing: facing.sign() }),
        }
    }
}
