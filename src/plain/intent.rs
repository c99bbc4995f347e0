//! How the player is taken to want to move sideways.

use std::time::Duration;

use super::climb::Crossing;
use crate::sim::{Buttons, Side, Ticks};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Intent {
    #[default]
    Still,
    /// The key was pressed, and may be a tap.
    Walk { side: Side, until: Duration },
    /// The key is repeating.
    Run { side: Side, until: Duration },
    /// Full speed until the next landing.
    Leap(Leap),
    /// A guess that the key is still held, for no longer than was found safe.
    RunOn { side: Side, brake_at: Ticks },
    /// The same guess, before its length is worked out. It lasts `longest` at most.
    StartRunOn { side: Side, longest: Ticks },
    /// From a wall jump to the other wall or a ledge.
    Cross(Crossing),
    /// Pushes toward this side, against a dash or its boost, which letting go does not end.
    Brake(Side),
    /// The press-to-run scheme.
    Latched(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leap {
    pub side: Side,
    /// Whether it began from a run, so that the key is probably still held.
    pub runs_on: bool,
}

impl Intent {
    /// A leap that stops where it lands.
    pub fn steer(side: Side) -> Intent {
        Intent::Leap(Leap { side, runs_on: false })
    }

    /// What this becomes when the player jumps or dashes, which ends any direction's repeats.
    pub fn after_jump(self) -> Intent {
        match self {
            Intent::Walk { side, .. } => Intent::steer(side),
            Intent::Run { side, .. } => Intent::Leap(Leap { side, runs_on: true }),
            _ => self.guess().map_or(self, |side| Intent::Leap(Leap { side, runs_on: true })),
        }
    }

    pub fn side(self) -> Option<Side> {
        match self {
            Intent::Still => None,
            Intent::Walk { side, .. }
            | Intent::Run { side, .. }
            | Intent::Leap(Leap { side, .. })
            | Intent::RunOn { side, .. }
            | Intent::StartRunOn { side, .. }
            | Intent::Cross(Crossing { side, .. })
            | Intent::Brake(side)
            | Intent::Latched(side) => Some(side),
        }
    }

    /// The way that the player runs, or will on landing, on a guess that the key is still held.
    pub fn guess(self) -> Option<Side> {
        match self {
            Intent::Leap(Leap { side, runs_on: true })
            | Intent::RunOn { side, .. }
            | Intent::StartRunOn { side, .. } => Some(side),
            _ => None,
        }
    }

    /// What to hold in the tick that follows `tick`.
    pub fn buttons(self, tick: Ticks) -> Buttons {
        match self {
            Intent::Walk { side, .. } => Buttons::toward(side) | Buttons::WALK,
            Intent::Cross(Crossing { brake_at: Some(at), .. }) if tick >= at => Buttons::NONE,
            _ => self.side().map_or(Buttons::NONE, Buttons::toward),
        }
    }
}
