//! Where each thing is at a given moment, found through the map's spatial grids.

mod crusher;
mod follower;
mod lift;
mod shuttle;
mod walker;

use crusher::Crusher;
use follower::Follower;
use lift::lifts_in;
pub(super) use lift::lifts_within_reach;

use super::geometry::{Point, Rect, Velocity};
use super::id_set::IdSet;
use super::state::State;
use super::tuning::{CRUSHER_LONGEST_DROP, FOLLOWER_WAKES, SPIKES, SPRING_PAD};
use crate::map::things::{NOTICE_RANGE, Placed};
use crate::map::{Map, ThingId, Tile};

/// A coin, a baddy, a lift or any other thing, as it is at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thing {
    /// Which thing of the map it is.
    pub id: ThingId,
    /// The tile that stands for it in a map.
    pub kind: Tile,
    /// Its box.
    pub rect: Rect,
    /// How it moved in the last tick.
    pub velocity: Velocity,
    /// What it is up to.
    pub mood: Mood,
}

/// What a follower or a crusher is up to. Every other thing is always calm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mood {
    /// Asleep, or going its usual way.
    Calm,
    /// About to strike.
    Warning,
    /// Chasing or dropping.
    Striking,
    /// Resting after a drop, or rising from one.
    Spent,
}

impl Thing {
    fn still(placed: &Placed, rect: Rect) -> Self {
        Thing {
            id: placed.id,
            kind: placed.kind,
            rect,
            velocity: Velocity::default(),
            mood: Mood::Calm,
        }
    }

    /// Its box a tick ago.
    pub(super) fn rect_before(&self) -> Rect {
        self.rect.moved(Point::default() - self.velocity.per_tick())
    }
}

/// Every thing whose box overlaps `area`, but for coins taken and baddies stomped.
///
/// The cost depends on what is in and around `area`, not on the size of the map.
///
/// ```
/// use skyhop::map::{Map, Tile};
/// use skyhop::sim::{Length, State, things_near};
///
/// let map: Map = "@.o......D\n##########".parse()?;
/// let state = State::new(&map);
/// let near = things_near(&map, &state, state.player.rect().grown(Length::tiles(3)));
/// assert_eq!(near.iter().map(|thing| thing.kind).collect::<Vec<_>>(), [Tile::Coin]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn things_near(map: &Map, state: &State, area: Rect) -> Vec<Thing> {
    let mut things = Vec::new();
    lifts_in(map, state.clock, &area, |lift| things.push(lift));
    things_in(map, state, &area, |thing| things.push(thing));
    things
}

/// Whether any thing could touch or notice the player.
#[inline]
pub(super) fn are_any_about(map: &Map, state: &State) -> bool {
    const _: () = assert!(
        CRUSHER_LONGEST_DROP.tile() + 2 <= NOTICE_RANGE
            && FOLLOWER_WAKES.tile() + 2 <= NOTICE_RANGE
    );
    map.things.vicinity.is_occupied(state.player.feet.tile())
        || !state.baddies.followers.is_empty()
        || !state.baddies.crushers.is_empty()
}

/// Visits what [`things_near`] finds, except for lifts.
#[inline]
pub(super) fn things_in(map: &Map, state: &State, area: &Rect, mut visit: impl FnMut(Thing)) {
    let tiles = area.tiles();
    map.things.fixtures.near(tiles, |placed| {
        let rect = fixture_rect(placed);
        if rect.overlaps(area) && !state.collected.contains(placed.id) {
            visit(Thing::still(placed, rect));
        }
    });

    let baddies = &state.baddies;
    if baddies.absent {
        return;
    }
    let mut offer = |thing: Thing| {
        if thing.rect.overlaps(area) && !baddies.stomped.contains(thing.id) {
            visit(thing);
        }
    };
    map.things.beats.near(tiles, |beat| walker::near(beat, state.clock, area, &mut offer));
    follower::near(map, &baddies.followers, tiles, &mut offer);
    crusher::near(map, &baddies.crushers, tiles, &mut offer);
}

fn fixture_rect(placed: &Placed) -> Rect {
    match placed.kind {
        Tile::Spikes => Rect::standing(Point::foot_of(placed.at), SPIKES),
        Tile::Spring => Rect::standing(Point::foot_of(placed.at), SPRING_PAD),
        _ => Rect::of_tile(placed.at),
    }
}

/// How the baddies differ from where the map and the clock put them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Baddies {
    pub stomped: IdSet,
    /// Those awake, by id.
    pub followers: Vec<Follower>,
    /// Those away from their perch or about to be, by id.
    pub crushers: Vec<Crusher>,
    absent: bool,
}

impl Baddies {
    pub fn absent() -> Self {
        Baddies { absent: true, ..Baddies::default() }
    }

    pub fn reset(&mut self) {
        *self = Baddies { absent: self.absent, ..Baddies::default() };
    }

    /// One tick of every baddy that reacts to the player.
    #[inline]
    pub fn advance(&mut self, map: &Map, player: &Rect) {
        if !self.absent {
            follower::advance(map, &mut self.followers, &self.stomped, player);
            crusher::advance(map, &mut self.crushers, player);
        }
    }

    pub fn stomp(&mut self, id: ThingId) {
        self.stomped.insert(id);
        self.followers.retain(|follower| follower.id != id);
    }
}
