//! The values of header lines that are not free text.

use std::str::FromStr;
use std::time::Duration;

use strum::IntoEnumIterator;

use super::keys::Setting;
use super::rows::LONGEST_SIDE;
use crate::map::diagnostic::{Diagnostic, choices, quoted};
use crate::map::text::Line;
use crate::map::{Edge, Medals};

pub(super) fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}

pub(super) fn one_of<T>(line: Line<'_>, setting: Setting, word: &str) -> Result<T, Diagnostic>
where
    T: FromStr + IntoEnumIterator + ToString,
{
    word.parse().map_err(|_| {
        let error = line.error(word, format!("unknown {setting} {}", quoted(word)));
        error.suggest(choices(word, T::iter()))
    })
}

/// The edge to reach, or none if the goal is the coins.
pub(super) fn goal(line: Line<'_>, word: &str) -> Result<Option<Edge>, Diagnostic> {
    const COINS: &str = "coins";
    if word.eq_ignore_ascii_case(COINS) {
        return Ok(None);
    }
    let goals = Edge::iter().map(|edge| edge.to_string()).chain([COINS.to_owned()]);
    one_of(line, Setting::Goal, word).map(Some).map_err(|error| error.suggest(choices(word, goals)))
}

pub(super) fn star(line: Line<'_>, word: &str) -> Result<Duration, Diagnostic> {
    time(word).ok_or_else(|| {
        line.error(word, format!("{} is not a time", quoted(word)))
            .suggest("give seconds, as in `star: 11.5`")
    })
}

pub(super) fn width(line: Line<'_>, word: &str) -> Result<usize, Diagnostic> {
    word.parse().ok().filter(|width| (1..=LONGEST_SIDE).contains(width)).ok_or_else(|| {
        line.error(word, "`width:` takes a whole number from 1 to the limit of 65,535 on a side")
    })
}

pub(super) fn medals(line: Line<'_>, text: &str) -> Result<Medals, Diagnostic> {
    let error = |part, message: &str| {
        line.error(part, message).suggest("give gold, silver and bronze: `medals: 12.5 20 1:05`")
    };
    let words = text.split(is_gap).filter(|word| !word.is_empty()).take(4);
    let times = words.map(|word| {
        time(word).ok_or_else(|| error(word, &format!("{} is not a time", quoted(word))))
    });
    match times.collect::<Result<Vec<_>, _>>()?[..] {
        [gold, silver, bronze] if gold <= silver && silver <= bronze => {
            Ok(Medals { gold, silver, bronze })
        }
        [_, _, _] => Err(error(text, "the medals' times must go from fastest to slowest")),
        _ => Err(error(text, "`medals:` takes three times")),
    }
}

/// Seconds, or minutes and seconds, to the nearest thousandth.
fn time(word: &str) -> Option<Duration> {
    let number = |text: &str| {
        let plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        text.parse::<f64>().ok().filter(|_| plain)
    };
    let seconds = match word.split_once(':') {
        Some((minutes, seconds)) => {
            f64::from(minutes.parse::<u16>().ok()?) * 60.0
                + number(seconds).filter(|&s| s < 60.0)?
        }
        None => number(word)?,
    };
    (seconds < 1e9).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}
