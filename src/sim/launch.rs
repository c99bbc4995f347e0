//! The ways of being thrown upward. The rules, the proof and the guide all read them here.

use strum::EnumIter;

use super::tuning::{
    JUMP, LEAP_FROM_WATER, LEDGE_GRACE, SPRING, STOMP_BOUNCE, STROKE, WALL_GRACE, WALL_JUMP,
};
use super::units::{Speed, Timer};

/// What throws the player upward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter)]
pub(crate) enum Launch {
    Jump,
    WallJump,
    Spring,
    Stomp,
    /// In deep water.
    Stroke,
    /// A stroke at the surface.
    Leap,
}

impl Launch {
    /// The upward speed that it gives.
    pub const fn speed(self) -> Speed {
        match self {
            Launch::Jump => JUMP,
            Launch::WallJump => WALL_JUMP,
            Launch::Spring => SPRING,
            Launch::Stomp => STOMP_BOUNCE,
            Launch::Stroke => STROKE,
            Launch::Leap => LEAP_FROM_WATER,
        }
    }

    /// Whether it gives back the dash, as a landing does.
    pub const fn is_bounce(self) -> bool {
        !matches!(self, Launch::Jump | Launch::WallJump)
    }

    /// How long after the player has left its source it can still happen.
    pub const fn grace(self) -> Timer {
        match self {
            Launch::Jump => LEDGE_GRACE,
            Launch::WallJump => WALL_GRACE,
            Launch::Spring | Launch::Stroke | Launch::Leap => Timer::OFF,
            // A baddy is stomped for where the feet were a tick before.
            Launch::Stomp => Timer(1),
        }
    }
}
