//! Lengths, speeds and times, all in whole numbers so that every machine gets the same result.

use std::fmt;
use std::time::Duration;

use derive_more::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A distance or a coordinate, in 6000ths of a tile.
///
/// With 60 ticks a second, that makes every speed an exact number of hundredths of a tile a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[derive(Add, AddAssign, Sub, SubAssign, Neg, Mul, Div)]
pub struct Length(pub i32);

impl Length {
    /// No distance.
    pub const ZERO: Length = Length(0);
    /// The smallest distance there is.
    pub const STEP: Length = Length(1);
    /// The side of a tile.
    pub const TILE: Length = Length(6000);

    /// A whole number of tiles; also the left or top side of the tile of that number.
    pub const fn tiles(tiles: i32) -> Self {
        Length(tiles * Self::TILE.0)
    }

    /// Hundredths of a tile.
    pub const fn hundredths(hundredths: i32) -> Self {
        Length(hundredths * (Self::TILE.0 / 100))
    }

    /// The number of the tile that this coordinate lies in.
    pub const fn tile(self) -> i32 {
        // Division is quicker with no sign to mind, so it is done from far to the left.
        const FAR: i64 = 1 << 19;
        ((self.0 as i64 + FAR * Self::TILE.0 as i64) as u64 / Self::TILE.0 as u64) as i32
            - FAR as i32
    }

    /// Whether this coordinate is on the line between two tiles.
    pub(crate) const fn is_between_tiles(self) -> bool {
        self.0 % Self::TILE.0 == 0
    }

    /// The distance without its sign.
    pub const fn abs(self) -> Self {
        Length(self.0.abs())
    }
}

/// How far something moves in a tick, in [`Length`]'s units: 100 is a tile a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[derive(Add, AddAssign, Sub, SubAssign, Neg, Mul, Div)]
pub struct Speed(pub i32);

impl Speed {
    /// At rest.
    pub const ZERO: Speed = Speed(0);

    /// The distance covered in one tick.
    pub const fn per_tick(self) -> Length {
        Length(self.0)
    }

    /// The speed without its sign.
    pub const fn abs(self) -> Self {
        Speed(self.0.abs())
    }

    /// This speed changed by at most `change`, toward `target`.
    pub(crate) fn toward(self, target: Speed, change: Speed) -> Self {
        target.clamp(self - change, self + change)
    }
}

/// A count of ticks. It is shown as minutes, seconds and hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[derive(Add, AddAssign, Sub, SubAssign)]
pub struct Ticks(pub u32);

impl Ticks {
    /// No time.
    pub const ZERO: Ticks = Ticks(0);
    /// One tick.
    pub const ONE: Ticks = Ticks(1);
    /// One second.
    pub const SECOND: Ticks = Ticks(60);

    /// The most ticks that last no longer than `time`.
    pub fn within(time: Duration) -> Self {
        Ticks(time.saturating_mul(Self::SECOND.0).as_secs().try_into().unwrap_or(u32::MAX))
    }

    /// How long these ticks last.
    pub fn duration(self) -> Duration {
        Duration::from_secs(self.0.into()) / Self::SECOND.0
    }
}

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seconds, rest) = (self.0 / Self::SECOND.0, self.0 % Self::SECOND.0);
        write!(f, "{}:{:02}.{:02}", seconds / 60, seconds % 60, rest * 100 / Self::SECOND.0)
    }
}

/// Counts a few ticks down to zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Timer(pub u8);

impl Timer {
    pub const OFF: Timer = Timer(0);

    pub fn is_running(self) -> bool {
        self.0 > 0
    }

    pub fn tick(&mut self) {
        self.0 = self.0.saturating_sub(1);
    }
}

/// Left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// The other side.
    pub fn opposite(self) -> Side {
        match self {
            Side::Left => Side::Right,
            Side::Right => Side::Left,
        }
    }

    /// -1 for left and 1 for right.
    pub fn sign(self) -> i32 {
        match self {
            Side::Left => -1,
            Side::Right => 1,
        }
    }

    /// The side that `speed` moves toward, if it moves.
    pub fn of(speed: Speed) -> Option<Side> {
        match speed.0 {
            ..0 => Some(Side::Left),
            0 => None,
            1.. => Some(Side::Right),
        }
    }
}
