//! Lays a Tiled map's layers over each other, into one grid.

use super::layers::{Cells, Drawing, Patch, unpack};
use crate::map::diagnostic::{Diagnostic, Place};
use crate::map::import::unnamed::Unnamed;
use crate::map::legend::Glyphs;
use crate::map::numbers::without_flips;
use crate::map::parse::{Sheet, excess};
use crate::map::places::Places;
use crate::map::{Tile, TilePos};

/// In all layers together, which bounds the time that a small, tightly packed file can take.
const MOST_CELLS: u64 = 64_000_000;

struct Canvas<'a> {
    glyphs: &'a Glyphs<'a>,
    /// The map's column and row at the top-left.
    corner: (i64, i64),
    width: usize,
    height: usize,
    /// `None` where no layer has anything.
    tiles: Vec<Option<Tile>>,
    unnamed: Unnamed,
}

/// Of the tiles in one cell, the top one that is not sky counts.
pub(super) fn paint(drawing: Drawing, glyphs: &Glyphs<'_>) -> Result<Sheet, Diagnostic> {
    let Drawing { size, patches } = drawing;
    let cells = patches.iter().map(Patch::area).fold(0, u64::saturating_add);
    let (corner, (width, height)) = match size {
        Some((width, height)) => ((0, 0), (width as usize, height as usize)),
        None => bounds(&patches),
    };
    let too_many =
        (cells > MOST_CELLS).then_some("the layers hold more than the limit of 64 million cells");
    let is_empty =
        (cells == 0 || width == 0 || height == 0).then_some("this Tiled map has no tiles");
    if let Some(message) = excess(width, height).or(too_many).or(is_empty) {
        return Err(Diagnostic::of_file(message));
    }

    let (tiles, unnamed) = (vec![None; width * height], Unnamed::default());
    let mut canvas = Canvas { glyphs, corner, width, height, tiles, unnamed };
    patches.iter().try_for_each(|patch| canvas.paint(patch))?;
    std::mem::take(&mut canvas.unnamed).finish(glyphs)?;
    if size.is_none() {
        canvas.crop()?;
    }
    canvas.into_sheet()
}

fn bounds(patches: &[Patch]) -> ((i64, i64), (usize, usize)) {
    let span = |of: fn(&Patch) -> (i32, u32)| {
        let spans =
            patches.iter().map(of).map(|(first, length)| (i64::from(first), i64::from(length)));
        let first = spans.clone().map(|(first, _)| first).min().unwrap_or(0);
        (first, (spans.map(|(first, length)| first + length).max().unwrap_or(0) - first) as usize)
    };
    let (left, width) = span(|patch| (patch.corner.column, patch.width));
    let (top, height) = span(|patch| (patch.corner.row, patch.height));
    ((left, top), (width, height))
}

impl Patch {
    fn area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}

impl Canvas<'_> {
    fn paint(&mut self, patch: &Patch) -> Result<(), Diagnostic> {
        let error = |message: String| Diagnostic::at_place(patch.place, message);
        let mut count = 0;
        let take = |number: u32| {
            let number = without_flips(number.into());
            if number != 0 && count < patch.area() {
                match self.glyphs.number(number) {
                    Some(tile) => self.put(patch, count, tile),
                    None => self.unnamed.note(number, || error(String::new())),
                }
            }
            count += 1;
        };
        match &patch.cells {
            Cells::Numbers(numbers) => numbers.iter().copied().for_each(take),
            Cells::Base64 { text, compression } => {
                unpack(text, compression, patch.area() + 1, take)
                    .map_err(|cause| error(format!("a layer's data cannot be unpacked: {cause}")))?
            }
            &Cells::Named(tile) => {
                (0..patch.area()).for_each(|index| self.put(patch, index, tile));
                return Ok(());
            }
        }
        if count == patch.area() {
            return Ok(());
        }
        let (Patch { width, height, .. }, more) = (patch, count > patch.area());
        let found = if more { "more".to_owned() } else { count.to_string() };
        Err(error(format!(
            "a layer of {width}x{height} needs {} cells, and has {found}",
            patch.area()
        )))
    }

    /// Puts `tile` in the cell at `index` of `patch`, unless that is off the map.
    fn put(&mut self, patch: &Patch, index: u64, tile: Tile) {
        let (index, width) = (index as u32, patch.width);
        let column = i64::from(patch.corner.column) + i64::from(index % width) - self.corner.0;
        let row = i64::from(patch.corner.row) + i64::from(index / width) - self.corner.1;
        if (0..self.width as i64).contains(&column) && (0..self.height as i64).contains(&row) {
            let cell = &mut self.tiles[row as usize * self.width + column as usize];
            *cell = if tile == Tile::Sky { cell.or(Some(tile)) } else { Some(tile) };
        }
    }

    /// Cuts away the empty margins of an infinite map's chunks.
    fn crop(&mut self) -> Result<(), Diagnostic> {
        let rows = self.tiles.chunks(self.width);
        let is_drawn = |row: &[Option<Tile>]| row.iter().any(Option::is_some);
        let edges = || {
            let left = rows.clone().filter_map(|row| row.iter().position(Option::is_some)).min()?;
            let right =
                rows.clone().filter_map(|row| row.iter().rposition(Option::is_some)).max()?;
            Some((
                left..right + 1,
                rows.clone().position(is_drawn)?..rows.clone().rposition(is_drawn)? + 1,
            ))
        };
        let (across, down) =
            edges().ok_or_else(|| Diagnostic::of_file("this Tiled map has no tiles"))?;
        let kept = rows.skip(down.start).take(down.len()).flat_map(|row| &row[across.clone()]);
        (self.tiles, self.width, self.height) = (kept.copied().collect(), across.len(), down.len());
        Ok(())
    }

    /// A tile's place is its row and column, from 1: packed data has no other.
    fn into_sheet(self) -> Result<Sheet, Diagnostic> {
        let (width, empty) = (self.width, self.glyphs.number(0).unwrap_or_default());
        let tiles: Vec<Tile> = self.tiles.into_iter().map(|tile| tile.unwrap_or(empty)).collect();
        let mut places = Places::default();
        for row in 0..self.height {
            places.note(TilePos::new(0, row as i32), Place { line: row as u32 + 1, column: 1 });
        }
        let starts = tiles.iter().enumerate().filter(|&(_, &tile)| tile == Tile::Start);
        let mut starts =
            starts.map(|(index, _)| TilePos::new((index % width) as i32, (index / width) as i32));
        match (starts.next(), starts.next()) {
            (Some(first), Some(second)) => {
                let [first, second] = [first, second].map(|at| format!("{},{}", at.column, at.row));
                let error = Diagnostic::of_file(format!("a second start, in the tile {second}"));
                Err(error.suggest(format!("keep only one; the first is in {first}")))
            }
            (start, _) => Ok(Sheet { width, tiles, start, places }),
        }
    }
}
