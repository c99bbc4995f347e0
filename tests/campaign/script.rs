//! What a person's fingers do, and when: the `*.keys` files.

use std::fmt;
use std::str::FromStr;

use strum::{Display, EnumIter, EnumString};

/// Milliseconds since the level began.
pub type Time = u64;

/// One line for each stroke, such as `1250 hold right`.
#[derive(Clone, Debug, Default)]
pub struct Script(pub Vec<(Time, Stroke)>);

/// A change of the keys that are down. Any of them ends the repeats of the key before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter, EnumString)]
pub enum Stroke {
    #[strum(serialize = "hold left")]
    HoldLeft,
    #[strum(serialize = "hold right")]
    HoldRight,
    #[strum(serialize = "hold down")]
    HoldDown,
    #[strum(serialize = "tap jump")]
    TapJump,
    #[strum(serialize = "let go")]
    LetGo,
}

impl Stroke {
    /// Whether a person can make this stroke at `time`, given the one before.
    pub fn can_follow(self, time: Time, before: Option<(Time, Stroke)>) -> bool {
        use Stroke::*;
        const REACTION: Time = 300;
        let Some((then, before)) = before else { return time >= REACTION && self != LetGo };
        match (before, self) {
            (HoldLeft | HoldRight, TapJump) => time >= then + 100,
            (TapJump, LetGo) => false,
            _ => (self != before || self == TapJump) && time >= then + 150,
        }
    }
}

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let stroke = |line: &str| {
            let (time, stroke) = line.split_once(' ')?;
            Some((time.parse().ok()?, stroke.parse().ok()?))
        };
        let strokes = text.lines().map(|line| stroke(line).ok_or(format!("not a stroke: {line}")));
        strokes.collect::<Result<_, _>>().map(Script)
    }
}

impl fmt::Display for Script {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(time, stroke)| writeln!(formatter, "{time} {stroke}"))
    }
}
