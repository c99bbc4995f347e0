//! Bytes to input: plain keys, the kitty keyboard protocol, win32-input-mode and the mouse.

mod keys_down;
mod mouse;
mod repeats;
mod table;
mod tokens;

use std::time::{Duration, Instant};

use super::{Key, KeyAction, KeyEvent, MouseEvent};
use keys_down::{Code, KeysDown};
use mouse::MouseDecoder;
use repeats::Repeats;
use tokens::{Sequence, Token, Tokenizer};

/// The kitty flags for event types and for all keys as sequences. Releases need both.
const KITTY_RELEASES: u16 = 2 | 8;
/// No finger lets go this soon.
const INSTANT_RELEASE: Duration = Duration::from_millis(2);
/// A link that bunches input up makes real releases look instant, but rarely this often in a row.
const FULL_TRUST: u8 = 4;

/// Turns what a terminal sends into [`Input`], however the bytes are split.
///
/// ```
/// use skyhop::term::{KeyAction, Decoder, Input, Key, KeyEvent};
///
/// let (mut decoder, mut inputs) = (Decoder::default(), Vec::new());
/// decoder.feed(std::time::Instant::now(), b"\x1b[C", &mut inputs);
/// assert_eq!(inputs, [Input::Key(KeyEvent::new(Key::Right, KeyAction::Press))]);
/// ```
#[derive(Default)]
pub struct Decoder {
    tokenizer: Tokenizer,
    /// For the bytes that win32-input-mode wraps in key events.
    wrapped: Tokenizer,
    protocol: Protocol,
    keys_down: KeysDown,
    repeats: Repeats,
    mouse: MouseDecoder,
    /// How many more instant win32 releases it takes to stop believing in releases.
    trust: u8,
}

/// One thing that the terminal said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key went down, repeated or came up.
    Key(KeyEvent),
    /// The mouse did something. See [`MouseReports`](super::MouseReports).
    Mouse(MouseEvent),
    /// The window gained or lost the focus. No releases follow for keys that were down.
    Focus(bool),
    /// The answer to the pacer's probe, `CSI 5n`.
    Acknowledged,
    /// The answer to `CSI c`.
    Attributes,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Protocol {
    #[default]
    Plain,
    /// Releases have been seen, though a press may be a bare character.
    PartlyKitty,
    Kitty,
    Win32,
    /// Windows Terminal before 2023, which sends a release with each press.
    FalseWin32,
    /// conhost before 2024, which sends an arrow's sequence as one key-down for each byte, and
    /// never a release.
    WrappedWin32,
}

impl Decoder {
    /// Decodes `bytes`, which arrived at `now`, and adds to `out`.
    pub fn feed(&mut self, now: Instant, bytes: &[u8], out: &mut Vec<Input>) {
        self.expire_release(now, out);
        let mut tokens = Vec::new();
        for &byte in bytes {
            self.tokenizer.push(now, byte, &mut tokens);
            self.interpret(now, &mut tokens, out);
        }
    }

    /// When to call [`expire`](Self::expire): an Esc may yet begin a sequence, or a release may
    /// yet prove false.
    pub fn deadline(&self) -> Option<Instant> {
        let deadlines =
            [self.tokenizer.deadline(), self.wrapped.deadline(), self.repeats.deadline()];
        deadlines.into_iter().flatten().min()
    }

    /// Gives what was kept back, if its [`deadline`](Self::deadline) has passed.
    pub fn expire(&mut self, now: Instant, out: &mut Vec<Input>) {
        self.expire_release(now, out);
        let mut tokens = Vec::new();
        self.wrapped.expire(now, &mut tokens);
        self.tokenizer.expire(now, &mut tokens);
        self.interpret(now, &mut tokens, out);
    }

    /// Whether each press will be followed by a true release.
    pub fn reports_releases(&self) -> bool {
        matches!(self.protocol, Protocol::PartlyKitty | Protocol::Kitty | Protocol::Win32)
    }

    fn expire_release(&mut self, now: Instant, out: &mut Vec<Input>) {
        if self.repeats.deadline().is_some_and(|deadline| deadline <= now) {
            self.give_kept_release(out);
        }
    }

    fn give_kept_release(&mut self, out: &mut Vec<Input>) {
        if let Some(kept) = self.repeats.take_kept() {
            self.key_up(kept.code, kept.key, out);
        }
    }

    fn interpret(&mut self, now: Instant, tokens: &mut Vec<Token>, out: &mut Vec<Input>) {
        for token in tokens.drain(..) {
            match token {
                Token::Text(character) => self.text(now, character, out),
                Token::Sequence(sequence) => self.sequence(now, &sequence, out),
                Token::OldMouse(bytes) => out.extend(self.mouse.old(bytes).map(Input::Mouse)),
            }
        }
    }

    fn text(&mut self, now: Instant, character: char, out: &mut Vec<Input>) {
        let Some(key) = table::text(character) else { return };
        self.give_kept_release(out);
        let press = typing(key, KeyAction::Press, Some(character));
        if matches!(self.protocol, Protocol::Kitty | Protocol::Win32) {
            // Pasted or composed text. No release will come, and the key must not stick.
            out.extend([press, KeyEvent::new(key, KeyAction::Release)].map(Input::Key));
        } else {
            let code = u16::try_from(character.to_ascii_lowercase()).unwrap_or(0);
            self.key_down(now, Code::Sequence('u', code), press, out);
        }
    }

