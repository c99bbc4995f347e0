//! Which glyph stands for which tile.

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::header::Header;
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
