//! A map's text while it is edited. Whatever an edit does not touch stays as its author wrote it.
//!
//! A document need not be a valid map. Its tiles keep their positions when it grows to the left or
//! upward, so its top-left corner need not be 0,0. Clones share their rows.

mod head;
mod line;
mod row;
mod spelling;
#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

use head::Head;
use line::TextLine;
use row::{Cell, Row};
use spelling::Spelling;

use super::diagnostic::ParseError;
use super::grid::{TileArea, TilePos};
use super::header::Header;
use super::legend::Legend;
use super::tile::Tile;
use super::{Map, clean};

/// What a sign says until it is given words of its own.
const NEW_SIGN: &str = "Hello!";

/// A map's text, open for editing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    head: Arc<Head>,
    rows: Vec<Arc<Row>>,
    /// The comments and blank lines under the last row.
    foot: Arc<str>,
    area: TileArea,
    spelling: Arc<Spelling>,
}

impl Document {
    /// Reads `text` on top of `legend`, if it is header lines and then rows of known glyphs.
    pub(crate) fn read(text: &str, legend: &Legend) -> Option<Self> {
        let mut lines = line::split(text).peekable();
        let ending = lines.peek().map(|line| line.ending.clone()).filter(|end| !end.is_empty());
        let above = std::iter::from_fn(|| lines.next_if(|line| Head::admits(line, legend)));
        let head = Head::new(above.collect(), legend, ending.unwrap_or("\n".into())).ok()?;

        let mut lines: Vec<TextLine> = lines.collect();
        let end = lines.iter().rposition(|line| !line.is_comment() && !line.is_blank());
        let foot = lines.split_off(end.map_or(0, |last| last + 1));
        let mut rows = row::read(lines, head.legend())?;
        if rows.is_empty() {
            rows.push(Arc::default());
        }
        let widest = rows.iter().map(|row| row.width()).max().max(head.legend().width);
        let last = TilePos::new(widest.unwrap_or(0).max(1) as i32 - 1, rows.len() as i32 - 1);
        Some(Document {
            spelling: Arc::new(Spelling::of(&rows)),
            head: Arc::new(head),
            rows,
            foot: foot.iter().map(TextLine::to_string).collect::<String>().into(),
            area: TileArea { first: TilePos::new(0, 0), last },
        })
    }

    /// A new text for `map`, which reads back as that map on top of `legend`.
    pub(crate) fn of_map(map: &Map, legend: &Legend) -> Self {
        let plain = Document::read(&map.to_string(), &Legend::default());
        let plain = plain.expect("a written map is rows of known glyphs");
        let mut document =
            Document { head: Arc::new(plain.head.on_top_of(legend)), ..plain.clone() };
        for at in plain.area.tiles() {
            let glyph = document.glyph_for(plain.tile(at));
            document.put(at, Cell { glyph, tile: plain.tile(at) });
        }
        document
    }

    /// Whether `map` has just these tiles.
    pub(crate) fn holds(&self, map: &Map) -> bool {
        (map.width(), map.height()) == (self.area.width(), self.area.height())
            && map.grid.tiles() == self.tiles()
    }

    /// A map to draw, whatever is wrong with the text. With no `@`, it starts at `otherwise`.
    pub(crate) fn sketch(&self, otherwise: Option<TilePos>) -> Map {
        let start = self.find(Tile::Start).next().or(otherwise).map(|at| self.to_grid(at));
        Map::sketch(self.header().clone(), self.area.width() as usize, self.tiles(), start)
    }

    /// Where its tiles are.
    pub(crate) fn area(&self) -> TileArea {
        self.area
    }

    /// The position that `at` has in the map that is written.
    pub(crate) fn to_grid(&self, at: TilePos) -> TilePos {
        at.offset(-self.area.first.column, -self.area.first.row)
    }

    /// The position here of the written map's tile `at`.
    pub(crate) fn locate(&self, at: TilePos) -> TilePos {
        at.offset(self.area.first.column, self.area.first.row)
    }

    /// The tile at `at`. Everything outside is sky.
    pub(crate) fn tile(&self, at: TilePos) -> Tile {
        let TilePos { column, row } = self.to_grid(at);
        let cell = || self.rows.get(usize::try_from(row).ok()?)?.cells.get(column as usize);
        cell().map_or(Tile::Sky, |cell| cell.tile)
    }

