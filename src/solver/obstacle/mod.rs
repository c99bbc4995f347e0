//! Says what is in the way, once a map has not been finished.
//!
//! This only explains, and no verdict depends on it. It draws the way that the player would take if
//! they could fly and dig, and names the first thing on it that they can do neither about.

mod beeline;

use std::fmt;

use beeline::beeline;

use super::fight;
use super::flight::Flight;
use super::proof::Reach;
use super::survey::{Setting, Survey};
use crate::map::{Map, Spawn, TilePos};
use crate::sim::tuning::{PLAYER, RUN, SPIKES};
use crate::sim::{Launch, Length, Point, Side, State, TerrainAccess};

/// The highest wall that a jump and one wall jump get over, in tiles.
const HIGHEST_WALL: i32 = 6;
/// The highest floor that a jump lands on, and the highest tile that it touches.
const HIGHEST_LEDGE: i32 = 4;
const HIGHEST_TOUCH: i32 = 5;

/// Something that keeps the player from the goal or from a coin. It is shown as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstacle {
    /// Its first tile, or the foot of a wall. It may be just outside the grid.
    pub at: TilePos,
    /// How many tiles of that row it takes.
    pub width: i32,
    /// What it is.
    pub kind: ObstacleKind,
}

/// What an [`Obstacle`] is. It turns into its name in `snake_case`. Sizes are in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ObstacleKind {
    /// Too high to climb.
    Wall {
        height: i32,
    },
    /// Too wide to jump, with its far side `rise` higher. `most` can be jumped without boots.
    Pit {
        rise: i32,
        most: Option<i32>,
    },
    /// The same for a bed of spikes.
    Spikes {
        rise: i32,
        most: Option<i32>,
    },
    /// A floor that is too high to jump onto.
    Ledge {
        height: i32,
    },
    /// The target itself is too far above the floor.
    Height {
        height: i32,
    },
    /// Something solid, with no way round it.
    Sealed,
    /// A floor with the target under it, and no way round.
    Floor,
    /// Spikes with no room above them, and no way round.
    Barrier,
    Lock,
    /// A key that is out of reach.
    Key,
    Block,
    Boss,
    /// The first tile on the way that the player does not get to, for no simple reason.
    Beyond,
}

/// What keeps a player who has got as far as `end` from `coin`, or else from the goal.
pub(super) fn find(map: &Map, reach: &Reach, end: &State, coin: Option<TilePos>) -> Vec<Obstacle> {
    let survey = Survey::new(map, &Setting::of(end));
    let arena = map.things.arena.filter(|_| coin.is_none() && fight::is_pending(end));
    if let Some(arena) = arena.filter(|_| fight::is_on(map, end)) {
        return vec![Obstacle::single(arena.home, ObstacleKind::Boss)];
    }
    let from = end.player.tile();
    let from = TilePos::new(from.column, from.row.clamp(-1, map.height() - 1));
    let way = beeline(&survey, from, coin.or(arena.map(|arena| arena.home)));
    let obstacle = (shut_off(&survey, &way))
        .or_else(|| along_floor(&survey, &way))
        .or_else(|| too_high(&survey, reach, &way))
        .or_else(|| {
            let unreached = way.iter().find(|&&at| reach.excludes(at));
            Some(Obstacle::single(*unreached.or(way.last())?, ObstacleKind::Beyond))
        });
    let is_lock = obstacle.is_some_and(|it| it.kind == ObstacleKind::Lock);
    let mut keys = map.things.fixtures.all().iter().filter(|it| is_lock && it.spawn == Spawn::Key);
    let key = keys.find(|key| reach.excludes(key.at));
    obstacle.into_iter().chain(key.map(|key| Obstacle::single(key.at, ObstacleKind::Key))).collect()
}

