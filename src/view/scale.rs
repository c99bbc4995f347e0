//! From places in the world to characters.

use derive_more::{Add, Sub};
use ratatui::layout::Size;
use strum::{Display, EnumIter, EnumString};

use crate::map::TilePos;
use crate::sim::{Length, Point};

/// How many characters a tile takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
pub enum Scale {
    /// 8 x 4.
    #[strum(serialize = "8x4")]
    Huge,
    /// 4 x 2.
    #[strum(serialize = "4x2")]
    Large,
    /// 2 x 1.
    #[strum(serialize = "2x1")]
    Small,
}

/// A character's place, on the screen or in a picture of the whole map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Add, Sub)]
#[allow(missing_docs)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Spot { x, y }
    }

    pub(crate) fn offset(self, x: i32, y: i32) -> Self {
        Spot::new(self.x + x, self.y + y)
    }
}

impl Scale {
    /// The scale that suits a window, short of big tiles. [`Look::scale`](super::Look::scale) may
    /// choose those.
    pub fn for_window(window: Size) -> Self {
        if window.width < 60 || window.height < 18 { Scale::Small } else { Scale::Large }
    }

    /// Characters across a tile.
    pub const fn columns(self) -> i32 {
        2 * self.rows()
    }

    /// Characters down a tile.
    pub const fn rows(self) -> i32 {
        match self {
            Scale::Huge => 4,
            Scale::Large => 2,
            Scale::Small => 1,
        }
    }

    /// Characters across the open end of a wall or a floor.
    pub(super) const fn rim(self) -> i32 {
        (self.rows() + 1) / 2
    }

    /// The top-left character of `tile`.
    pub(crate) fn of_tile(self, tile: TilePos) -> Spot {
        Spot::new(tile.column * self.columns(), tile.row * self.rows())
    }

    /// The character that `point` lies in.
    pub(crate) fn of_point(self, point: Point) -> Spot {
        let count = |length: Length, per_tile| length.0.div_euclid(Length::TILE.0 / per_tile);
        Spot::new(count(point.x, self.columns()), count(point.y, self.rows()))
    }

    /// The top-left corner of the character at `spot`.
    pub(crate) fn point(self, spot: Spot) -> Point {
        Point::new(Length::TILE / self.columns() * spot.x, Length::TILE / self.rows() * spot.y)
    }

    /// The bottom-left character of a picture `width` wide that stands at `feet`.
    pub(crate) fn standing(self, feet: Point, width: usize) -> Spot {
        let one = self.point(Spot::new(1, 1));
        self.of_point(feet - Point::new(one.x * (width as i32 - 1) / 2, one.y / 2))
    }
}