    /// Every tile that is not sky, in reading order.
    pub(crate) fn drawn(&self) -> impl Iterator<Item = (TilePos, Tile)> {
        self.rows.iter().zip(0..).flat_map(move |(cells, row)| {
            let cells = cells.cells.iter().zip(0..).filter(|(cell, _)| cell.tile != Tile::Sky);
            cells.map(move |(cell, column)| (self.locate(TilePos::new(column, row)), cell.tile))
        })
    }

    pub(crate) fn find(&self, wanted: Tile) -> impl Iterator<Item = TilePos> {
        self.drawn().filter(move |&(_, tile)| tile == wanted).map(|(at, _)| at)
    }

    /// The tile that typing `glyph` means.
    pub(crate) fn tile_for(&self, glyph: char) -> Option<Tile> {
        self.head.tile(glyph)
    }

    /// The glyph to type for `tile`, unless the legend has left it none.
    pub(crate) fn glyph_to_type(&self, tile: Tile) -> Option<char> {
        self.head.glyphs_of(tile).next()
    }

    /// Puts down tiles, and grows to take those that are not sky. There stays one start and one
    /// boss at most, and the header follows the signs and the boss.
    pub(crate) fn paint(&mut self, tiles: &[(TilePos, Tile)]) {
        let involves = |kind| tiles.iter().any(|&(at, tile)| tile == kind || self.tile(at) == kind);
        let (signs, has_boss) = (involves(Tile::Sign).then(|| self.signs()), involves(Tile::Boss));
        self.resize(self.area_with(tiles));
        for &(at, tile) in tiles {
            if matches!(tile, Tile::Start | Tile::Boss) {
                let others: Vec<TilePos> = self.find(tile).filter(|&other| other != at).collect();
                others.into_iter().for_each(|other| self.set(other, Tile::Sky));
            }
            self.set(at, tile);
        }
        signs.into_iter().for_each(|signs| self.set_signs(&signs));
        if has_boss {
            self.follow_boss();
        }
    }

    /// The area that it would have once `tiles` were painted.
    pub(crate) fn area_with(&self, tiles: &[(TilePos, Tile)]) -> TileArea {
        let drawn = tiles.iter().filter(|&&(_, tile)| tile != Tile::Sky);
        drawn.fold(self.area, |area, &(at, _)| area.including(at))
    }

    /// Makes `area` the whole map. Comments between the rows that go are kept.
    pub(crate) fn crop(&mut self, area: TileArea) {
        let outside = self.drawn().filter(|&(at, _)| !area.contains(at));
        self.paint(&outside.map(|(at, _)| (at, Tile::Sky)).collect::<Vec<_>>());
        self.resize(area);
    }

    pub(crate) fn header(&self) -> &Header {
        &self.head.legend().header
    }

    /// The value of the header line `key`, as it is written.
    pub(crate) fn value(&self, key: &str) -> Option<&str> {
        self.head.values(key).next()
    }

    /// Changes the header line `key`. An empty value removes it, and a wrong one changes nothing.
    pub(crate) fn set_value(&mut self, key: &str, value: &str) -> Result<(), ParseError> {
        let value = clean(value);
        self.set_values(key, Some(value.trim()).filter(|value| !value.is_empty()).as_slice())
    }

    /// What each sign says.
    pub(crate) fn signs(&self) -> BTreeMap<TilePos, String> {
        let words = self.head.values("say").chain(std::iter::repeat(NEW_SIGN));
        self.sign_places().into_iter().zip(words.map(str::to_owned)).collect()
    }

    /// Gives every sign its words from `signs`.
    pub(crate) fn set_signs(&mut self, signs: &BTreeMap<TilePos, String>) {
        let words = |at| signs.get(&at).map(|words| words.trim()).filter(|it| !it.is_empty());
        let words = self.sign_places().into_iter().map(|at| words(at).unwrap_or(NEW_SIGN));
        // Any text will do for a sign.
        _ = self.set_values("say", &words.collect::<Vec<_>>());
    }

