//! Where in its file each tile was written.

use super::diagnostic::Place;
use super::grid::TilePos;

/// The places of a grid's tiles, as stretches of evenly spaced cells: most rows are just one.
#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    stretches: Vec<Stretch>,
    pub keys: KeyLines,
}

/// The lines of the map's own text that gave some of its header.
#[derive(Clone, Debug, Default)]
pub(super) struct KeyLines {
    pub says: Vec<u32>,
    pub goal: Option<u32>,
    pub medals: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Stretch {
    first: TilePos,
    place: Place,
    /// Characters from one cell to the next.
    spacing: u32,
}

impl Places {
    /// Notes that the tile `at` was written at `place`. Tiles come in reading order. Those left
    /// out are taken to go on evenly from the ones before, or else one character apart.
    pub fn note(&mut self, at: TilePos, place: Place) {
        if let Some(last) = self.stretches.last_mut()
            && (last.first.row, last.place.line) == (at.row, place.line)
        {
            if at.column == last.first.column + 1 {
                last.spacing = place.column - last.place.column;
            }
            if last.place_of(at) == place {
                return;
            }
        }
        self.stretches.push(Stretch { first: at, place, spacing: 1 });
    }

    pub fn find(&self, at: TilePos) -> Place {
        let order = |at: TilePos| (at.row, at.column);
        let after = self.stretches.partition_point(|stretch| order(stretch.first) <= order(at));
        self.stretches[after - 1].place_of(at)
    }
}

impl Stretch {
    fn place_of(&self, at: TilePos) -> Place {
        let across = self.spacing.saturating_mul((at.column - self.first.column) as u32);
        Place { line: self.place.line, column: self.place.column.saturating_add(across) }
    }
}
