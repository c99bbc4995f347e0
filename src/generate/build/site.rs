//! Where the building has got to, and the few things that every part is made of.

use super::canvas::{Canvas, HEADROOM};
use crate::generate::dice::Dice;
use crate::generate::flight::Flight;
use crate::generate::plan::Surface;
use crate::generate::trail::{Arrival, Gait, Mark};
use crate::map::{Theme, Tile, TilePos};

/// A wall that one wall jump does not get over.
pub(super) const SHEER: i32 = 8;
/// The height of a way through a wall.
pub(super) const DOORWAY: i32 = 3;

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
    /// The top-left corners of the towers in a cave, which are to reach its roof.
    pub props: Vec<TilePos>,
    /// The way through all that is built.
    pub marks: Vec<Mark>,
    /// What the landings that float are made of, throughout the level.
    pub support: Support,
    pub coin_pattern: CoinPattern,
}

/// What a floor stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Support {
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
pub(super) enum CoinPattern {
    Arc,
    /// One at the top.
    Peak,
    /// Two on the way down.
    Descent,
}

impl Site<'_> {
    /// Lays `columns` of floor at the edge, and gives the first of its tiles.
    pub fn lay(&mut self, columns: i32, support: Support) -> TilePos {
        let first = self.edge;
        let canvas = &mut self.canvas;
        match support {
            Support::Mesa => canvas.ground(first, columns, Tile::Earth),
            Support::Pillar => canvas.ground(first, columns, Tile::Crate),
            Support::Plank => canvas.fill(first, (columns, 1), Tile::SkyIsland),
            Support::Tree => {
                let trunk = 2 - columns % 2;
                canvas.ground(
                    first.offset((columns - trunk) / 2, 1),
                    trunk.min(columns - 2),
                    Tile::Earth,
                );
                canvas.fill(first, (columns, 1), Tile::SkyIsland);
            }
            Support::Deck => {
                let legs = if columns >= 5 { vec![1, columns - 2] } else { vec![columns / 2] };
                legs.into_iter()
                    .for_each(|leg| canvas.ground(first.offset(leg, 1), 1, Tile::Earth));
                canvas.fill(first, (columns, 1), Tile::Crate);
            }
            Support::Isle => {
                let (mut left, mut width) = (0, columns);
                for depth in 0..4 {
                    canvas.fill(first.offset(left, depth), (width, 1), Tile::Earth);
                    let cut = self.dice.roll(1..=1 + depth.min(1));
                    (left, width) = (left + cut, width - cut - self.dice.roll(1..=2));
                }
            }
        }
        self.canvas.keep_row_clear(first.offset(0, -HEADROOM), columns);
        self.edge.column += columns;
        first
    }

    /// Faces the ground of a column with crates from `top` down, so that nobody walks into it.
    pub fn face(&mut self, top: TilePos) {
        self.canvas.ground(top, 1, Tile::Crate);
    }

    /// Faces the sides of a ditch or a pool that begins at `first` and is `columns` wide.
    pub fn face_both(&mut self, first: TilePos, columns: i32) {
        self.face(first);
        self.face(first.offset(columns - 1, 0));
    }

    /// Covers `columns` of floor with `surface`, if that is one that lasts.
    pub fn pave(&mut self, first: TilePos, columns: i32, surface: Surface) {
        let tile = match surface {
            Surface::Firm | Surface::Crumble => return,
            Surface::Ice => Tile::Ice,
            Surface::BeltWith => Tile::BeltRight,
            Surface::BeltAgainst => Tile::BeltLeft,
        };
        self.canvas.fill(first, (columns, 1), tile);
    }

    /// Builds a tower two crates thick, from its top-left corner, with battlements over it.
    pub fn tower(&mut self, top: TilePos, height: i32) {
        self.canvas.fill(top, (2, height), Tile::Crate);
        if self.theme == Theme::Cavern {
            return self.props.push(top);
        }
        self.canvas.fill(top.offset(-1, 0), (4, 1), Tile::Crate);
        self.canvas.put(top.offset(-1, -1), Tile::Crate);
        self.canvas.put(top.offset(2, -1), Tile::Crate);
        self.canvas.keep_clear(top.offset(0, -2));
    }

    /// Builds a tower that is `height` high on the floor tile `foot`, with a way through it that is
    /// `shut`. Its footing keeps anyone from going under it, through the earth or below an island.
    pub fn gate(&mut self, foot: TilePos, height: i32, shut: Tile) {
        self.tower(foot.offset(0, -height), height);
        self.canvas.fill(foot.offset(0, -DOORWAY), (2, DOORWAY), shut);
        (0..2).for_each(|column| self.canvas.moor(foot.offset(column, 0)));
    }

    /// Builds a roof of crates in `tiers` that step in, from the left end of the lowest.
    pub fn pediment(&mut self, first: TilePos, columns: i32, tiers: i32) {
        for tier in 0..tiers {
            let inset = tier * (columns / 6 + 1);
            self.canvas.fill(first.offset(inset, -tier), (columns - 2 * inset, 1), Tile::Crate);
            // A roof can be climbed, and must not lead on into the rock of a cave.
            for column in (inset..columns - inset).filter(|_| self.theme == Theme::Cavern) {
                self.canvas.keep_clear(first.offset(column, 1 - tier - HEADROOM));
            }
        }
        self.canvas.keep_clear(first.offset(columns / 2, -tiers));
    }

    /// Says that the way goes over the floor tile `floor`.
    pub fn mark_way(&mut self, floor: TilePos, arrival: Arrival, gait: Gait) {
        self.marks.push(Mark { at: floor.offset(0, -1), arrival, gait });
    }

    /// Puts something that the player has to take or to throw in their way.
    pub fn errand(&mut self, at: TilePos, tile: Tile) {
        self.canvas.put(at, tile);
        self.marks.push(Mark { at, arrival: Arrival::Touch(tile), gait: Gait::Run });
    }

    /// Marks with coins the `flight` that takes off from the floor at the left of `from`.
    pub fn show_flight(&mut self, flight: Flight, from: TilePos, rise: i32, pattern: CoinPattern) {
        let (peak, reach) = (flight.reach(0) / 2, flight.reach(rise));
        let at = |column| from.offset(column, -1 - flight.height(column));
        (0..reach).for_each(|column| self.canvas.keep_clear(at(column).offset(0, -2)));
        // An arc looks right only with both its sides in one row.
        let lower = at(peak + 2).row.max(at(peak - 2).row).min(at(peak).row + 1);
        let sides = [-2, 2].map(|side| TilePos::new(from.column + peak + side, lower));
        let coins: &[TilePos] = match pattern {
            CoinPattern::Arc => &[sides[0], at(peak), sides[1]],
            CoinPattern::Peak => &[at(peak)],
            CoinPattern::Descent => &[at(reach - 3), at(reach - 1)],
        };
        coins.iter().for_each(|&coin| self.coin(coin));
    }

    pub fn coin(&mut self, at: TilePos) {
        self.canvas.offer(at, Tile::Coin);
    }

    /// Puts `count` coins in a row, `apart` columns from one to the next.
    pub fn coins(&mut self, first: TilePos, count: i32, apart: i32) {
        (0..count).for_each(|coin| self.coin(first.offset(coin * apart, 0)));
    }
}
