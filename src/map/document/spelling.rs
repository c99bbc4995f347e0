//! The glyphs that an author likes.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::row::Row;
use crate::map::tile::Tile;

/// The glyph that a text used most for each tile, when it was read.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Spelling(FxHashMap<Tile, char>);

impl Spelling {
    pub fn of(rows: &[Arc<Row>]) -> Self {
        let mut counts: FxHashMap<(Tile, char), usize> = FxHashMap::default();
        for run in rows.iter().flat_map(|row| row.cells[..row.width()].chunk_by(PartialEq::eq)) {
            *counts.entry((run[0].tile, run[0].glyph)).or_default() += run.len();
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&((_, glyph), count)| (count, Reverse(glyph)));
        // The commonest comes last, and so stays.
        Spelling(counts.into_iter().map(|(spelled, _)| spelled).collect())
    }

    pub fn usual(&self, tile: Tile) -> Option<char> {
        self.0.get(&tile).copied()
    }
}
