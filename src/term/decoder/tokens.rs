//! Cuts input into characters and control sequences.
//!
//! vte parses output, where Esc is never a key and a sequence may last for ever. This adds what
//! input needs: the Esc key, Alt, SS3, and an end to sequences that are never finished.

use std::time::{Duration, Instant};

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
/// How long an Esc waits for the rest of a sequence before it counts as the key.
const ESCAPE_WAIT: Duration = Duration::from_millis(50);
/// How long a sequence may take. Alt with `[`, `]` or `O` looks like the start of one.
const SEQUENCE_WAIT: Duration = Duration::from_millis(500);

pub(super) enum Token {
    /// A character, which may be a control.
    Text(char),
    Sequence(Sequence),
    /// The three bytes after `CSI M`, from a terminal with no SGR mouse reports.
    OldMouse([u8; 3]),
}

/// A CSI or SS3 sequence.
pub(super) struct Sequence {
    /// The private marker or intermediate byte, such as `?`.
    pub marker: Option<u8>,
    /// The parameters, each with its sub-parameters. What is left out is 0.
    pub parameters: [[u16; 3]; 6],
    pub last: char,
}

#[derive(Default)]
pub(super) struct Tokenizer {
    parser: vte::Parser,
    unfinished: Option<(Unfinished, Instant)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Unfinished {
    Escape,
    /// `CSI` with nothing after it yet.
    EmptyCsi,
    Csi,
    Ss3,
    /// The Linux console's `CSI [ A`, whose last letter must not count as a key.
    FunctionKey,
    /// OSC, DCS and their like. None is of use, so none is stored.
    String,
    /// The bytes of an old mouse report so far, and how many they are.
    OldMouse([u8; 3], usize),
}

impl Tokenizer {
    /// Takes one byte, and adds the tokens that it completes.
    pub fn push(&mut self, now: Instant, byte: u8, tokens: &mut Vec<Token>) {
        self.expire(now, tokens);
        let unfinished = self.unfinished.map(|(kind, _)| kind);
        // These bytes are numbers, which need not be text: only 1 to 31 never occur.
        if let Some(Unfinished::OldMouse(mut bytes, count)) = unfinished
            && !(1..b' ').contains(&byte)
        {
            bytes[count] = byte;
            let is_whole = count + 1 == bytes.len();
            self.unfinished = (!is_whole).then_some((Unfinished::OldMouse(bytes, count + 1), now));
            tokens.extend(is_whole.then_some(Token::OldMouse(bytes)));
            return;
        }
        if byte.is_ascii_control() {
            // A control ends any sequence, so Ctrl-C always gets through.
            self.abandon(tokens);
            match byte {
                ESCAPE => self.unfinished = Some((Unfinished::Escape, now)),
                BELL if unfinished == Some(Unfinished::String) => {}
                _ => tokens.push(Token::Text(byte.into())),
            }
            return;
        }
        match (unfinished, byte) {
            (Some(Unfinished::Escape), b'[' | b'O') => {
                self.parser.advance(&mut Collector(tokens), b"\x1b[");
                let kind = if byte == b'[' { Unfinished::EmptyCsi } else { Unfinished::Ss3 };
                self.unfinished = Some((kind, now));
            }
            (Some(Unfinished::Escape), b']' | b'P' | b'X' | b'^' | b'_') => {
                self.unfinished = Some((Unfinished::String, now));
            }
            (Some(Unfinished::Escape), b'\\') | (Some(Unfinished::FunctionKey), _) => {
                self.unfinished = None;
            }
            (Some(Unfinished::String), _) => {}
            (Some(Unfinished::EmptyCsi), b'M') => {
                self.abandon(tokens);
                self.unfinished = Some((Unfinished::OldMouse([0; 3], 0), now));
            }
            (Some(Unfinished::EmptyCsi), b'[') => {
                self.abandon(tokens);
                self.unfinished = Some((Unfinished::FunctionKey, now));
            }
            (Some(Unfinished::Ss3), b'M') => {
                self.abandon(tokens);
                tokens.push(Token::Text('\r')); // The keypad's Enter.
            }
            (Some(Unfinished::EmptyCsi | Unfinished::Csi | Unfinished::Ss3), ..b'@') => {
                if let Some((kind @ Unfinished::EmptyCsi, _)) = &mut self.unfinished {
                    *kind = Unfinished::Csi;
                }
                self.parser.advance(&mut Collector(tokens), &[byte]);
            }
            // The last byte of a sequence, or text. With Alt held, a key is still that key.
            _ => {
                if unfinished.is_some() && !byte.is_ascii() {
                    self.parser = vte::Parser::new();
                }
                self.unfinished = None;
                self.parser.advance(&mut Collector(tokens), &[byte]);
            }
        }
    }

    /// When a waiting Esc becomes the key.
    pub fn deadline(&self) -> Option<Instant> {
        let (kind, since) = self.unfinished?;
        (kind == Unfinished::Escape).then(|| since + ESCAPE_WAIT)
    }

    /// Gives up on what has waited too long.
    pub fn expire(&mut self, now: Instant, tokens: &mut Vec<Token>) {
        if let Some((_, since)) = self.unfinished
            && now >= self.deadline().unwrap_or(since + SEQUENCE_WAIT)
        {
            self.abandon(tokens);
        }
    }

    fn abandon(&mut self, tokens: &mut Vec<Token>) {
        if let Some((Unfinished::Escape, _)) = self.unfinished.take() {
            tokens.push(Token::Text(ESCAPE.into()));
        }
        self.parser = vte::Parser::new();
    }
}

struct Collector<'a>(&'a mut Vec<Token>);

impl vte::Perform for Collector<'_> {
    fn print(&mut self, character: char) {
        if character != char::REPLACEMENT_CHARACTER {
            self.0.push(Token::Text(character));
        }
    }

    fn csi_dispatch(&mut self, given: &vte::Params, markers: &[u8], overflowed: bool, last: char) {
        if overflowed || markers.len() > 1 {
            return;
        }
        let mut parameters = [[0; 3]; 6];
        for (parameter, values) in parameters.iter_mut().zip(given) {
            parameter.iter_mut().zip(values).for_each(|(slot, &value)| *slot = value);
        }
        let marker = markers.first().copied();
        self.0.push(Token::Sequence(Sequence { marker, parameters, last }));
    }
}
