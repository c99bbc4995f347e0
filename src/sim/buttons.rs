//! The one small command that drives a tick.

use std::fmt;

use super::units::Side;

bitflags::bitflags! {
    /// The buttons held during a tick. Join them with `|`; they are shown as in a replay.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u8 {
        /// Run left.
        const LEFT = 1;
        /// Run right.
        const RIGHT = 1 << 1;
        /// A jump starts when this goes from up to held, and goes higher while it stays held.
        const JUMP = 1 << 2;
        /// Cuts a jump short; held, drops through an island.
        const DOWN = 1 << 3;
        /// Slows left and right to a walk.
        const WALK = 1 << 4;
        /// With boots, a dash starts when this goes from up to held.
        const DASH = 1 << 5;
    }
}

impl Buttons {
    /// Nothing held.
    pub const NONE: Buttons = Buttons::empty();

    /// Each button with its name in a replay.
    pub(crate) const NAMES: [(Buttons, &str); 6] = [
        (Buttons::LEFT, "left"),
        (Buttons::RIGHT, "right"),
        (Buttons::JUMP, "jump"),
        (Buttons::DOWN, "down"),
        (Buttons::WALK, "walk"),
        (Buttons::DASH, "dash"),
    ];

    /// The button that runs toward `side`.
    pub fn toward(side: Side) -> Buttons {
        match side {
            Side::Left => Buttons::LEFT,
            Side::Right => Buttons::RIGHT,
        }
    }

    /// Whether all of `buttons` are held.
    pub fn holds(self, buttons: Buttons) -> bool {
        self.contains(buttons)
    }

    /// The side pushed toward. Left and right together cancel.
    pub fn side(self) -> Option<Side> {
        match (self.holds(Buttons::LEFT), self.holds(Buttons::RIGHT)) {
            (true, false) => Some(Side::Left),
            (false, true) => Some(Side::Right),
            _ => None,
        }
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut held = Buttons::NAMES.iter().filter(|(button, _)| self.holds(*button));
        f.write_str(held.next().map_or("wait", |(_, name)| name))?;
        held.try_for_each(|(_, name)| write!(f, "+{name}"))
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
