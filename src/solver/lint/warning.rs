//! One mistake of design.

use serde::Serialize;

use crate::map::{Map, Place, TilePos};

/// A mistake of design, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// What sort of mistake it is.
    pub kind: WarningKind,
    /// Where it is in the map's text.
    #[serde(flatten)]
    pub place: Place,
    /// The tile that it is about, unless it is about the header.
    #[serde(skip)]
    pub at: Option<TilePos>,
    /// What is wrong, for people.
    pub message: String,
}

/// The sorts of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum WarningKind {
    /// A player can get where only a restart helps.
    Stuck,
    /// The start or a checkpoint kills before one can react.
    Respawn,
    /// The quickest route that was found misses a medal.
    Medal,
    /// A coin, a gem or a key is proved out of reach.
    Unreachable,
    /// No route was found that plain keys can play.
    Keys,
}

impl Warning {
    pub(super) fn new(
        map: &Map,
        kind: WarningKind,
        at: TilePos,
        message: impl Into<String>,
    ) -> Self {
        Warning { kind, place: map.place(at), at: Some(at), message: message.into() }
    }
}