/// The first thing that `way` has to go through.
fn shut_off(survey: &Survey, way: &[TilePos]) -> Option<Obstacle> {
    way.windows(2).find_map(|step| {
        let at = step[1];
        let kind = if survey.solid.contains(at) {
            match survey.map.tile(at).terrain().access() {
                TerrainAccess::Unlocks => ObstacleKind::Lock,
                TerrainAccess::Swaps => ObstacleKind::Block,
                TerrainAccess::GivesWay if at.row > step[0].row => return None,
                TerrainAccess::Shape
                | TerrainAccess::Carries
                | TerrainAccess::Swim
                | TerrainAccess::GivesWay
                | TerrainAccess::NotModelled => ObstacleKind::Sealed,
            }
        } else if survey.closed.contains(at) {
            ObstacleKind::Barrier
        } else if at.row > step[0].row && survey.ground.contains(at) {
            ObstacleKind::Floor
        } else {
            return None;
        };
        Some(Obstacle::single(at, kind))
    })
}

/// The wall, pit or spikes that end the floor which `way` begins on, if they are too much.
fn along_floor(survey: &Survey, way: &[TilePos]) -> Option<Obstacle> {
    let (from, last) = (*way.first()?, *way.last()?);
    let heading = way.iter().find(|at| at.column != from.column)?;
    let side = if heading.column > from.column { Side::Right } else { Side::Left };
    let ahead = |at: TilePos| {
        let tiles = std::iter::successors(Some(at), move |at| Some(at.offset(side.sign(), 0)));
        tiles.take_while(|at| (0..survey.map.width()).contains(&at.column))
    };
    // The middle of a player at a brink may be over the edge already.
    let first = ahead(from).find(|&at| {
        !can_stand(survey, at) && (at != from || !can_stand(survey, at.offset(side.sign(), 0)))
    })?;
    if !way.iter().any(|at| at.column == first.column) {
        return None;
    } else if survey.solid.contains(first) {
        let height =
            (0..).take_while(|&up| survey.solid.contains(first.offset(0, -up))).count() as i32;
        return (height > HIGHEST_WALL)
            .then_some(Obstacle::single(first, ObstacleKind::Wall { height }));
    }
    // The far side is the first floor that is not too high, or else the target.
    let landing = |at: TilePos| {
        let floors = (-HIGHEST_LEDGE..=HIGHEST_LEDGE)
            .rev()
            .filter(|&down| can_stand(survey, at.offset(0, down)));
        floors.min_by_key(|down| down.abs()).map(|down| -down)
    };
    let is_target = |at: TilePos| {
        (at.column == last.column).then_some((from.row - last.row).min(HIGHEST_LEDGE))
    };
    let (width, rise) = ahead(first)
        .zip(0..)
        .find_map(|(at, width)| Some((width, landing(at).or(is_target(at))?)))?;
    let at = first.offset((width - 1) * side.sign().min(0), 0);
    let spikes = [0, 1].into_iter().find(|&down| survey.spikes.contains(first.offset(0, down)));
    let most = if spikes == Some(0) { widest_spikes(rise) } else { widest_pit(rise) };
    let known = (!survey.has_boots).then_some(most);
    let (at, kind) = match spikes {
        Some(down) => (at.offset(0, down), ObstacleKind::Spikes { rise, most: known }),
        None => (at.offset(0, 1), ObstacleKind::Pit { rise, most: known }),
    };
    (width > most).then_some(Obstacle { at, width, kind })
}

/// The first floor on `way` or under its end that is too high for a jump, or else its end if that is.
fn too_high(survey: &Survey, reach: &Reach, way: &[TilePos]) -> Option<Obstacle> {
    let (from, last) = (*way.first()?, *way.last()?);
    let height = |at: TilePos| from.row - at.row;
    let is_ledge = |at: &&TilePos| can_stand(survey, **at) && height(**at) > HIGHEST_LEDGE;
    let under_end = (0..height(last)).rev().map(|rows| last.offset(0, rows));
    let tiles: Vec<TilePos> =
        way.iter().copied().filter(|&at| at != last).chain(under_end).collect();
    let ledge = tiles
        .iter()
        .find(is_ledge)
        .filter(|&&at| at == last || reach.excludes(at) || height(at) <= HIGHEST_TOUCH);
    match ledge {
        Some(&at) => {
            Some(Obstacle::single(at.offset(0, 1), ObstacleKind::Ledge { height: height(at) }))
        }
        None => (height(last) > HIGHEST_TOUCH)
            .then_some(Obstacle::single(last, ObstacleKind::Height { height: height(last) })),
    }
}

