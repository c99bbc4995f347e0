//! What a map says about itself above its grid.

use std::time::Duration;

use strum::{Display, EnumIter, EnumString};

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
}

/// The look of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Theme {
    /// Grass and hills under a blue sky.
    #[default]
    Meadow,
    /// Sand and mesas at sunset.
    Dunes,
    /// Moss and crystals underground.
    Cavern,
    /// Snow and peaks under the stars.
    Summit,
    /// Coral and kelp by a sunlit sea.
    Reef,
    /// Pipes, gears and furnaces.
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
