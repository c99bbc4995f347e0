//! Particles.

use super::Burst;
use super::sprites::{COIN_INK, LIMBS};

pub const LANDING: Burst =
    Burst { ticks: 14, glyphs: &["o", "."], paint: LIMBS, flights: &[(-4, 0), (4, 0)] };

pub const WALL_KICK: Burst =
    Burst { ticks: 12, glyphs: &["*", "."], paint: LIMBS, flights: &[(0, -1), (0, 1)] };

pub const COIN: Burst =
    Burst { ticks: 20, glyphs: &["+1", "+1", "+1", ". "], paint: COIN_INK, flights: &[(0, -4)] };

pub const STOMP: Burst = Burst {
    ticks: 18,
    glyphs: &["*", "+", "."],
    paint: LIMBS,
    flights: &[(-5, 1), (5, 1), (-4, -1), (4, -1)],
};

pub const CHECKPOINT: Burst =
    Burst { ticks: 45, glyphs: &["checkpoint"], paint: LIMBS, flights: &[(0, -4)] };

pub const DEATH: Burst = Burst {
    ticks: 22,
    glyphs: &["@", "O", "o", "."],
    paint: LIMBS,
    flights: &[(-9, 0), (9, 0), (0, -5), (0, 4), (-6, -3), (6, -3), (-6, 3), (6, 3)],
};

pub const WIN: Burst = Burst {
    ticks: 44,
    glyphs: &["*", "*", "+", "+", "."],
    paint: COIN_INK,
    flights: &[
        (-15, -2),
        (15, -2),
        (-11, -6),
        (11, -6),
        (-4, -9),
        (4, -9),
        (-7, -3),
        (7, -3),
        (0, -5),
    ],
};
