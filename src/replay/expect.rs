//! `expect` lines: what they ask, and whether it holds.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use strum::VariantArray;
use unicode_width::UnicodeWidthStr;

use super::trace::Field;
use super::words::{first_word, unquoted, without_comment};
use crate::map::diagnostic::{choices, quoted};
use crate::map::text::Line;
use crate::map::{Diagnostic, Map, clean};
use crate::sim::State;
use crate::view::draw_moment;

const SCREEN: Rect = Rect::new(0, 0, 80, 24);

/// Each operator, longest first, with the orders of field and number that satisfy it.
const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// A claim about one moment.
#[derive(Debug)]
pub(super) struct Expectation {
    /// As it was written, without `expect`.
    text: String,
    negated: bool,
    claim: Claim,
}

#[derive(Debug)]
enum Claim {
    Compares(Field, &'static [Ordering], f64),
    Shows(String),
}

impl Expectation {
    /// Reads `text`, the part of `line` after `expect`.
    pub fn parse(line: Line<'_>, text: &str) -> Result<Self, Diagnostic> {
        let (word, rest) = first_word(text);
        let negated = word.eq_ignore_ascii_case("not");
        let (word, rest) = if negated { first_word(rest) } else { (word, rest) };
        let (claim, text) = if word.eq_ignore_ascii_case("screen") {
            (screen(line, rest)?, text)
        } else {
            (comparison(line, word, without_comment(rest))?, without_comment(text))
        };
        Ok(Expectation { text: clean(&text.replace('\t', " ")), negated, claim })
    }

    /// If the claim is false of `state`, says what was found instead.
    pub fn check(&self, map: &Map, state: &State) -> Result<(), String> {
        let found = match &self.claim {
            Claim::Compares(field, orders, number) => {
                let value = field.value(state);
                let order = value.number().partial_cmp(number);
                let holds = order.is_some_and(|order| orders.contains(&order));
                (holds == self.negated).then(|| format!("{field} is {value}"))
            }
            Claim::Shows(text) => {
                let shown = rows(map, state).any(|row| row.contains(text));
                let verb = if shown { "shows" } else { "does not show" };
                (shown == self.negated).then(|| format!("the screen {verb} it"))
            }
        };
        found.map_or(Ok(()), |found| {
            Err(format!("expected {}, but {found} at tick {}", quoted(&self.text), state.tick.0))
        })
    }
}

/// The screen at the moment `state`, as lines of text.
pub(super) fn picture(map: &Map, state: &State) -> String {
    rows(map, state).map(|row| row.trim_end().to_owned() + "\n").collect()
}

fn rows(map: &Map, state: &State) -> impl Iterator<Item = String> {
    let mut frame = Buffer::empty(SCREEN);
    draw_moment(map, state, &mut frame);
    (0..SCREEN.height).map(move |y| {
        let (mut row, mut x) = (String::new(), 0);
        while x < SCREEN.width {
            // A wide character of a map's name covers the cell after it too.
            let symbol = frame[(x, y)].symbol();
            row.push_str(symbol);
            x += symbol.width().max(1) as u16;
        }
        row
    })
}

fn screen(line: Line<'_>, text: &str) -> Result<Claim, Diagnostic> {
    match unquoted(text) {
        Some(inside) if !inside.is_empty() => Ok(Claim::Shows(inside.to_owned())),
        _ => Err(line
            .error(text, "`expect screen` needs some text between straight double quotes")
            .suggest("as in `expect screen \"First Steps\"`")),
    }
}

fn comparison(line: Line<'_>, name: &str, rest: &str) -> Result<Claim, Diagnostic> {
    let field: Field = name.parse().map_err(|_| {
        let message = match name {
            "" => "`expect` needs a field".to_owned(),
            _ => format!("unknown field {}", quoted(name)),
        };
        let known = Field::VARIANTS.iter().map(<&str>::from).chain(["screen"]);
        line.error(name, message).suggest(choices(name, known))
    })?;
    if rest.is_empty() {
        return Ok(Claim::Compares(field, &[Less, Greater], 0.0));
    }

    let operator = OPERATORS.iter().find(|(symbol, _)| rest.starts_with(symbol));
    let &(symbol, orders) = operator.ok_or_else(|| {
        line.error(rest, format!("{} does not begin with a comparison", quoted(rest)))
            .suggest("use one of: ==, !=, <, <=, >, >=")
    })?;
    let number = rest[symbol.len()..].trim_start();
    let value = match number.to_ascii_lowercase().as_str() {
        "true" => Some(1.0),
        "false" => Some(0.0),
        digits => digits.parse().ok().filter(|value: &f64| value.is_finite()),
    };
    value.map(|value| Claim::Compares(field, orders, value)).ok_or_else(|| {
        line.error(number, format!("{} is not a number", quoted(number)))
            .suggest("write numbers as `3` or `-4.25`")
    })
}
