//! Puts this player's keys into a map's hints and signs.

use strum::IntoEnumIterator;

use super::bindings::{Bindings, Control};
use super::devices::{Controls, Scheme};

/// `text` with `{jump}`, `{down}` and so on as the keys' names, and `{brake}` as the way to stop
/// in the air. Anything else in braces is left as it is.
pub fn with_keys(text: &str, bindings: &Bindings, controls: &Controls) -> String {
    let meaning = |name: &str| match name.to_lowercase().as_str() {
        "brake" if controls.scheme() == Scheme::PressToRun => {
            Some(format!("press {}", bindings.name(Control::Down)))
        }
        "brake" if controls.knows_held_direction() => Some("let go".to_owned()),
        "brake" => Some("press back".to_owned()),
        name => Control::iter().find(|it| it.to_string() == name).map(|it| bindings.name(it)),
    };
    let mut parts = text.split('{');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |done, part| {
        match part.split_once('}').and_then(|(name, rest)| Some((meaning(name)?, rest))) {
            Some((key, rest)) => done + &key + rest,
            None => done + "{" + part,
        }
    })
}
