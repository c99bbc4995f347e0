//! Whether a map's header and its grid fit each other: the boss, the signs and the coins.

use strum::IntoEnumIterator;

use crate::map::diagnostic::{Diagnostic, Place};
use crate::map::places::KeyLines;
use crate::map::text::{Line, counted};
use crate::map::{Fight, Map, Tile, TilePos};

/// Gives the first misfit of `map`, which was read from `lines`.
pub(super) fn check<'a>(
    map: &Map,
    mut lines: impl Iterator<Item = Line<'a>>,
) -> Result<(), Diagnostic> {
    let keys = &map.places.keys;
    let Some((place, message, suggestion)) =
        boss(map).or_else(|| signs(map, keys)).or_else(|| coins(map, keys))
    else {
        return Ok(());
    };
    let line = lines.find(|line| line.number == place.line);
    let cell = line.and_then(|line| {
        let line = line.whole();
        let (start, glyph) = line.text.char_indices().nth(place.column as usize - 1)?;
        Some(line.error(&line.text[start..start + glyph.len_utf8()], &message))
    });
    Err(cell.unwrap_or_else(|| Diagnostic::at_place(place, message)).suggest(suggestion))
}

/// Where it is, what is wrong, and what would put it right.
type Misfit = (Place, String, String);

fn boss(map: &Map) -> Option<Misfit> {
    let arena = map.things.arena?;
    let mut bosses = map.grid.features().filter(|&(_, tile)| tile == Tile::Boss);
    let first = map.place(bosses.next()?.0);
    if let Some((second, _)) = bosses.next() {
        let suggestion = format!("a map has one boss, and the first is on line {}", first.line);
        return Some((map.place(second), "a second boss".to_owned(), suggestion));
    }
    if map.header.fight.is_none() {
        let fights: Vec<String> = Fight::iter().map(|fight| fight.to_string()).collect();
        let suggestion = format!("add a `fight:` line with one of: `{}`", fights.join("`, `"));
        return Some((first, "the map does not say which boss this is".to_owned(), suggestion));
    }
    let floor = map.tile(arena.home.offset(0, 1));
    (!floor.is_floor()).then(|| {
        let suggestion = "put it above a level floor, which is its arena".to_owned();
        (first, "the boss has no floor to stand on".to_owned(), suggestion)
    })
}

fn signs(map: &Map, keys: &KeyLines) -> Option<Misfit> {
    let (signs, says) = (map.things.signs.len(), map.header.says.len());
    let message =
        format!("the map has {} and {}", counted(signs, "sign"), counted(says, "`say:` line"));
    if let Some(&silent) = map.things.signs.get(says) {
        let suggestion = "give each sign a `say:` line, from left to right; if this is another tile, name it, as in `crate: ?`";
        return Some((map.place(silent), message, suggestion.to_owned()));
    }
    (says > signs).then(|| {
        let suggestion = "put a `?` where this is to be read, or remove it".to_owned();
        (start_of(keys.says.get(signs).copied(), map), message, suggestion)
    })
}

fn coins(map: &Map, keys: &KeyLines) -> Option<Misfit> {
    (map.header.needs_coins && map.coins() == 0).then(|| {
        let message = "the goal is the coins, but the map has none".to_owned();
        (start_of(keys.goal, map), message, "put an `o` where each coin is".to_owned())
    })
}

/// The start of a header line, or of the grid if a legend gave that line.
fn start_of(line: Option<u32>, map: &Map) -> Place {
    line.map_or_else(|| map.place(TilePos::new(0, 0)), |line| Place { line, column: 1 })
}
