//! The pause menu.

use ratatui::text::Line;
use strum::{Display, VariantArray};

use super::help::Help;
use super::menu::{MenuKey, Selection, cycle};
use super::screen::{Go, Order, Screen};
use super::settings::SettingsMenu;
use super::widgets::{Panel, Pen};
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::frame::Frame;
use crate::sim::Side;
use crate::term::KeyEvent;
use crate::view::art::interface::QUIET;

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
    Speed,
    #[strum(serialize = "Show me")]
    ShowMe,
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
            Some(MenuKey::Control(control)) => {
                if let (Item::Speed, Some(side)) =
                    (Item::VARIANTS[self.selection.0], control.side())
                {
                    // Left is slower, and the speeds are listed from the quickest.
                    cycle(&mut context.speed, side.opposite());
                }
                return Go::Nowhere;
            }
            _ => return Go::Nowhere,
        };
        match item {
            Item::Resume => Go::Back,
            Item::Restart => Go::BackWith(Order::Restart),
            Item::Speed => {
                cycle(&mut context.speed, Side::Right);
                Go::Nowhere
            }
            Item::ShowMe => Go::BackWith(Order::ShowMe),
            Item::Settings => Go::to(SettingsMenu::default()),
            Item::Help => Go::to(Help::default()),
            Item::Leave => Go::BackWith(Order::Leave),
        }
    }

    fn is_panel(&self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let pen = Pen(context.depth());
        let label = |item: &Item| match item {
            Item::Speed => format!("Speed < {} >", context.speed),
            _ => item.to_string(),
        };
        let lines = pen.menu(Item::VARIANTS.iter().map(label), self.selection.0);
        let footer = match Item::VARIANTS[self.selection.0] {
            Item::Speed | Item::ShowMe => pen.line(QUIET, " sets no record "),
            _ => Line::default(),
        };
        let panel = Panel { title: "Paused".into(), lines, footer, focus: self.selection.0 };
        context.allow_clicks(panel.draw(frame, pen.0));
    }
}
