//! Gathers tiles into rows, whatever form they were written in, and holds them to the limits.

use crate::map::diagnostic::{Diagnostic, Errors, Place, quoted};
use crate::map::legend::Glyphs;
use crate::map::places::Places;
use crate::map::text::{Line, PlaceFinder};
use crate::map::{Tile, TilePos};

pub(crate) const LONGEST_SIDE: usize = 65_535;
pub(crate) const MOST_TILES: usize = 16_000_000;

/// A grid that is being read.
pub(in crate::map) struct Rows<'a> {
    pub glyphs: Glyphs<'a>,
    /// The header's `width:`.
    pub given_width: Option<usize>,
    pub errors: &'a mut Errors,
    /// The rows one after another, each only as long as it was written.
    tiles: Vec<Tile>,
    lengths: Vec<usize>,
    width: usize,
    /// Blank rows since the last written one. They count only if another follows.
    blank_rows: usize,
    /// Where the present row begins in `tiles`, and its length up to its last written tile.
    row_start: usize,
    written: usize,
    start: Option<(TilePos, Place)>,
    places: Places,
    finder: PlaceFinder,
}

/// A whole grid.
pub(in crate::map) struct Sheet {
    pub width: usize,
    pub tiles: Vec<Tile>,
    pub start: Option<TilePos>,
    pub places: Places,
}

impl<'a> Rows<'a> {
    pub fn new(glyphs: Glyphs<'a>, given_width: Option<usize>, errors: &'a mut Errors) -> Self {
        Rows {
            glyphs,
            given_width,
            errors,
            tiles: Vec::new(),
            lengths: Vec::new(),
            width: given_width.unwrap_or(0),
            blank_rows: 0,
            row_start: 0,
            written: 0,
            start: None,
            places: Places::default(),
            finder: PlaceFinder::default(),
        }
    }

    /// Cells in the present row so far.
    pub fn length(&self) -> usize {
        self.tiles.len() - self.row_start
    }

    /// Notes that the next tile is written at `part`, a slice of `line`.
    pub fn locate(&mut self, line: Line<'_>, part: &str) {
        if self.row() < LONGEST_SIDE && self.length() < LONGEST_SIDE {
            self.places.note(self.position(), self.finder.advance(line, part));
        }
    }

    /// Adds the tile for `cell`, a slice of `line` that should be one glyph or blank.
    pub fn push(&mut self, line: Line<'_>, cell: &str) {
        if cell.is_empty() || cell == " " {
            return self.tiles.push(Tile::Sky);
        }
        let tile = cell.parse().ok().and_then(|glyph| self.glyphs.tile(glyph));
        if tile.is_none() {
            self.errors.add(|| not_a_glyph(line, cell, &self.glyphs));
        }
        self.push_tile(line, cell, tile.unwrap_or_default());
    }

    /// Adds `tile`, which is written at `cell`, a slice of `line`.
    #[inline]
    pub fn push_tile(&mut self, line: Line<'_>, cell: &str, tile: Tile) {
        match (tile, self.start) {
            (Tile::Start, None) => self.start = Some((self.position(), line.place_of(cell))),
            (Tile::Start, Some((_, first))) => self.errors.add(|| {
                let error = line.error(cell, "a second start");
                error.suggest(format!("keep only one; the first is at {first}"))
            }),
            _ => {}
        }
        self.tiles.push(tile);
        self.written = self.length();
    }

    /// Adds all of `text` at once, unless it holds a glyph that needs [`Rows::push`].
    pub fn try_push_plain(&mut self, text: &str) -> bool {
        let before = self.tiles.len();
        if !self.glyphs.try_extend(&mut self.tiles, text) {
            self.tiles.truncate(before);
            return false;
        }
        let written = text.trim_end_matches(' ').len();
        if written > 0 {
            self.written = before - self.row_start + written;
        }
        true
    }

