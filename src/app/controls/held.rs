//! Buttons from keys and mouse buttons whose releases are reported: simply those that are held.

use crate::sim::Buttons;
use crate::term::{Key, KeyAction, MouseButton};

/// Something that can be held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Key(Key),
    Mouse(MouseButton),
}

#[derive(Clone, Debug, Default)]
pub struct HeldKeys {
    /// In the order that they went down.
    down: Vec<(Source, Buttons)>,
    /// Pressed since the last tick, so that even the briefest tap counts for one.
    tapped: Buttons,
    jump_pressed_anew: bool,
}

impl HeldKeys {
    /// Gives whether the key was news, and not just a repeat.
    pub fn key(&mut self, source: Source, action: KeyAction, button: Buttons) -> bool {
        let place = self.down.iter().position(|&(held, _)| held == source);
        match (action, place) {
            (KeyAction::Release, Some(place)) => drop(self.down.remove(place)),
            // A direction held through a pause shows itself by repeating. A jump or a dash must not.
            (KeyAction::Repeat, None) if button.intersects(Buttons::JUMP | Buttons::DASH) => {
                return false;
            }
            (KeyAction::Press | KeyAction::Repeat, None) => {
                self.down.push((source, button));
                self.tapped |= button;
                self.jump_pressed_anew |= button == Buttons::JUMP;
            }
            _ => return false,
        }
        true
    }

    /// Whether jump has gone down since the last tick.
    pub fn has_new_jump(&self) -> bool {
        self.jump_pressed_anew
    }

    pub fn holds_direction(&self) -> bool {
        self.down.iter().any(|(_, button)| button.side().is_some())
    }

    pub fn buttons(&mut self, jump_was_held: bool) -> Buttons {
        let tapped = std::mem::take(&mut self.tapped);
        let any =
            |button| tapped.holds(button) || self.down.iter().any(|&(_, held)| held == button);
        // Of left and right the later wins, so that rolling from one key to the other never stalls.
        let side = self.down.iter().rev().find_map(|(_, button)| button.side());
        let mut buttons = tapped.side().or(side).map_or(Buttons::NONE, Buttons::toward);
        buttons.extend([Buttons::DOWN, Buttons::DASH].into_iter().filter(|&button| any(button)));
        // A release and a press within one tick are spread over two, or the press would be lost.
        if std::mem::take(&mut self.jump_pressed_anew) && jump_was_held {
            self.tapped = Buttons::JUMP;
        } else if any(Buttons::JUMP) {
            buttons |= Buttons::JUMP;
        }
        buttons
    }
}
