//! One thing, as it is at one moment.

use strum::{Display, EnumIter, IntoStaticStr};

use crate::map::{Spawn, ThingId, Tile};
use crate::sim::geometry::{Point, Rect, Velocity};
use crate::sim::units::Side;

/// A coin, a baddy, a lift or any other thing, as it is at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Thing {
    /// Which thing of the map it is, or came from.
    pub id: ThingId,
    /// What it is.
    pub kind: Kind,
    /// Its box.
    pub rect: Rect,
    /// How it moved in the last tick.
    pub velocity: Velocity,
    /// The way it looks.
    pub facing: Side,
    /// What it is up to.
    pub mood: Mood,
}

/// What a [`Thing`] is. It is shown as the variant's name in `snake_case`, and equals the [`Tile`]
/// that stands for it in a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[derive(Display, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Kind {
    Door,
    Coin,
    Spikes,
    Spring,
    Checkpoint,
    /// A lift that moves sideways.
    LiftH,
    /// A lift that moves up and down.
    LiftV,
    Walker,
    Follower,
    Crusher,
    Key,
    Switch,
    Boots,
    Shield,
    Gem,
    Sign,
    Urchin,
    Flyer,
    Turret,
    /// What a turret or a boss fires.
    Shot,
    /// The one that the map's `fight:` names.
    Boss,
    /// What a boss brings down from above.
    Rock,
    /// What a boss sends along the floor.
    Wave,
    /// What a boss blows, and a stomp sends back.
    Bubble,
}

/// What a thing is up to. Most are always calm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Mood {
    /// Asleep, or going its usual way.
    Calm,
    /// About to strike.
    Warning,
    /// Chasing, dropping or attacking.
    Striking,
    /// A crusher after its drop, a flyer or a bubble after a stomp, or a boss that is open to a hit.
    Spent,
    /// A boss that has just been hit.
    Hurt,
    /// A boss under the ground.
    Hidden,
}

impl Kind {
    pub(crate) const fn of(spawn: Spawn) -> Self {
        match spawn {
            Spawn::Door => Kind::Door,
            Spawn::Coin => Kind::Coin,
            Spawn::Spikes => Kind::Spikes,
            Spawn::Spring => Kind::Spring,
            Spawn::Checkpoint => Kind::Checkpoint,
            Spawn::SidewaysTrack => Kind::LiftH,
            Spawn::UprightTrack => Kind::LiftV,
            Spawn::Walker => Kind::Walker,
            Spawn::Follower => Kind::Follower,
            Spawn::Crusher => Kind::Crusher,
            Spawn::Key => Kind::Key,
            Spawn::Switch => Kind::Switch,
            Spawn::Boots => Kind::Boots,
            Spawn::Shield => Kind::Shield,
            Spawn::Gem => Kind::Gem,
            Spawn::Sign => Kind::Sign,
            Spawn::Urchin => Kind::Urchin,
            Spawn::Flyer => Kind::Flyer,
            Spawn::Turret => Kind::Turret,
            Spawn::Boss => Kind::Boss,
        }
    }
}

impl PartialEq<Tile> for Kind {
    fn eq(&self, tile: &Tile) -> bool {
        tile.spawn().map(Kind::of) == Some(*self)
    }
}

impl Thing {
    /// A calm thing that is not moving.
    #[inline]
    pub(super) fn still(id: ThingId, kind: Kind, rect: Rect) -> Self {
        let velocity = Velocity::default();
        Thing { id, kind, rect, velocity, facing: Side::Right, mood: Mood::Calm }
    }

    /// The same thing at `velocity`, looking the way it goes.
    #[inline]
    pub(super) fn going(self, velocity: Velocity) -> Self {
        Thing { velocity, facing: Side::of(velocity.x).unwrap_or(self.facing), ..self }
    }

    /// Moves it for one tick at `velocity`.
    #[inline]
    pub(super) fn go(&mut self, velocity: Velocity) {
        self.rect = self.rect.moved(velocity.per_tick());
        *self = self.going(velocity);
    }

    /// Its box a tick ago.
    pub(in crate::sim) fn rect_before(&self) -> Rect {
        self.rect.moved(Point::default() - self.velocity.per_tick())
    }
}
