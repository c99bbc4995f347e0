//! What can stand over the map and take the keys: a menu, a question, the palette or a form.

use ratatui::layout::{Constraint, Position, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Clear;

use super::command::Command;
use super::tiles::TilePictures;
use super::workbench::Workbench;
use crate::app::screens::widgets::{self, Pen};
use crate::frame::Frame;
use crate::term::KeyEvent;

pub trait Dialog: Send {
    /// Takes a press or a repeat.
    fn key(&mut self, event: KeyEvent, bench: &mut Workbench) -> Answer;

    fn click(&mut self, at: Position, bench: &mut Workbench) -> Answer;

    /// Puts what has been typed into the document, since the editor is closing.
    fn settle(&mut self, _bench: &mut Workbench) {}

    /// Takes the medals that suit the level, as they are written, when a check has found them.
    fn suggest(&mut self, _medals: String) {}

    fn draw(&mut self, easel: Easel, frame: &mut Frame);
}

/// What becomes of a dialog.
pub enum Answer {
    Stay,
    /// It closes, and this is done.
    Close(Command),
    /// It closes, and the key or the click is the editor's.
    Pass,
}

/// What a dialog draws with.
#[derive(Clone, Copy)]
pub struct Easel<'a> {
    pub pen: Pen,
    pub bench: &'a Workbench,
    pub pictures: &'a TilePictures,
    /// The row under the map.
    pub prompt: Rect,
}

/// Draws an empty panel in the middle of the frame. Gives its inside, which is `size` if that fits.
pub fn panel(title: &str, size: Size, footer: Line<'static>, pen: Pen, frame: &mut Frame) -> Rect {
    let [width, height] = [size.width + 2, size.height + 2].map(Constraint::Length);
    let (area, block) = (frame.area.centered(width, height), widgets::border(title, footer, pen.0));
    let inside = block.inner(area);
    frame.render(Clear, area);
    frame.render(block, area);
    inside
}

/// The first of `count` lines to show in room for `shown`, so that `focus` is among them.
pub fn first_shown(focus: usize, count: usize, shown: usize) -> usize {
    focus.saturating_sub(shown / 2).min(count.saturating_sub(shown))
}
