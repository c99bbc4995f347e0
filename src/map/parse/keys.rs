//! The keys of header lines.

use strum::{Display, EnumIter, EnumString, IntoEnumIterator};

use crate::map::Tile;
use crate::map::diagnostic::{Diagnostic, nearest, quoted};
use crate::map::text::Line;

#[derive(Clone, Copy, Debug)]
pub(super) enum Key {
    Setting(Setting),
    Tile(Tile),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub(super) enum Setting {
    Name,
    Author,
    Hint,
    Theme,
    Goal,
    Medals,
    Star,
    Fight,
    Say,
    Pack,
    Width,
}

impl Key {
    pub fn named(name: &str) -> Option<Key> {
        name.parse().map(Key::Setting).ok().or_else(|| Tile::named(name).map(Key::Tile))
    }

    /// Whether its value is free text, which keeps its slashes as an address needs to.
    pub fn takes_text(self) -> bool {
        use Setting::{Author, Hint, Name, Pack, Say};
        matches!(self, Key::Setting(Name | Author | Hint | Say | Pack))
    }
}

/// The key and the value, if `text` has the shape of a header line.
pub(super) fn split(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    text.starts_with(char::is_alphabetic).then_some(())?;
    let rest =
        text.trim_start_matches(|next: char| next.is_alphanumeric() || " \t_-".contains(next));
    Some((text[..text.len() - rest.len()].trim_end(), rest.strip_prefix(':')?))
}

/// Whether `text` is a word, a colon and a value.
pub(in crate::map) fn has_header_shape(text: &str) -> bool {
    has_key(text)
        || split(text).is_some_and(|(name, value)| {
            !name.contains(' ') && !value.trim().is_empty() && !value.contains('=')
        })
}

/// Whether `text` begins with a known key and its colon.
pub(in crate::map) fn has_key(text: &str) -> bool {
    split(text.trim_start_matches('"')).is_some_and(|(name, _)| Key::named(name).is_some())
}

pub(super) fn unknown_key(line: Line<'_>, name: &str) -> Diagnostic {
    let settings: Vec<String> = Setting::iter().map(|setting| setting.to_string()).collect();
    let keys = settings.iter().cloned().chain(Tile::iter().map(|tile| tile.to_string()));
    let meant = Tile::meant_by(name).map(|tile| tile.to_string()).or_else(|| nearest(name, keys));
    let suggestion = match meant {
        Some(key) => format!("did you mean `{key}:`?"),
        None if name.contains(' ') => as_name(line.text.trim()),
        None => format!("use a tile's name, or one of: `{}:`", settings.join(":`, `")),
    };
    line.error(name, format!("unknown header key {}", quoted(name))).suggest(suggestion)
}

/// The suggestion for a `title` that has no key.
pub(super) fn as_name(title: &str) -> String {
    format!("did you mean {}?", quoted(&format!("name: {title}")))
}
