//! A document as text that reads back as the same tiles.

use std::sync::Arc;

use super::row::Cell;
use super::{Document, line};
use crate::map::diagnostic::{Diagnostic, ParseError};
use crate::map::{Map, Tile, TileArea, TilePos};

impl Document {
    /// The text, and what it reads as.
    ///
    /// Tiles can happen to look like a comment, a title or spaced digits. Only then is more
    /// changed than was edited, and as little more as makes them read as tiles.
    pub(crate) fn write(&self) -> (String, Result<Map, ParseError>) {
        let attempt = |document: &Document| {
            let text = document.text();
            let misread = || Diagnostic::of_file("the rows read as another form of map").into();
            let map = Map::parse(&text, self.head.below());
            (text, map.and_then(|map| self.holds(&map).then_some(map).ok_or_else(misread)))
        };
        let document = self.clone().without_false_comments();
        let plain = attempt(&document);
        if plain.1.is_ok() {
            return plain;
        }
        let cures: [fn(Document) -> Document; 2] = [Document::named, Document::dotted];
        let mut cured = cures.into_iter().map(|cure| attempt(&cure(document.clone())));
        cured.find(|(_, map)| map.is_ok()).unwrap_or_else(|| {
            // With both, the rows are surely read as tiles, so an error is about the tiles.
            let (text, map) = attempt(&document.clone().named().dotted());
            (if map.is_ok() { text } else { plain.0 }, map)
        })
    }

    fn text(&self) -> String {
        let document = self.clone().with_edges_marked();
        let (mut text, ending) = (document.head.to_string(), document.head.ending());
        for row in &document.rows {
            line::end_last(&mut text, ending);
            row.write_to(&mut text);
        }
        if !document.foot.is_empty() {
            line::end_last(&mut text, ending);
        }
        text + &document.foot
    }

    /// Blank rows and spaces at the edges do not count, so some sky there must be written out.
    fn with_edges_marked(mut self) -> Self {
        let TileArea { first, last } = self.area;
        for row in [first.row, last.row] {
            if self.rows[(row - first.row) as usize].width() == 0 {
                self.mark_sky(TilePos::new(first.column, row));
            }
        }
        let (widest, row) =
            self.rows.iter().map(|row| row.width()).zip(first.row..).max().unwrap_or_default();
        // A lone row under `width:` is read as cells to be cut into rows, so it has to be whole.
        let stated = self.head.legend().width.filter(|_| self.rows.len() > 1);
        if widest.max(stated.unwrap_or(0)) < self.area.width() as usize {
            // The row that was just cut short is the one to change, if there is one.
            let cut = self.rows.iter().rposition(|row| row.reach == self.area.width() as usize);
            self.mark_sky(TilePos::new(last.column, cut.map_or(row, |cut| first.row + cut as i32)));
        }
        self
    }

    fn mark_sky(&mut self, at: TilePos) {
        let glyph = self.glyph_except(Tile::Sky, ' ');
        self.put(at, Cell { glyph, tile: Tile::Sky });
    }

    /// A row that begins with two rising slopes would be a comment.
    fn without_false_comments(mut self) -> Self {
        for index in 0..self.rows.len() {
            if self.rows[index].reads_as_comment() {
                let at = self.locate(TilePos::new(0, index as i32));
                let Cell { glyph, tile } = self.rows[index].cells[0];
                let glyph = self.glyph_except(tile, glyph);
                self.put(at, Cell { glyph, tile });
            }
        }
        self
    }

    /// Once a map has a name, its first row is not taken for a title.
    fn named(mut self) -> Self {
        if self.value("name").is_none() {
            _ = self.set_value("name", "Untitled");
        }
        self
    }

    fn dotted(mut self) -> Self {
        let glyph = self.glyph_except(Tile::Sky, ' ');
        for row in &mut self.rows {
            let width = row.width();
            let cells = Arc::make_mut(row).cells[..width].iter_mut();
            cells.filter(|cell| cell.glyph == ' ').for_each(|cell| cell.glyph = glyph);
        }
        self
    }
}
