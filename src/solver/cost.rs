//! The unit of the guide's estimates.

use derive_more::{Add, AddAssign, Div, Mul, Sub};

use crate::sim::tuning::RUN;
use crate::sim::{Length, Speed, Ticks};

const IN_A_TICK: i64 = 8;

/// How much longer a way must be before a death is preferred to it.
pub(super) const DEATH_PENALTY: Cost = Cost::ticks(600);

/// Time, in eighths of a tick, with extra for whatever is risky or doubtful.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Add, AddAssign, Sub, Mul, Div)]
pub struct Cost(pub i64);

impl Cost {
    /// No time.
    pub const ZERO: Cost = Cost(0);
    /// What a way that the guide cannot see counts as. Any that it can see costs less.
    pub const NO_WAY: Cost = Cost(1 << 36);

    /// The cost of so many ticks.
    pub const fn ticks(ticks: i32) -> Self {
        Cost(ticks as i64 * IN_A_TICK)
    }

    /// The whole ticks in this cost.
    pub fn in_ticks(self) -> Ticks {
        Ticks((self.0 / IN_A_TICK).clamp(0, u32::MAX.into()) as u32)
    }

    /// The cost of running so far.
    pub const fn of_running(way: Length) -> Self {
        Cost::of_going(way, RUN)
    }

    /// The cost of going so far at `speed`.
    #[inline]
    pub const fn of_going(way: Length, speed: Speed) -> Self {
        // Nearly every way is run, and dividing by a constant is far quicker.
        let way = way.0 as i64 * IN_A_TICK;
        Cost(if speed.0 == RUN.0 { way / RUN.0 as i64 } else { way / speed.0 as i64 })
    }
}

impl From<Ticks> for Cost {
    fn from(ticks: Ticks) -> Self {
        Cost(i64::from(ticks.0) * IN_A_TICK)
    }
}