    /// The bytes that it holds and `other` does not share.
    pub(crate) fn bytes_beyond(&self, other: &Document) -> usize {
        let shift = self.area.first.row - other.area.first.row;
        let is_shared = |row, index: i32| {
            other.rows.get((index + shift) as usize).is_some_and(|theirs| Arc::ptr_eq(row, theirs))
        };
        let own = self.rows.iter().zip(0..).filter(|&(row, index)| !is_shared(row, index));
        let head = if Arc::ptr_eq(&self.head, &other.head) { 0 } else { self.head.bytes() };
        size_of::<Self>()
            + size_of_val(&*self.rows)
            + head
            + own.map(|(row, _)| row.bytes()).sum::<usize>()
    }

    /// From left to right, then top to bottom, as the `say:` lines go.
    fn sign_places(&self) -> Vec<TilePos> {
        let mut places: Vec<TilePos> = self.find(Tile::Sign).collect();
        places.sort();
        places
    }

    fn follow_boss(&mut self) {
        let has_boss = self.find(Tile::Boss).next().is_some();
        if has_boss != self.header().fight.is_some() {
            _ = self.set_value("fight", if has_boss { "ram" } else { "" });
        }
    }

    fn set_values(&mut self, key: &str, values: &[&str]) -> Result<(), ParseError> {
        if !self.head.values(key).eq(values.iter().copied()) {
            self.head = Arc::new(self.head.with(key, values)?);
        }
        Ok(())
    }

    fn tiles(&self) -> Vec<Tile> {
        let width = self.area.width() as usize;
        let mut tiles = Vec::with_capacity(width * self.rows.len());
        for (row, count) in self.rows.iter().zip(1..) {
            tiles.extend(row.cells.iter().take(width).map(|cell| cell.tile));
            tiles.resize(width * count, Tile::Sky);
        }
        tiles
    }

    fn set(&mut self, at: TilePos, tile: Tile) {
        if self.tile(at) != tile {
            let glyph = self.glyph_for(tile);
            self.put(at, Cell { glyph, tile });
        }
    }

    fn put(&mut self, at: TilePos, cell: Cell) {
        let (TilePos { column, row }, sky) = (self.to_grid(at), self.glyph_for(Tile::Sky));
        Arc::make_mut(&mut self.rows[row as usize]).put(column as usize, cell, sky);
    }

    /// The glyph that the author writes for `tile`, or else one that means it.
    fn glyph_for(&mut self, tile: Tile) -> char {
        let known = self.spelling.usual(tile).filter(|&glyph| self.head.tile(glyph) == Some(tile));
        known.unwrap_or_else(|| self.glyph_except(tile, ' '))
    }

    /// Another glyph for `tile` than `unwanted`, with a new legend line if it takes one.
    fn glyph_except(&mut self, tile: Tile, unwanted: char) -> char {
        let known = self.head.glyphs_of(tile).find(|&glyph| glyph != unwanted);
        known.unwrap_or_else(|| {
            let (head, glyph) = self.head.with_glyph_for(tile);
            self.head = Arc::new(head);
            glyph
        })
    }

    /// Adds sky, or takes it away, on each side.
    fn resize(&mut self, area: TileArea) {
        if area == self.area {
            return;
        }
        let (sky, old) = (self.glyph_for(Tile::Sky), self.area);
        let mut rows: BTreeMap<i32, Arc<Row>> =
            (old.first.row..).zip(self.rows.drain(..)).collect();
        let below = rows.split_off(&(area.last.row + 1));
        let mut kept = rows.split_off(&area.first.row);
        for row in kept.values_mut() {
            let (left, width) = (old.first.column - area.first.column, area.width() as usize);
            if left != 0 || row.cells.len() > width && area.last.column < old.last.column {
                Arc::make_mut(row).shift(left, width, sky);
            }
        }
        let blank = Arc::new(Row::of_sky(area.width() as usize, sky, self.head.ending()));
        let row = |row| kept.remove(&row).unwrap_or_else(|| blank.clone());
        self.rows = (area.first.row..=area.last.row).map(row).collect();

        let comments = |rows: BTreeMap<i32, Arc<Row>>| -> String {
            rows.values().map(|row| row.comments.as_str()).collect()
        };
        Arc::make_mut(&mut self.rows[0]).comments.insert_str(0, &comments(rows));
        self.foot = (comments(below) + &self.foot).into();
        self.area = area;
        if self.head.legend().width.is_some() {
            // Past the limit on a side, the text says so when it is read.
            _ = self.set_value("width", &area.width().to_string());
        }
    }
}
