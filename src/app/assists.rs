//! The slower game. A run that uses it sets no record.

use strum::{Display, EnumIter};

/// How fast the game goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter)]
pub enum GameSpeed {
    #[default]
    #[strum(serialize = "100%")]
    Full,
    #[strum(serialize = "75%")]
    ThreeQuarters,
    #[strum(serialize = "50%")]
    Half,
}

/// Picks the ticks of the clock that a slower game plays.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// Counts the clock's ticks, round and round.
    phase: u8,
}

impl Pace {
    /// Whether the game plays this tick of the clock.
    pub fn plays(&mut self, speed: GameSpeed) -> bool {
        self.phase = self.phase.wrapping_add(1);
        match speed {
            GameSpeed::Full => true,
            GameSpeed::ThreeQuarters => !self.phase.is_multiple_of(4),
            GameSpeed::Half => !self.phase.is_multiple_of(2),
        }
    }
}
