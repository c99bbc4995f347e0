//! Cutting up the text of a replay's line.

/// The letters that `text` begins with, and what follows them.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(char::is_alphabetic);
    (&text[..text.len() - rest.len()], rest.trim_start())
}

pub(super) fn without_comment(text: &str) -> &str {
    text.split_once("//").map_or(text, |(before, _)| before.trim_end())
}

/// What stands between the quotes that `text` begins with. It may hold quotes too: it ends at the
/// first that only a comment follows.
pub(super) fn unquoted(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('"')?;
    let end = inside.match_indices('"').map(|(index, _)| index).find(|index| {
        let after = inside[index + 1..].trim_start();
        after.is_empty() || after.starts_with("//")
    });
    Some(&inside[..end?])
}
