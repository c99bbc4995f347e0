//! The built-in levels, which are the files in `maps/`.

use super::Map;

/// The campaign goes through the themes in turn, with this many levels in each.
pub(crate) const LEVELS_A_THEME: usize = 4;

const LEVELS: [&str; 1] = [include_str!("../../maps/1-1-first-steps.map")];

/// The built-in levels, in the order that they are played.
pub fn campaign() -> impl Iterator<Item = Map> {
    LEVELS.iter().map(|text| text.parse().expect("tests parse every built-in level"))
}
