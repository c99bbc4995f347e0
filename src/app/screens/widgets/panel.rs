//! Framed boxes, which scroll when their lines do not fit.

use ratatui::layout::{Margin, Rect};
use ratatui::symbols::border;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};
use unicode_width::UnicodeWidthStr;

use super::pen::{Pen, menu_items, named_keys};
use crate::app::clickable::Clickable;
use crate::frame::Frame;
use crate::view::Depth;
use crate::view::art::interface::{ACCENT, FRAME, HEADING, TEXT};

const BORDER: border::Set = border::Set {
    top_left: ".",
    top_right: ".",
    bottom_left: "'",
    bottom_right: "'",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// A framed box, as large as what it holds.
#[derive(Default)]
pub struct Panel {
    pub title: String,
    pub lines: Vec<Line<'static>>,
    /// Set into the bottom of the frame.
    pub footer: Line<'static>,
    /// The line to keep in view when they do not all fit.
    pub focus: usize,
}

impl Panel {
    /// Draws it in the middle of the frame.
    pub fn draw(self, frame: &mut Frame, depth: Depth) -> Clickable {
        let area = frame.area;
        self.draw_within(area, frame, depth)
    }

    /// Draws it on the right and above the bar, which leaves the start of most levels in view.
    pub fn draw_aside(self, frame: &mut Frame, depth: Depth) -> Clickable {
        let area = frame.area;
        let width = (self.width() + 2).max(area.width / 2).min(area.width);
        self.draw_within(Rect::new(area.width - width, 0, width, area.height - 1), frame, depth)
    }

    /// Draws it from the line `scrolled` on, which is first held to what there is to scroll.
    pub fn draw_scrolled(self, scrolled: &mut usize, frame: &mut Frame, depth: Depth) -> Clickable {
        let shown = usize::from(frame.area.height.saturating_sub(2));
        *scrolled = self.lines.len().saturating_sub(shown).min(*scrolled);
        Panel { focus: *scrolled + shown / 2, ..self }.draw(frame, depth)
    }

    /// The width that it would like.
    pub fn width(&self) -> u16 {
        let widest = self.lines.iter().chain([&self.footer]).map(Line::width).max().unwrap_or(0);
        u16::try_from(widest.max(self.title.width() + 2) + 4).unwrap_or(u16::MAX)
    }

    pub fn draw_within(self, room: Rect, frame: &mut Frame, depth: Depth) -> Clickable {
        let (pen, width) = (Pen(depth), self.width());
        let padding = u16::from(self.lines.len() + 4 <= room.height.into());
        let height = self.lines.len().min(room.height.into()) as u16 + 2 + 2 * padding;
        let area = centered(room, width, height);

        let shown = usize::from(area.height.saturating_sub(2 + 2 * padding));
        let first =
            self.focus.saturating_sub(shown / 2).min(self.lines.len().saturating_sub(shown));
        let inside = area.inner(Margin::new(1, 1 + padding));
        let last_row = area.rows().next_back().unwrap_or_default();
        let clickable = Clickable {
            keys: named_keys(&self.footer, last_row, depth),
            ..menu_items(&self.lines, first, inside)
        };
        let mut block = border(&self.title, self.footer, depth)
            .padding(Padding::symmetric((width <= room.width).into(), padding));
        if first + shown < self.lines.len() {
            block = block.title(pen.line(ACCENT, " v ").right_aligned());
        }
        frame.render(Clear, area);
        let lines: Vec<Line> = self.lines.into_iter().skip(first).take(shown).collect();
        frame.render(Paragraph::new(lines).block(block), area);
        clickable
    }
}

/// The middle of `room`. `Rect::centered` would run a constraint solver, at every frame.
pub fn centered(room: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(room.width), height.min(room.height));
    let (left, top) = ((room.width - width).div_ceil(2), (room.height - height).div_ceil(2));
    Rect::new(room.x + left, room.y + top, width, height)
}

/// The frame of a panel.
pub fn border(title: &str, footer: Line<'static>, depth: Depth) -> Block<'static> {
    let title = if title.is_empty() { String::new() } else { format!(" {title} ") };
    Block::bordered()
        .border_set(BORDER)
        .style(TEXT.style(depth))
        .border_style(FRAME.style(depth))
        .title(Pen(depth).line(HEADING, title).centered())
        .title_bottom(footer.centered())
}
