//! Tells a title typed above the grid from the grid's first row.

use crate::map::Legend;
use crate::map::diagnostic::{Diagnostic, quoted};
use crate::map::legend::Glyphs;
use crate::map::text::Line;

/// Whether `text` is words rather than tiles. Once the map is `named`, a line of nothing but
/// glyphs is always a row. So is any row in the default glyphs' own case, such as `WooD`.
pub(super) fn reads_as_title(text: &str, legend: &Legend, named: bool) -> bool {
    let letters = text.chars().filter(|character| character.is_alphabetic());
    let marks = text.chars().filter(|character| !character.is_alphanumeric() && *character != ' ');
    if letters.clone().count() <= marks.count() || text.contains('@') {
        return false;
    }
    let glyphs = Glyphs::new(legend);
    let mut words = text.split(|character: char| !character.is_alphabetic());
    let unknown = letters.clone().filter(|&letter| glyphs.tile(letter).is_none()).count();
    if unknown > 0 {
        // With this many strange letters, `MyLevel` is a word too.
        let in_any_case = |word: &str| unknown >= 3 && is_word(&word.to_lowercase(), 2);
        return words.any(|word| is_word(word, 2) || in_any_case(word));
    }
    let is_prose = text.starts_with(char::is_alphanumeric)
        && !text.contains("  ")
        && text
            .trim_end_matches(['.', '!'])
            .chars()
            .all(|c| c.is_alphanumeric() || " -'".contains(c));
    let is_walled = text.starts_with(['x', 'X']) && text.ends_with(['x', 'X']);
    let is_legends_own = { letters }.all(|letter| legend.gives(letter));
    is_prose && !named && !is_walled && !is_legends_own && words.any(|word| is_word(word, 3))
}

pub(super) fn error(line: Line<'_>, text: &str, named: bool) -> Diagnostic {
    let error = line.error(text, format!("{} reads as a title, not as a row", quoted(text)));
    match named {
        true => error.suggest("the map has a `name:` already; put `//` before a comment"),
        false => error.suggest(suggestion(text)),
    }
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
