//! Commands to choose from: the editor's menu, and its questions.

use ratatui::layout::{Position, Rect, Size};
use ratatui::widgets::{Paragraph, Wrap};

use super::command::Command;
use super::dialog::{self, Answer, Dialog, Easel};
use super::hotspots::Hotspots;
use super::workbench::{Tool, Workbench};
use crate::app::screens::menu::Selection;
use crate::app::screens::widgets::fit;
use crate::frame::Frame;
use crate::term::{Key, KeyAction, KeyEvent};
use crate::view::art::interface::{ACCENT, QUIET, TEXT};

const COLUMN_WIDTH: u16 = 34;
const KEY_WIDTH: usize = 6;

const ADVICE: &str = "Type a tile's glyph to place it, or draw with the mouse; its right button \
                      erases. The map grows where you draw past its edge. A running jump clears \
                      4 tiles up and 7 across.";

const MENU: &[(&str, Command)] = &[
    ("Play from the start", Command::Play),
    ("Play from the cursor", Command::PlayHere),
    ("Save", Command::Save),
    ("Leave", Command::Leave),
    ("Setup: name, theme...", Command::Setup),
    ("All tiles", Command::Palette),
    ("Go to the next problem", Command::NextProblem),
    ("Take suggested medals", Command::TakeMedals),
    ("Show or hide the route", Command::ToggleRoute),
    ("Show or hide a jump", Command::ToggleArc),
    ("Zoom out or in", Command::Zoom),
    ("Crop the map", Command::Crop),
    ("Pencil", Command::Tool(Tool::Pencil)),
    ("Line", Command::Tool(Tool::Line)),
    ("Box", Command::Tool(Tool::Box)),
    ("Fill", Command::Tool(Tool::Fill)),
    ("Pick a tile", Command::Tool(Tool::Pick)),
    ("Select and move", Command::Tool(Tool::Select)),
    ("Undo", Command::Undo),
    ("Redo", Command::Redo),
    ("Copy", Command::Copy),
    ("Cut", Command::Cut),
    ("Paste", Command::Paste),
    ("Publish", Command::AskToPublish),
];

pub struct Choices {
    title: &'static str,
    words: String,
    choices: Vec<(&'static str, Command)>,
    /// Whether it is the menu, whose commands keep their keys.
    is_menu: bool,
    selection: Selection,
    /// How many are in each column.
    rows: usize,
    hotspots: Hotspots<Command>,
}

impl Choices {
    pub fn menu(can_publish: bool) -> Self {
        let mut menu = MENU.to_vec();
        menu.retain(|&(_, command)| can_publish || command != Command::AskToPublish);
        Choices { is_menu: true, ..Choices::question("Menu", ADVICE.into(), &menu) }
    }

    pub fn question(
        title: &'static str,
        words: String,
        choices: &[(&'static str, Command)],
    ) -> Self {
        let (selection, hotspots) = Default::default();
        let (rows, choices) = (choices.len(), choices.to_vec());
        Choices { title, words, choices, is_menu: false, selection, rows, hotspots }
    }
}

impl Dialog for Choices {
    fn key(&mut self, event: KeyEvent, _: &mut Workbench) -> Answer {
        let by = match event.key {
            Key::Up => -1,
            Key::Down => 1,
            Key::Left if self.selection.0 >= self.rows => -(self.rows as isize),
            Key::Right if self.selection.0 < self.rows && self.is_menu => self.rows as isize,
            Key::Home => isize::MIN,
            Key::End => isize::MAX,
            _ if event.action == KeyAction::Repeat => 0,
            Key::Enter | Key::Char(' ') => return Answer::Close(self.choices[self.selection.0].1),
            Key::Escape => return Answer::Close(Command::Nothing),
            key if self.is_menu && Command::of(key).is_some() => return Answer::Pass,
            _ => 0,
        };
        self.selection.step(by, self.choices.len());
        Answer::Stay
    }

    fn click(&mut self, at: Position, _: &mut Workbench) -> Answer {
        match self.hotspots.at(at) {
            None if !self.is_menu => Answer::Stay,
            command => Answer::Close(command.unwrap_or(Command::Nothing)),
        }
    }

    fn draw(&mut self, Easel { pen, .. }: Easel, frame: &mut Frame) {
        let columns = if self.is_menu && frame.area.width > 2 * COLUMN_WIDTH + 2 { 2 } else { 1 };
        let width =
            if self.is_menu { columns * COLUMN_WIDTH } else { 50 }.min(frame.area.width - 2);
        self.rows = self.choices.len().div_ceil(columns.into());
        let words = Paragraph::new(pen.line(if self.is_menu { QUIET } else { TEXT }, &self.words));
        let words = words.wrap(Wrap { trim: true });
        // In a small window, the choices matter more than the words.
        let spare = frame.area.height.saturating_sub(self.rows as u16 + 2);
        let top = (words.line_count(width - 2) as u16 + 1).min(spare);
        let footer = pen.keys(&[("enter", "choose"), ("esc", "back")]);
        let size = Size::new(width, top + self.rows as u16);
        let inside = dialog::panel(self.title, size, footer, pen, frame);
        frame.render(words, Rect::new(inside.x + 1, inside.y, width - 2, top));

        let shown = usize::from(inside.height - top);
        let first = dialog::first_shown(self.selection.0 % self.rows, self.rows, shown);
        self.hotspots.clear();
        for (index, &(label, command)) in self.choices.iter().enumerate() {
            let (column, row) =
                ((index / self.rows) as u16, (index % self.rows).wrapping_sub(first));
            if row < shown {
                let width = width / columns;
                let area =
                    Rect::new(inside.x + column * width, inside.y + top + row as u16, width, 1);
                let key = command.key().filter(|_| self.is_menu).map(|key| key.to_string());
                let label = fit(label, usize::from(width).saturating_sub(KEY_WIDTH + 4));
                let parts = [(TEXT, label), (ACCENT, fit(&key.unwrap_or_default(), KEY_WIDTH))];
                frame.render(pen.item(index == self.selection.0, parts), area);
                self.hotspots.add(area, command);
            }
        }
    }
}
