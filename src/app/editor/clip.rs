//! A piece of a map, lifted to be put down elsewhere.

use std::collections::BTreeMap;

use crate::map::{Document, Tile, TileArea, TilePos};

/// Its sky is see-through.
#[derive(Clone)]
pub struct Clip {
    /// Where it came from.
    pub area: TileArea,
    tiles: Vec<(TilePos, Tile)>,
    signs: BTreeMap<TilePos, String>,
    fight: Option<String>,
}

impl Clip {
    pub fn of(document: &Document, area: TileArea) -> Self {
        let tiles: Vec<_> = document.drawn().filter(|&(at, _)| area.contains(at)).collect();
        let signs = document.signs().into_iter().filter(|&(at, _)| area.contains(at)).collect();
        let has_boss = tiles.iter().any(|&(_, tile)| tile == Tile::Boss);
        let fight = document.value("fight").filter(|_| has_boss).map(str::to_owned);
        Clip { area, tiles, signs, fight }
    }

    /// A map has only one start and one boss, so a copy leaves them where they are.
    pub fn without_unique(mut self) -> Self {
        self.tiles.retain(|(_, tile)| !matches!(tile, Tile::Start | Tile::Boss));
        Clip { fight: None, ..self }
    }

    /// What to paint, to clear the place that it came from.
    pub fn hole(&self) -> Vec<(TilePos, Tile)> {
        self.tiles.iter().map(|&(at, _)| (at, Tile::Sky)).collect()
    }

    /// This piece, as if it had come from so far away.
    pub fn moved(&self, columns: i32, rows: i32) -> Self {
        let moved = |at: TilePos| at.offset(columns, rows);
        Clip {
            area: TileArea { first: moved(self.area.first), last: moved(self.area.last) },
            tiles: self.tiles.iter().map(|&(at, tile)| (moved(at), tile)).collect(),
            signs: self.signs.iter().map(|(&at, words)| (moved(at), words.clone())).collect(),
            fight: self.fight.clone(),
        }
    }

    pub fn tiles(&self) -> &[(TilePos, Tile)] {
        &self.tiles
    }

    /// Gives its signs and its boss their header lines, once its tiles are in `document`.
    pub fn restore_header(&self, document: &mut Document) {
        if !self.signs.is_empty() {
            let mut signs = document.signs();
            signs.extend(self.signs.clone());
            document.set_signs(&signs);
        }
        // The name was right where it came from.
        self.fight.iter().for_each(|fight| _ = document.set_value("fight", fight));
    }
}
