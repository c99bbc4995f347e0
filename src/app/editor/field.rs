//! One line of text that is being typed.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::app::screens::widgets::Pen;
use crate::map::clean;
use crate::term::{Key, KeyEvent};
use crate::view::art::interface::{HEADING, SELECTED};

const MOST_CHARACTERS: usize = 400;

#[derive(Default)]
pub struct Field {
    before: String,
    /// From the caret on.
    after: String,
}

impl Field {
    pub fn new(text: &str) -> Self {
        Field { before: clean(text), after: String::new() }
    }

    pub fn text(&self) -> String {
        self.before.clone() + &self.after
    }

    /// Gives whether the key was one for a field.
    pub fn key(&mut self, event: KeyEvent) -> bool {
        let is_full = self.text().chars().count() >= MOST_CHARACTERS;
        let Field { before, after } = self;
        let mut take_next = || after.chars().next().inspect(|_| _ = after.remove(0));
        match event.key {
            Key::Char(_) if is_full => {}
            Key::Char(key) => self.before += &clean(&event.text.unwrap_or(key).to_string()),
            Key::Backspace => _ = before.pop(),
            Key::Delete => _ = take_next(),
            Key::Right => before.extend(take_next()),
            Key::Left => before.pop().into_iter().for_each(|last| after.insert(0, last)),
            Key::Home => after.insert_str(0, &std::mem::take(before)),
            Key::End => before.push_str(&std::mem::take(after)),
            Key::Ctrl('u') => before.clear(),
            _ => return false,
        }
        true
    }

    /// The text with its caret, scrolled to keep that within `width` columns.
    pub fn line(&self, pen: Pen, width: u16) -> Line<'static> {
        let mut before = self.before.chars();
        while before.as_str().width() >= width.into() && before.next().is_some() {}
        let mut after = self.after.chars();
        let caret: Span = pen.span(SELECTED, after.next().unwrap_or('_'));
        Line::from(vec![
            pen.span(HEADING, before.as_str()),
            caret,
            pen.span(HEADING, after.as_str()),
        ])
    }
}
