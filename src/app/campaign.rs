//! The campaign as one player has it: what is open, what comes next, and how much is done.
//!
//! All of it follows from the records. Any level may be missing from the list.

use std::fmt::{self, Display};

use super::level::{Level, Medal};
use super::progress::Progress;
use crate::map::LevelNumber;
use crate::sim::Ticks;

const BOSS: u8 = 6;
const BONUS: u8 = 7;
/// The first levels of this many worlds, and this many in each, are open from the start.
const ALWAYS_OPEN: LevelNumber = LevelNumber { world: 4, level: 4 };
/// How many levels of a world can be left unfinished on the way to its boss.
const MAY_SKIP: usize = 1;

#[derive(Clone, Copy)]
pub struct Campaign<'a> {
    /// In the order of their numbers.
    pub levels: &'a [Level],
    progress: &'a Progress,
}

/// What a level is in its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    Boss,
    /// It is off the way to the end, and opens with the world's gems.
    Bonus,
}

/// What a level waits for. It is displayed as what to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// The boss of this earlier world.
    Boss(u8),
    /// This many more of the levels before it in its world.
    Levels(usize),
    /// Its world's gems.
    Gems(Share),
}

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub got: u32,
    pub of: u32,
}

/// What a player has made of some levels.
#[derive(Default)]
pub struct Totals {
    pub levels: Share,
    pub coins: Share,
    pub gems: Share,
    /// The sum of the best times.
    pub time: Ticks,
    pub medals: Vec<Medal>,
}

impl<'a> Campaign<'a> {
    /// The campaign's levels are at the start of `listed`.
    pub fn new(listed: &'a [Level], progress: &'a Progress) -> Self {
        let count = listed.iter().take_while(|level| level.number().is_some()).count();
        Campaign { levels: &listed[..count], progress }
    }

    pub fn numbered(self) -> impl DoubleEndedIterator<Item = (LevelNumber, &'a Level)> {
        self.levels.iter().filter_map(|level| Some((level.number()?, level)))
    }

    /// The part of it that is in `world`.
    pub fn world(self, world: u8) -> Self {
        let before = |world| self.numbered().filter(|(it, _)| it.world < world).count();
        Campaign { levels: &self.levels[before(world)..before(world.saturating_add(1))], ..self }
    }

    /// The number of each world that has a level.
    pub fn worlds(self) -> Vec<u8> {
        let mut worlds: Vec<u8> = self.numbered().map(|(number, _)| number.world).collect();
        worlds.dedup();
        worlds
    }

    /// The levels that lead to the end, which are all but the bonus ones.
    pub fn main_road(self) -> impl DoubleEndedIterator<Item = &'a Level> {
        self.numbered().filter(|&(it, _)| Role::of(it) != Role::Bonus).map(|(_, level)| level)
    }

    /// Why `level` cannot be played yet, if it cannot.
    pub fn lock(self, level: &Level) -> Option<Lock> {
        let number = level.number().filter(|_| !self.is_finished(level))?;
        if number.world > ALWAYS_OPEN.world
            && let Some(world) = (1..number.world).find(|&world| self.is_guarded(world))
        {
            return Some(Lock::Boss(world));
        }
        let earlier = self.world(number.world).numbered().filter(|(it, _)| *it < number);
        let earlier = earlier.map(|(_, level)| level);
        if Role::of(number) == Role::Bonus {
            let gems = self.totals_of(earlier).gems;
            return (gems.got < gems.of).then_some(Lock::Gems(gems));
        }
        let is_free = number.world <= ALWAYS_OPEN.world && number.level <= ALWAYS_OPEN.level;
        let skipped = earlier.filter(|level| !self.is_finished(level)).count();
        (!is_free && skipped > MAY_SKIP).then(|| Lock::Levels(skipped - MAY_SKIP))
    }

    /// Whether the boss of `world` has yet to be beaten.
    pub fn is_guarded(self, world: u8) -> bool {
        self.boss(world).is_some_and(|boss| !self.is_finished(boss))
    }

    pub fn boss(self, world: u8) -> Option<&'a Level> {
        let number = LevelNumber { world, level: BOSS };
        self.levels.iter().find(|level| level.number() == Some(number))
    }

    /// The next level on the main road, whether or not it is open.
    pub fn after(self, level: &Level) -> Option<&'a Level> {
        let number = level.number().filter(|&number| Role::of(number) != Role::Bonus)?;
        self.main_road().find(|next| next.number() > Some(number))
    }

    /// Whether winning `level` ends the game. One level that is played by itself is no game.
    pub fn ends_with(self, level: &Level) -> bool {
        self.levels.len() > 1
            && self.main_road().next_back().is_some_and(|last| last.id == level.id)
    }

    /// The first level that is open and unfinished, with the bonus ones last.
    pub fn next_to_play(self) -> Option<&'a Level> {
        let mut levels = self.main_road().chain(self.levels);
        levels.find(|level| !self.is_finished(level) && self.lock(level).is_none())
    }

    pub fn totals(self) -> Totals {
        self.totals_of(self.levels.iter())
    }

    fn totals_of(self, levels: impl Iterator<Item = &'a Level>) -> Totals {
        let mut totals = Totals::default();
        for level in levels {
            let record = self.progress.record(level);
            totals.levels.add(record.is_some().into(), 1);
            totals.coins.add(record.map_or(0, |record| record.coins), level.map.coins());
            totals.gems.add(record.map_or(0, |record| record.gems), level.map.gems());
            totals.time += record.map_or(Ticks::ZERO, |record| record.time);
            totals.medals.extend(record.and_then(|record| level.medal(record.time)));
        }
        totals
    }

    pub fn is_finished(self, level: &Level) -> bool {
        self.progress.record(level).is_some()
    }
}

impl Role {
    pub fn of(number: LevelNumber) -> Role {
        match number.level {
            BOSS => Role::Boss,
            BONUS => Role::Bonus,
            _ => Role::Ordinary,
        }
    }
}

impl Share {
    fn add(&mut self, got: u32, of: u32) {
        // A gem that an author has taken out leaves the record as it was.
        (self.got, self.of) = (self.got + got.min(of), self.of + of);
    }
}

impl Display for Share {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.got, self.of)
    }
}

impl Display for Lock {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Lock::Boss(world) => write!(out, "Beat the boss of world {world} to open it."),
            Lock::Levels(1) => write!(out, "Finish one more of the levels before it."),
            Lock::Levels(more) => write!(out, "Finish {more} more of the levels before it."),
            Lock::Gems(Share { got, of }) => {
                write!(out, "Find this world's gems to open it. You have {got} of {of}.")
            }
        }
    }
}
