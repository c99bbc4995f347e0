//! Where a trial from the cursor begins.

use crate::map::{Map, Shape, Terrain, Tile, TileArea, TilePos};

/// How far to each side of the cursor a place to stand is looked for.
const SEARCH_COLUMNS: i32 = 12;
/// A baddy within this many columns leaves no time to find the keys.
const CLEAR_COLUMNS: i32 = 4;

/// The cursor is often on what was just drawn, or over a pit. The game then starts on top of the
/// one, or beside the other, and a few steps from any baddy if the walls leave room.
pub fn place_to_start(map: &Map, cursor: TilePos) -> Option<TilePos> {
    let row = cursor.row.clamp(0, map.height() - 1);
    let column = cursor.column.clamp(0, map.width() - 1);
    let is_deadly =
        |at| matches!(map.tile(at), Tile::Spikes | Tile::Walker | Tile::Urchin | Tile::Crusher);
    let holds = |at| map.tile(at).is_floor() || map.tile(at).terrain() == Terrain::Water;
    let in_column = |column| {
        let mut upward = (0..=row).rev().map(|row| TilePos::new(column, row));
        let free = upward.find(|&at| !map.tile(at).is_floor())?;
        let mut downward = (free.row..map.height()).map(|row| TilePos::new(column, row));
        let end = downward.find(|&at| holds(at) || is_deadly(at) || map.tile(at) == Tile::Door)?;
        holds(end).then_some((free, end))
    };
    let columns = (0..=SEARCH_COLUMNS).flat_map(|away| [column - away, column + away]);
    let places = columns.filter(|column| (0..map.width()).contains(column)).filter_map(in_column);
    let (nearest, _) = places.clone().next()?;

    let is_clear = |&(free, end): &(TilePos, TilePos)| {
        let (first, last) = (free.offset(-CLEAR_COLUMNS, -1), end.offset(CLEAR_COLUMNS, -1));
        free == map.start()
            || !TileArea { first, last }.tiles().any(|at| map.tile(at).is_roaming_baddy())
    };
    let is_in_reach = |&(free, _): &(TilePos, TilePos)| {
        let way = TileArea::single(nearest).including(TilePos::new(free.column, nearest.row));
        let stops = |tile: Tile| tile == Tile::Door || tile.terrain().shape() == Shape::Solid;
        !way.tiles().any(|at| stops(map.tile(at)))
    };
    // From the start's side, the author meets the baddy as a player will.
    let onward = (nearest.column - map.start().column).signum();
    let clear = places.filter(is_in_reach).filter(is_clear).map(|(free, _)| free);
    Some(clear.min_by_key(|at| (at.column - nearest.column) * onward > 0).unwrap_or(nearest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_from_the_cursor_starts_clear_of_baddies_where_the_walls_allow() {
        let column = |row: &str, cursor| {
            let map = format!("{row}\n{}\n", "#".repeat(row.len())).parse().unwrap();
            place_to_start(&map, TilePos::new(cursor, 0)).unwrap().column
        };
        for baddy in ["W", "U", "F"] {
            assert_eq!(column(&format!("@.......{baddy}.......D"), 8), 3);
        }
        assert_eq!(column("@.....X.W.......D", 8), 13);
        assert_eq!(column("@.....X.W.X.....D", 8), 7);
        assert_eq!(column("@.......W.......D", 9), 3);
        assert_eq!(column("@.....X.W..D.....", 8), 7);
        assert_eq!(column("@.W.............D", 0), 0);
        assert_eq!(column("@...............D", 8), 8);
    }
}
