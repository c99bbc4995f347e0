//! Choosing a room to race in.

use super::preparation::sources;
use super::room::InRoom;
use crate::app::context::Context;
use crate::app::messages::{LONGEST_NAME, plain_name};
use crate::app::race::cup::{Cup, LENGTHS};
use crate::app::screens::menu::{MenuKey, Selection};
use crate::app::screens::screen::{Go, Screen};
use crate::app::screens::widgets::{Panel, Pen, fit};
use crate::frame::Frame;
use crate::term::{Key, KeyAction, KeyEvent};
use crate::view::art::interface::{ACCENT, QUIET, TEXT};

const NAMED_ROOM: Selection = Selection(1);

#[derive(Default)]
pub struct Entrance {
    selection: Selection,
    name: String,
}

impl Entrance {
    /// The room called `name`, or an open one. If there is no getting in, the player is told why.
    pub fn join(name: Option<&str>, context: &mut Context) -> Option<Box<dyn Screen>> {
        let (entrant, player) = context.entrant.clone().zip(context.name.clone())?;
        let cup = Cup { source: sources(context)[0], length: LENGTHS[1] };
        match entrant.join(name, (player, context.settings.outfit), cup) {
            Ok(seat) => Some(Box::new(InRoom::new(seat, entrant, context))),
            Err(why) => {
                context.say(why);
                None
            }
        }
    }

    fn is_naming(&self) -> bool {
        self.selection.0 == NAMED_ROOM.0
    }
}

impl Screen for Entrance {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        let is_typed = self.is_naming() && event.action != KeyAction::Release;
        match (event.key, MenuKey::of(event, context)) {
            (Key::Char(letter), _) if is_typed => {
                let typed = format!("{}{}", self.name, event.text.unwrap_or(letter));
                self.name = plain_name(&typed, LONGEST_NAME).unwrap_or_default();
            }
            (Key::Backspace, _) if is_typed => _ = self.name.pop(),
            (_, Some(MenuKey::Move(by))) => self.selection.step(by, 2),
            (_, Some(MenuKey::Choose)) if self.is_naming() && self.name.is_empty() => {
                context.say("Type a name for the room, and tell it to your friends.".to_owned());
            }
            (_, Some(MenuKey::Choose)) => {
                let name = self.is_naming().then_some(self.name.as_str());
                return Entrance::join(name, context).map_or(Go::Nowhere, Go::Instead);
            }
            (_, Some(MenuKey::Back | MenuKey::Leave)) => return Go::Back,
            _ => {}
        }
        Go::Nowhere
    }

    fn is_panel(&self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let pen = Pen(context.depth());
        let there = match context.entrant.as_ref().map_or(0, |it| it.venue.open_head_count()) {
            0 => "empty: race ghosts".to_owned(),
            count => format!("{count} there"),
        };
        let name = if self.is_naming() { format!("{}_", self.name) } else { self.name.clone() };
        let item = |is_selected, label, paint, note: &str| {
            pen.item(is_selected, [(TEXT, fit(label, 14)), (paint, fit(note, 18))])
        };
        let lines = vec![
            item(!self.is_naming(), "Open room", QUIET, &there),
            item(self.is_naming(), "Room by name", ACCENT, &name),
        ];
        let footer = pen.keys(&[("enter", "join"), ("esc", "back")]);
        let panel = Panel { title: "Race".into(), lines, footer, focus: self.selection.0 };
        context.allow_clicks(panel.draw(frame, pen.0));
    }
}
