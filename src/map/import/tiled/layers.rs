//! What a Tiled map holds, whichever way it was saved.

use std::io::{self, BufReader, Read};

use base64::Engine;

use crate::map::diagnostic::{Diagnostic, Place, quoted};
use crate::map::{Tile, TilePos};

pub(super) struct Drawing {
    /// Columns and rows; `None` for an infinite map, which is as large as what is drawn on it.
    pub size: Option<(u32, u32)>,
    /// From the bottom layer up.
    pub patches: Vec<Patch>,
}

/// A rectangle of cells: a tile layer, a chunk of one, or an object.
pub(super) struct Patch {
    pub corner: TilePos,
    pub width: u32,
    pub height: u32,
    pub cells: Cells,
    /// Where the file has it.
    pub place: Place,
}

pub(super) enum Cells {
    Numbers(Vec<u32>),
    /// Four bytes a number, least first.
    Base64 {
        text: String,
        compression: String,
    },
    /// An object that is named for a tile.
    Named(Tile),
}

/// A thing on an object layer. Its lengths are in pixels.
pub(super) struct Object<'a> {
    /// Its class and its name.
    pub names: [&'a str; 2],
    /// The number of its picture, if it has one.
    pub gid: Option<u32>,
    pub corner: (f64, f64),
    pub size: (f64, f64),
}

/// Refuses a map that is not a grid of squares seen from the side.
pub(super) fn check_orientation(orientation: &str, place: Place) -> Result<(), Diagnostic> {
    if matches!(orientation, "" | "orthogonal") {
        return Ok(());
    }
    let message =
        format!("this Tiled map is {}, and only an orthogonal one is a grid", quoted(orientation));
    Err(Diagnostic::at_place(place, message))
}

impl Object<'_> {
    /// The cells that it covers on a map whose tiles are of `tile_size`. Shapes that are named for
    /// no tile are notes, paths and the like.
    pub fn patch(&self, tile_size: (f64, f64), place: Place) -> Option<Patch> {
        let tile =
            self.names.iter().find_map(|name| Tile::named(name).or_else(|| Tile::meant_by(name)));
        let cells = tile.map(Cells::Named).or(self.gid.map(|gid| Cells::Numbers(vec![gid])))?;
        // A picture hangs above its point, and a shape below.
        let top = self.corner.1 - if self.gid.is_some() { self.size.1.max(1.0) } else { 0.0 };
        let is_one_cell = tile.is_none_or(|tile| tile == Tile::Start);
        let span = |from: f64, length: f64, tile: f64, within: f64| {
            let (first, end) = ((from / tile).round(), ((from + length) / tile).round());
            match end > first && !is_one_cell {
                true => (first as i32, (end - first) as u32),
                false => (((from + length * within) / tile).floor() as i32, 1),
            }
        };
        // One cell is taken at its middle, and just above its feet.
        let (column, width) = span(self.corner.0, self.size.0, tile_size.0, 0.5);
        let (row, height) = span(top, self.size.1, tile_size.1, 0.75);
        Some(Patch { corner: TilePos::new(column, row), width, height, cells, place })
    }
}

/// Gives `take` the numbers of base64 `text`, and stops after `most`: the rest is never unpacked.
pub(super) fn unpack(
    text: &str,
    compression: &str,
    most: u64,
    mut take: impl FnMut(u32),
) -> io::Result<()> {
    let text: String = text.split_ascii_whitespace().collect();
    let packed =
        base64::engine::general_purpose::STANDARD.decode(text).map_err(io::Error::other)?;
    let bytes: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(io::Error::other)?,
        ),
        _ => return Err(io::Error::other(format!("unknown compression {}", quoted(compression)))),
    };
    let (mut bytes, mut number) = (BufReader::new(bytes.take(most * 4)), [0; 4]);
    loop {
        match bytes.read_exact(&mut number) {
            Ok(()) => take(u32::from_le_bytes(number)),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
            Err(error) => return Err(error),
        }
    }
}
