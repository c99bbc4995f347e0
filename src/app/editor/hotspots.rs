//! Places on the screen that can be clicked, noted as they are drawn.

use crate::frame::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;

pub struct Hotspots<T>(Vec<(Rect, T)>);

impl<T> Default for Hotspots<T> {
    fn default() -> Self {
        Hotspots(Vec::new())
    }
}

impl<T: Copy> Hotspots<T> {
    pub fn add(&mut self, area: Rect, meaning: T) {
        self.0.push((area, meaning));
    }

    /// Draws `label` at the left of `room`, which keeps the rest. One that does not fit is left out.
    pub fn draw(&mut self, label: &Span, meaning: T, room: &mut Rect, frame: &mut Frame) {
        let width = label.width() as u16;
        if width <= room.width && !room.is_empty() {
            frame.render(label, Rect { width, height: 1, ..*room });
            self.add(Rect { width, height: 1, ..*room }, meaning);
            (room.x, room.width) = (room.x + width, room.width - width);
        }
    }

    pub fn at(&self, at: Position) -> Option<T> {
        self.0.iter().rev().find(|(area, _)| area.contains(at)).map(|&(_, meaning)| meaning)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
