//! Keys and a selection, as every menu has them.

use std::time::Instant;

use strum::IntoEnumIterator;

use crate::app::context::Context;
use crate::app::controls::{Control, QUICK};
use crate::sim::Side;
use crate::term::{Key, KeyAction, KeyEvent};

/// What a key means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuKey {
    /// Move the selection by this many lines.
    Move(isize),
    Choose,
    /// Esc.
    Back,
    /// The key that leaves a game. In most menus it is the same as Esc.
    Leave,
    /// What the key means in a game.
    Control(Control),
    Other(Key),
}

impl MenuKey {
    /// Releases mean nothing, and repeats only move the selection.
    pub fn of(event: KeyEvent, context: &Context) -> Option<MenuKey> {
        let meaning = match (event.key, context.settings.bindings.control(event.key)) {
            (Key::Enter | Key::Char(' '), _) => MenuKey::Choose,
            (Key::Escape, _) => MenuKey::Back,
            (_, Some(Control::Leave)) => MenuKey::Leave,
            (Key::PageUp, _) => MenuKey::Move(-10),
            (Key::PageDown, _) => MenuKey::Move(10),
            (Key::Home, _) => MenuKey::Move(isize::MIN),
            (Key::End, _) => MenuKey::Move(isize::MAX),
            (_, Some(Control::Jump)) => MenuKey::Move(-1),
            (_, Some(Control::Down)) => MenuKey::Move(1),
            (_, Some(control)) => MenuKey::Control(control),
            (key, None) => MenuKey::Other(key),
        };
        match event.action {
            KeyAction::Press => Some(meaning),
            KeyAction::Repeat => {
                matches!(meaning, MenuKey::Move(_) | MenuKey::Control(Control::Step))
                    .then_some(meaning)
            }
            KeyAction::Release => None,
        }
    }
}

/// Changes `value` to the one before or after it, going round at the ends.
pub fn cycle<T: IntoEnumIterator + PartialEq>(value: &mut T, toward: Side) {
    let mut selection = Selection(T::iter().position(|other| other == *value).unwrap_or(0));
    selection.step(toward.sign() as isize, T::iter().count());
    if let Some(next) = T::iter().nth(selection.0) {
        *value = next;
    }
}

/// The selected line of a menu.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection(pub usize);

impl Selection {
    /// Moves among `lines`. A single step wraps round; a longer one stops at the end.
    pub fn step(&mut self, by: isize, lines: usize) {
        self.0 = match by {
            _ if lines == 0 => 0,
            -1 | 1 => (self.0 + lines).saturating_add_signed(by) % lines,
            _ => self.0.saturating_add_signed(by).min(lines - 1),
        };
    }
}

/// Keeps a key that was held in a game from working the menu that follows it.
#[derive(Clone, Copy, Default)]
pub struct HeldKey(Option<(Key, Instant)>);

impl HeldKey {
    /// Takes note of a key of the game.
    pub fn note(&mut self, key: Key, now: Instant) {
        self.0 = Some((key, now));
    }

    /// Whether `key` is only the game's last key, still repeating.
    pub fn swallow(&mut self, key: Key, now: Instant) -> bool {
        self.0 =
            self.0.filter(|&(last, at)| last == key && now <= at + QUICK).and(Some((key, now)));
        self.0.is_some()
    }
}
