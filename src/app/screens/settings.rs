//! The settings menu.

use super::menu::{MenuKey, Selection, cycle};
use super::screen::{Go, Screen};
use super::widgets::{Panel, Pen, fit};
use crate::app::context::Context;
use crate::app::controls::{Bindings, Control};
use crate::app::settings::Settings;
use crate::frame::Frame;
use crate::sim::Side;
use crate::term::{Key, KeyAction, KeyEvent};
use crate::view::art::interface::{ACCENT, TEXT};

#[derive(Default)]
pub struct SettingsMenu {
    selection: Selection,
    /// The control that the next key goes to.
    rebinding: Option<Control>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Scheme,
    Mouse,
    Colour,
    Tiles,
    Motion,
    Ghost,
    Key(Control),
}

fn items() -> Vec<Item> {
    let choices = [Item::Scheme, Item::Mouse, Item::Colour, Item::Tiles, Item::Motion, Item::Ghost];
    choices.into_iter().chain(Control::REBINDABLE.map(Item::Key)).collect()
}

impl SettingsMenu {
    fn change(&mut self, item: Item, toward: Side, context: &mut Context) {
        if item == Item::Colour {
            context.forced_depth = None;
        }
        context.change_settings(|settings| match item {
            Item::Scheme => cycle(&mut settings.scheme, toward),
            Item::Mouse => cycle(&mut settings.mouse, toward),
            Item::Colour => cycle(&mut settings.colour, toward),
            Item::Tiles => cycle(&mut settings.tiles, toward),
            Item::Motion => cycle(&mut settings.motion, toward),
            Item::Ghost => cycle(&mut settings.ghost, toward),
            Item::Key(_) => {}
        });
    }

    fn describe(&self, item: Item, settings: &Settings) -> (String, String) {
        let choice = |label: &str, value: &dyn ToString| {
            (label.to_owned(), format!("< {} >", value.to_string()))
        };
        match item {
            Item::Scheme => choice("Keys", &settings.scheme),
            Item::Mouse => choice("Mouse", &settings.mouse),
            Item::Colour => choice("Colour", &settings.colour),
            Item::Tiles => choice("Tiles", &settings.tiles),
            Item::Motion => choice("Extra motion", &settings.motion),
            Item::Ghost => choice("Your ghost", &settings.ghost),
            Item::Key(control) => {
                let keys: Vec<String> =
                    settings.bindings.keys(control).map(|key| key.to_string()).collect();
                let value = if self.rebinding.is_some_and(|it| it == control) {
                    "press a key".to_owned()
                } else {
                    keys.join(" ")
                };
                (format!("Key: {control}"), value)
            }
        }
    }
}

impl Screen for SettingsMenu {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        if let Some(control) = self.rebinding {
            if event.action == KeyAction::Press && Bindings::can_choose(event.key) {
                context
                    .change_settings(|settings| settings.bindings.choose(control, Some(event.key)));
                self.rebinding = None;
            } else if event.action == KeyAction::Press && event.key == Key::Escape {
                self.rebinding = None;
            }
            return Go::Nowhere;
        }
        match (MenuKey::of(event, context), items()[self.selection.0]) {
            (Some(MenuKey::Move(by)), _) => self.selection.step(by, items().len()),
            (Some(MenuKey::Back | MenuKey::Leave), _) => return Go::Back,
            (Some(MenuKey::Choose), Item::Key(control)) => self.rebinding = Some(control),
            (Some(MenuKey::Other(Key::Backspace)), Item::Key(control)) => {
                context.change_settings(|settings| settings.bindings.choose(control, None));
            }
            (Some(MenuKey::Choose | MenuKey::Control(Control::Right)), item) => {
                self.change(item, Side::Right, context)
            }
            (Some(MenuKey::Control(Control::Left)), item) => self.change(item, Side::Left, context),
            _ => {}
        }
        Go::Nowhere
    }

    fn is_panel(&self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let (pen, items) = (Pen(context.depth()), items());
        let line = |(index, &item): (usize, &Item)| {
            let (label, value) = self.describe(item, &context.settings);
            pen.item(
                index == self.selection.0,
                [(TEXT, fit(&label, 16)), (ACCENT, fit(&value, 24))],
            )
        };
        let footer = pen.keys(match items[self.selection.0] {
            _ if self.rebinding.is_some() => &[("esc", "cancel")],
            Item::Key(_) => &[("enter", "rebind"), ("backspace", "reset"), ("esc", "back")],
            _ => &[("left/right", "change"), ("esc", "back")],
        });
        let lines = items.iter().enumerate().map(line).collect();
        let panel = Panel { title: "Settings".into(), lines, footer, focus: self.selection.0 };
        context.allow_clicks(panel.draw(frame, pen.0));
    }
}
