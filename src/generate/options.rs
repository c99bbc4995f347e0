//! What to generate.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use jiff::civil::Date;

use super::calendar::day_number;
use crate::map::Theme;

/// The themes that seeds choose from. A new one here would change every level.
pub(super) const THEMES: [Theme; 6] =
    [Theme::Meadow, Theme::Dunes, Theme::Cavern, Theme::Summit, Theme::Reef, Theme::Works];

/// All that a generated level depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// Which level it is.
    pub seed: Seed,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// How wide it is. With none, a harder level is wider.
    pub length: Option<Columns>,
    /// How it looks, and which ideas it leans to. With none, the seed chooses.
    pub theme: Option<Theme>,
}

impl Options {
    /// A level of middling difficulty, with all else left to `seed`.
    pub fn new(seed: Seed) -> Self {
        Options { seed, difficulty: Difficulty::default(), length: None, theme: None }
    }

    /// The level of a day in UTC. It is easiest on Monday and hardest on Sunday, and each day has
    /// another theme than the day before.
    pub fn daily(date: Date) -> Self {
        const WEEK: [u8; 7] = [1, 2, 2, 3, 3, 4, 5];
        let day = day_number(date);
        Options {
            difficulty: Difficulty(WEEK[date.weekday().to_monday_zero_offset() as usize]),
            theme: Some(THEMES[day.rem_euclid(THEMES.len() as i64) as usize]),
            ..Options::new(Seed(date.to_string()))
        }
    }

    /// The level that comes after `won` others in an endless run. Every second one is harder.
    pub fn endless(run: &Seed, won: u32) -> Self {
        let difficulty = Difficulty((1 + won / 2).min(Difficulty::HARDEST.0.into()) as u8);
        Options { difficulty, ..Options::new(run.numbered(won + 1)) }
    }

    /// How many columns the level has.
    pub fn columns(&self) -> Columns {
        self.length.unwrap_or(Columns(200 + 15 * u16::from(self.difficulty.0)))
    }
}

/// A seed, a difficulty or a length that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum WrongOption {
    #[error("a seed is one line of 1 to {} characters, with no control character", Seed::LONGEST)]
    Seed,
    #[error("a difficulty is a whole number from 1 to 5")]
    Difficulty,
    #[error("a length is a whole number of columns from {} to {}", Columns::RANGE.start(), Columns::RANGE.end())]
    Length,
}

/// Any short line of text. Spaces around it do not count.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Seed(String);

impl Seed {
    const LONGEST: usize = 200;

    /// The seed of one level of a series.
    pub fn numbered(&self, number: u32) -> Seed {
        Seed(format!("{self}-{number}"))
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Seed(number.to_string())
    }
}

impl FromStr for Seed {
    type Err = WrongOption;

    fn from_str(text: &str) -> Result<Self, WrongOption> {
        let text = text.trim();
        let fits = (1..=Seed::LONGEST).contains(&text.chars().count());
        let is_text = !text.contains(crate::map::text::is_harmful);
        (fits && is_text).then(|| Seed(text.to_owned())).ok_or(WrongOption::Seed)
    }
}

/// From 1, which a beginner can finish, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difficulty(u8);

impl Difficulty {
    const HARDEST: Difficulty = Difficulty(5);

    /// The difficulty of this number.
    pub fn new(number: u8) -> Result<Self, WrongOption> {
        let is_known = (1..=Difficulty::HARDEST.0).contains(&number);
        is_known.then_some(Difficulty(number)).ok_or(WrongOption::Difficulty)
    }

    /// All of them, from the easiest.
    pub fn all() -> impl Iterator<Item = Difficulty> {
        (1..=Difficulty::HARDEST.0).map(Difficulty)
    }

    /// Its number.
    pub fn get(self) -> u8 {
        self.0
    }
}

impl Default for Difficulty {
    fn default() -> Self {
        Difficulty(3)
    }
}

impl FromStr for Difficulty {
    type Err = WrongOption;

    fn from_str(text: &str) -> Result<Self, WrongOption> {
        Difficulty::new(text.parse().map_err(|_| WrongOption::Difficulty)?)
    }
}

/// The width of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Columns(u16);

impl Columns {
    const RANGE: RangeInclusive<u16> = 40..=20_000;

    /// So many columns.
    pub fn new(columns: u16) -> Result<Self, WrongOption> {
        Columns::RANGE.contains(&columns).then_some(Columns(columns)).ok_or(WrongOption::Length)
    }

    /// How many they are.
    pub fn get(self) -> u16 {
        self.0
    }
}

impl FromStr for Columns {
    type Err = WrongOption;

    fn from_str(text: &str) -> Result<Self, WrongOption> {
        Columns::new(text.parse().map_err(|_| WrongOption::Length)?)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
