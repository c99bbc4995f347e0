//! Two taps of down drop the player through an island, as holding it does.

use std::time::Duration;

use crate::sim::{Buttons, Footing, Player};

/// Two taps this close together are a pair. It is longer than any keyboard's repeat delay, so a
/// held key's first repeat is a second tap too.
const DOUBLE_TAP: Duration = Duration::from_millis(720);

/// Holds down for the player, from a second tap until they are through.
#[derive(Clone, Copy, Debug, Default)]
pub struct IslandDrop {
    first_tap: Option<Duration>,
    is_dropping: bool,
}

impl IslandDrop {
    /// Takes a press of any button. Another than down breaks a pair, and stops a drop.
    pub fn press(&mut self, now: Duration, button: Buttons, player: &Player) {
        if button == Buttons::DOWN && player.footing == Footing::Island {
            self.is_dropping |= self.first_tap.is_some_and(|first| now <= first + DOUBLE_TAP);
            self.first_tap = Some(now);
        } else {
            *self = IslandDrop::default();
        }
    }

    /// What to hold in the next tick.
    pub fn buttons(&mut self, player: &Player) -> Buttons {
        if player.footing != Footing::Island {
            *self = IslandDrop::default();
        }
        if self.is_dropping { Buttons::DOWN } else { Buttons::NONE }
    }
}
