//! Which glyph stands for which tile.

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::header::Header;
use super::numbers::{Ranges, whole_number, without_flips};
use super::start::StartRule;
use super::tile::Tile;

/// Header lines that a map is read on top of: more glyphs for tiles, and any other header key.
/// The default one adds nothing.
///
/// ```
/// use skyhop::map::{Legend, Map, Tile, TilePos};
///
/// let legend: Legend = "sky: -\ncrate: # ?".parse()?;
/// let map = Map::parse("-@-?-\n#####", &legend)?;
/// assert_eq!(map.tile(TilePos::new(3, 0)), Tile::Crate);
/// # Ok::<(), skyhop::map::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Legend {
    pub(super) header: Header,
    /// Cells in a row of a flat list.
    pub(super) width: Option<usize>,
    pub(super) glyphs: FxHashMap<char, Tile>,
    pub(super) numbers: Ranges<Tile>,
    /// Whether someone gave it, so that no folder's legend is looked for.
    pub(super) is_given: bool,
    pub(crate) start_rule: StartRule,
}

/// A legend's glyphs on top of the default ones, ready to be looked up.
#[derive(Clone, Copy)]
pub(super) struct Glyphs<'a> {
    /// The tile for each byte that is a whole glyph.
    bytes: [Option<Tile>; 256],
    legend: &'a Legend,
}

impl Legend {
    /// Whether a legend line names `glyph`.
    pub(super) fn gives(&self, glyph: char) -> bool {
        self.glyphs.contains_key(&glyph)
    }
}

impl<'a> Glyphs<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        let letters = Tile::iter().flat_map(|tile| {
            [tile.glyph().to_ascii_lowercase(), tile.glyph().to_ascii_uppercase()]
                .map(|glyph| (glyph, tile))
        });
        let digits = ('0'..).zip([Tile::Sky, Tile::Earth, Tile::Crate, Tile::SkyIsland]);
        let given = (' '..='~').filter_map(|glyph| Some((glyph, *legend.glyphs.get(&glyph)?)));
        let mut bytes = [None; 256];
        for (glyph, tile) in letters.chain(digits).chain([(' ', Tile::Sky)]).chain(given) {
            bytes[glyph as usize] = Some(tile);
        }
        Glyphs { bytes, legend }
    }

    /// The glyphs to read `rows` with: without the newer defaults if the rows are another game's.
    pub fn for_rows<'r>(
        legend: &'a Legend,
        mut rows: impl Iterator<Item = &'r str> + Clone,
    ) -> Self {
        let mut glyphs = Glyphs::new(legend);
        let gives_sky = legend.glyphs.values().any(|&tile| tile == Tile::Sky);
        let lacks_sky = || {
            legend.width.is_none()
                && !rows.clone().any(|row| row.trim_end().contains([' ', '.', '0']))
        };
        if (gives_sky || lacks_sky()) && !rows.any(|row| row.contains('@')) {
            let withheld = (' '..='~').filter(|&glyph| is_newer(glyph) && !legend.gives(glyph));
            withheld.for_each(|glyph| glyphs.bytes[glyph as usize] = None);
        }
        glyphs
    }

    /// What `glyph` would be by default, had [`Glyphs::for_rows`] not withheld it.
    pub fn withheld(&self, glyph: char) -> Option<Tile> {
        Glyphs::new(self.legend).tile(glyph).filter(|_| self.tile(glyph).is_none())
    }

    /// Whether `letter` suggests words rather than a row. Nearly all letters are glyphs in either
    /// case, but rows are mostly written in the case of the table of tiles.
    pub fn is_strange(&self, letter: char) -> bool {
        self.tile(letter).is_none()
            || letter.is_lowercase() && is_newer(letter) && !self.is_given(letter)
    }

    /// The tile for a table's cell, which is a number or one glyph.
    #[inline]
    pub fn cell(&self, cell: &str) -> Option<Tile> {
        match whole_number(cell) {
            Some(number) => self.number(number),
            None => self.tile(cell.parse().ok()?),
        }
    }

    #[inline]
    pub fn number(&self, number: i64) -> Option<Tile> {
        let exactly = |number: i64| {
            let digit = || self.tile(char::from_digit(number.try_into().ok()?, 10)?);
            self.legend.numbers.get(number).or_else(digit)
        };
        exactly(number).or_else(|| exactly(without_flips(number)))
    }

    #[inline]
    pub fn tile(&self, glyph: char) -> Option<Tile> {
        match glyph.is_ascii() {
            true => self.bytes[glyph as usize],
            false => self.legend.glyphs.get(&glyph).copied(),
        }
    }

    /// Appends a tile for each byte of `text`. They are right only if it says so: when all are
    /// known ASCII glyphs, and none is a start.
    pub fn try_extend(&self, tiles: &mut Vec<Tile>, text: &str) -> bool {
        let before = tiles.len();
        tiles.extend(text.bytes().map(|byte| self.bytes[usize::from(byte)].unwrap_or(Tile::Start)));
        // With no early exit, the compiler compares many tiles at a time.
        tiles[before..].iter().fold(true, |plain, &tile| plain & (tile != Tile::Start))
    }

    /// Whether every character of `text` is a glyph.
    pub fn spell(&self, text: &str) -> bool {
        text.chars().all(|glyph| self.tile(glyph).is_some())
    }

    pub fn is_given(&self, glyph: char) -> bool {
        self.legend.gives(glyph)
    }
}

/// Whether it is a default glyph that came after rules 1. Other games' maps use most of those for
/// other things.
pub(super) fn is_newer(glyph: char) -> bool {
    Tile::NEWER.iter().any(|tile| tile.glyph().eq_ignore_ascii_case(&glyph))
}
