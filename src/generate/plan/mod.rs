//! What the player will do, before there is any ground to do it on.

mod beat;
mod idea;
mod phrase;

pub(super) use beat::{Beat, Below, Crossing, Foe, Heat, SPRING_PAD, Surface};
pub(super) use idea::Idea;
use phrase::{Brief, HIGHEST, Trend};

use super::dice::Dice;
use super::options::{Difficulty, Options, THEMES};
use crate::map::Theme;
use crate::sim::tuning::RUN;
use crate::sim::{Length, Side, Ticks};

/// A long level is a row of acts of about this many columns, each with ideas of its own.
const ACT: i32 = 210;
const OPENING: i32 = 9;
const FINALE: i32 = 6;
const REST: i32 = 7;
pub(super) const KEY_HUNT: i32 = 24;
pub(super) const HIDEOUT: i32 = 7;
/// The fewest columns in which an idea can be shown and then used.
const SHORTEST_PHRASE: i32 = 24;

#[derive(Debug)]
pub(super) struct Plan {
    pub theme: Theme,
    /// The ideas of the first act, in the order that they are met.
    pub ideas: Vec<Idea>,
    pub passages: Vec<Passage>,
    /// The side that the door is on.
    pub heading: Side,
}

/// A stretch of a level. Each that is a bare number is so many columns wide.
#[derive(Debug)]
pub(super) enum Passage {
    Opening(i32),
    Phrase(Vec<Beat>),
    /// Safe ground with a flag.
    Rest(i32),
    /// A slow, safe road with a quick and risky one above it.
    ShortCut(i32, Heat),
    /// A lock, whose key lies back the way that the player came.
    KeyHunt(Heat),
    /// Where the gem is.
    Hideout,
    Finale(i32),
}

impl Plan {
    pub fn new(options: &Options, dice: &mut Dice) -> Self {
        let any_theme = dice.pick(&THEMES);
        let mut planner = Planner {
            theme: options.theme.unwrap_or(any_theme),
            difficulty: options.difficulty,
            passages: vec![Passage::Opening(OPENING)],
            altitude: 0,
            dice,
        };
        let mut left = i32::from(options.columns().get()) - OPENING - FINALE;
        let mut ideas = Vec::new();
        for acts_left in (1..=((left + ACT / 2) / ACT).max(1)).rev() {
            let before = planner.passages.len();
            let met = planner.act(left / acts_left, ideas.is_empty(), acts_left == 1);
            left -= planner.passages[before..].iter().map(Passage::columns).sum::<i32>();
            if ideas.is_empty() {
                ideas = met;
            }
        }
        let Planner { theme, mut passages, .. } = planner;
        passages.push(Passage::Finale(FINALE + left));
        let heading = if dice.one_in(8) { Side::Left } else { Side::Right };
        Plan { theme, ideas, passages, heading }
    }

    /// About how long a good game on plain keys takes, by way of the short cut.
    pub fn time(&self) -> Ticks {
        /// The first press walks until the key repeats.
        const SETTING_OFF: Ticks = Ticks(30);
        let time = |passage: &Passage| {
            let running = Ticks((Length::tiles(passage.columns()).0 / RUN.0) as u32);
            running + passage.delay()
        };
        self.passages.iter().map(time).fold(SETTING_OFF, |sum, time| sum + time)
    }
}

impl Passage {
    pub fn columns(&self) -> i32 {
        use Passage::*;
        match self {
            Opening(columns) | Rest(columns) | ShortCut(columns, _) | Finale(columns) => *columns,
            Phrase(beats) => beats.iter().map(Beat::columns).sum(),
            KeyHunt(_) => KEY_HUNT,
            Hideout => HIDEOUT,
        }
    }

    fn delay(&self) -> Ticks {
        match self {
            Passage::Phrase(beats) => beats.iter().fold(Ticks::ZERO, |sum, it| sum + it.delay()),
            Passage::ShortCut(..) => Ticks(30),
            Passage::KeyHunt(_) => Ticks(380),
            _ => Ticks::ZERO,
        }
    }
}

struct Planner<'a> {
    theme: Theme,
    difficulty: Difficulty,
    passages: Vec<Passage>,
    /// How far the floor is above that of the start.
    altitude: i32,
    dice: &'a mut Dice,
}

impl Planner<'_> {
    /// Adds at most `columns` that show each of a few ideas alone, and then all of them together.
    fn act(&mut self, columns: i32, hides_gem: bool, is_last: bool) -> Vec<Idea> {
        let heat = Heat(2 * (i32::from(self.difficulty.get()) - 1));
        let has_key = columns >= 150 && self.difficulty.get() > 1 && self.dice.one_in(4);
        let count = if columns >= 185 && !has_key && !self.dice.one_in(3) { 3 } else { 2 };
        let ideas = Idea::choose(count, self.theme, self.difficulty, self.dice);
        let trend = match self.dice.roll(1..=5) {
            1 if self.altitude < HIGHEST / 2 => Trend::Up,
            2 if self.altitude > -HIGHEST / 2 => Trend::Down,
            _ => Trend::Across,
        };

        // What goes between the phrases: each is after the rest that follows a phrase.
        let shown = ideas.len().min((columns / (SHORTEST_PHRASE + REST) - 1).max(0) as usize);
        let mut between: Vec<Vec<Passage>> =
            (0..shown).map(|_| vec![Passage::Rest(REST)]).collect();
        let extras = [
            (columns >= 120)
                .then(|| Passage::ShortCut(self.dice.pick(&[15, 16, 21, 22, 23, 29]), heat)),
            has_key.then_some(Passage::KeyHunt(heat)),
            (hides_gem && columns >= 70).then_some(Passage::Hideout),
        ];
        let first = self.dice.roll(0..=2) as usize;
        for (place, extra) in (first..).zip(extras.into_iter().flatten()) {
            between[place % shown].push(extra);
        }
        between.push(if is_last { Vec::new() } else { vec![Passage::Rest(REST)] });

        let mut left = columns - between.iter().flatten().map(Passage::columns).sum::<i32>();
        for (index, after) in between.into_iter().enumerate() {
            // The last phrase, which has all the ideas, gets three shares to the others' two.
            let (introduces, shares) = (index < shown, 2 * (shown - index) as i32 + 3);
            let brief = Brief {
                ideas: if introduces { &ideas[index..=index] } else { &ideas },
                introduces: introduces || shown == 0,
                heat: if introduces { heat } else { Heat(heat.0 + 1) },
                trend,
                columns: if introduces { left * 2 / shares + 7 } else { left },
            };
            let beats = phrase::compose(brief, self.altitude, self.dice);
            self.altitude += beats.iter().map(|beat| beat.rise).sum::<i32>();
            left -= beats.iter().map(Beat::columns).sum::<i32>();
            self.passages.push(Passage::Phrase(beats));
            self.passages.extend(after);
        }
        ideas
    }
}
