//! What an author can write in a cell, and what that puts in the level.
//!
//! A [`Tile`] is a name and a glyph. It stands for some [`Terrain`], and may also [`Spawn`] a thing.

use strum::{Display, EnumIter, EnumString, IntoStaticStr, VariantArray};

/// One cell of a map. Its name in legends and messages is the variant's, in `snake_case`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(Display, EnumIter, EnumString, IntoStaticStr, VariantArray)]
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
    /// Earth whose top rises to the right.
    SlopeUp,
    /// Earth whose top falls to the right.
    SlopeDown,
    /// Opens one group of locks.
    Key,
    /// Solid, until it is touched with a key.
    Lock,
    /// Each touch swaps the two kinds of block.
    Switch,
    /// A block that starts solid.
    BlockOn,
    /// A block that starts open.
    BlockOff,
    /// Solid, but falls away for a while when it is stood on.
    Crumble,
    /// Solid and slippery.
    Ice,
    /// Solid, and carries the player left.
    BeltLeft,
    /// Solid, and carries the player right.
    BeltRight,
    /// Swum through with presses of jump.
    Water,
    /// Solid, and fires toward the start's side.
    Turret,
    /// A baddy that patrols its floor, and cannot be stomped.
    Urchin,
    /// A baddy that bobs in the air, and comes back after a stomp.
    Flyer,
    /// Gives the dash.
    Boots,
    /// Takes one hit.
    Shield,
    /// A secret to find.
    Gem,
    /// Shows one of the map's `say:` lines.
    Sign,
    /// Looks like a crate, but is sky.
    Veil,
    /// The boss that the map's `fight:` names.
    Boss,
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
    SlopeUp,
    SlopeDown,
    Lock,
    BlockOn,
    BlockOff,
    Crumble,
    Ice,
    BeltLeft,
    BeltRight,
    Water,
    Turret,
    Veil,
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
    /// As one-way, with a top that goes from its bottom left corner to its top right.
    Rising,
    /// As one-way, with a top that goes from its top left corner to its bottom right.
    Falling,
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
    Key,
    Switch,
    Turret,
    Urchin,
    Flyer,
    Boots,
    Shield,
    Gem,
    Sign,
    Boss,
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
    /// The floor below its tile is its arena.
    Arena,
}

impl Tile {
    /// The tiles that came after rules 1. A new one goes at the end of the enum.
    pub(super) const NEWER: &[Tile] = Tile::VARIANTS.split_at(Tile::SlopeUp as usize).1;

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
            Tile::SlopeUp => ('/', Terrain::SlopeUp, None),
            Tile::SlopeDown => ('\\', Terrain::SlopeDown, None),
            Tile::Key => thing('K', Spawn::Key),
            Tile::Lock => ('L', Terrain::Lock, None),
            Tile::Switch => thing('Y', Spawn::Switch),
            Tile::BlockOn => ('A', Terrain::BlockOn, None),
            Tile::BlockOff => ('B', Terrain::BlockOff, None),
            Tile::Crumble => ('%', Terrain::Crumble, None),
            Tile::Ice => ('_', Terrain::Ice, None),
            Tile::BeltLeft => ('<', Terrain::BeltLeft, None),
            Tile::BeltRight => ('>', Terrain::BeltRight, None),
            Tile::Water => ('~', Terrain::Water, None),
            Tile::Turret => ('T', Terrain::Turret, Some(Spawn::Turret)),
            Tile::Urchin => thing('U', Spawn::Urchin),
            Tile::Flyer => thing('V', Spawn::Flyer),
            Tile::Boots => thing('Z', Spawn::Boots),
            Tile::Shield => thing('+', Spawn::Shield),
            Tile::Gem => thing('*', Spawn::Gem),
            Tile::Sign => thing('?', Spawn::Sign),
            Tile::Veil => ('H', Terrain::Veil, None),
            Tile::Boss => thing('M', Spawn::Boss),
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

    /// The shape of its cell, unless that can change. Collision asks this most, so it is a table.
    #[inline(always)]
    pub(crate) fn lasting_shape(self) -> Option<Shape> {
        static SHAPES: [Option<Shape>; Tile::VARIANTS.len()] = {
            let (mut shapes, mut index) = ([None; Tile::VARIANTS.len()], 0);
            while index < shapes.len() {
                let terrain = Tile::VARIANTS[index].terrain();
                shapes[index] = if terrain.can_change() { None } else { Some(terrain.shape()) };
                index += 1;
            }
            shapes
        };
        SHAPES[self as usize]
    }

    /// Whether, at the start of a game, it stops a body from every side.
    pub fn is_solid(self) -> bool {
        self.terrain().shape() == Shape::Solid
    }

    /// Whether, at the start of a game, a body falling onto it rests on a level top.
    pub fn is_floor(self) -> bool {
        self.terrain().shape().is_floor()
    }

    /// Whether it is a baddy that can come at the player from the side.
    pub(crate) fn is_roaming_baddy(self) -> bool {
        self.spawn().is_some_and(|spawn| match spawn.placing() {
            Placing::Fixture | Placing::Track { .. } => false,
            Placing::Actor { .. } => !matches!(spawn, Spawn::Crusher | Spawn::Turret),
            Placing::Patrol | Placing::Arena => true,
        })
    }

    /// Whether it can never change a run's time, so that a level keeps its records when it is added.
    pub fn is_decoration(self) -> bool {
        matches!(self, Tile::Sign | Tile::Veil | Tile::Gem)
    }
}

impl Terrain {
    /// Its shape at the start of a game.
    #[inline(always)]
    pub const fn shape(self) -> Shape {
        match self {
            Terrain::Sky | Terrain::BlockOff | Terrain::Water | Terrain::Veil => Shape::Open,
            Terrain::Earth | Terrain::SkyIsland => Shape::OneWay,
            Terrain::SlopeUp => Shape::Rising,
            Terrain::SlopeDown => Shape::Falling,
            Terrain::Crate
            | Terrain::Lock
            | Terrain::BlockOn
            | Terrain::Crumble
            | Terrain::Ice
            | Terrain::BeltLeft
            | Terrain::BeltRight
            | Terrain::Turret => Shape::Solid,
        }
    }

    /// Whether it is open at some moments of a game and solid at others.
    #[inline(always)]
    pub const fn can_change(self) -> bool {
        matches!(self, Terrain::Lock | Terrain::BlockOn | Terrain::BlockOff | Terrain::Crumble)
    }
}

impl Shape {
    /// Whether it has a level top to stand on.
    #[inline(always)]
    pub const fn is_floor(self) -> bool {
        matches!(self, Shape::OneWay | Shape::Solid)
    }
}

impl Spawn {
    pub const fn placing(self) -> Placing {
        match self {
            Spawn::Door
            | Spawn::Coin
            | Spawn::Spikes
            | Spawn::Spring
            | Spawn::Checkpoint
            | Spawn::Key
            | Spawn::Switch
            | Spawn::Boots
            | Spawn::Shield
            | Spawn::Gem
            | Spawn::Sign => Placing::Fixture,
            Spawn::Follower => Placing::Actor { range: 10 },
            Spawn::Crusher => Placing::Actor { range: 18 },
            Spawn::Turret => Placing::Actor { range: 42 },
            Spawn::Flyer => Placing::Actor { range: 3 },
            Spawn::Boss => Placing::Arena,
            Spawn::Walker | Spawn::Urchin => Placing::Patrol,
            Spawn::SidewaysTrack => Placing::Track { columns: 1, rows: 0 },
            Spawn::UprightTrack => Placing::Track { columns: 0, rows: 1 },
        }
    }
}