    /// Ends the present row, which was written at `text` of `line`.
    pub fn end_row(&mut self, line: Line<'_>, text: &str) -> Result<(), Diagnostic> {
        let length = std::mem::take(&mut self.written);
        self.row_start += length;
        self.tiles.truncate(self.row_start);
        if length == 0 {
            match self.lengths.is_empty() {
                true => self.places = Places::default(),
                false => self.blank_rows += 1,
            }
            return Ok(());
        }

        if let Some(width) = self.given_width.filter(|&width| length > width) {
            let message = || format!("this row has {length} tiles, but `width:` is {width}");
            self.errors.add(|| line.error(text, message()));
        }
        self.width = self.width.max(length);
        let height = self.row() + 1;
        if let Some(excess) = excess(self.width, height) {
            return Err(line.error(text, excess));
        }
        self.lengths.resize(height - 1, 0);
        self.lengths.push(length);
        self.blank_rows = 0;
        Ok(())
    }

    /// Fills short rows with sky.
    pub fn finish(self) -> Result<Sheet, Diagnostic> {
        let Rows { mut tiles, lengths, width, start, places, .. } = self;
        if lengths.is_empty() {
            let error = Diagnostic::of_file("the map has no grid");
            return Err(error.suggest("`skyhop new FILE` writes a map to start from"));
        }
        // From the last row back, each moves to its place without covering one that has not.
        let mut end = self.row_start;
        tiles.resize(width * lengths.len(), Tile::Sky);
        for (row, length) in lengths.into_iter().enumerate().rev() {
            if end != (row + 1) * width {
                tiles.copy_within(end - length..end, row * width);
                tiles[row * width + length..(row + 1) * width].fill(Tile::Sky);
            }
            end -= length;
        }
        Ok(Sheet { width, tiles, start: start.map(|(at, _)| at), places })
    }

    fn row(&self) -> usize {
        self.lengths.len() + self.blank_rows
    }

    fn position(&self) -> TilePos {
        TilePos::new(self.length() as i32, self.row() as i32)
    }
}

/// Names the limit that a grid of this size is past, if there is one.
pub(in crate::map) fn excess(width: usize, height: usize) -> Option<&'static str> {
    if width > LONGEST_SIDE {
        Some("the map is wider than the limit of 65,535 tiles on a side")
    } else if height > LONGEST_SIDE {
        Some("the map is taller than the limit of 65,535 tiles on a side")
    } else {
        (width * height > MOST_TILES)
            .then_some("the map is larger than the limit of 16 million tiles")
    }
}

fn not_a_glyph(line: Line<'_>, cell: &str, glyphs: &Glyphs<'_>) -> Diagnostic {
    let Ok(glyph) = cell.parse::<char>() else {
        let error = line
            .error(cell, format!("the cell {} is not one glyph or a whole number", quoted(cell)));
        return error.suggest("in a separated grid, each cell is one of those, or empty");
    };
    let code = format!("U+{:04X}", u32::from(glyph));
    let (message, suggestion) = match glyph {
        '\t' => (
            "a tab in a grid of glyphs".to_owned(),
            "use spaces, since editors differ on how wide a tab is".to_owned(),
        ),
        '\u{a0}' | '\u{2007}' | '\u{202f}' => {
            (format!("a no-break space ({code})"), "use an ordinary space or `.`".to_owned())
        }
        '\0' | char::REPLACEMENT_CHARACTER => {
            ("a byte that is not UTF-8 text".to_owned(), "save the file as UTF-8".to_owned())
        }
        ',' | ';' => (
            format!("unknown glyph `{glyph}`"),
            "to separate cells, put one between every two, in every row".to_owned(),
        ),
        // Escaping leaves alone exactly what can be seen.
        _ if !glyph.is_ascii_graphic() && glyph.escape_debug().len() > 1 => {
            (format!("an invisible character ({code})"), "delete it, or use a space".to_owned())
        }
        _ => (format!("unknown glyph `{glyph}`"), how_to_name(glyph, glyphs)),
    };
    line.error(cell, message).suggest(suggestion)
}

fn how_to_name(glyph: char, glyphs: &Glyphs<'_>) -> String {
    let usual = Tile::usually_meant_by(glyph);
    let advice = format!("name its tile above the grid or in --legend, as in `{usual}: {glyph}`");
    match glyphs.withheld(glyph) {
        Some(ours) => format!(
            "with no `@` and no sky of skyhop's, the map seems to be another game's: {advice} or `{ours}: {glyph}`"
        ),
        None => format!("to use it, {advice}"),
    }
}
