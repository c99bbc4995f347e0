//! Which glyph stands for which tile.

use std::path::Path;

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::diagnostic::{LoadError, ParseError};
use super::header::Header;
use super::tile::Tile;
use super::{parse, text};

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
}

/// A legend's glyphs on top of the default ones, ready to be looked up.
pub(super) struct Glyphs<'a> {
    ascii: [Option<Tile>; 128],
    given: &'a FxHashMap<char, Tile>,
}

impl Legend {
    /// Reads a file of header lines.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        text::load(path.as_ref(), str::parse)
    }
}

impl std::str::FromStr for Legend {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::legend(text::lines(text))
    }
}

impl<'a> Glyphs<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        let letters = Tile::iter().flat_map(|tile| {
            [tile.glyph().to_ascii_lowercase(), tile.glyph().to_ascii_uppercase()]
                .map(|glyph| (glyph, tile))
        });
        let digits = ('0'..).zip([Tile::Sky, Tile::Earth, Tile::Crate, Tile::SkyIsland]);
        let given = legend.glyphs.iter().map(|(&glyph, &tile)| (glyph, tile));
        let mut ascii = [None; 128];
        for (glyph, tile) in letters.chain(digits).chain([(' ', Tile::Sky)]).chain(given) {
            if let Some(slot) = ascii.get_mut(glyph as usize) {
                *slot = Some(tile);
            }
        }
        Glyphs { ascii, given: &legend.glyphs }
    }

    #[inline]
    pub fn tile(&self, glyph: char) -> Option<Tile> {
        match self.ascii.get(glyph as usize) {
            Some(&tile) => tile,
            None => self.given.get(&glyph).copied(),
        }
    }

    /// Whether a legend line names `glyph`.
    pub fn is_given(&self, glyph: char) -> bool {
        self.given.contains_key(&glyph)
    }
}
