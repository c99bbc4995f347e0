//! Where a running player flies to, worked out from the rules' own numbers.

use crate::sim::tuning::{FALL_GRAVITY, FASTEST_FALL, JUMP, RISE_GRAVITY, RUN, SPRING};
use crate::sim::{Length, Speed};

/// The flight of a player who is thrown up while they run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight(Speed);

impl Flight {
    /// A full jump, which is every jump on plain keys.
    pub const JUMP: Flight = Flight(JUMP);
    pub const SPRING: Flight = Flight(SPRING);

    /// The whole columns from the take-off to a landing `rise` tiles higher.
    pub fn reach(self, rise: i32) -> i32 {
        let is_down = |&(_, height, speed): &(_, Length, Speed)| {
            speed < Speed::ZERO && height <= Length::tiles(rise)
        };
        self.path().find(is_down).map_or(0, |(across, ..)| across.tile())
    }

    /// How many rows above the take-off the player is, over the middle of a column so far on.
    pub fn height(self, columns: i32) -> i32 {
        let middle = Length::tiles(columns) + Length::TILE / 2;
        let there = self.path().find(|&(across, ..)| across >= middle);
        there.map_or(0, |(_, height, _)| (height + Length::TILE / 3).tile())
    }

    /// How far across and how high the feet are at each tick, and how fast they rise.
    fn path(self) -> impl Iterator<Item = (Length, Length, Speed)> {
        std::iter::successors(
            Some((Length::ZERO, Length::ZERO, self.0)),
            |&(across, height, up)| {
                let gravity = if up > Speed::ZERO { RISE_GRAVITY } else { FALL_GRAVITY };
                let up = (up - gravity).max(-FASTEST_FALL);
                Some((across + RUN.per_tick(), height + up.per_tick(), up))
            },
        )
    }
}
