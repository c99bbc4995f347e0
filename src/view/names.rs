//! The names above ghosts. They need not be ASCII, so they go straight into the frame.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use smallvec::SmallVec;
use unicode_width::UnicodeWidthStr;

use super::Ghost;
use super::art::sprites::GHOST;
use super::paint::Depth;
use super::scale::Spot;
use super::stage::Stage;

/// Writes each name over its ghost, or as little higher as keeps it off the other names and off the
/// player, whose bottom-left character is at `player`. `stage` is what fills `area`.
pub(super) fn draw(
    frame: &mut Buffer,
    area: Rect,
    stage: &Stage,
    ghosts: &[Ghost],
    player: Spot,
    depth: Depth,
) {
    let (rows, player) = (stage.scale.rows(), player - stage.origin);
    let mut taken: SmallVec<[(i32, Range<i32>); 8]> =
        (0..rows).map(|up| (player.y - up, player.x..player.x + rows + 1)).collect();
    for ghost in ghosts.iter().filter(|ghost| !ghost.name.is_empty()) {
        let feet = stage.scale.standing(ghost.player.feet, 1) - stage.origin;
        let (width, window) = (ghost.name.width() as i32, stage.canvas.width());
        if !(0..window).contains(&feet.x)
            || width > window
            || feet.y - rows >= stage.canvas.height()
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
            let style = Style::new().fg(depth.colour(GHOST.ink));
            frame.set_string(area.x + left as u16, area.y + y as u16, ghost.name, style);
        }
    }
}
