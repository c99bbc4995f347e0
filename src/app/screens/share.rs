//! The line about a day's level that a player pastes to friends.

use ratatui::layout::Constraint;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Wrap};

use super::menu::MenuKey;
use super::screen::{Go, Screen};
use super::widgets::Pen;
use crate::app::context::Context;
use crate::app::daily;
use crate::app::level::Level;
use crate::frame::Frame;
use crate::term::{KeyEvent, MouseReports};
use crate::view::art::interface::{HEADING, QUIET, TEXT};

pub struct Share {
    line: String,
}

impl Share {
    /// Copies the line for `level` and shows it, if there is one.
    pub fn open(level: &Level, context: &mut Context) -> Go {
        context.clipboard = daily::boast(level, &context.progress);
        context.clipboard.clone().map_or(Go::Nowhere, |line| Go::to(Share { line }))
    }
}

impl Screen for Share {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        match MenuKey::of(event, context) {
            Some(MenuKey::Choose | MenuKey::Back | MenuKey::Leave) => Go::Back,
            _ => Go::Nowhere,
        }
    }

    /// Not every terminal lets a program copy, so the mouse is left to select the line.
    fn mouse_reports(&self) -> MouseReports {
        MouseReports::Off
    }

    fn is_panel(&self) -> bool {
        true
    }

    /// It has no frame, so that selecting its whole row takes nothing else.
    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let pen = Pen(context.depth());
        let lines = vec![
            Line::default(),
            pen.line(HEADING, &self.line),
            Line::default(),
            pen.line(
                QUIET,
                "Copied, if your terminal allows it. If not, select it with the mouse.",
            ),
            pen.keys(&[("esc", "back")]),
            Line::default(),
        ];
        let text = Paragraph::new(lines).centered().wrap(Wrap { trim: true });
        let height = text.line_count(frame.area.width).try_into().unwrap_or(u16::MAX);
        let area = frame.area.centered_vertically(Constraint::Length(height));
        frame.render(Clear, area);
        frame.render(text.style(TEXT.style(pen.0)), area);
    }
}
