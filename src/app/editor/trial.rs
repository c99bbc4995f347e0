//! Playing the level that is being drawn. It sets no record.

use std::time::Instant;

use super::path::Path;
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::level::{Level, LevelId};
use crate::app::screens::attempt::{Attempt, Wish};
use crate::app::screens::widgets::{self, Pen};
use crate::map::{Map, Shape, Terrain, Tile, TileArea, TilePos};
use crate::term::{Key, KeyAction, KeyEvent, MouseAction, MouseEvent};
use crate::view::Frame;
use crate::view::art::interface::{GOLD, TEXT};

/// How far to each side of the cursor a place to stand is looked for.
const SEARCH_COLUMNS: i32 = 12;
/// A baddy within this many columns leaves no time to find the keys.
const CLEAR_COLUMNS: i32 = 4;

pub struct Trial {
    pub attempt: Attempt,
    pub trail: Path,
    /// The row of the screen that says how to go back.
    bar: u16,
}

impl Trial {
    /// A game of `map`, whose top-left tile is the document's `corner`, from near its tile `from`.
    pub fn new(
        map: Map,
        name: &str,
        corner: TilePos,
        from: Option<TilePos>,
        context: &mut Context,
    ) -> Self {
        let from = from.and_then(|from| place_to_start(&map, from)).filter(|&at| at != map.start());
        let map = from.and_then(|at| map.clone().starting_at(at).ok()).unwrap_or(map);
        context.controls.let_go();
        let attempt = Attempt::new(Level::with_id(LevelId::Named(name.into()), map), None, context);
        Trial { attempt, trail: Path::new(corner), bar: u16::MAX }
    }

    /// Gives whether the key asks to go back to drawing.
    pub fn key(&mut self, event: KeyEvent, context: &mut Context) -> bool {
        if matches!(event.key, Key::Tab | Key::Escape) {
            return event.action == KeyAction::Press;
        }
        match self.attempt.key(event, context) {
            Some(Wish::Leave | Wish::GoOn) => return true,
            Some(Wish::Pause | Wish::Help) => self.attempt.freeze(context),
            Some(Wish::Restart) => {
                self.trail.dots.clear();
                self.attempt.restart(context);
            }
            None => {}
        }
        false
    }

    /// A click on the bar goes back too, and so does any once the cheering is over.
    pub fn is_left_by(&self, event: MouseEvent) -> bool {
        matches!(event.action, MouseAction::Press(_))
            && (event.at.y == self.bar || self.attempt.has_celebrated())
    }

    pub fn is_running(&self) -> bool {
        self.attempt.is_running() && !self.attempt.has_celebrated()
    }

    pub fn tick(&mut self, time: Instant, context: &mut Context) {
        let events = self.attempt.tick(time, context);
        self.trail.note(&self.attempt.state, events);
    }

    pub fn draw(&mut self, context: &Context, frame: &mut Frame) {
        self.attempt.draw_level("trying it", context, frame);
        self.bar = frame.area.bottom() - 1;
        let (pen, bindings) = (Pen(context.depth()), &context.settings.bindings);
        let [left, right, jump, restart] =
            [Control::Left, Control::Right, Control::Jump, Control::Restart]
                .map(|it| bindings.name(it));
        let (back, again) = (("tab", "back to drawing"), (&*restart, "again"));
        let line = match self.attempt.state.won_at() {
            _ if self.attempt.is_frozen() => return self.attempt.draw_keys(context, frame),
            Some(time) => {
                let cheer = pen.span(GOLD, format!("You finished it in {time}! "));
                [cheer].into_iter().chain(pen.keys(&[back, again])).collect()
            }
            None => {
                let run = format!("{left}/{right}");
                let keys = pen.keys(&[back, (&run, "run"), (&jump, "jump"), again]);
                let is_from_start = self.attempt.level.map.start.asked.is_none();
                let from = if is_from_start { "From the start:" } else { "From the cursor:" };
                let fits = from.len() + keys.width() <= frame.area.width.into();
                fits.then(|| pen.span(TEXT, from)).into_iter().chain(keys).collect()
            }
        };
        widgets::bar(frame, pen.0, line);
    }
}

/// The cursor is often on what was just drawn, or over a pit. The game then starts on top of the
/// one, or beside the other, and a few steps from any baddy if the walls leave room.
fn place_to_start(map: &Map, cursor: TilePos) -> Option<TilePos> {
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
