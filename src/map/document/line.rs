//! Lines that keep their endings.

use std::fmt;

use crate::map::parse;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TextLine {
    pub text: String,
    /// Empty for a last line that has none.
    pub ending: String,
}

/// The lines of `text`, cut where the parser cuts them.
pub(super) fn split(text: &str) -> impl Iterator<Item = TextLine> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (text, after) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
        let returns = after.len() - after.trim_start_matches('\r').len();
        let length = if after[returns..].starts_with('\n') { returns + 1 } else { returns.min(1) };
        let line = TextLine { text: text.to_owned(), ending: after[..length].to_owned() };
        (!std::mem::replace(&mut rest, &after[length..]).is_empty()).then_some(line)
    })
}

/// Ends the last line of `text`, if it has no ending yet, so that another can follow.
pub(super) fn end_last(text: &mut String, ending: &str) {
    if !text.is_empty() && !text.ends_with(['\r', '\n']) {
        text.push_str(ending);
    }
}

impl TextLine {
    pub fn is_comment(&self) -> bool {
        parse::is_comment(&self.text)
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_matches([' ', '\t']).is_empty()
    }
}

impl fmt::Display for TextLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.text, self.ending)
    }
}
