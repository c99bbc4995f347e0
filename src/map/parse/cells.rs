//! Cuts the lines of a spreadsheet or an array into cells and brackets. Every piece is a slice of
//! its line, so that an error can point at it.

use super::form::Separator;
use crate::map::legend::Glyphs;

pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];
pub(super) const BLANKS: [char; 2] = [' ', '\t'];
pub(super) const OPENERS: [char; 2] = ['[', '{'];
pub(super) const CLOSERS: [char; 2] = [']', '}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    /// A cell's content, without blanks and quotes. Nothing after a last separator is no cell.
    Cell,
    Open,
    Close,
}

/// The pieces of one line.
pub(super) struct Pieces<'a, 'g> {
    rest: &'a str,
    separator: char,
    glyphs: &'g Glyphs<'g>,
    /// Brackets that are open.
    depth: usize,
    last: Option<Piece>,
    /// Whether the next separator only ends what came before it.
    filled: bool,
}

pub(super) fn is_bracket(character: char) -> bool {
    OPENERS.contains(&character) || CLOSERS.contains(&character)
}

impl<'a, 'g> Pieces<'a, 'g> {
    pub fn new(text: &'a str, separator: Separator, glyphs: &'g Glyphs<'g>, depth: usize) -> Self {
        let separator = match separator {
            Separator::Mark(mark) => mark,
            Separator::Space => ' ',
        };
        Pieces { rest: text, separator, glyphs, depth, last: None, filled: false }
    }

    /// A bracket that a legend gives is a glyph where it is a whole cell of a row.
    fn opens(&self, bracket: char, after: &str) -> bool {
        let after = self.past_blanks(after);
        let ends_row = after.is_empty() && self.last == Some(Piece::Cell);
        !(self.glyphs.is_given(bracket) && (after.starts_with(self.separator) || ends_row))
    }

    fn cell(&mut self, first: char) -> &'a str {
        let (cell, rest) = self.quoted(first).unwrap_or_else(|| {
            let skip = first.len_utf8();
            let end = self.rest[skip..].find(|next| self.ends_cell(next));
            self.rest.split_at(end.map_or(self.rest.len(), |end| skip + end))
        });
        self.rest = rest;
        cell.trim_matches(BLANKS)
    }

    fn quoted(&self, quote: char) -> Option<(&'a str, &'a str)> {
        let inside = self.rest.strip_prefix(['"', '\''])?;
        let (cell, rest) = match inside.strip_prefix("\"\"\"") {
            Some(rest) if quote == '"' => (&inside[..1], rest),
            _ => inside.split_once(quote)?,
        };
        let is_whole = self.past_blanks(rest).chars().next().is_none_or(|c| self.ends_cell(c));
        // With `'` for a glyph, `','` is two cells of it; a spreadsheet never leaves `"` bare.
        let is_glyph = quote == '\'' && self.glyphs.is_given(quote);
        (is_whole && !is_glyph).then_some((cell, rest))
    }

    fn ends_cell(&self, character: char) -> bool {
        character == self.separator || self.depth > 0 && CLOSERS.contains(&character)
    }

    fn past_blanks(&self, text: &'a str) -> &'a str {
        text.trim_start_matches(|next| next == ' ' || next == '\t' && self.separator != '\t')
    }
}

impl<'a> Iterator for Pieces<'a, '_> {
    type Item = (Piece, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.rest = self.past_blanks(self.rest);
            let first = self.rest.chars().next()?;
            let (mark, after) = self.rest.split_at(first.len_utf8());
            let ends_statement = first == ';' && self.depth == 0 && self.last == Some(Piece::Close);
            if first == self.separator || ends_statement {
                self.rest = after;
                if std::mem::take(&mut self.filled) {
                    continue;
                }
                self.last = Some(Piece::Cell);
                return Some((Piece::Cell, &mark[..0]));
            }

            let (piece, text) = if OPENERS.contains(&first) && self.opens(first, after) {
                (self.rest, self.depth) = (after, self.depth + 1);
                (Piece::Open, mark)
            } else if CLOSERS.contains(&first) && (self.depth > 0 || !self.glyphs.is_given(first)) {
                (self.rest, self.depth) = (after, self.depth.saturating_sub(1));
                (Piece::Close, mark)
            } else {
                (Piece::Cell, self.cell(first))
            };
            (self.last, self.filled) = (Some(piece), piece != Piece::Open);
            return Some((piece, text));
        }
    }
}

/// A line of text as it was typed, before a spreadsheet quoted it and padded it with empty cells.
pub(super) fn unpadded(line: &str, separator: char) -> String {
    let (mut text, mut kept) = (String::new(), 0);
    let (mut in_quotes, mut at_start) = (false, true);
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        let separates = character == separator && !in_quotes;
        if character == '"' && (at_start || in_quotes && characters.next_if_eq(&'"').is_none()) {
            in_quotes = at_start;
        } else {
            text.push(character);
            if !separates && character != ' ' {
                kept = text.len();
            }
        }
        at_start = separates;
    }
    text.truncate(kept);
    text
}