    fn sequence(&mut self, now: Instant, sequence: &Sequence, out: &mut Vec<Input>) {
        let [[first, ..], [second, ..], [third, ..], ..] = sequence.parameters;
        match (sequence.marker, sequence.last) {
            (Some(b'?'), 'u') if first & KITTY_RELEASES == KITTY_RELEASES => {
                self.protocol = Protocol::Kitty;
            }
            (Some(b'?'), 'u') if self.protocol == Protocol::Kitty => {
                self.protocol = Protocol::Plain;
            }
            (Some(b'?'), 'c') => out.push(Input::Attributes),
            (Some(b'<'), last @ ('M' | 'm')) => {
                out.extend(self.mouse.sgr([first, second, third], last == 'm').map(Input::Mouse));
            }
            (Some(_), _) => {}
            (None, 'n') if first == 0 => out.push(Input::Acknowledged),
            (None, 'I') => out.push(Input::Focus(true)),
            (None, 'O') => {
                self.keys_down.clear();
                out.push(Input::Focus(false));
            }
            (None, '_') => self.win32(now, sequence, out),
            // Text from a dead key or an input method, which belongs to no key.
            (None, 'u') if first == 0 => {
                char::from_u32(third.into()).into_iter().for_each(|it| self.text(now, it, out));
            }
            (None, _) => self.key_sequence(now, sequence, out),
        }
    }

    /// A key as xterm or kitty sends it.
    fn key_sequence(&mut self, now: Instant, sequence: &Sequence, out: &mut Vec<Input>) {
        let [[first, ..], [_, event_type, _], ..] = sequence.parameters;
        let (code, key) = (Code::Sequence(sequence.last, first.max(1)), table::sequence(sequence));
        let action = match event_type {
            2 => KeyAction::Repeat,
            3 => KeyAction::Release,
            _ => KeyAction::Press,
        };
        if action == KeyAction::Repeat {
            self.repeats.note_repeat(code, self.keys_down.since(now, code).is_some());
        }
        self.give_kept_release(out);
        let is_down = self.keys_down.since(now, code).is_some();
        let action = match (action, self.protocol) {
            (KeyAction::Press, Protocol::Kitty) if is_down && !self.repeats.are_marked() => {
                KeyAction::Repeat
            }
            (KeyAction::Press, _) => {
                self.repeats.note_press(now, code);
                action
            }
            (KeyAction::Release, Protocol::Plain) => {
                self.protocol = Protocol::PartlyKitty;
                action
            }
            (KeyAction::Release, _) if self.repeats.keep_back(now, code, key) => return,
            _ => action,
        };
        if action == KeyAction::Release {
            self.key_up(code, key, out);
        } else if let Some(key) = key {
            self.key_down(now, code, typing(key, action, table::typed(sequence, key)), out);
        }
    }

    /// A character that win32-input-mode has wrapped in a key-down. No release will follow.
    fn wrapped_character(&mut self, now: Instant, character: char, out: &mut Vec<Input>) {
        let mut tokens = Vec::new();
        for byte in character.encode_utf8(&mut [0; 4]).bytes() {
            self.wrapped.push(now, byte, &mut tokens);
        }
        let is_key = |token: &Token| {
            matches!(token, Token::Sequence(sequence)
                if sequence.marker.is_none() && table::sequence(sequence).is_some())
        };
        if tokens.iter().any(is_key) && self.protocol != Protocol::Kitty {
            self.protocol = Protocol::WrappedWin32;
        }
        self.interpret(now, &mut tokens, out);
    }

    fn win32(&mut self, now: Instant, sequence: &Sequence, out: &mut Vec<Input>) {
        let [virtual_key, _, character, down, modifiers, _] =
            sequence.parameters.map(|[value, ..]| value);
        if virtual_key == 0 {
            if let Some(character) = char::from_u32(character.into()).filter(|_| down != 0) {
                self.wrapped_character(now, character, out);
            }
            return;
        }
        if !matches!(self.protocol, Protocol::FalseWin32 | Protocol::WrappedWin32) {
            self.protocol = Protocol::Win32;
        }
        let code = Code::Virtual(virtual_key);
        let key = table::win32(virtual_key, character, modifiers);
        let since = self.keys_down.since(now, code);
        if down == 0 {
            if key.is_some() && self.protocol != Protocol::WrappedWin32 {
                self.judge_release(since);
            }
            self.key_up(code, key, out);
        } else if let Some(key) = key {
            let action = if since.is_some() { KeyAction::Repeat } else { KeyAction::Press };
            self.key_down(now, code, typing(key, action, char::from_u32(character.into())), out);
        }
    }

    fn judge_release(&mut self, since_press: Option<Duration>) {
        let instant = since_press.is_some_and(|since| since < INSTANT_RELEASE);
        self.trust = if instant { self.trust.saturating_sub(1) } else { FULL_TRUST };
        self.protocol = if self.trust == 0 { Protocol::FalseWin32 } else { Protocol::Win32 };
    }

    fn key_down(&mut self, now: Instant, code: Code, event: KeyEvent, out: &mut Vec<Input>) {
        let (release, event) = self.keys_down.down(now, code, event);
        out.extend(release.filter(|_| self.reports_releases()).map(Input::Key));
        out.push(Input::Key(event));
    }

    fn key_up(&mut self, code: Code, key: Option<Key>, out: &mut Vec<Input>) {
        if let Some(key) = self.keys_down.up(code, key).filter(|_| self.reports_releases()) {
            out.push(Input::Key(KeyEvent::new(key, KeyAction::Release)));
        }
    }
}

/// A press or a repeat, which types `text` if it is a character's key.
fn typing(key: Key, action: KeyAction, text: Option<char>) -> KeyEvent {
    let text = text.filter(|text| matches!(key, Key::Char(_)) && !text.is_control());
    KeyEvent { key, action, text }
}
