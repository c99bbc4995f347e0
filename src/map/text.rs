//! Users' text: cutting it into lines, and making it safe to show.

use std::fmt;
use std::path::Path;

use serde::Serialize;

/// `text` without its control characters and the marks that reorder text around them.
pub(crate) fn clean(text: &str) -> String {
    text.chars().filter(|&character| !is_harmful(character)).collect()
}

/// `path` as it is safe to print.
pub(crate) fn shown(path: &Path) -> String {
    path.to_string_lossy().chars().map(visible).collect()
}

/// Such as `1 coin` or `2 coins`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `character`, or a harmless one in its place.
pub(super) fn visible(character: char) -> char {
    match character {
        '\t' => ' ',
        _ if is_harmful(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

pub(crate) fn is_harmful(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A position in a file, as an editor counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Place {
    /// The line, from 1.
    pub line: u32,
    /// The character within the line, from 1.
    pub column: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// One line of a file. Parsers point at a place by giving a slice of its text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub number: u32,
    /// The part that is to be read: all of it, but for a replay's `| ` before a line of its map.
    pub text: &'a str,
    whole: &'a str,
}

/// Lines that can be gone through more than once.
pub(crate) trait Lines<'a>: Iterator<Item = Line<'a>> + Clone {}

impl<'a, L: Iterator<Item = Line<'a>> + Clone> Lines<'a> for L {}

/// Finds the places of slices that come in reading order. Counting on from the last one keeps a
/// long line linear.
#[derive(Default)]
pub(super) struct PlaceFinder {
    line: u32,
    /// What has been passed of that line.
    bytes: usize,
    characters: u32,
}

impl PlaceFinder {
    /// Moves to `part`, a slice of `line`, and tells where it begins.
    pub fn advance(&mut self, line: Line<'_>, part: &str) -> Place {
        if line.number != self.line {
            *self = PlaceFinder { line: line.number, ..PlaceFinder::default() };
        }
        let (before, _) = line.around(part);
        self.characters += before[self.bytes..].chars().count() as u32;
        self.bytes = before.len();
        Place { line: self.line, column: self.characters + 1 }
    }
}

/// The lines of `text`, however they end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.trim_start_matches('\u{feff}')
        .lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
        .map(|(text, number)| Line::new(number, text))
}

impl<'a> Line<'a> {
    pub fn new(number: u32, text: &'a str) -> Self {
        Line { number, text, whole: text }
    }

    /// This line with only its slice `text` left to read.
    pub fn narrowed(self, text: &'a str) -> Self {
        Line { text, ..self }
    }

    /// This line with all of it to read again.
    pub fn whole(self) -> Self {
        self.narrowed(self.whole)
    }

    /// How many blanks it begins with.
    pub(super) fn indent(self) -> usize {
        self.text.len() - self.text.trim_start_matches([' ', '\t']).len()
    }

    /// This line without up to `indent` blanks at its start.
    pub(super) fn without_indent(self, indent: usize) -> Self {
        self.narrowed(&self.text[self.indent().min(indent)..])
    }

    /// Where the slice `part` begins.
    pub fn place_of(self, part: &str) -> Place {
        PlaceFinder::default().advance(self, part)
    }

    /// What comes before and after the slice `part`.
    pub(super) fn around(self, part: &str) -> (&'a str, &'a str) {
        let start = part.as_ptr().addr() - self.whole.as_ptr().addr();
        (&self.whole[..start], &self.whole[start + part.len()..])
    }
}
