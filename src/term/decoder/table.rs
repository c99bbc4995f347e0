//! Which key each protocol's codes stand for.

use super::tokens::Sequence;
use crate::term::Key;

/// Kitty's modifiers.
const SHIFT: u16 = 1;
const CONTROL: u16 = 4;
const CAPS_LOCK: u16 = 64;

/// The key that a terminal means by a bare character.
pub(super) fn text(character: char) -> Option<Key> {
    match character {
        '\r' | '\n' => Some(Key::Enter),
        '\t' => Some(Key::Tab),
        '\x1b' => Some(Key::Escape),
        '\x08' | '\x7f' => Some(Key::Backspace),
        '\x01'..='\x1a' => Some(Key::Ctrl(char::from(character as u8 - 1 + b'a'))),
        _ if character.is_control() => None,
        _ => Some(Key::Char(latin(character))),
    }
}

/// The key of an xterm or kitty sequence.
pub(super) fn sequence(sequence: &Sequence) -> Option<Key> {
    let [codes, [modifiers, ..], [other_key, ..], ..] = sequence.parameters;
    match (sequence.last, codes[0]) {
        ('A' | 'a', _) => Some(Key::Up),
        ('B' | 'b', _) => Some(Key::Down),
        ('C' | 'c', _) => Some(Key::Right),
        ('D' | 'd', _) => Some(Key::Left),
        ('H', _) | ('~', 1 | 7) => Some(Key::Home),
        ('F', _) | ('~', 4 | 8) => Some(Key::End),
        ('Z', _) => Some(Key::Tab),
        ('~', 3) => Some(Key::Delete),
        ('~', 5) => Some(Key::PageUp),
        ('~', 6) => Some(Key::PageDown),
        ('~', 27) => kitty([other_key, 0, 0], modifiers), // xterm's modifyOtherKeys
        ('u', _) => kitty(codes, modifiers),
        _ => None,
    }
}

/// The character that a kitty sequence types. Not every terminal adds it, so it may be worked out.
pub(super) fn typed(sequence: &Sequence, key: Key) -> Option<char> {
    let [[code, shifted, _], [modifiers, ..], [given, ..], ..] = sequence.parameters;
    let held = |modifier| modifiers.saturating_sub(1) & modifier != 0;
    let Key::Char(usual) = key else { return None };
    let unshifted = char::from_u32(code.into()).filter(|own| own.is_alphabetic()).unwrap_or(usual);
    match sequence.last {
        'u' if given != 0 => char::from_u32(given.into()),
        'u' if unshifted.is_alphabetic() && held(SHIFT) != held(CAPS_LOCK) => {
            unshifted.to_uppercase().next()
        }
        'u' if held(SHIFT) && shifted != 0 && !held(CAPS_LOCK) => char::from_u32(shifted.into()),
        _ => Some(unshifted),
    }
}

fn kitty([code, shifted, physical]: [u16; 3], modifiers: u16) -> Option<Key> {
    let held = |modifier| modifiers.saturating_sub(1) & modifier != 0;
    let printable = |code| u8::try_from(code).ok().filter(u8::is_ascii_graphic).map(u16::from);
    if (0xe000..=0xf8ff).contains(&code) {
        return keypad(code);
    }
    let unshifted = printable(code).or(printable(physical)).unwrap_or(code);
    let code = match printable(shifted) {
        _ if !held(SHIFT) || held(CONTROL) => unshifted,
        Some(shifted) => shifted,
        // Not every terminal names the shifted key.
        None if unshifted == u16::from(b'/') => u16::from(b'?'),
        None => unshifted,
    };
    match text(char::from_u32(code.into())?)? {
        Key::Char(character) if held(CONTROL) => Some(Key::Ctrl(character)),
        key => Some(key),
    }
}

/// Kitty numbers its function keys in Unicode's private use area. Only the keypad's matter.
fn keypad(code: u16) -> Option<Key> {
    use Key::{Down, End, Home, Left, PageDown, PageUp, Right, Up};
    let index = usize::from(code.checked_sub(57399)?);
    let characters = b"0123456789./*-+\r=,";
    match index.checked_sub(characters.len()) {
        None => text(characters[index].into()),
        Some(index) => [Left, Right, Up, Down, PageUp, PageDown, Home, End].get(index).copied(),
    }
}

/// The key of a win32-input-mode event.
pub(super) fn win32(virtual_key: u16, character: u16, modifiers: u16) -> Option<Key> {
    use Key::{Down, End, Home, Left, PageDown, PageUp, Right, Up};
    const ALT: u16 = 0b0011;
    const CONTROL: u16 = 0b1100;
    let character = char::from_u32(character.into())?;
    // AltGr arrives as Ctrl with Alt.
    let control = modifiers & CONTROL != 0 && modifiers & ALT == 0;
    match u8::try_from(virtual_key).ok()? {
        code @ 0x21..=0x28 => {
            Some([PageUp, PageDown, End, Home, Left, Up, Right, Down][usize::from(code - 0x21)])
        }
        0x2e => Some(Key::Delete),
        letter @ b'A'..=b'Z' if control => Some(Key::Ctrl(latin(letter.into()))),
        letter @ b'A'..=b'Z' if !character.is_ascii() => text(letter.into()),
        _ => text(character),
    }
}

/// Lower case, with each Russian letter replaced by the Latin one on the same key.
fn latin(character: char) -> char {
    const RUSSIAN: &str = "йцукенгшщзхъфывапролджэячсмитьбюё";
    const LATIN: &[u8] = b"qwertyuiop[]asdfghjkl;'zxcvbnm,.`";
    let lower = character.to_lowercase().next().unwrap_or(character);
    RUSSIAN.chars().position(|letter| letter == lower).map_or(lower, |index| LATIN[index].into())
}
