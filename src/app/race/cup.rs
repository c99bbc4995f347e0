//! What a room has chosen to race, and what places are worth.

use std::fmt::{self, Display};

/// For first place, second and so on. Whoever does not finish gets none.
pub const POINTS: [u32; 8] = [10, 8, 6, 5, 4, 3, 2, 1];
/// How many races a cup may have.
pub const LENGTHS: [usize; 3] = [1, 3, 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cup {
    pub source: Source,
    /// One of [`LENGTHS`].
    pub length: usize,
}

/// Where a cup's levels come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    World(u8),
    Campaign,
    /// Those that are listed after the campaign.
    Folder,
    Published,
    Daily,
    /// Generated for this race.
    Fresh,
}

impl Cup {
    pub fn races(self) -> usize {
        if self.source == Source::Daily { 1 } else { self.length }
    }
}

impl Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Source::World(world) => write!(out, "world {world}"),
            Source::Campaign => out.write_str("all worlds"),
            Source::Folder => out.write_str("this server's maps"),
            Source::Published => out.write_str("community levels"),
            Source::Daily => out.write_str("today's level"),
            Source::Fresh => out.write_str("new, never seen"),
        }
    }
}
