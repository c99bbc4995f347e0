//! Tells words, such as a title typed above the grid, from a row.

use crate::map::legend::Glyphs;

/// Nothing longer, in bytes, is searched for words: a row can be very long.
const LONGEST_SENTENCE: usize = 400;

/// Whether `text` is words alone, with too many strange letters to be a row with a slip in it.
pub(super) fn is_sentence(text: &str, glyphs: &Glyphs<'_>) -> bool {
    let is_prose = |c: char| c.is_alphanumeric() || " '.,!?:".contains(c);
    text.len() <= LONGEST_SENTENCE
        && text.starts_with(char::is_alphabetic)
        && strange_letters(text, glyphs) >= 3
        && text.chars().all(is_prose)
        && has_strange_words(text, glyphs)
}

/// Whether `text` is mostly letters, some of which are strange in a row, and has a word.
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
pub(in crate::map) fn spells_words(text: &str, glyphs: &Glyphs<'_>) -> bool {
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
    letters(text).filter(|&letter| glyphs.is_strange(letter)).count()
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
