//! Asks what a sign says.

use ratatui::layout::Position;

use super::command::Command;
use super::dialog::{Answer, Dialog, Easel};
use super::field::Field;
use super::workbench::Workbench;
use crate::app::screens::widgets;
use crate::frame::Frame;
use crate::map::{Document, TilePos};
use crate::term::{Key, KeyEvent};
use crate::view::art::interface::{GOLD, TEXT};

/// The words of one sign, typed under the map.
pub struct SignWords {
    at: TilePos,
    field: Field,
    /// Whether the sign was placed by the last edit.
    is_new: bool,
}

impl SignWords {
    /// For the sign at `at`, which had `words` unless it is new.
    pub fn new(at: TilePos, words: Option<&str>) -> Self {
        SignWords { at, field: Field::new(words.unwrap_or_default()), is_new: words.is_none() }
    }
}

impl Dialog for SignWords {
    fn key(&mut self, event: KeyEvent, bench: &mut Workbench) -> Answer {
        // Someone who moves straight on has no words for it yet.
        let moves_on = self.field.text().is_empty() && matches!(event.key, Key::Left | Key::Right);
        match event.key {
            _ if !moves_on && self.field.key(event) => return Answer::Stay,
            Key::Escape if self.is_new => return Answer::Close(Command::Undo),
            Key::Escape => return Answer::Close(Command::Nothing),
            _ => self.settle(bench),
        }
        if event.key == Key::Enter { Answer::Close(Command::Nothing) } else { Answer::Pass }
    }

    fn click(&mut self, _: Position, bench: &mut Workbench) -> Answer {
        self.settle(bench);
        Answer::Pass
    }

    fn settle(&mut self, bench: &mut Workbench) {
        let change = |document: &mut Document| {
            let mut signs = document.signs();
            signs.insert(self.at, self.field.text());
            document.set_signs(&signs);
        };
        if self.is_new { bench.amend(change) } else { bench.edit(change) }
    }

    fn draw(&mut self, Easel { pen, prompt: area, .. }: Easel, frame: &mut Frame) {
        frame.clear(area, TEXT, pen.0);
        let mut line = pen.line(GOLD, " The sign says: ");
        line.extend(self.field.line(pen, area.width - line.width() as u16));
        frame.render(line, area);
        widgets::bar(frame, pen.0, pen.keys(&[("enter", "done"), ("esc", "cancel")]));
    }
}
