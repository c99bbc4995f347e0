//! What an author can write in a cell, and what that puts in the level.
//!
//! A [`Tile`] is a name and a glyph. It stands for some [`Terrain`], and may also [`Spawn`] a thing.

use strum::{Display, EnumIter, EnumString, IntoStaticStr};

/// One cell of a map. Its name in legends and messages is the variant's, in `snake_case`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(Display, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Tile {
    /// Free movement.
    #[default]
    Sky,
    /// Stood on from above, passed through from below and from the sides.
    Earth,
    /// Solid on all four sides.
    Crate,
    /// As earth, but holding down drops through it.
    SkyIsland,
    /// Where the player stands at first.
    Start,
    /// Touching it wins.
    Door,
    /// Collected on touch.
    Coin,
    /// A baddy that patrols its floor.
    Walker,
    /// A baddy that chases through the air.
    Follower,
    /// A baddy that drops on whoever is beneath it.
    Crusher,
    /// Deadly in the lower half of the tile.
    Spikes,
    /// Throws the player up.
    Spring,
    /// Where the player comes back after a death.
    Checkpoint,
    /// Track of a lift that moves sideways.
    LiftH,
    /// Track of a lift that moves up and down.
    LiftV,
}

/// What a cell is made of. For how it stands in a game, ask [`World`](crate::sim::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Terrain {
    Sky,
    Earth,
    Crate,
    SkyIsland,
}

/// How a cell meets a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Not at all.
    Open,
    /// Only its top holds, and only from above.
    OneWay,
    /// From every side.
    Solid,
}

/// What a tile adds to its terrain when the map is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Spawn {
    Door,
    Coin,
    Walker,
    Follower,
    Crusher,
    Spikes,
    Spring,
    Checkpoint,
    SidewaysTrack,
    UprightTrack,
}

/// How the things of one [`Spawn`] are filed, so that a tick finds those nearby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placing {
    /// It stays within its tile.
    Fixture,
    /// It has a behaviour of its own, which matters to a player within this many tiles.
    Actor { range: i32 },
    /// It goes to and fro on the floor below its tile.
    Patrol,
    /// A run of such tiles, each this far from the last, is one thing.
    Track { columns: i32, rows: i32 },
}

impl Tile {
    /// All that a tile stands for: its default glyph, its terrain and its thing.
    #[inline(always)]
    const fn meaning(self) -> (char, Terrain, Option<Spawn>) {
        const fn thing(glyph: char, spawn: Spawn) -> (char, Terrain, Option<Spawn>) {
            (glyph, Terrain::Sky, Some(spawn))
        }
        match self {
            Tile::Sky => ('.', Terrain::Sky, None),
            Tile::Earth => ('#', Terrain::Earth, None),
            Tile::Crate => ('X', Terrain::Crate, None),
            Tile::SkyIsland => ('=', Terrain::SkyIsland, None),
            Tile::Start => ('@', Terrain::Sky, None),
            Tile::Door => thing('D', Spawn::Door),
            Tile::Coin => thing('o', Spawn::Coin),
            Tile::Walker => thing('W', Spawn::Walker),
            Tile::Follower => thing('F', Spawn::Follower),
            Tile::Crusher => thing('C', Spawn::Crusher),
            Tile::Spikes => thing('^', Spawn::Spikes),
            Tile::Spring => thing('S', Spawn::Spring),
            Tile::Checkpoint => thing('!', Spawn::Checkpoint),
            Tile::LiftH => thing('-', Spawn::SidewaysTrack),
            Tile::LiftV => thing('|', Spawn::UprightTrack),
        }
    }

    /// The glyph that stands for it when no legend says otherwise.
    pub const fn glyph(self) -> char {
        self.meaning().0
    }

    /// What its cell is made of.
    #[inline(always)]
    pub const fn terrain(self) -> Terrain {
        self.meaning().1
    }

    #[inline(always)]
    pub(crate) const fn spawn(self) -> Option<Spawn> {
        self.meaning().2
    }

    /// Whether, at the start of a game, it stops a body from every side.
    pub fn is_solid(self) -> bool {
        self.terrain().shape() == Shape::Solid
    }

    /// Whether, at the start of a game, a body falling onto it rests there.
    pub fn is_floor(self) -> bool {
        self.terrain().shape() != Shape::Open
    }
}

impl Terrain {
    /// Its shape at the start of a game.
    #[inline(always)]
    pub const fn shape(self) -> Shape {
        match self {
            Terrain::Sky => Shape::Open,
            Terrain::Earth | Terrain::SkyIsland => Shape::OneWay,
            Terrain::Crate => Shape::Solid,
        }
    }
}

impl Spawn {
    pub const fn placing(self) -> Placing {
        match self {
            Spawn::Door | Spawn::Coin | Spawn::Spikes | Spawn::Spring | Spawn::Checkpoint => {
                Placing::Fixture
            }
            Spawn::Follower => Placing::Actor { range: 10 },
            Spawn::Crusher => Placing::Actor { range: 18 },
            Spawn::Walker => Placing::Patrol,
            Spawn::SidewaysTrack => Placing::Track { columns: 1, rows: 0 },
            Spawn::UprightTrack => Placing::Track { columns: 0, rows: 1 },
        }
    }
}
