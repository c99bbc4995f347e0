//! What a view is given to draw.

use super::look::Outfit;
use super::status::Status;
use crate::map::Map;
use crate::sim::{Player, State};

/// What there is to draw.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The level.
    pub map: &'a Map,
    /// The moment.
    pub state: &'a State,
    /// Other players, past or present.
    pub ghosts: &'a [Ghost<'a>],
    /// With none, the level fills the frame.
    pub status: Option<Status<'a>>,
}

/// Another player, who is seen but not touched.
#[derive(Clone, Copy, Debug)]
pub struct Ghost<'a> {
    /// Where they are.
    pub player: Player,
    /// Shown above them. It has no control characters.
    pub name: &'a str,
    /// Their colour, which their name has too, and their trail.
    pub outfit: Outfit,
}
