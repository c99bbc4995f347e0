//! Finds what is typed above or among the rows and is not tiles, so that it is one error that names
//! the cause, rather than one for each of its letters or none at all.

use super::comments::{comment_error, foreign_comment};
use super::{keys, prose};
use crate::map::diagnostic::{Diagnostic, Errors, quoted};
use crate::map::legend::Glyphs;
use crate::map::text::{Line, Lines};

/// What begins a comment in other languages.
const COMMENT_MARKS: [&str; 8] = ["### ", "## ", "#", ";", "% ", "-- ", "/*", "<!--"];

/// The end of a line, or all of it, that is not part of the grid.
#[derive(Clone, Copy)]
struct StrayText<'a> {
    text: &'a str,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Comment,
    HeaderLine,
    Words,
}

/// The error for `text`, a slice of `line` above the grid, or `None` if it is a row. Once the map
/// is `named`, a line in the glyphs of the table of tiles is always a row.
pub(super) fn above_grid(
    line: Line<'_>,
    text: &str,
    glyphs: &Glyphs<'_>,
    named: bool,
) -> Option<Diagnostic> {
    let is_words = |text: &str| {
        prose::has_strange_words(text, glyphs) || !named && prose::spells_words(text, glyphs)
    };
    let comment = COMMENT_MARKS.iter().find_map(|mark| text.strip_prefix(mark));
    // `#Woods` is as likely to be a row that begins with earth.
    if comment.is_some_and(|words| match text.contains("# ") {
        true => is_words(words.strip_prefix(' ').unwrap_or(words)),
        false => prose::has_strange_words(words, glyphs),
    }) {
        return Some(foreign_comment(line, text));
    }
    // A comment's words say nothing of the row before it.
    let before = text.split("//").next()?.split(" # ").next()?.trim_end();
    if before.contains('@') || !is_words(before) {
        return None;
    }
    let error = |kind| line.error(text, format!("{} reads as {kind}, not as a row", quoted(text)));
    Some(if text.starts_with(char::is_alphabetic) && text.contains('=') {
        error("code").suggest("keep only the rows, or the array of them")
    } else if named {
        error("a title").suggest("the map has a `name:` already; put `//` before a comment")
    } else {
        error("a title").suggest(keys::as_name(text))
    })
}

/// The rows of `lines` without their stray text, each piece of which is added to `errors`.
pub(super) fn remove<'a, 'g, L: Lines<'a>>(
    lines: L,
    glyphs: &'g Glyphs<'g>,
    errors: &mut Errors,
) -> impl Lines<'a> + use<'a, 'g, L> {
    let mut has_any = false;
    for (line, stray) in lines.clone().filter_map(|line| Some((line, find(line.text, glyphs)?))) {
        has_any = true;
        errors.add(|| stray.error(line));
    }
    lines.map(move |line| match has_any.then(|| find(line.text, glyphs)).flatten() {
        Some(stray) => line.narrowed(&line.text[..line.text.len() - stray.text.len()]),
        None => line,
    })
}

fn find<'a>(text: &'a str, glyphs: &Glyphs<'_>) -> Option<StrayText<'a>> {
    if !glyphs.is_given(':') && keys::has_key(text) {
        return Some(StrayText { text, kind: Kind::HeaderLine });
    }
    if let Some(start) = slashes(text, glyphs).or_else(|| hash(text, glyphs)) {
        return Some(StrayText { text: &text[start..], kind: Kind::Comment });
    }
    prose::is_sentence(text, glyphs).then_some(StrayText { text, kind: Kind::Words })
}

/// Where a `//` or `/*` begins that is followed by words, and so is not slopes or a gem.
fn slashes(text: &str, glyphs: &Glyphs<'_>) -> Option<usize> {
    (text.contains('/') && !glyphs.is_given('/')).then_some(())?;
    let start = text.rfind("//").or_else(|| text.rfind("/*"))?;
    let after = &text[start + 2..];
    let begins_word = |first: char| first.is_alphanumeric() && first != 'o';
    let is_spaced = text[..start].ends_with(' ')
        && after.strip_prefix(' ').is_some_and(|it| it.starts_with(begins_word));
    (is_spaced || prose::has_strange_words(after, glyphs)).then_some(start)
}

/// Where a `#` begins that is followed by words.
fn hash(text: &str, glyphs: &Glyphs<'_>) -> Option<usize> {
    let start = text.rfind('#')?;
    prose::has_strange_words(text[start + 1..].strip_prefix(' ')?, glyphs).then_some(start)
}

impl StrayText<'_> {
    fn error(self, line: Line<'_>) -> Diagnostic {
        let text = self.text.trim();
        match self.kind {
            Kind::Comment => comment_error(line, text),
            Kind::HeaderLine => line
                .error(text, "a header line inside the grid")
                .suggest("move it above the first row"),
            Kind::Words => line
                .error(text, format!("{} reads as words, not as a row", quoted(text)))
                .suggest("put `//` before a comment"),
        }
    }
}
