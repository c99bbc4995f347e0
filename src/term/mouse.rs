//! What the mouse does, and how much of it the terminal is asked to report.

use ratatui::layout::Position;

/// Something that the mouse did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MouseEvent {
    /// What it did.
    pub action: MouseAction,
    /// The cell under the pointer, counted from 0. It may lie outside the frame.
    pub at: Position,
}

/// What the mouse did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MouseAction {
    /// A button went down.
    Press(MouseButton),
    /// A button came up.
    Release(MouseButton),
    /// The pointer moved to another cell with a button down. See [`MouseReports::Drags`].
    Drag(MouseButton),
    /// The wheel turned one notch.
    Wheel(Wheel),
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MouseButton {
    /// The main one.
    Left,
    /// The wheel, pressed.
    Middle,
    /// The second one.
    Right,
}

/// Which way a wheel or a touchpad scrolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wheel {
    /// Toward the top of a list.
    Up,
    /// Toward its end.
    Down,
    /// Toward the start of a line.
    Left,
    /// Toward its end.
    Right,
}

/// How much the terminal reports of the mouse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MouseReports {
    /// Nothing, so the mouse selects text as usual.
    #[default]
    Off,
    /// Presses, releases and the wheel.
    Buttons,
    /// Those, and movement while a button is down.
    Drags,
}

impl MouseReports {
    /// The bytes that ask for this, whatever was asked for before.
    /// [`modes::LEAVE`](super::modes::LEAVE) undoes them.
    pub fn request(self) -> &'static [u8] {
        match self {
            MouseReports::Off => b"\x1b[?1002l\x1b[?1000l\x1b[?1006l",
            MouseReports::Buttons => b"\x1b[?1002l\x1b[?1000h\x1b[?1006h",
            MouseReports::Drags => b"\x1b[?1000h\x1b[?1002h\x1b[?1006h",
        }
    }
}
