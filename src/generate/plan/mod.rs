//! What the player will do, before there is any ground to do it on.

mod beat;
mod idea;
mod phrase;

pub(super) use beat::{
    Beat, Below, Crossing, FLYER_SPACING, Foe, Heat, SPRING_PAD, STOREY, Surface,
};
pub(super) use idea::Idea;
use phrase::{Brief, HIGHEST, Trend};

use super::dice::Dice;
use super::options::{Difficulty, Options, THEMES};
use crate::map::Theme;
use crate::sim::Side;

/// A long level is a row of acts of about this many columns, each with ideas of its own.
const ACT: i32 = 230;
const OPENING: i32 = 9;
const FINALE: i32 = 8;
const REST: i32 = 7;
pub(super) const LESSON: i32 = 4;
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
    /// A sign before a new idea.
    Lesson(Idea),
    Phrase(Vec<Beat>),
    /// Safe ground with a flag.
    Rest(i32),
    /// A slow, safe road with a quick and risky one above it.
    ShortCut(i32, Heat),
    /// A lock, whose key lies back the way that the player came.
    KeyHunt(i32, Heat),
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
            taught: Vec::new(),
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

    /// The ideas that the signs tell of, from left to right.
    pub fn lessons(&self) -> Vec<Idea> {
        let taught = |passage: &Passage| match *passage {
            Passage::Lesson(idea) => Some(idea),
            _ => None,
        };
        match self.heading {
            Side::Right => self.passages.iter().filter_map(taught).collect(),
            Side::Left => self.passages.iter().rev().filter_map(taught).collect(),
        }
    }
}

impl Passage {
    pub fn columns(&self) -> i32 {
        use Passage::*;
        match self {
            Opening(columns) | Rest(columns) | Finale(columns) => *columns,
            ShortCut(columns, _) | KeyHunt(columns, _) => *columns,
            Phrase(beats) => beats.iter().map(Beat::columns).sum(),
            Lesson(_) => LESSON,
            Hideout => HIDEOUT,
        }
    }
}

struct Planner<'a> {
    theme: Theme,
    difficulty: Difficulty,
    passages: Vec<Passage>,
    /// How far the floor is above that of the start.
    altitude: i32,
    /// The ideas that have had their sign.
    taught: Vec<Idea>,
    dice: &'a mut Dice,
}

impl Planner<'_> {
    /// Adds at most `columns` that show each of a few ideas alone, and then all of them together.
    fn act(&mut self, columns: i32, is_first: bool, is_last: bool) -> Vec<Idea> {
        let heat = Heat(2 * (i32::from(self.difficulty.get()) - 1));
        let has_key = columns >= 170 && self.dice.one_in(3);
        let count = if columns >= 210 && !has_key && self.dice.one_in(2) { 3 } else { 2 };
        let ideas = Idea::choose(count, self.theme, self.difficulty, self.dice);
        let trend = match self.dice.roll(1..=4) {
            1 if self.altitude < HIGHEST / 2 => Trend::Up,
            2 if self.altitude > -HIGHEST / 2 => Trend::Down,
            _ => Trend::Across,
        };

        let shown = ideas.len().min((columns / (SHORTEST_PHRASE + REST) - 1).max(0) as usize);
        let mut between = self.interludes(shown, columns, has_key, is_first, heat);
        between.push(if is_last { Vec::new() } else { vec![Passage::Rest(REST)] });

        let mut left = columns - between.iter().flatten().map(Passage::columns).sum::<i32>();
        for (index, after) in between.into_iter().enumerate() {
            let introduces = index < shown;
            let ideas = if introduces { &ideas[index..=index] } else { &ideas };
            let is_taught =
                |idea: &&Idea| idea.is_taught(self.difficulty) && !self.taught.contains(idea);
            if let Some(&idea) = ideas.iter().find(is_taught).filter(|_| introduces) {
                self.taught.push(idea);
                self.passages.push(Passage::Lesson(idea));
                left -= LESSON;
            }
            // The last phrase, which has all the ideas, gets three shares to the others' two.
            let shares = 2 * (shown - index) as i32 + 3;
            let brief = Brief {
                ideas,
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

    /// What follows each of the first `phrases` of an act of `columns`: a rest, and at times more.
    fn interludes(
        &mut self,
        phrases: usize,
        columns: i32,
        has_key: bool,
        hides_gem: bool,
        heat: Heat,
    ) -> Vec<Vec<Passage>> {
        let mut interludes: Vec<_> = (0..phrases).map(|_| vec![Passage::Rest(REST)]).collect();
        let extras = [
            (columns >= 120)
                .then(|| Passage::ShortCut(self.dice.pick(&[16, 17, 21, 22, 23, 29]), heat)),
            has_key.then(|| Passage::KeyHunt(self.dice.roll(25..=28), heat)),
            (hides_gem && columns >= 70).then_some(Passage::Hideout),
        ];
        let first = self.dice.roll(0..=2) as usize;
        for (place, extra) in (first..).zip(extras.into_iter().flatten()) {
            interludes[place % phrases].push(extra);
        }
        interludes
    }
}
