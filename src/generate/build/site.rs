//! Where the building has got to, and the few things that every part is made of.

use super::canvas::{Canvas, HEADROOM};
use crate::generate::dice::Dice;
use crate::generate::flight::Flight;
use crate::map::{Theme, Tile, TilePos};

pub(super) struct Site<'a> {
    pub canvas: Canvas,
    pub dice: &'a mut Dice,
    pub theme: Theme,
    /// The first column that is not built yet, at the row of the floor before it.
    pub edge: TilePos,
    /// Whether the player has passed an odd number of switches.
    pub is_switched: bool,
    pub has_boots: bool,
    /// The start and the flags.
    pub havens: Vec<TilePos>,
}

/// What a floor stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Build {
    /// Earth down to the bottom, faced with crates.
    Mesa,
    /// Earth that floats, and tapers to a point.
    Isle,
    /// Islands alone.
    Plank,
    /// Islands on a trunk.
    Tree,
    /// Crates down to the bottom.
    Pillar,
    /// Crates on legs.
    Deck,
}

/// How coins show a flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    Arc,
    /// One at the top.
    Peak,
    /// Two on the way down.
    Descent,
}

impl Site<'_> {
    /// Lays `columns` of floor at the edge, and gives the first of its tiles.
    pub fn lay(&mut self, columns: i32, build: Build) -> TilePos {
        let first = self.edge;
        let canvas = &mut self.canvas;
        match build {
            Build::Mesa => canvas.ground(first, columns, Tile::Earth),
            Build::Pillar => canvas.ground(first, columns, Tile::Crate),
            Build::Plank => canvas.fill(first, (columns, 1), Tile::SkyIsland),
            Build::Tree => {
                let trunk = 2 - columns % 2;
                canvas.ground(
                    first.offset((columns - trunk) / 2, 1),
                    trunk.min(columns - 2),
                    Tile::Earth,
                );
                canvas.fill(first, (columns, 1), Tile::SkyIsland);
            }
            Build::Deck => {
                let legs = if columns >= 5 { vec![1, columns - 2] } else { vec![columns / 2] };
                legs.into_iter()
                    .for_each(|leg| canvas.ground(first.offset(leg, 1), 1, Tile::Earth));
                canvas.fill(first, (columns, 1), Tile::Crate);
            }
            Build::Isle => {
                let (mut left, mut width) = (0, columns);
                for depth in 0..4 {
                    canvas.fill(first.offset(left, depth), (width, 1), Tile::Earth);
                    let cut = self.dice.roll(1..=1 + depth.min(1));
                    (left, width) = (left + cut, width - cut - self.dice.roll(1..=2));
                }
            }
        }
        (0..columns).for_each(|column| self.canvas.keep_clear(first.offset(column, -HEADROOM)));
        self.edge.column += columns;
        first
    }

    /// Faces the ground of a column with crates from `top` down, so that nobody walks into it.
    pub fn face(&mut self, top: TilePos) {
        self.canvas.ground(top, 1, Tile::Crate);
    }

    /// Marks with coins the `flight` that takes off from the floor at the left of `from`.
    pub fn trace(&mut self, flight: Flight, from: TilePos, rise: i32, figure: Figure) {
        let (peak, reach) = (flight.reach(0) / 2, flight.reach(rise));
        let at = |column| from.offset(column, -1 - flight.height(column));
        (0..reach).for_each(|column| self.canvas.keep_clear(at(column).offset(0, -2)));
        // An arc looks right only with both its sides in one row.
        let lower = at(peak + 2).row.max(at(peak - 2).row).min(at(peak).row + 1);
        let sides = [-2, 2].map(|side| TilePos::new(from.column + peak + side, lower));
        let coins: &[TilePos] = match figure {
            Figure::Arc => &[sides[0], at(peak), sides[1]],
            Figure::Peak => &[at(peak)],
            Figure::Descent => &[at(reach - 3), at(reach - 1)],
        };
        coins.iter().for_each(|&coin| self.canvas.offer(coin, Tile::Coin));
    }

    /// Puts `count` coins in a row, `apart` columns from one to the next.
    pub fn coins(&mut self, first: TilePos, count: i32, apart: i32) {
        (0..count).for_each(|coin| self.canvas.offer(first.offset(coin * apart, 0), Tile::Coin));
    }
}
