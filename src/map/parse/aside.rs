//! Finds what is typed among the rows and is not tiles, so that it is one error that names the
//! cause rather than one for each of its letters.

use super::{header, title};
use crate::map::diagnostic::{Diagnostic, Errors, quoted};
use crate::map::legend::Glyphs;
use crate::map::text::Line;

/// The end of a line, or all of it, that is not part of the grid.
#[derive(Clone, Copy)]
struct Aside<'a> {
    text: &'a str,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Comment,
    HeaderLine,
    Words,
}

/// `lines` without their asides, each of which is added to `errors`.
pub(super) fn remove<'a, Lines: Iterator<Item = Line<'a>> + Clone>(
    lines: Lines,
    glyphs: &'a Glyphs<'a>,
    errors: &mut Errors,
) -> impl Iterator<Item = Line<'a>> + Clone + use<'a, Lines> {
    let mut has_any = false;
    for (line, aside) in lines.clone().filter_map(|line| Some((line, find(line.text, glyphs)?))) {
        has_any = true;
        errors.add(|| aside.error(line));
    }
    lines.map(move |line| match has_any.then(|| find(line.text, glyphs)).flatten() {
        Some(aside) => line.narrowed(&line.text[..line.text.len() - aside.text.len()]),
        None => line,
    })
}

/// The error for `comment`, a slice of `line` that follows something or has a foreign mark.
pub(super) fn comment_error(line: Line<'_>, comment: &str) -> Diagnostic {
    let comment = comment.trim_end();
    match line.text.trim() == comment {
        true => foreign_comment(line, comment),
        false => line
            .error(comment, "a comment takes a whole line")
            .suggest(format!("put {} on a line of its own", as_comment(comment))),
    }
}

/// The error for `comment`, a slice of `line` that begins with another language's mark.
pub(crate) fn foreign_comment(line: Line<'_>, comment: &str) -> Diagnostic {
    let error = line.error(comment, "a comment starts with `//`");
    error.suggest(format!("did you mean {}?", as_comment(comment)))
}

fn as_comment(text: &str) -> String {
    let words = text.trim_matches(|mark| "#;-/*<!> ".contains(mark));
    quoted(format!("// {words}").trim_end())
}

fn find<'a>(text: &'a str, glyphs: &Glyphs<'_>) -> Option<Aside<'a>> {
    if !glyphs.is_given(':') && header::has_key(text) {
        return Some(Aside { text, kind: Kind::HeaderLine });
    }
    if let Some(start) = slashes(text, glyphs).or_else(|| hash(text, glyphs)) {
        return Some(Aside { text: &text[start..], kind: Kind::Comment });
    }
    title::is_sentence(text, glyphs).then_some(Aside { text, kind: Kind::Words })
}

/// Where `//` or `/*` begins.
fn slashes(text: &str, glyphs: &Glyphs<'_>) -> Option<usize> {
    let start = text.find('/').filter(|_| !glyphs.is_given('/'))?;
    text[start + 1..].starts_with(['/', '*']).then_some(start)
}

/// Where a `#` begins that is followed by words.
fn hash(text: &str, glyphs: &Glyphs<'_>) -> Option<usize> {
    let start = text.rfind('#')?;
    title::has_strange_words(text[start + 1..].strip_prefix(' ')?, glyphs).then_some(start)
}

impl Aside<'_> {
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
