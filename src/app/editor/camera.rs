//! Which part of the map is on the screen.

use ratatui::layout::{Position, Rect};

use crate::map::{TileArea, TilePos};
use crate::view::{Scale, Spot};

pub struct Camera {
    /// The tile at the top left of `field`.
    pub corner: TilePos,
    /// Where the map is drawn.
    pub field: Rect,
    pub scale: Scale,
}

impl Camera {
    /// A view of `map` that has `focus` in it.
    pub fn new(field: Rect, scale: Scale, map: TileArea, focus: TilePos) -> Self {
        let mut camera = Camera { corner: focus, field, scale };
        let view = camera.view();
        let first = |focus: i32, from: i32, length: i32, shown: i32| match length - shown {
            spare @ ..=0 => from + (spare - 1) / 2,
            spare => (focus - shown / 2).clamp(from, from + spare),
        };
        camera.corner = TilePos::new(
            first(focus.column, map.first.column, map.width(), view.width()),
            first(focus.row, map.first.row, map.height(), view.height()),
        );
        camera
    }

    /// The tiles that are wholly in view.
    pub fn view(&self) -> TileArea {
        let columns = i32::from(self.field.width) / self.scale.columns();
        let rows = i32::from(self.field.height) / self.scale.rows();
        TileArea {
            first: self.corner,
            last: self.corner.offset(columns.max(1) - 1, rows.max(1) - 1),
        }
    }

    /// Moves no further than it takes to show `area`, or its top left if it is too large.
    pub fn reveal(&mut self, area: TileArea) {
        let TileArea { first, last } = self.view();
        self.corner = first.offset(
            (area.last.column - last.column).max(0).min(area.first.column - first.column),
            (area.last.row - last.row).max(0).min(area.first.row - first.row),
        );
    }

    /// The tile that is drawn at `at`, or would be if the field went that far.
    pub fn tile_at(&self, at: Position) -> TilePos {
        let count = |at: u16, from: u16, size| (i32::from(at) - i32::from(from)).div_euclid(size);
        self.corner.offset(
            count(at.x, self.field.x, self.scale.columns()),
            count(at.y, self.field.y, self.scale.rows()),
        )
    }

    /// The spot of the whole picture that is at the field's top left.
    pub fn origin(&self) -> Spot {
        self.scale.of_tile(self.corner)
    }

    /// Where `spot` of the whole picture is on the screen, if it is.
    pub fn on_screen(&self, spot: Spot) -> Option<Position> {
        let Spot { x, y } = (spot - self.origin()).offset(self.field.x.into(), self.field.y.into());
        Some(Position::new(x.try_into().ok()?, y.try_into().ok()?))
            .filter(|&at| self.field.contains(at))
    }

    /// The part of the screen that shows `area`.
    pub fn screen_area(&self, area: TileArea) -> Rect {
        let clamped = |tile| {
            let Spot { x, y } = self.scale.of_tile(tile) - self.origin();
            let within = |at: i32, length: u16| at.clamp(0, length.into()) as u16;
            (within(x, self.field.width), within(y, self.field.height))
        };
        let ((left, top), (right, bottom)) = (clamped(area.first), clamped(area.last.offset(1, 1)));
        Rect::new(self.field.x + left, self.field.y + top, right - left, bottom - top)
    }
}
