//! The built-in levels, which are the files in `maps/`.

use super::Map;

/// The campaign goes through the themes in turn, with this many levels in each.
pub(crate) const LEVELS_A_THEME: usize = 4;

const LEVELS: [&str; 16] = [
    include_str!("../../maps/1-1-first-steps.map"),
    include_str!("../../maps/1-2-rush-hour.map"),
    include_str!("../../maps/1-3-spring-fever.map"),
    include_str!("../../maps/1-4-ferry-crossing.map"),
    include_str!("../../maps/2-1-prickly-flats.map"),
    include_str!("../../maps/2-2-the-colonnade.map"),
    include_str!("../../maps/2-3-the-pyramid.map"),
    include_str!("../../maps/2-4-dust-devils.map"),
    include_str!("../../maps/3-1-trapdoors.map"),
    include_str!("../../maps/3-2-chimneys.map"),
    include_str!("../../maps/3-3-ore-cart.map"),
    include_str!("../../maps/3-4-the-warren.map"),
    include_str!("../../maps/4-1-thin-air.map"),
    include_str!("../../maps/4-2-the-belfry.map"),
    include_str!("../../maps/4-3-avalanche.map"),
    include_str!("../../maps/4-4-skyhop.map"),
];

/// The built-in levels, in the order that they are played.
pub fn campaign() -> impl Iterator<Item = Map> {
    LEVELS.iter().map(|text| text.parse().expect("tests parse every built-in level"))
}
