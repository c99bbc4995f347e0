//! What a person's fingers do, and when.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use strum::{Display, EnumIter, EnumString};

use crate::sim::Buttons;

/// A game on plain keys. As text it has a line for each stroke, such as `1250 hold right`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Each stroke, with its time since the first.
    pub strokes: Vec<(Duration, Stroke)>,
}

/// A change of the keys that are down. Any of them ends the repeats of the key before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter, EnumString)]
#[allow(missing_docs)]
pub enum Stroke {
    #[strum(serialize = "hold left")]
    HoldLeft,
    #[strum(serialize = "hold right")]
    HoldRight,
    #[strum(serialize = "hold down")]
    HoldDown,
    #[strum(serialize = "tap jump")]
    TapJump,
    #[strum(serialize = "tap dash")]
    TapDash,
    #[strum(serialize = "let go")]
    LetGo,
}

impl Stroke {
    /// What the key that it presses stands for.
    pub fn button(self) -> Option<Buttons> {
        match self {
            Stroke::HoldLeft => Some(Buttons::LEFT),
            Stroke::HoldRight => Some(Buttons::RIGHT),
            Stroke::HoldDown => Some(Buttons::DOWN),
            Stroke::TapJump => Some(Buttons::JUMP),
            Stroke::TapDash => Some(Buttons::DASH),
            Stroke::LetGo => None,
        }
    }

    /// Whether it leaves a key down, to repeat.
    pub fn is_hold(self) -> bool {
        matches!(self, Stroke::HoldLeft | Stroke::HoldRight | Stroke::HoldDown)
    }

    /// Whether a person can make this stroke at `time`, given the one `before`.
    pub fn can_follow(self, time: Duration, before: Option<(Duration, Stroke)>) -> bool {
        const ONE_HAND: Duration = Duration::from_millis(150);
        const TWO_HANDS: Duration = Duration::from_millis(100);
        // The clock starts with the first key.
        let Some((then, before)) = before else { return time.is_zero() && self != Stroke::LetGo };
        match (before, self) {
            (_, Stroke::LetGo) => before.is_hold() && time >= then + ONE_HAND,
            (Stroke::HoldLeft | Stroke::HoldRight, _) if !self.is_hold() => {
                time >= then + TWO_HANDS
            }
            _ => !(self == before && self.is_hold()) && time >= then + ONE_HAND,
        }
    }
}

/// A line of a script that is not a time in milliseconds and a stroke.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a stroke: {0:?}")]
pub struct NotAStroke(String);

impl FromStr for Script {
    type Err = NotAStroke;

    fn from_str(text: &str) -> Result<Self, NotAStroke> {
        let stroke = |line: &str| {
            let (time, stroke) = line.split_once(' ')?;
            Some((Duration::from_millis(time.parse().ok()?), stroke.parse().ok()?))
        };
        let strokes = text.lines().map(|line| stroke(line).ok_or_else(|| NotAStroke(line.into())));
        Ok(Script { strokes: strokes.collect::<Result<_, _>>()? })
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line =
            |(time, stroke): &(Duration, Stroke)| writeln!(f, "{} {stroke}", time.as_millis());
        self.strokes.iter().try_for_each(line)
    }
}
