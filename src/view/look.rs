//! The choices of how a game is drawn.

use ratatui::layout::Size;
use strum::{Display, EnumIter, EnumString, IntoStaticStr};

use super::scale::Scale;
use crate::frame::Depth;

/// How to draw. Name the fields that you care about, and end with `..Look::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// How many colours to use.
    pub depth: Depth,
    /// Whether to move what need not move.
    pub motion: Motion,
    /// How the player's own hero looks.
    pub outfit: Outfit,
    /// When to draw big tiles.
    pub tiles: TileSize,
    /// Small tiles, even in a large window.
    pub overview: bool,
    /// The collision overlay.
    pub overlay: bool,
}

impl Look {
    /// The scale that a game is drawn at in `window`.
    pub fn scale(&self, window: Size) -> Scale {
        let holds = |width, height| window.width >= width && window.height >= height;
        match self.tiles {
            _ if self.overview => Scale::Small,
            TileSize::Auto if holds(160, 45) => Scale::Huge,
            TileSize::Big if holds(120, 36) => Scale::Huge,
            TileSize::Auto | TileSize::Big | TileSize::Normal => Scale::for_window(window),
        }
    }
}

/// When tiles are big: 8 x 4 characters in place of 4 x 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum TileSize {
    /// From 160 x 45 up, where they show as much of a level as 80 x 24 does.
    #[default]
    Auto,
    /// From 120 x 36 up, the least that can be played with them.
    Big,
    /// Never.
    Normal,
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
