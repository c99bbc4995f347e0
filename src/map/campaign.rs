//! The built-in levels, which are the files in `maps/`. Each takes its number from its file's name.

use std::fmt::{self, Display};

use super::{Legend, Map, parse, text};

/// Each file's number and text, in order. `build.rs` lists them.
const LEVELS: &[(LevelNumber, &str)] = include!(concat!(env!("OUT_DIR"), "/campaign.rs"));

/// A level's place in the campaign, written as `2-3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LevelNumber {
    /// Counted from 1.
    pub world: u8,
    /// Within its world, counted from 1.
    pub level: u8,
}

/// A built-in level that has yet to be read.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// Its place in the campaign.
    pub number: LevelNumber,
    text: &'static str,
}

impl BuiltIn {
    /// Every one, in the order of their numbers.
    pub fn all() -> impl Iterator<Item = BuiltIn> {
        LEVELS.iter().map(|&(number, text)| BuiltIn { number, text })
    }

    /// Its map.
    pub fn read(self) -> Map {
        read(self.text)
    }
}

/// The built-in levels, in the order of their numbers.
pub fn campaign() -> impl Iterator<Item = Map> {
    numbered_campaign().map(|(_, map)| map)
}

/// The built-in levels in order, each with its number.
pub fn numbered_campaign() -> impl Iterator<Item = (LevelNumber, Map)> {
    BuiltIn::all().map(|file| (file.number, file.read()))
}

/// The built-in level whose number is written as `number`, such as `"1-1"`.
pub fn built_in(number: &str) -> Option<(LevelNumber, Map)> {
    built_in_text(number).map(|(number, text)| (number, read(text)))
}

pub(crate) fn built_in_text(number: &str) -> Option<(LevelNumber, &'static str)> {
    LEVELS.iter().find(|(own, _)| own.to_string() == number).copied()
}

/// They are known to be in our own format, so no importer looks.
fn read(file: &str) -> Map {
    parse::map(text::lines(file), &Legend::default()).expect("tests parse every built-in level")
}

impl Display for LevelNumber {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}-{}", self.world, self.level)
    }
}
