//! The names above ghosts. They need not be ASCII, so they go straight into the frame.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use smallvec::SmallVec;
use unicode_width::UnicodeWidthStr;

use super::scale::Spot;
use super::scene::Ghost;
use super::viewport::Viewport;

/// Writes each name over its ghost, or as little higher as keeps it off the other names and off the
/// player, whose bottom-left character is at `player`. `viewport` is what fills `area`.
pub(super) fn draw(
    frame: &mut Buffer,
    area: Rect,
    viewport: &Viewport,
    ghosts: &[Ghost],
    player: Spot,
) {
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
            let style = Style::new().fg(viewport.canvas.depth().colour(ghost.outfit.colour.fur()));
            frame.set_string(area.x + left as u16, area.y + y as u16, ghost.name, style);
        }
    }
}
