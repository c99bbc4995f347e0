//! The form in which each kind of thing says how it moves, what a touch does, and what it lets the
//! player reach.

use super::thing::{Kind, Thing};
use crate::map::Map;
use crate::sim::geometry::{Extent, Rect};
use crate::sim::launch::Launch;
use crate::sim::units::{Length, Speed, Ticks, Timer};
use crate::sim::world::World;

/// All that the rest of the game knows of one kind of thing.
pub(crate) struct Description {
    /// Its box, which at first stands in the middle of its tile.
    pub size: Extent,
    pub touch: Touch,
    pub access: Access,
    pub behaviour: Behaviour,
}

/// What comes of the player's box overlapping a thing's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    Nothing,
    Wins,
    Gives(Item),
    SwapsBlocks,
    MarksCheckpoint,
    Launches(Launch),
    Kills,
    /// It kills, unless the player comes down on it.
    KillsUnlessStomped,
    /// It depends on what the boss is doing.
    Fights,
}

/// What the player can pick up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Coin,
    Gem,
    Key,
    Boots,
    Shield,
}

/// What is left of a thing that was stomped.
pub(crate) enum Remains {
    /// Nothing, until the player dies.
    Gone,
    /// Nothing, but more like it will come from the same place.
    Popped,
    Actor(Actor),
}

/// What a thing lets the player reach. Proofs that a goal is out of reach rest on this, so it must
/// never say less than the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// Nothing that they could not reach without it.
    Nothing,
    /// This launch, from any height up to the top of its box, anywhere on its [`Path`].
    Launch(Launch),
    /// Its top is a floor, anywhere on its [`Path`].
    Floor,
    /// A touch may open a way anywhere in the map. Unless the proof has a model of that [`Touch`],
    /// it is the same as `NotModelled`.
    MayOpen,
    /// Something else. Nothing is proved of a map in which the player can get to it.
    NotModelled,
}

/// How a thing moves, unless it patrols or has a track.
pub(crate) struct Behaviour {
    /// Where the clock puts one that is not awake, given it standing in its tile. That is within
    /// [`ACTOR_STRAYS`](crate::map::things::ACTOR_STRAYS) of it.
    pub pose: fn(Thing, &Map, Ticks) -> Thing,
    /// Where those are that might wake in this tick.
    pub watch: fn(&Scene) -> Option<Rect>,
    /// Wakes one of those, or gives what it lets loose.
    pub wake: fn(Thing, &Scene) -> Option<Actor>,
    /// One tick of one that is awake. Gives whether it still is.
    pub act: fn(&mut Actor, &Scene) -> bool,
    /// Whether a touch does anything just now.
    pub is_tangible: fn(&Thing) -> bool,
    pub stomped: fn(Thing) -> Remains,
    /// Everywhere that it can get to, given it standing in its tile.
    pub path: fn(Thing, &Map) -> Path,
}

impl Behaviour {
    /// Staying put.
    pub const NONE: Behaviour = Behaviour {
        pose: |thing, _, _| thing,
        watch: |_| None,
        wake: |_, _| None,
        act: |_, _| false,
        is_tangible: |_| true,
        stomped: |_| Remains::Gone,
        path: |thing, _| Path::of_still(thing),
    };
}

/// A thing that is awake, and so is part of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Actor {
    pub thing: Thing,
    /// What is left of its mood.
    pub timer: Timer,
    /// The highest and the lowest that its feet go, for a kind that has such limits.
    pub limits: [Length; 2],
}

impl Actor {
    pub fn new(thing: Thing, timer: Timer) -> Self {
        Actor { thing, timer, limits: [Length::ZERO; 2] }
    }
}

/// What an actor can see.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub world: World<'a>,
    /// The player's box.
    pub player: Rect,
    /// Ticks since the player last appeared.
    pub clock: Ticks,
}

/// Everywhere that one thing, or all of one kind on one patrol, can ever be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Path {
    pub kind: Kind,
    /// What its box sweeps. For one that roams, its bed.
    pub swept: Rect,
    /// The fastest that it goes.
    pub speed: Speed,
    /// After how long it is where it was, if it goes by the clock.
    pub round_trip: Ticks,
    /// A player this near to its bed can lead it anywhere, and stomp it once a life.
    pub roams_from: Option<Length>,
}

impl Path {
    pub fn of_still(Thing { kind, rect, .. }: Thing) -> Self {
        Path { kind, swept: rect, speed: Speed::ZERO, round_trip: Ticks::ZERO, roams_from: None }
    }
}
