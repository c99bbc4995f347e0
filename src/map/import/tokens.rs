//! Cuts the lines of a spreadsheet or an array into cells and brackets, and drops comments. Every
//! token is a slice of its line, so that an error can point at it.

use crate::map::legend::Glyphs;
use crate::map::text::{Line, Lines};

pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];
pub(super) const BLANKS: [char; 2] = [' ', '\t'];
pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

/// How far into a comment a word is looked for. With no bound, a long line would be quadratic.
const FIRST_WORDS: usize = 80;

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Syntax {
    /// One of [`SEPARATORS`], or a space for any run of blanks.
    pub separator: char,
    /// Whether it is a declared array, which ends at its last bracket whatever code follows.
    pub is_declared: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A cell's content, without blanks. Nothing after a last separator is no cell.
    Cell,
    /// All that stands between a pair of quotes.
    Quoted,
    Open,
    Close,
    LineEnd,
}

pub(super) struct Tokens<'a, 'g, L> {
    lines: L,
    syntax: Syntax,
    glyphs: &'g Glyphs<'g>,
    /// The present line, and what is left of it.
    line: Option<Line<'a>>,
    rest: &'a str,
    /// Brackets that are open.
    pub depth: usize,
    in_comment: bool,
    has_ended: bool,
    last: Token,
    /// Whether the next separator only ends what came before it.
    is_filled: bool,
}

pub(super) fn is_bracket(character: char) -> bool {
    OPENERS.contains(&character) || CLOSERS.contains(&character)
}

/// Whether `text` begins with a comment. Since `#` and `-` are glyphs too, they must be followed by
/// a space and a word or, among brackets, by anything but the end of a cell.
pub(super) fn begins_comment(text: &str, among_brackets: bool) -> bool {
    if text.starts_with("//") || text.starts_with("/* ") || text.starts_with("/**") || text == "/*"
    {
        return true;
    }
    let marked = ["#", "--", "/*", "%"].iter().find_map(|mark| text.strip_prefix(mark));
    marked.is_some_and(|after| {
        let after = after.trim_start_matches(['#', '-', '!']);
        // A spreadsheet's `#N/A` is a cell.
        let is_apart = after.starts_with(BLANKS) || text.starts_with("/*");
        let is_end = |next| SEPARATORS.contains(&next) || CLOSERS.contains(&next);
        let first_cell = after[..after.floor_char_boundary(FIRST_WORDS)]
            .split(is_end)
            .next()
            .unwrap_or_default();
        let has_word =
            || first_cell.split(|next: char| !next.is_alphabetic()).any(|word| word.len() > 1);
        is_apart && has_word() || among_brackets && !first_cell.trim().is_empty()
    })
}

/// Whether all of `text` is a comment, or the first line of one.
pub(super) fn is_comment_line(text: &str) -> bool {
    let text = text.trim();
    begins_comment(text, false) && text.find("*/").is_none_or(|end| end + 2 == text.len())
}

