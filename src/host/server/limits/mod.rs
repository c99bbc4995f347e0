//! What keeps one client from taking more than its share.

mod allowance;
mod connections;
mod quota;
mod turns;
mod watchdog;

use std::time::Duration;

pub use allowance::Allowance;
pub use connections::Connections;
pub use quota::HourlyQuota;
pub use turns::MenuTurn;
pub use watchdog::Watchdog;

/// The limits that the operator may change.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Games at once.
    pub players: usize,
    /// Connections from one address, other than loopback.
    pub per_address: usize,
    /// From connecting to the start of the game.
    pub login: Duration,
    /// With no key pressed.
    pub idle: Duration,
    /// The size of the database, past which it takes no new keys.
    pub data_bytes: u64,
}
