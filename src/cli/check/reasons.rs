//! What `check` says is in the way, with the map's lines and a caret.

use std::io;
use std::path::Path;

use serde::Serialize;

use crate::cli::output::{print_at, print_line};
use crate::map::{Map, Place, TilePos, text};
use crate::solver::{Obstacle, ObstacleKind, Report};

/// The most rows that are shown above and below an obstacle, and the columns on either side.
const ROWS: i32 = 10;
const COLUMNS: i32 = 16;
/// The most columns that are shown.
const WIDEST: i32 = 72;

#[derive(Debug, Serialize)]
pub struct Reason {
    kind: &'static str,
    #[serde(flatten)]
    place: Place,
    message: String,
    #[serde(skip)]
    excerpt: Vec<String>,
}

impl Reason {
    /// Those of a map that was read from `text`.
    pub fn all(map: &Map, text: &str, report: &Report) -> Vec<Reason> {
        let reason = |obstacle: Obstacle| Reason {
            kind: obstacle.kind.into(),
            place: map.place(obstacle.at),
            message: obstacle.to_string(),
            excerpt: excerpt(map, text, &obstacle, report.furthest),
        };
        report.obstacles(map).into_iter().map(reason).collect()
    }

    pub fn print(&self, path: &Path) -> io::Result<()> {
        print_at(path, self.place, &self.message)?;
        self.excerpt.iter().try_for_each(|line| print_line(format_args!("  {line}")))
    }
}

/// The rows around `obstacle`, as far as that of the `player`, with a row of carets under it.
fn excerpt(map: &Map, text: &str, obstacle: &Obstacle, player: TilePos) -> Vec<String> {
    let row = obstacle.at.row.clamp(0, map.height() - 1);
    let above = if let ObstacleKind::Wall { height } = obstacle.kind { height - 1 } else { 1 };
    let top = (row - above).min(player.row).max(row - ROWS).max(0);
    let bottom = row.max(player.row + 1).min(row + ROWS).min(map.height() - 1);
    let left = (obstacle.at.column - COLUMNS).max(0);
    let end = (obstacle.at.column + obstacle.width + COLUMNS).min(left + WIDEST).min(map.width());

    let margin = map.place(TilePos::new(0, bottom)).line.to_string().len() + 2;
    let mut lines = Vec::new();
    for shown_row in top..=bottom {
        let tiles: Vec<TilePos> =
            (left..end).map(|column| TilePos::new(column, shown_row)).collect();
        let glyphs = as_written(map, text, &tiles)
            .unwrap_or_else(|| tiles.iter().map(|&at| map.tile(at).glyph()).collect());
        let line = map.place(tiles[0]).line;
        lines.push(format!("{line:margin$} | {glyphs}").trim_end().to_owned());
        if shown_row == row {
            let gap = " ".repeat((obstacle.at.column - left) as usize);
            let carets = "^".repeat(obstacle.width.min(end - obstacle.at.column).max(1) as usize);
            lines.push(format!("{:margin$} | {gap}{carets}", ""));
        }
    }
    lines
}

/// The author's own text for `tiles` of one row, if it has one plain character for each.
fn as_written(map: &Map, text: &str, tiles: &[TilePos]) -> Option<String> {
    let first = map.place(tiles[0]);
    let is_in_step = |(&at, column): (&TilePos, u32)| map.place(at) == Place { column, ..first };
    let line = text::lines(text).nth(first.line as usize - 1)?;
    let glyphs: String =
        line.text.chars().skip(first.column as usize - 1).take(tiles.len()).collect();
    let is_plain = glyphs.chars().all(|glyph| glyph == ' ' || glyph.is_ascii_graphic());
    (is_plain && tiles.iter().zip(first.column..).all(is_in_step)).then_some(glyphs)
}
