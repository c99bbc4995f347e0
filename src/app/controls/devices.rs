//! One player's keyboard, whichever kind it is, as the buttons of each tick.

use std::time::{Duration, Instant};

use strum::{Display, EnumIter, EnumString};

use super::bindings::Control;
use super::held::HeldKeys;
use crate::map::Map;
use crate::plain::{IslandDrop, PlainKeys};
use crate::sim::{Buttons, Events, Side, State};
use crate::term::{Key, KeyAction, KeyEvent};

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
    /// For keys with releases. Plain keys have their own.
    island: IslandDrop,
    plain: PlainKeys,
    last_plain_key: Option<Key>,
    /// The moment that plain keys' times are measured from.
    epoch: Option<Instant>,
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
        let now = self.time(now);
        // Press-to-run latches directions on any terminal; the rest follow real releases.
        if let (Scheme::PressToRun, Some(side)) = (self.scheme, control.side()) {
            return event.action != KeyAction::Release && self.plain.latch(side);
        }
        if self.reports_releases {
            if event.action == KeyAction::Press {
                self.island.press(now, button, &state.player);
            }
            if button == Buttons::DOWN && event.action == KeyAction::Press {
                self.plain.let_go();
            }
            return self.held.key(event, button);
        }
        if self.last_plain_key.replace(event.key) != Some(event.key) {
            self.plain.change_key();
        }
        event.action != KeyAction::Release && self.plain.press(now, button, state)
    }

    /// The buttons for the tick that follows `state`.
    pub fn buttons(&mut self, now: Instant, map: &Map, state: &State) -> Buttons {
        if !self.reports_releases {
            let now = self.time(now);
            return self.plain.buttons(now, map, state);
        }
        let latched = self.plain.side().map_or(Buttons::NONE, Buttons::toward);
        self.held.buttons(state.player.jump_was_held) | self.island.buttons(&state.player) | latched
    }

    /// Takes note of the tick that led to `state`.
    pub fn observe(&mut self, map: &Map, state: &State, events: Events) {
        if !self.reports_releases || self.plain.side().is_some() {
            self.plain.observe(map, state, events);
        }
    }

    /// The way that the player is running, or about to, on a guess that the key is still held.
    pub fn guess(&self) -> Option<Side> {
        self.plain.guess()
    }

    /// Forgets every key.
    pub fn let_go(&mut self) {
        self.held = HeldKeys::default();
        self.start_over();
    }

    /// Forgets what was only guessed. Keys that are known to be held stay so.
    pub fn start_over(&mut self) {
        self.island = IslandDrop::default();
        self.plain.let_go();
    }

    fn time(&mut self, now: Instant) -> Duration {
        now.saturating_duration_since(*self.epoch.get_or_insert(now))
    }
}
