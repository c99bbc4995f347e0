//! Tells words, such as a title typed above the grid, from a row.

use super::aside;
use crate::map::diagnostic::{Diagnostic, quoted};
use crate::map::legend::Glyphs;
use crate::map::text::Line;

/// What begins a comment in other languages.
const COMMENT_MARKS: [&str; 7] = ["### ", "## ", "#", ";", "-- ", "/*", "<!--"];
/// Nothing longer, in bytes, is searched for words: a row can be very long.
const LONGEST_SENTENCE: usize = 400;

/// The error for `text`, a slice of `line` above the grid, or `None` if it is a row. Once the map
/// is `named`, a line of nothing but glyphs is always a row.
pub(super) fn error(
    line: Line<'_>,
    text: &str,
    glyphs: &Glyphs<'_>,
    named: bool,
) -> Option<Diagnostic> {
    let is_words =
        |text: &str| has_strange_words(text, glyphs) || !named && spells_words(text, glyphs);
    let comment = COMMENT_MARKS.iter().find_map(|mark| text.strip_prefix(mark));
    // `#Woods` is as likely to be a row that begins with earth.
    if comment.is_some_and(|words| match text.contains("# ") {
        true => is_words(words.strip_prefix(' ').unwrap_or(words)),
        false => has_strange_words(words, glyphs),
    }) {
        return Some(aside::foreign_comment(line, text));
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
        error("a title").suggest(suggestion(text))
    })
}

/// Whether `text` is words alone, with too many strange letters to be a row with a slip in it.
pub(super) fn is_sentence(text: &str, glyphs: &Glyphs<'_>) -> bool {
    let is_prose = |c: char| c.is_alphanumeric() || " '.,!?:".contains(c);
    text.len() <= LONGEST_SENTENCE
        && text.starts_with(char::is_alphabetic)
        && strange_letters(text, glyphs) >= 3
        && text.chars().all(is_prose)
        && has_strange_words(text, glyphs)
}

/// Whether `text` is mostly letters, some of which are not glyphs, and has a word.
pub(super) fn has_strange_words(text: &str, glyphs: &Glyphs<'_>) -> bool {
    let strange = if text.len() <= LONGEST_SENTENCE { strange_letters(text, glyphs) } else { 0 };
    // With this many strange letters, `MyLevel` is a word too.
    let in_any_case = |word: &str| strange >= 3 && is_word(&word.to_lowercase(), 2);
    strange > 0
        && is_mostly_letters(text)
        && words(text).any(|word| is_word(word, 2) || in_any_case(word))
}

/// Whether `text` is words though all its letters are glyphs. A row in the default glyphs' own
/// case, such as `WooD`, is not.
fn spells_words(text: &str, glyphs: &Glyphs<'_>) -> bool {
    let is_prose = text.starts_with(char::is_alphanumeric)
        && !text.contains("  ")
        && text
            .trim_end_matches(['.', '!'])
            .chars()
            .all(|c| c.is_alphanumeric() || " -'".contains(c));
    let is_walled = text.starts_with(['x', 'X']) && text.ends_with(['x', 'X']);
    is_prose
        && !is_walled
        && is_mostly_letters(text)
        && strange_letters(text, glyphs) == 0
        && !letters(text).all(|letter| glyphs.is_given(letter))
        && words(text).any(|word| is_word(word, 3))
}

fn strange_letters(text: &str, glyphs: &Glyphs<'_>) -> usize {
    letters(text).filter(|&letter| glyphs.tile(letter).is_none()).count()
}

fn is_mostly_letters(text: &str) -> bool {
    letters(text).count() > text.chars().filter(|&c| !c.is_alphanumeric() && c != ' ').count()
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| character.is_alphabetic())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphabetic())
}

pub(super) fn suggestion(title: &str) -> String {
    format!("did you mean {}?", quoted(&format!("name: {title}")))
}

/// Whether `letters` are cased and spelled as a word is, with at least `shortest` of them.
fn is_word(letters: &str, shortest: usize) -> bool {
    // Words are short, and a row can be very long.
    let letters: Vec<char> = letters.chars().take(40).collect();
    let [first, rest @ ..] = &letters[..] else { return false };
    let has_vowel = letters.iter().any(|&c| !c.is_ascii() || "aeiouyAEIOUY".contains(c));
    let stutters = letters.windows(3).any(|run| run[0] == run[1] && run[1] == run[2]);
    if letters.len() < shortest || !has_vowel || stutters {
        return false;
    }
    if first.is_uppercase() && rest.iter().all(|letter| letter.is_lowercase()) {
        // `Woo` is a walker and two coins.
        return shortest < 3 || rest.iter().any(|&letter| letter != 'o');
    }
    let one_case = letters.iter().all(|letter| letter.is_uppercase() == first.is_uppercase());
    let kinds = (0..letters.len()).filter(|&index| !letters[..index].contains(&letters[index]));
    one_case && kinds.count() >= if first.is_ascii() { 3 } else { 2 }
}
