//! One row of tiles, with the glyphs that it was written in.

use std::sync::Arc;

use super::line::TextLine;
use crate::map::legend::{Glyphs, Legend};
use crate::map::tile::Tile;

#[derive(Clone, Debug, Default, Eq)]
pub(super) struct Row {
    /// The comments between it and the row above, with their endings.
    pub comments: String,
    /// As many as were written. The rest of the row is sky.
    pub cells: Vec<Cell>,
    /// The most cells that it has had.
    pub reach: usize,
    ending: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub glyph: char,
    pub tile: Tile,
}

/// The rows among `lines`, unless one has a glyph that `legend` does not know.
pub(super) fn read(lines: Vec<TextLine>, legend: &Legend) -> Option<Vec<Arc<Row>>> {
    let (glyphs, mut rows, mut comments) = (Glyphs::new(legend), Vec::new(), String::new());
    for line in lines {
        if line.is_comment() {
            comments += &line.to_string();
            continue;
        }
        let written = line.text.trim_end_matches([' ', '\t']);
        let tiles = written.chars().map(|glyph| Some(Cell { glyph, tile: glyphs.tile(glyph)? }));
        let blanks = line.text[written.len()..].chars().map(|glyph| Some(Cell::sky(glyph)));
        let cells: Vec<Cell> = tiles.chain(blanks).collect::<Option<_>>()?;
        let comments = std::mem::take(&mut comments);
        rows.push(Arc::new(Row { comments, reach: cells.len(), cells, ending: line.ending }));
    }
    Some(rows)
}

impl Row {
    pub fn of_sky(width: usize, sky: char, ending: &str) -> Self {
        let cells = vec![Cell::sky(sky); if sky == ' ' { 0 } else { width }];
        Row { cells, ending: ending.to_owned(), ..Row::default() }
    }

    /// The cells that count toward the map's width.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1)
    }

    /// Writes `cell` in `column`, with the glyph `sky` in any gap before it.
    pub fn put(&mut self, column: usize, cell: Cell, sky: char) {
        if column >= self.cells.len() || self.cells[column].is_blank() {
            // A tab may end a row, but not stand in one.
            let width = self.width();
            self.cells[width..].fill(Cell::sky(' '));
            self.cells.resize(self.cells.len().max(column + 1), Cell::sky(sky));
        }
        self.cells[column] = cell;
        self.reach = self.reach.max(column + 1);
        if column + 1 == self.cells.len() {
            self.cells.truncate(self.width());
        }
    }

    /// Moves its cells `by` to the right, and keeps those within `width`.
    pub fn shift(&mut self, by: i32, width: usize, sky: char) {
        match usize::try_from(by) {
            Ok(_) if self.cells.is_empty() => {}
            Ok(added) => drop(self.cells.splice(..0, std::iter::repeat_n(Cell::sky(sky), added))),
            Err(_) => drop(self.cells.drain(..self.cells.len().min(by.unsigned_abs() as usize))),
        }
        if self.width() > width {
            self.cells.truncate(width);
            self.cells.truncate(self.width());
        }
        self.reach = self.cells.len();
    }

    pub fn reads_as_comment(&self) -> bool {
        let glyphs = self.cells.iter().map(|cell| cell.glyph).skip_while(|&glyph| glyph == ' ');
        glyphs.take(2).eq(['/', '/'])
    }

    pub fn write_to(&self, text: &mut String) {
        text.push_str(&self.comments);
        text.extend(self.cells.iter().map(|cell| cell.glyph));
        text.push_str(&self.ending);
    }

    pub fn bytes(&self) -> usize {
        size_of::<Row>() + self.comments.len() + size_of_val(&*self.cells)
    }
}

/// Rows are equal if they are written the same.
impl PartialEq for Row {
    fn eq(&self, other: &Row) -> bool {
        (&self.comments, &self.cells, &self.ending)
            == (&other.comments, &other.cells, &other.ending)
    }
}

impl Cell {
    fn sky(glyph: char) -> Self {
        Cell { glyph, tile: Tile::Sky }
    }

    fn is_blank(self) -> bool {
        matches!(self.glyph, ' ' | '\t')
    }
}
