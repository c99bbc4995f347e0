//! Keys, whichever protocol brought them, and their names.

use std::fmt;
use std::str::FromStr;

/// Something that happened to a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KeyEvent {
    /// Which key. A release names the same key as its press, whatever the modifiers did between.
    pub key: Key,
    /// What it did.
    pub action: KeyAction,
    /// The character that it types, in its own case and script. A release types none.
    pub text: Option<char>,
}

impl KeyEvent {
    /// An event that types nothing.
    pub fn new(key: Key, action: KeyAction) -> Self {
        KeyEvent { key, action, text: None }
    }
}

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyAction {
    /// It went down. A terminal that reports no releases says this for repeats too.
    Press,
    /// It is still down.
    Repeat,
    /// It came up.
    Release,
}

/// A key. It is displayed as, and parsed from, a short name.
///
/// ```
/// use skyhop::term::Key;
///
/// assert_eq!(Key::Ctrl('c').to_string(), "ctrl-c");
/// assert_eq!("space".parse(), Ok(Key::Char(' ')));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    /// A character in lower case. Under a Cyrillic layout, the Latin one on the same key.
    Char(char),
    /// A character with Ctrl held.
    Ctrl(char),
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// Enter or Return.
    Enter,
    /// Esc.
    Escape,
    /// Tab.
    Tab,
    /// Backspace.
    Backspace,
    /// Delete.
    Delete,
    /// Page Up.
    PageUp,
    /// Page Down.
    PageDown,
    /// Home.
    Home,
    /// End.
    End,
}

/// A name that no [`Key`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no key is named {0:?}")]
pub struct UnknownKey(String);

const NAMES: [(Key, &str); 15] = [
    (Key::Char(' '), "space"),
    (Key::Ctrl(' '), "ctrl-space"),
    (Key::Left, "left"),
    (Key::Right, "right"),
    (Key::Up, "up"),
    (Key::Down, "down"),
    (Key::Enter, "enter"),
    (Key::Escape, "esc"),
    (Key::Tab, "tab"),
    (Key::Backspace, "backspace"),
    (Key::Delete, "delete"),
    (Key::PageUp, "pageup"),
    (Key::PageDown, "pagedown"),
    (Key::Home, "home"),
    (Key::End, "end"),
];

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = match (NAMES.iter().find(|(key, _)| key == self), *self) {
            (Some((_, name)), _) => name.to_string(),
            (None, Key::Char(character)) => spell(character),
            (None, Key::Ctrl(character)) => format!("ctrl-{}", spell(character)),
            (None, _) => return Err(fmt::Error),
        };
        formatter.pad(&name)
    }
}

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(name: &str) -> Result<Key, UnknownKey> {
        let lower = name.to_lowercase();
        let named = NAMES.iter().find(|(_, known)| *known == lower).map(|&(key, _)| key);
        named
            .or_else(|| lower.strip_prefix("ctrl-").and_then(read).map(Key::Ctrl))
            .or_else(|| read(&lower).map(Key::Char))
            .ok_or_else(|| UnknownKey(name.to_owned()))
    }
}

/// Names stay in printable ASCII, like everything else the game draws.
fn spell(character: char) -> String {
    if character.is_ascii_graphic() {
        character.to_string()
    } else {
        format!("u+{:04x}", u32::from(character))
    }
}

fn read(spelling: &str) -> Option<char> {
    match spelling.strip_prefix("u+") {
        Some(digits) => char::from_u32(u32::from_str_radix(digits, 16).ok()?),
        None => spelling.parse().ok(),
    }
}
