//! Mouse reports: SGR (`CSI < code;column;row M`), and the three bytes of older terminals.

use ratatui::layout::Position;

use crate::term::{MouseAction, MouseButton, MouseEvent, Wheel};

/// The bits of a report's code. The two lowest are the button.
const BUTTON: u16 = 0b11;
const SHIFT_ALT_AND_CONTROL: u16 = 0b1_1100;
const MOVED: u16 = 32;
const WHEEL: u16 = 64;
/// In the old form, every value has this added to make it printable.
const OLD_OFFSET: u8 = 32;

const BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
const WHEELS: [Wheel; 4] = [Wheel::Up, Wheel::Down, Wheel::Left, Wheel::Right];

/// Remembers the buttons that are down, since the old form does not say which one came up.
#[derive(Default)]
pub(super) struct MouseDecoder {
    down: Vec<MouseButton>,
}

impl MouseDecoder {
    pub fn sgr(&mut self, [code, column, row]: [u16; 3], is_release: bool) -> Option<MouseEvent> {
        let index = usize::from(code & BUTTON);
        let button = BUTTONS.get(index).copied();
        let action = match (code & !BUTTON & !SHIFT_ALT_AND_CONTROL, is_release) {
            (0, false) => MouseAction::Press(button?),
            (0, true) => MouseAction::Release(button.or(self.down.last().copied())?),
            (MOVED, false) => MouseAction::Drag(button?),
            (WHEEL, false) => MouseAction::Wheel(WHEELS[index]),
            _ => return None,
        };
        if let MouseAction::Press(button) | MouseAction::Release(button) = action {
            self.down.retain(|&other| other != button);
            self.down.extend((!is_release).then_some(button));
        }
        let at = Position::new(column.saturating_sub(1), row.saturating_sub(1));
        Some(MouseEvent { action, at })
    }

    pub fn old(&mut self, bytes: [u8; 3]) -> Option<MouseEvent> {
        // A column past 223 is sent as 0, which wraps round to the furthest one.
        let values = bytes.map(|byte| u16::from(byte.wrapping_sub(OLD_OFFSET)));
        self.sgr(values, values[0] & !SHIFT_ALT_AND_CONTROL == BUTTON)
    }
}
