//! The pause menu.

use ratatui::buffer::Buffer;
use strum::{Display, VariantArray};

use super::help::Help;
use super::menu::{MenuKey, Selection};
use super::screen::{Go, Order, Screen};
use super::settings::SettingsMenu;
use super::widgets::{Panel, Pen};
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::term::KeyEvent;

#[derive(Default)]
pub struct Pause {
    selection: Selection,
}

#[derive(Clone, Copy, Display, VariantArray)]
enum Item {
    Resume,
    Restart,
    Settings,
    Help,
    Leave,
}

impl Screen for Pause {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        let item = match MenuKey::of(event, context) {
            Some(MenuKey::Move(by)) => {
                self.selection.step(by, Item::VARIANTS.len());
                return Go::Nowhere;
            }
            Some(MenuKey::Choose) => Item::VARIANTS[self.selection.0],
            Some(MenuKey::Leave) => Item::Leave,
            Some(MenuKey::Back | MenuKey::Control(Control::Pause)) => Item::Resume,
            Some(MenuKey::Control(Control::Restart)) => Item::Restart,
            Some(MenuKey::Control(Control::Help)) => Item::Help,
            _ => return Go::Nowhere,
        };
        match item {
            Item::Resume => Go::Back,
            Item::Restart => Go::BackWith(Order::Restart),
            Item::Settings => Go::to(SettingsMenu::default()),
            Item::Help => Go::to(Help::default()),
            Item::Leave => Go::BackWith(Order::Leave),
        }
    }

    fn is_panel(&self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Buffer) {
        let lines = Pen(context.depth()).menu(Item::VARIANTS, self.selection.0);
        Panel { title: "Paused".into(), lines, focus: self.selection.0, ..Panel::default() }
            .draw(frame, context.depth());
    }
}
