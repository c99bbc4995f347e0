//! The ways of being thrown upward. The rules, the proof and the guide all read them here.

use strum::EnumIter;

use super::tuning::{JUMP, LEDGE_GRACE, SPRING, STOMP_BOUNCE, WALL_GRACE, WALL_JUMP};
use super::units::{Speed, Timer};

/// What throws the player upward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter)]
pub(crate) enum Launch {
    Jump,
    WallJump,
    Spring,
    Stomp,
}

impl Launch {
    /// The upward speed that it gives.
    pub const fn speed(self) -> Speed {
        match self {
            Launch::Jump => JUMP,
            Launch::WallJump => WALL_JUMP,
            Launch::Spring => SPRING,
            Launch::Stomp => STOMP_BOUNCE,
        }
    }

    /// How long after the player has left its source it can still happen.
    pub const fn grace(self) -> Timer {
        match self {
            Launch::Jump => LEDGE_GRACE,
            Launch::WallJump => WALL_GRACE,
            Launch::Spring => Timer::OFF,
            // A baddy is stomped for where the feet were a tick before.
            Launch::Stomp => Timer(1),
        }
    }
}
