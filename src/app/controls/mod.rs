//! Turns keys into buttons. This is outside the simulation: replays hold buttons, never keys.

mod bindings;
mod focus;
mod held;
mod lookahead;
mod plain;
mod rhythm;

use std::time::Instant;

pub use bindings::{Bindings, Control};
pub(super) use focus::Focus;
use held::HeldKeys;
use plain::{Intent, PlainKeys};
pub(super) use rhythm::QUICK;
use strum::{Display, EnumIter, EnumString};

use crate::map::Map;
use crate::sim::{Buttons, Events, Side, State};
use crate::term::{KeyAction, KeyEvent};

/// How a direction key moves the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Scheme {
    /// For as long as it is held, or seems to be.
    #[default]
    HoldToRun,
    /// Until down or the other direction is pressed.
    PressToRun,
}

/// One player's keyboard.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    scheme: Scheme,
    reports_releases: bool,
    held: HeldKeys,
    plain: PlainKeys,
}

impl Controls {
    /// Says how keys are to be read from now on.
    pub fn configure(&mut self, scheme: Scheme, reports_releases: bool) {
        if (scheme, reports_releases) != (self.scheme, self.reports_releases) {
            self.let_go();
            (self.scheme, self.reports_releases) = (scheme, reports_releases);
        }
    }

    pub fn reports_releases(&self) -> bool {
        self.reports_releases
    }

    /// Takes a key that means `control`. Gives whether it was news, and not just a repeat.
    pub fn key(&mut self, now: Instant, event: KeyEvent, control: Control, state: &State) -> bool {
        let Some(button) = control.button() else { return false };
        // Press-to-run latches directions on any terminal; jump and down follow real releases.
        let latches = self.scheme == Scheme::PressToRun && control != Control::Jump;
        let mut news = false;
        if self.reports_releases && !(latches && control.side().is_some()) {
            news |= self.held.key(event, button);
        }
        if (!self.reports_releases || latches) && event.action != KeyAction::Release {
            news |= self.plain.key(now, event.key, control, self.scheme, &state.player);
        }
        news
    }

    /// The buttons for the tick that follows `state`.
    pub fn buttons(&mut self, now: Instant, map: &Map, state: &State) -> Buttons {
        if !self.reports_releases {
            return self.plain.buttons(now, map, state);
        }
        let latched = self.plain.intent.side().map_or(Buttons::NONE, Buttons::toward);
        self.held.buttons(state.player.jump_was_held) | latched
    }

    /// Takes note of the tick that led to `state`.
    pub fn observe(&mut self, map: &Map, state: &State, events: Events) {
        if !self.reports_releases || self.scheme == Scheme::PressToRun {
            self.plain.observe(map, state, events);
        }
    }

    /// The way that the player is running, or about to, on a guess that the key is still held.
    pub fn guess(&self) -> Option<Side> {
        match self.plain.intent {
            Intent::Guess { side, .. } | Intent::Brink { side, .. } => Some(side),
            _ => None,
        }
    }

    /// Forgets every key.
    pub fn let_go(&mut self) {
        self.held = HeldKeys::default();
        self.plain.let_go();
    }

    /// Forgets what was only guessed. Keys that are known to be held stay so.
    pub fn start_over(&mut self) {
        self.plain.let_go();
    }
}
