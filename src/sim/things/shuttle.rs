//! Going to and fro at a steady speed, as walkers and lifts do.

use crate::sim::units::{Length, Speed, Ticks};

/// An endless round trip along a line of some length.
#[derive(Clone, Copy)]
pub(super) struct Shuttle {
    /// Above zero.
    pub length: Length,
    pub speed: Speed,
}

impl Shuttle {
    pub fn round_trip(self) -> Length {
        self.length * 2
    }

    /// How far around the trip something that set out at tick 0 is.
    pub fn travelled(self, clock: Ticks) -> Length {
        let period = (self.round_trip().0 / self.speed.0) as u32;
        self.speed.per_tick() * (clock.0 % period) as i32
    }

    /// The distance from the line's start at `along` the trip, and the speed of arriving there.
    pub fn place(self, along: Length) -> (Length, Speed) {
        if along > Length::ZERO && along <= self.length {
            (along, self.speed)
        } else {
            (along.min(self.round_trip() - along), -self.speed)
        }
    }
}
