//! The choices of how a game is drawn.

use strum::{Display, EnumIter, EnumString, IntoStaticStr};

use super::paint::{Colour, Depth};

/// How to draw. Name the fields that you care about, and end with `..Look::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// How many colours to use.
    pub depth: Depth,
    /// Whether to move what need not move.
    pub motion: Motion,
    /// How the player's own hero looks.
    pub outfit: Outfit,
    /// Small tiles, even in a large window.
    pub overview: bool,
    /// The collision overlay.
    pub overlay: bool,
}

/// How much moves that is not part of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// Particles, parallax and idle animation.
    #[default]
    Full,
    /// None of those.
    Reduced,
}

/// What tells one hero from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outfit {
    /// The colour of the fur.
    pub colour: HeroColour,
    /// What a run leaves behind.
    pub trail: Trail,
}

/// The colour of a hero. None is red, which is kept for what kills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(Display, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum HeroColour {
    #[default]
    Snow,
    Mint,
    Rose,
    Sky,
    Lemon,
    Lilac,
}

impl HeroColour {
    /// For a token of the hero outside a level.
    pub(crate) fn fur(self) -> Colour {
        match self {
            HeroColour::Snow => Colour(231, 15),
            HeroColour::Mint => Colour(121, 10),
            HeroColour::Rose => Colour(218, 13),
            HeroColour::Sky => Colour(117, 14),
            HeroColour::Lemon => Colour(228, 11),
            HeroColour::Lilac => Colour(183, 12),
        }
    }
}

/// What a running hero leaves behind for a moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(Display, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Trail {
    #[default]
    None,
    Sparkles,
    Bubbles,
    Hearts,
    Rainbow,
}
