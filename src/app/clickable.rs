//! What can be clicked in a menu. A click is turned into the keys that would do the same, so a
//! menu needs no code of its own for the mouse.

use ratatui::layout::Rect;

use crate::term::{Key, MouseAction, MouseButton, MouseEvent, Wheel};

/// The parts of the last frame that answer to a click.
#[derive(Debug, Default)]
pub struct Clickable {
    /// Each item of the menu, with where it is. One that is scrolled out of view has no area.
    pub items: Vec<Rect>,
    pub selected: usize,
    /// Whether a click only selects an item, and it takes a second to choose it.
    pub takes_two_clicks: bool,
    /// The keys that are named on screen, each with where it is.
    pub keys: Vec<(Rect, Key)>,
}

impl Clickable {
    /// Adds another part of the same frame. A frame has one menu at most.
    pub fn add(&mut self, mut other: Clickable) {
        self.keys.append(&mut other.keys);
        if !other.items.is_empty() {
            *self = Clickable { keys: std::mem::take(&mut self.keys), ..other };
        }
    }

    /// The keys that do what `event` asks for.
    pub fn keys_for(&mut self, event: MouseEvent) -> Vec<Key> {
        let last = self.items.len().checked_sub(1);
        match (event.action, last) {
            (MouseAction::Wheel(Wheel::Up), None) => vec![Key::Up],
            (MouseAction::Wheel(Wheel::Down), None) => vec![Key::Down],
            // Unlike the keys, the wheel does not go round at the ends.
            (MouseAction::Wheel(Wheel::Up), _) => self.select(self.selected.saturating_sub(1)),
            (MouseAction::Wheel(Wheel::Down), Some(last)) => {
                self.select(last.min(self.selected + 1))
            }
            (MouseAction::Press(MouseButton::Left), _) => {
                let Some(item) = self.items.iter().position(|area| area.contains(event.at)) else {
                    let named = self.keys.iter().find(|(area, _)| area.contains(event.at));
                    return named.map(|&(_, key)| key).into_iter().collect();
                };
                let mut keys = self.select(item);
                keys.extend((keys.is_empty() || !self.takes_two_clicks).then_some(Key::Enter));
                keys
            }
            _ => Vec::new(),
        }
    }

    fn select(&mut self, item: usize) -> Vec<Key> {
        let from = std::mem::replace(&mut self.selected, item);
        vec![if item < from { Key::Up } else { Key::Down }; item.abs_diff(from)]
    }
}
