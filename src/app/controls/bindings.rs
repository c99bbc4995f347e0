//! Which key does what.

use std::collections::BTreeMap;

use strum::{Display, EnumIter, IntoEnumIterator};

use crate::sim::{Buttons, Side};
use crate::term::Key;

/// What a key can mean in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Control {
    Left,
    Right,
    Jump,
    Down,
    Dash,
    Restart,
    Pause,
    Overview,
    Help,
    Leave,
    Overlay,
    Step,
}

impl Control {
    /// Those that the settings screen offers to rebind.
    pub const REBINDABLE: [Control; 8] = [
        Control::Left,
        Control::Right,
        Control::Jump,
        Control::Down,
        Control::Dash,
        Control::Restart,
        Control::Pause,
        Control::Overview,
    ];

    /// The button that it stands for, if it moves the player.
    pub fn button(self) -> Option<Buttons> {
        match self {
            Control::Jump => Some(Buttons::JUMP),
            Control::Down => Some(Buttons::DOWN),
            Control::Dash => Some(Buttons::DASH),
            _ => self.side().map(Buttons::toward),
        }
    }

    pub fn side(self) -> Option<Side> {
        match self {
            Control::Left => Some(Side::Left),
            Control::Right => Some(Side::Right),
            _ => None,
        }
    }

    fn usual_keys(self) -> &'static [Key] {
        use Key::Char;
        match self {
            Control::Left => &[Key::Left, Char('a'), Char('h')],
            Control::Right => &[Key::Right, Char('d'), Char('l')],
            Control::Jump => &[Char(' '), Key::Up, Char('w'), Char('k')],
            Control::Down => &[Key::Down, Char('s'), Char('j')],
            Control::Dash => &[Char('x')],
            Control::Restart => &[Char('r')],
            Control::Pause => &[Char('p'), Key::Escape],
            Control::Overview => &[Char('m')],
            Control::Help => &[Char('?')],
            Control::Leave => &[Char('q')],
            Control::Overlay => &[Char('o')],
            Control::Step => &[Char('.')],
        }
    }
}

/// The usual keys, and for each control one that the player chose, which wins over them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bindings {
    chosen: BTreeMap<Control, Key>,
}

impl Bindings {
    pub fn control(&self, key: Key) -> Option<Control> {
        let chosen = self.chosen.iter().find(|&(_, &chosen)| chosen == key);
        let usual = || Control::iter().find(|control| control.usual_keys().contains(&key));
        chosen.map(|(&control, _)| control).or_else(usual)
    }

    /// The keys that work for `control`, the chosen one first.
    pub fn keys(&self, control: Control) -> impl Iterator<Item = Key> {
        let chosen = self.chosen(control);
        let still_free =
            move |&key: &Key| Some(key) != chosen && self.control(key) == Some(control);
        chosen.into_iter().chain(control.usual_keys().iter().copied().filter(still_free))
    }

    /// The name of the first of those, for hints.
    pub fn name(&self, control: Control) -> String {
        self.keys(control).next().map_or_else(|| "-".to_owned(), |key| key.to_string())
    }

    pub fn chosen(&self, control: Control) -> Option<Key> {
        self.chosen.get(&control).copied()
    }

    /// The arrows, Enter and Esc always work the menus, so that no choice locks a player out.
    pub fn can_choose(key: Key) -> bool {
        matches!(key, Key::Char(_) | Key::Tab | Key::Home | Key::End | Key::PageUp | Key::PageDown)
    }

    /// Gives `key` to `control`, taking it from any other; or with none, goes back to the usual.
    pub fn choose(&mut self, control: Control, key: Option<Key>) {
        self.chosen.retain(|&other, &mut chosen| other != control && Some(chosen) != key);
        self.chosen.extend(key.filter(|&key| Bindings::can_choose(key)).map(|key| (control, key)));
    }
}
