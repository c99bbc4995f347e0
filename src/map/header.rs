//! What a map says about itself above its grid.

use std::time::Duration;

use strum::{Display, EnumIter, EnumString, IntoStaticStr};

/// A map's header. Its text holds no control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The title shown to the player.
    pub name: Option<String>,
    /// Who wrote the map.
    pub author: Option<String>,
    /// A line of advice shown at the start.
    pub hint: Option<String>,
    /// How the map is drawn.
    pub theme: Theme,
    /// The edge to reach if there is no door.
    pub goal: Edge,
    /// The times to beat.
    pub medals: Option<Medals>,
    /// A time better than gold, for experts.
    pub star: Option<Duration>,
    /// Whether the goal is `coins`: taking them all wins, or opens the door if there is one.
    pub needs_coins: bool,
    /// Which boss the map's `M` is.
    pub fight: Option<Fight>,
    /// The text of each sign, from left to right, and within a column from top to bottom.
    pub says: Vec<String>,
    /// The heading that the map is listed under.
    pub pack: Option<String>,
}

/// A boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Fight {
    /// Charges, and is dazed by the end of its run.
    Ram,
    /// Burrows, and erupts from under the player.
    Worm,
    /// Leaps at the player, and lands with shock waves.
    Toad,
    /// Drops ice from above, then swoops.
    Owl,
    /// Cannot be stomped until one of its own bubbles has flipped it.
    Crab,
    /// Fires until it overheats, when a switch hurts it too.
    Dynamo,
}

/// The look of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Theme {
    /// Grass and hills under a blue sky.
    #[default]
    Meadow,
    /// Sand and pyramids at sunset.
    Dunes,
    /// Moss and crystals underground.
    Cavern,
    /// Snow and peaks under the stars.
    Summit,
    /// Palms and islands in a sunlit sea.
    Reef,
    /// Mills, chimneys and cogs.
    Works,
}

/// A side of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[allow(missing_docs)]
pub enum Edge {
    Top,
    #[default]
    Right,
    Bottom,
    Left,
}

/// The slowest finish that earns each medal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Medals {
    pub gold: Duration,
    pub silver: Duration,
    pub bronze: Duration,
}
