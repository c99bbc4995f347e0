//! The pieces that screens are drawn from. All of them are ASCII, and read without colour.

mod panel;
mod pen;

use std::sync::LazyLock;

pub use panel::{Panel, border, centered};
use pen::named_keys;
pub use pen::{Pen, fit, menu_items};
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Wrap};

use crate::app::clickable::Clickable;
use crate::app::display::SMALLEST;
use crate::app::level::{Level, Medal};
use crate::frame::{Frame, Paint};
use crate::map::Map;
use crate::view::Depth;
use crate::view::art::interface::{BRONZE, GOLD, SILVER, STAR, TEXT, TITLE_SCENE};
use crate::view::poster::Poster;

/// What the title and its menus stand in front of.
pub static SCENE: LazyLock<Map> =
    LazyLock::new(|| TITLE_SCENE.parse().expect("the title scene is a map"));

/// Fills the frame's last row with `line`, less the keys at its end that do not fit.
pub fn bar(frame: &mut Frame, depth: Depth, line: Line) -> Clickable {
    strip(frame, frame.area.rows().next_back().unwrap_or_default(), depth, line)
}

/// The same for the row `area`.
pub fn strip(frame: &mut Frame, area: Rect, depth: Depth, mut line: Line) -> Clickable {
    frame.clear(area, TEXT, depth);
    let mut width = line.width();
    while width > area.width.into() && line.spans.len() > 3 {
        line.spans.truncate(line.spans.len() - 2);
        width = line.width();
    }
    let keys = named_keys(&line, area, depth);
    let start = area.x + (usize::from(area.width).saturating_sub(width) / 2) as u16;
    line.iter().filter(|_| !area.is_empty()).fold(start, |x, span| {
        let (at, room) = (Position::new(x, area.y), area.right() - x);
        frame.print(at, &span.content, room, line.style.patch(span.style))
    });
    Clickable { keys, ..Clickable::default() }
}

pub fn message(frame: &mut Frame, depth: Depth, text: &str) {
    bar(frame, depth, Pen(depth).line(GOLD, text));
}

/// Writes `lines` across the top of the level, wrapping those that are too long.
pub fn banner(frame: &mut Frame, depth: Depth, lines: Vec<Line>) {
    let widest = lines.iter().map(Line::width).max().unwrap_or(0);
    let width = (widest + 2).min(frame.area.width.into()) as u16;
    let paragraph = Paragraph::new(lines).wrap(Wrap { trim: false }).style(TEXT.style(depth));
    let height = paragraph
        .line_count(width.saturating_sub(2))
        .min(usize::from(frame.area.height) / 2) as u16;
    let area = Rect::new((frame.area.width - width) / 2, 1, width, height).intersection(frame.area);
    frame.render(Clear, area);
    frame.render(paragraph.block(Block::new().padding(Padding::horizontal(1))), area);
}

/// One line in a panel of its own.
pub fn notice(frame: &mut Frame, depth: Depth, text: &str) {
    Panel { lines: vec![Pen(depth).line(TEXT, text)], ..Panel::default() }.draw(frame, depth);
}

pub fn title_scene(frame: &mut Frame, depth: Depth) {
    Poster::plain(&SCENE, depth).draw_as_backdrop(None, frame);
}

pub fn blank(frame: &mut Frame, depth: Depth) {
    frame.clear(frame.area, TEXT, depth);
}

pub fn too_small(frame: &mut Frame, depth: Depth) {
    let text =
        format!("Paused: window too small. It needs {}x{}.", SMALLEST.width, SMALLEST.height);
    blank(frame, depth);
    frame.render(Paragraph::new(text).wrap(Wrap { trim: true }), frame.area);
}

pub fn medal_paint(medal: Medal) -> Paint {
    match medal {
        Medal::Star => STAR,
        Medal::Gold => GOLD,
        Medal::Silver => SILVER,
        Medal::Bronze => BRONZE,
    }
}

pub fn medal_times(level: &Level, pen: Pen) -> Line<'static> {
    let time = |(medal, time)| pen.span(medal_paint(medal), format!(" {medal} {time} "));
    level.medals().map(time).collect()
}