fn can_stand(survey: &Survey, at: TilePos) -> bool {
    let is_held = survey.floors.contains(at.offset(0, 1)) || survey.slopes.contains(at);
    is_held && !survey.solid.contains(at) && !survey.spikes.contains(at)
}

/// The widest gap that a running jump clears, to a floor that is `rise` tiles higher.
fn widest_pit(rise: i32) -> i32 {
    // The last tick of the grace is the jump's own.
    let ticks = ticks_above(Length::tiles(rise)) + i32::from(Launch::Jump.grace().0) - 1;
    (RUN.per_tick() * ticks + PLAYER.width).tile()
}

/// The same for spikes on the floor, which give no grace and have to be cleared.
fn widest_spikes(rise: i32) -> i32 {
    let rising = SPIKES.height.0 / Launch::Jump.speed().0 + 1;
    let ticks = ticks_above(Length::tiles(rise).max(SPIKES.height)) - rising;
    (RUN.per_tick() * ticks + Length::TILE - SPIKES.width - PLAYER.width).tile()
}

/// How long after a jump begins it comes down to `height`.
fn ticks_above(height: Length) -> i32 {
    let flight = Flight::new(0, Point::default(), -Launch::Jump.speed(), Length::ZERO);
    // A flight gives a bound, two ticks above the truth.
    flight.ticks_above(-height) - 2
}

impl Obstacle {
    fn single(at: TilePos, kind: ObstacleKind) -> Self {
        Obstacle { at, width: 1, kind }
    }

    fn write_gap(
        &self,
        f: &mut fmt::Formatter<'_>,
        what: &str,
        rise: i32,
        most: Option<i32>,
    ) -> fmt::Result {
        write!(f, "this {what} is {} wide", self.width)?;
        match rise {
            0 => Ok(()),
            1.. => write!(f, ", and its far side {rise} higher"),
            ..0 => write!(f, ", and its far side {} lower", -rise),
        }?;
        most.map_or(Ok(()), |most| write!(f, "; {most} can be jumped"))
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            ObstacleKind::Wall { height } => {
                write!(f, "this wall is {height} high; {HIGHEST_WALL} can be climbed")
            }
            ObstacleKind::Pit { rise, most } => self.write_gap(f, "pit", rise, most),
            ObstacleKind::Spikes { rise, most } => self.write_gap(f, "bed of spikes", rise, most),
            ObstacleKind::Ledge { height } => {
                write!(f, "this ledge is {height} high; {HIGHEST_LEDGE} can be jumped")
            }
            ObstacleKind::Height { height } => {
                write!(f, "this is {height} above the player; a jump touches {HIGHEST_TOUCH}")
            }
            ObstacleKind::Sealed => f.write_str("this is solid, and there is no way round it"),
            ObstacleKind::Floor => {
                f.write_str("this floor cannot be dropped through, and there is no way round it")
            }
            ObstacleKind::Barrier => f.write_str("these spikes leave no room to pass"),
            ObstacleKind::Lock => f.write_str("the player has no key for this lock"),
            ObstacleKind::Key => f.write_str("this key is out of reach"),
            ObstacleKind::Block => f.write_str("this block is solid when the player gets here"),
            ObstacleKind::Boss => f.write_str("no way was found to beat this boss"),
            ObstacleKind::Beyond => f.write_str("no way was found to get here"),
        }
    }
}
