//! A terminal's screen and modes, and its answers to queries.

use std::collections::BTreeSet;

/// What a terminal tells the program in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// It answers `CSI 5n` and `CSI c`, and knows nothing of key releases.
    #[default]
    Plain,
    /// It also grants the kitty keyboard protocol.
    Kitty,
    /// It answers nothing.
    Mute,
}

/// avt's screen, with what avt leaves out: answers, and the modes that do not show.
pub struct Emulator {
    pub terminal: avt::Terminal,
    /// Everything that it has been fed.
    pub output: Vec<u8>,
    /// How much of that avt has had. The rest is the start of a character.
    decoded: usize,
    parser: vte::Parser,
    modes: Modes,
}

#[derive(Default)]
struct Modes {
    kind: Kind,
    /// The private modes that are not as a shell has them.
    changed: BTreeSet<u16>,
    kitty_flags: Vec<u16>,
    has_region: bool,
    has_colour: bool,
    answers: Vec<u8>,
}

const AUTOWRAP: u16 = 7;
const CURSOR: u16 = 25;
const SYNCHRONIZED: u16 = 2026;

impl Emulator {
    pub fn new(columns: u16, rows: u16, kind: Kind) -> Emulator {
        Emulator {
            terminal: avt::Terminal::new(columns.into(), rows.into()).unwrap(),
            output: Vec::new(),
            decoded: 0,
            parser: vte::Parser::new(),
            modes: Modes { kind, ..Modes::default() },
        }
    }

    /// Takes a program's output, and gives the answers to its queries.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.output.extend_from_slice(bytes);
        let mut chunks = self.output[self.decoded..].utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            self.terminal.feed(chunk.valid());
            self.decoded +=
                chunk.valid().len() + chunks.peek().map_or(0, |_| chunk.invalid().len());
        }
        self.parser.advance(&mut self.modes, bytes);
        std::mem::take(&mut self.modes.answers)
    }

    /// The rows on screen, without trailing spaces.
    pub fn text(&self) -> String {
        let rows = self.terminal.screen().visible_rows();
        rows.map(|row| row.text().trim_end().to_owned() + "\n").collect()
    }

    /// Whether a synchronized frame has begun and not ended.
    pub fn is_mid_frame(&self) -> bool {
        self.modes.changed.contains(&SYNCHRONIZED)
    }

    /// Each way in which the terminal is not as a shell expects it.
    pub fn modes_left_set(&self) -> Vec<String> {
        let Modes { changed, kitty_flags, has_region, has_colour, .. } = &self.modes;
        let private = changed.iter().map(|mode| format!("mode {mode}"));
        let kitty = kitty_flags.iter().map(|flags| format!("kitty flags {flags}"));
        let others = [has_region.then_some("a scrolling region"), has_colour.then_some("a colour")];
        private.chain(kitty).chain(others.into_iter().flatten().map(String::from)).collect()
    }
}

impl vte::Perform for Modes {
    fn csi_dispatch(&mut self, given: &vte::Params, markers: &[u8], _: bool, last: char) {
        let mut numbers = given.iter().map(|number| number[0]);
        let first = given.iter().next().map_or(0, |number| number[0]);
        match (markers, last) {
            (b"?", 'h' | 'l') => numbers.for_each(|mode| {
                if (last == 'h') == matches!(mode, AUTOWRAP | CURSOR) {
                    self.changed.remove(&mode);
                } else {
                    self.changed.insert(mode);
                }
            }),
            (b">", 'u') => self.kitty_flags.push(first),
            (b"<", 'u') => _ = self.kitty_flags.pop(),
            (b"", 'r') => self.has_region = first > 1,
            (b"", 'm') => self.has_colour = numbers.any(|code| code != 0),
            _ if self.kind == Kind::Mute => {}
            (b"", 'n') if first == 5 => self.answers.extend(b"\x1b[0n"),
            (b"", 'c') => self.answers.extend(b"\x1b[?62c"),
            (b"?", 'u') if self.kind == Kind::Kitty => {
                let flags = self.kitty_flags.last().unwrap_or(&0);
                self.answers.extend(format!("\x1b[?{flags}u").bytes());
            }
            _ => {}
        }
    }
}
