//! The line above the game.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::art::interface::{ACCENT, GOLD, HEADING, QUIET, TEXT};
use super::paint::{Depth, Paint};
use crate::map::Map;
use crate::sim::{Side, State, Ticks};

/// What the status line shows beyond the state of the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Status<'a> {
    /// The level's name, with no control characters.
    pub title: &'a str,
    /// The time to beat.
    pub best: Option<Ticks>,
    /// A medal to go for: its name and its time. In a narrow window it takes the place of `best`.
    pub medal: Option<(&'a str, Ticks)>,
    /// The way that the game is running on a guess that the key is still held.
    pub guess: Option<Side>,
    /// A few words for the right end.
    pub note: &'a str,
}

pub(super) fn draw(
    frame: &mut Buffer,
    area: Rect,
    map: &Map,
    state: &State,
    status: &Status,
    depth: Depth,
) {
    let time = state.won_at().unwrap_or(state.tick).to_string();
    // Hundredths would change, and be sent, on every frame.
    let time = if state.is_won() { &time[..] } else { &time[..time.len() - 1] };
    let coins = format!("$ {}/{}", state.coins, map.coins());
    let best = status.best.map(|best| format!("best {best}")).unwrap_or_default();
    let medal = status.medal.map(|(name, time)| format!("{name} {time}")).unwrap_or_default();
    let (note, note_paint) = match status.guess {
        Some(Side::Left) => ("<< auto-run", ACCENT),
        Some(Side::Right) => ("auto-run >>", ACCENT),
        None => (status.note, QUIET),
    };

    // From the right, each with a fixed width so that nothing jumps about. A narrow window drops
    // the fields that it needs least.
    let coins_width = 2 * map.coins().to_string().len() + 5;
    let note = format!("{note:>11}");
    let fields: [(&str, usize, u16, Paint); 5] = [
        (&note, note.len() + 1, 44, note_paint),
        (
            &best,
            if best.is_empty() { 0 } else { 15 },
            if medal.is_empty() { 70 } else { 100 },
            QUIET,
        ),
        (&medal, if medal.is_empty() { 0 } else { 15 }, 70, QUIET),
        (time, time.len().max(7) + 2, 10, TEXT),
        (if map.coins() > 0 { &coins } else { "" }, coins_width, 22, GOLD),
    ];
    let blank = ratatui::buffer::Cell::new(" ").set_style(TEXT.style(depth)).clone();
    area.positions().for_each(|at| frame[at] = blank.clone());
    let mut end = area.right();
    for (text, width, needs, paint) in fields {
        if area.width >= needs && area.height > 0 {
            end = end.saturating_sub(width as u16).max(area.x);
            frame.set_stringn(end, area.y, text, width, paint.style(depth));
        }
    }
    if end > area.x + 2 && area.height > 0 {
        frame.set_stringn(
            area.x + 1,
            area.y,
            status.title,
            (end - area.x - 2).into(),
            HEADING.style(depth),
        );
    }
}
