//! The acts that a boss's routine is made of.

use crate::sim::geometry::Extent;
use crate::sim::things::thing::Mood;
use crate::sim::units::{Speed, Ticks};

/// Hits that each of a boss's routines lasts for.
pub(super) const HITS_A_PHASE: u8 = 2;
const PHASES: usize = 3;
/// Hits that beat a boss.
pub(crate) const HITS: u8 = HITS_A_PHASE * PHASES as u8;

/// All that tells one boss from another.
pub(super) struct Character {
    pub name: &'static str,
    /// Its box, which is a little smaller than its picture.
    pub size: fn(Mood) -> Extent,
    /// Whether coming down on it kills, when it is not open to a hit.
    pub is_spiked: bool,
    /// Whether a switch thrown while it is open to a hit counts as one.
    pub fears_switches: bool,
    /// What it does over and over in each phase. Every attack follows a warning.
    pub routines: [&'static [Act]; PHASES],
}

/// One step of a routine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Act {
    /// Walks toward the player, but not right up to them.
    Stalk(Ticks, Speed),
    /// Follows the player under the ground.
    Burrow(Ticks, Speed),
    /// Flies above the player.
    Soar(Ticks, Speed),
    /// Flies away from the player, to have room for a swoop.
    Retreat(Ticks, Speed),
    /// Turns to the player, and shows that an attack is coming.
    Warn(Ticks),
    /// Runs along the floor to the end of the arena.
    Charge(Speed),
    /// Jumps to where the player was when it left the ground.
    Leap(Ticks),
    /// Stands tall where it is.
    Erupt(Ticks),
    Loose(Volley),
    /// Is open to a hit.
    Rest(Ticks),
    /// Has just been hit.
    Reel,
}

/// What a boss lets loose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Volley {
    /// A shot to jump over.
    LowShot,
    /// A shot to stay under.
    HighShot,
    /// A low shot to each side.
    Spit,
    /// A wave to each side.
    Waves,
    /// One rock, above the player.
    Rock,
    /// That, and one to either side of it.
    Rocks,
    Bubble,
}

impl Act {
    pub(super) fn mood(self) -> Mood {
        match self {
            Act::Stalk(..) | Act::Soar(..) | Act::Retreat(..) => Mood::Calm,
            Act::Burrow(..) => Mood::Hidden,
            Act::Warn(_) => Mood::Warning,
            Act::Charge(_) | Act::Leap(_) | Act::Erupt(_) | Act::Loose(_) => Mood::Striking,
            Act::Rest(_) => Mood::Spent,
            Act::Reel => Mood::Hurt,
        }
    }

    /// How long it lasts, unless that depends on the arena.
    pub(super) fn length(self) -> Option<Ticks> {
        match self {
            Act::Stalk(ticks, _)
            | Act::Burrow(ticks, _)
            | Act::Soar(ticks, _)
            | Act::Retreat(ticks, _)
            | Act::Warn(ticks)
            | Act::Leap(ticks)
            | Act::Erupt(ticks)
            | Act::Rest(ticks) => Some(ticks),
            Act::Loose(_) => Some(Ticks(24)),
            Act::Reel => Some(Ticks(70)),
            Act::Charge(_) => None,
        }
    }
}
