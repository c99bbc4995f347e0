//! Comments, and the errors for those that are not written as skyhop's are.

use crate::map::diagnostic::{Diagnostic, quoted};
use crate::map::text::Line;

pub(crate) fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with("//")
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
    let words = text.trim_matches(|mark| "#;%-/*<!> ".contains(mark));
    quoted(format!("// {words}").trim_end())
}