impl<'a, 'g, L: Lines<'a>> Tokens<'a, 'g, L> {
    pub fn new(lines: L, syntax: Syntax, glyphs: &'g Glyphs<'g>) -> Self {
        Tokens {
            lines,
            syntax,
            glyphs,
            line: None,
            rest: "",
            depth: 0,
            in_comment: false,
            has_ended: false,
            last: Token::LineEnd,
            is_filled: false,
        }
    }

    /// The next token of the present line.
    #[inline]
    fn in_line(&mut self) -> Option<(Token, &'a str)> {
        loop {
            if self.in_comment {
                self.rest = self.rest.split_once("*/")?.1;
                self.in_comment = false;
            }
            self.rest = self.past_blanks(self.rest);
            let first = self.rest.chars().next()?;
            let (mark, after) = self.rest.split_at(first.len_utf8());
            if first.is_ascii_digit() {
                return Some((Token::Cell, self.bare_cell(mark.len())));
            } else if let Some(row) = self.past_constructor() {
                self.rest = row;
            } else if first == self.syntax.separator || self.is_punctuation(first, after) {
                self.rest = after;
                if !std::mem::take(&mut self.is_filled) && first == self.syntax.separator {
                    return Some((Token::Cell, &mark[..0]));
                }
            } else if self.is_comment(self.rest) {
                self.rest = self.rest.strip_prefix("/*")?;
                self.in_comment = true;
            } else if OPENERS.contains(&first) && self.opens(first, after) {
                (self.rest, self.depth) = (after, self.depth + 1);
                return Some((Token::Open, mark));
            } else if CLOSERS.contains(&first) && (self.depth > 0 || !self.glyphs.is_given(first)) {
                (self.rest, self.depth) = (after, self.depth.saturating_sub(1));
                self.has_ended = self.syntax.is_declared && self.depth == 0;
                return Some((Token::Close, mark));
            } else if let Some((inside, rest)) = self.quoted(first) {
                self.rest = rest;
                return Some((Token::Quoted, inside));
            } else {
                return Some((Token::Cell, self.bare_cell(mark.len())));
            }
        }
    }

    /// The `;` that ends a statement, and the `+` that joins strings.
    fn is_punctuation(&self, mark: char, after: &str) -> bool {
        let follows = |token| self.last == token && self.is_filled;
        match mark {
            ';' => self.depth == 0 && (follows(Token::Close) || follows(Token::Quoted)),
            '+' => follows(Token::Quoted) || after.trim_start().starts_with(['"', '\'']),
            _ => false,
        }
    }

    /// What is left of the line after the like of `vec!` or `&`, if that comes before a row.
    fn past_constructor(&self) -> Option<&'a str> {
        (self.depth > 0).then_some(())?;
        let row =
            self.rest.trim_start_matches(|next: char| next.is_ascii_alphabetic() || next == '&');
        let name = &self.rest[..self.rest.len() - row.len()];
        let row = row.strip_prefix('!').unwrap_or(row);
        ((name == "&" || name.len() > 2) && row.starts_with(OPENERS)).then_some(row)
    }

    fn is_comment(&self, text: &str) -> bool {
        begins_comment(text, self.depth > 0 || self.last == Token::Close)
    }

    /// A bracket that a legend gives is a glyph where it is a whole cell of a row.
    fn opens(&self, bracket: char, after: &'a str) -> bool {
        let after = self.past_blanks(after);
        let ends_row = after.is_empty() && matches!(self.last, Token::Cell | Token::Quoted);
        !(self.glyphs.is_given(bracket) && (after.starts_with(self.syntax.separator) || ends_row))
    }

    #[inline]
    fn bare_cell(&mut self, first_length: usize) -> &'a str {
        let ends_at = |index: usize| match self.rest.as_bytes()[index] {
            b'0'..=b'9' => false,
            b' ' | b'\t' if self.syntax.separator == ' ' => true,
            byte if byte == self.syntax.separator as u8 => true,
            b']' | b'}' | b')' => self.depth > 0,
            b'/' => self.is_comment(&self.rest[index..]),
            b'#' | b'-' | b'%' => {
                self.rest[..index].ends_with(BLANKS) && self.is_comment(&self.rest[index..])
            }
            _ => false,
        };
        let end = (first_length..self.rest.len()).find(|&index| ends_at(index));
        let (cell, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        cell.trim_end_matches(BLANKS)
    }

    fn quoted(&self, quote: char) -> Option<(&'a str, &'a str)> {
        let inside = self.rest.strip_prefix(['"', '\'', '`'])?;
        let (cell, rest) = match inside.strip_prefix("\"\"\"") {
            Some(rest) if quote == '"' => (&inside[..1], rest),
            _ => inside.split_once(quote)?,
        };
        let is_whole = !self.past_blanks(rest).starts_with(char::is_alphanumeric);
        // With `'` for a glyph, `','` is two cells of it; a spreadsheet never leaves `"` bare.
        let is_glyph = quote != '"' && self.glyphs.is_given(quote);
        (is_whole && !is_glyph).then_some((cell, rest))
    }

    #[inline]
    fn past_blanks(&self, text: &'a str) -> &'a str {
        let is_blank = |&byte: &u8| byte == b' ' || byte == b'\t' && self.syntax.separator != '\t';
        &text[text.bytes().take_while(is_blank).count()..]
    }
}

impl<'a, L: Lines<'a>> Iterator for Tokens<'a, '_, L> {
    type Item = (Token, Line<'a>, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let line = match self.line {
            Some(line) => line,
            None => {
                // A spreadsheet puts quotes around a comment that holds its separator.
                let is_comment = |line: &Line<'_>| self.depth == 0 && line.text.starts_with("\"//");
                let line = self.lines.find(|line| !is_comment(line))?;
                self.rest = line.text;
                *self.line.insert(line)
            }
        };
        let (token, text) = self.in_line().unwrap_or_else(|| {
            self.line = None;
            (Token::LineEnd, &line.text[line.text.len()..])
        });
        let is_empty_cell = token == Token::Cell && text.is_empty();
        self.is_filled = !is_empty_cell && !matches!(token, Token::Open | Token::LineEnd);
        self.last = token;
        Some((token, line, text))
    }
}
