//! One player's keyboard, whichever kind it is, and their mouse, as the buttons of each tick.

use std::time::{Duration, Instant};

use strum::{Display, EnumIter, EnumString};

use super::bindings::Control;
use super::held::{HeldKeys, Source};
use crate::map::Map;
use crate::plain::{IslandDrop, PlainKeys};
use crate::sim::{Buttons, Events, Side, State};
use crate::term::{Key, KeyAction, KeyEvent, MouseAction, MouseButton};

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

/// What the mouse's buttons do in a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum MouseUse {
    /// The left button is jump, and the right one dash.
    #[default]
    Jump,
    /// The buttons are left and right, and the middle one dash.
    Steer,
    /// Nothing, and the terminal keeps the mouse for selecting text.
    Off,
}

impl MouseUse {
    /// The button of the game that `button` stands for.
    pub fn button(self, button: MouseButton) -> Option<Buttons> {
        match (self, button) {
            (MouseUse::Jump, MouseButton::Left) => Some(Buttons::JUMP),
            (MouseUse::Steer, MouseButton::Left) => Some(Buttons::LEFT),
            (MouseUse::Steer, MouseButton::Right) => Some(Buttons::RIGHT),
            (MouseUse::Jump, MouseButton::Right) | (MouseUse::Steer, MouseButton::Middle) => {
                Some(Buttons::DASH)
            }
            _ => None,
        }
    }
}

/// One player's keyboard and mouse.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    scheme: Scheme,
    reports_releases: bool,
    held: HeldKeys,
    /// For keys with releases. Plain keys have their own.
    island: IslandDrop,
    plain: PlainKeys,
    last_plain_key: Option<Key>,
    /// Whether the last direction came from the mouse, so that none is to be guessed.
    is_steered_by_mouse: bool,
    /// Whether the game has ever had to guess that a direction was held.
    has_guessed: bool,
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

    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// Whether letting go of a direction is seen at once.
    pub fn knows_held_direction(&self) -> bool {
        self.reports_releases || self.is_steered_by_mouse
    }

    /// Whether a direction is known to be held now.
    pub fn holds_direction(&self) -> bool {
        self.held.holds_direction()
    }

    pub fn has_guessed(&self) -> bool {
        self.has_guessed
    }

    /// Takes a key that means `control`. Gives whether it was news, and not just a repeat.
    pub fn key(&mut self, now: Instant, event: KeyEvent, control: Control, state: &State) -> bool {
        let Some(button) = control.button() else { return false };
        let now = self.time(now);
        self.is_steered_by_mouse &= control.side().is_none();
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
            return self.held.key(Source::Key(event.key), event.action, button);
        }
        if self.last_plain_key.replace(event.key) != Some(event.key) {
            self.plain.change_key();
        }
        event.action != KeyAction::Release && self.plain.press(now, button, state)
    }

    /// Takes a press or a release of a mouse button. Gives whether it meant anything.
    pub fn mouse(&mut self, action: MouseAction, used_for: MouseUse) -> bool {
        let (MouseAction::Press(clicked) | MouseAction::Release(clicked)) = action else {
            return false;
        };
        let (source, Some(button)) = (Source::Mouse(clicked), used_for.button(clicked)) else {
            return false;
        };
        // Before a press too, in case the last release was lost.
        let was_held = self.held.key(source, KeyAction::Release, button);
        if action == MouseAction::Release(clicked) {
            return was_held;
        }
        if button.side().is_some() {
            self.is_steered_by_mouse = true;
            self.plain.stop();
        } else if !self.reports_releases {
            self.plain.note_real_press(button);
        }
        self.held.key(source, KeyAction::Press, button)
    }

    /// Whether the next tick is the first of a jump's.
    pub fn has_new_jump(&self, now: Instant) -> bool {
        let time = self.epoch.map_or(Duration::ZERO, |epoch| now.saturating_duration_since(epoch));
        self.held.has_new_jump() || self.plain.has_new_jump(time)
    }

    /// The buttons for the tick that follows `state`.
    pub fn buttons(&mut self, now: Instant, map: &Map, state: &State) -> Buttons {
        let held = self.held.buttons(state.player.jump_was_held);
        let mut meant = if self.reports_releases {
            let latched = self.plain.side().map_or(Buttons::NONE, Buttons::toward);
            latched | self.island.buttons(&state.player)
        } else {
            let now = self.time(now);
            self.plain.buttons(now, map, state)
        };
        if self.is_steered_by_mouse {
            meant.remove(Buttons::LEFT | Buttons::RIGHT | Buttons::WALK);
        }
        held | meant
    }

    /// Takes note of the tick that led to `state`.
    pub fn observe(&mut self, map: &Map, state: &State, events: Events) {
        if !self.reports_releases || self.plain.side().is_some() {
            self.plain.observe(map, state, events);
        }
        self.has_guessed |= self.guess().is_some();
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
