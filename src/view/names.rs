//! The names above ghosts. They need not be ASCII, so they cannot be drawn on a canvas.

use std::ops::Range;

use ratatui::layout::Position;
use ratatui::style::Style;
use smallvec::SmallVec;
use unicode_width::UnicodeWidthStr;

use super::scale::Spot;
use super::scene::Ghost;
use super::viewport::Viewport;

/// A name, and where on the canvas it starts.
pub(super) struct Label<'a> {
    pub at: Position,
    pub text: &'a str,
    pub style: Style,
}

/// Puts each name over its ghost, or as little higher as keeps it off the other names and off the
/// player, whose bottom-left character is at `player`.
pub(super) fn place<'a>(viewport: &Viewport, ghosts: &[Ghost<'a>], player: Spot) -> Vec<Label<'a>> {
    let mut labels = Vec::new();
    // A hero with their ears up is half as tall again as a tile.
    let (rows, player) = (viewport.scale.rows() * 3 / 2, player - viewport.origin);
    let mut taken: SmallVec<[(i32, Range<i32>); 8]> =
        (0..rows).map(|up| (player.y - up, player.x..player.x + rows + 1)).collect();
    for ghost in ghosts.iter().filter(|ghost| !ghost.name.is_empty()) {
        let feet = viewport.scale.standing(ghost.player.feet, 1) - viewport.origin;
        let (width, window) = (ghost.name.width() as i32, viewport.canvas.width());
        if !(0..window).contains(&feet.x)
            || width > window
            || feet.y - rows >= viewport.canvas.height()
        {
            continue;
        }
        let left = (feet.x - width / 2).clamp(0, window - width);
        let is_free = |&y: &i32| {
            !taken
                .iter()
                .any(|(row, span)| *row == y && span.start <= left + width && left <= span.end)
        };
        if let Some(y) = (0..=feet.y - rows).rev().find(is_free) {
            taken.push((y, left..left + width));
            let (at, fur) = (Position::new(left as u16, y as u16), ghost.outfit.colour.fur());
            let style = Style::new().fg(viewport.canvas.depth().colour(fur));
            labels.push(Label { at, text: ghost.name, style });
        }
    }
    labels
}
