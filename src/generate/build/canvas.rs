//! A grid that grows to hold whatever is put in it.

use crate::map::{Tile, TilePos};
use crate::sim::Side;

/// The sky that is kept over every floor: a jump, and a little more.
pub(super) const HEADROOM: i32 = 7;
/// The ground that shows under the lowest floor.
const FOOTING: i32 = 2;

/// Rows count downward from the floor of the start, and have no bounds until the end.
#[derive(Default)]
pub(super) struct Canvas {
    columns: Vec<Column>,
    /// The lowest row that anything was put in.
    lowest: i32,
}

#[derive(Clone, Default)]
struct Column {
    /// Later ones cover earlier ones.
    tiles: Vec<(i32, Tile)>,
    /// From this row to the bottom.
    ground: Option<(i32, Tile)>,
    /// The last row of that ground, if it floats.
    underside: Option<i32>,
    /// Whether that ground reaches the bottom even where all else floats.
    is_moored: bool,
    /// The row of a lid of crates, over which all is earth.
    roof: Option<i32>,
    /// The highest row that is in use, if only to fly through.
    top: Option<i32>,
}

impl Canvas {
    pub fn new(width: i32) -> Self {
        Canvas { columns: vec![Column::default(); width as usize], lowest: 0 }
    }

    pub fn width(&self) -> i32 {
        self.columns.len() as i32
    }

    pub fn tile(&self, at: TilePos) -> Tile {
        let Some(column) = self.columns.get(at.column as usize) else { return Tile::Sky };
        let put = column.tiles.iter().rev().find(|&&(row, _)| row == at.row);
        let floats_above = column.underside.is_some_and(|row| row < at.row);
        let ground = column.ground.filter(|&(row, _)| row <= at.row && !floats_above);
        match (put.copied().or(ground), column.roof) {
            (Some((_, tile)), _) => tile,
            (None, Some(roof)) if at.row == roof => Tile::Crate,
            (None, Some(roof)) if at.row < roof => Tile::Earth,
            _ => Tile::Sky,
        }
    }

    pub fn put(&mut self, at: TilePos, tile: Tile) {
        self.keep_clear(at);
        self.lowest = self.lowest.max(at.row);
        self.change(at.column, |column| column.tiles.push((at.row, tile)));
    }

    /// Puts `tile` there only if nothing else is.
    pub fn offer(&mut self, at: TilePos, tile: Tile) {
        if self.tile(at) == Tile::Sky {
            self.put(at, tile);
        }
    }

    /// Fills a rectangle from its top-left corner.
    pub fn fill(&mut self, first: TilePos, (columns, rows): (i32, i32), tile: Tile) {
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)))
        {
            self.put(first.offset(column, row), tile);
        }
    }

    /// Fills `columns` from the row of `first` to the bottom of the map.
    pub fn ground(&mut self, first: TilePos, columns: i32, tile: Tile) {
        self.lowest = self.lowest.max(first.row);
        self.keep_row_clear(first.offset(0, -HEADROOM), columns);
        for column in first.column..first.column + columns {
            self.change(column, |column| column.ground = Some((first.row, tile)));
        }
    }

    /// Makes all from `floor` down earth, unless something in that column reaches the bottom.
    pub fn underlay(&mut self, floor: TilePos) {
        if self.columns.get(floor.column as usize).is_some_and(|column| column.ground.is_none()) {
            self.ground(floor, 1, Tile::Earth);
        }
    }

    pub fn remove(&mut self, column: i32, tile: Tile) {
        self.change(column, |column| column.tiles.retain(|&(_, other)| other != tile));
    }

    /// Keeps any roof above `at`.
    pub fn keep_clear(&mut self, at: TilePos) {
        self.change(at.column, |it| it.top = Some(it.top.map_or(at.row, |top| top.min(at.row))));
    }

    /// The same for `columns` from `first` on.
    pub fn keep_row_clear(&mut self, first: TilePos, columns: i32) {
        (0..columns).for_each(|column| self.keep_clear(first.offset(column, 0)));
    }

    /// The highest row that is in use in a column.
    pub fn top(&self, column: i32) -> Option<i32> {
        self.columns.get(column as usize)?.top
    }

    /// The lowest row in use in a column that has ground: its top, or what was dug into it.
    pub fn depth(&self, column: i32) -> Option<i32> {
        let column = self.columns.get(column as usize)?;
        Some(column.tiles.iter().map(|&(row, _)| row).fold(column.ground?.0, i32::max))
    }

    /// Makes earth of the crates that face the ground of a column, if there is earth behind them.
    pub fn unface(&mut self, column: i32) {
        let behind = self.columns.get(column as usize + 1).and_then(|it| it.ground);
        if let Some((_, Tile::Earth)) = behind {
            self.change(column, |it| it.ground = it.ground.map(|(row, _)| (row, Tile::Earth)));
        }
    }

    /// Fills a column with crates from `top` to the bottom, for good.
    pub fn moor(&mut self, top: TilePos) {
        self.ground(top, 1, Tile::Crate);
        self.change(top.column, |column| column.is_moored = true);
    }

    /// Takes away the ground under `at`, unless it is moored.
    pub fn undercut(&mut self, at: TilePos) {
        self.lowest = self.lowest.max(at.row - 1);
        self.change(at.column, |it| it.underside = Some(at.row).filter(|_| !it.is_moored));
    }

    pub fn roof(&mut self, at: TilePos) {
        self.keep_clear(at.offset(0, -1));
        self.change(at.column, |column| column.roof = Some(at.row));
    }

    fn change(&mut self, column: i32, change: impl FnOnce(&mut Column)) {
        self.columns.get_mut(column as usize).map(change);
    }

    /// The row that is the first of the map.
    pub fn highest(&self) -> i32 {
        self.columns.iter().filter_map(|column| column.top).min().unwrap_or(0)
    }

    /// The rows as text. All is built toward the right, and mirrored if `heading` is left.
    pub fn text(&self, heading: Side) -> String {
        let row =
            |row| (0..self.width()).map(|column| self.tile(TilePos::new(column, row))).collect();
        let mut rows: Vec<Vec<Tile>> = (self.highest()..=self.lowest + FOOTING).map(row).collect();
        fill_pockets(&mut rows);
        let mut text = String::new();
        for row in rows {
            match heading {
                Side::Right => text.extend(row.into_iter().map(Tile::glyph)),
                Side::Left => text.extend(row.into_iter().rev().map(mirrored).map(Tile::glyph)),
            }
            text.push('\n');
        }
        text
    }
}

/// Makes crates of earth that has walls on both sides and a lid. A player could jump up into it,
/// and nobody goes down through earth. Between walls that reach the bottom, there is no way in.
fn fill_pockets(rows: &mut [Vec<Tile>]) {
    for row in 1..rows.len() {
        let mut left_wall = None;
        for column in 0..rows[row].len() {
            if rows[row][column].is_solid() {
                let is_deep = |wall: usize| rows[rows.len() - 1][wall].is_solid();
                let left =
                    left_wall.replace(column).filter(|&left| !is_deep(left) || !is_deep(column));
                left.into_iter().for_each(|left| rows[row][left + 1..column].fill(Tile::Crate));
            } else if rows[row][column] != Tile::Earth || !rows[row - 1][column].is_solid() {
                left_wall = None;
            }
        }
    }
}

fn mirrored(tile: Tile) -> Tile {
    match tile {
        Tile::SlopeUp => Tile::SlopeDown,
        Tile::SlopeDown => Tile::SlopeUp,
        Tile::BeltLeft => Tile::BeltRight,
        Tile::BeltRight => Tile::BeltLeft,
        same => same,
    }
}
