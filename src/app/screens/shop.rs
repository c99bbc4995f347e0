//! Where coins buy the hero's colours and trails. The hero models whichever is selected.

use std::sync::LazyLock;
use std::time::Instant;

use ratatui::text::Line;

use super::menu::{MenuKey, Selection};
use super::screen::{Go, Screen};
use super::widgets::{self, Panel, Pen, fit};
use crate::app::clickable::Clickable;
use crate::app::context::Context;
use crate::app::wardrobe::{self, Garment};
use crate::frame::Frame;
use crate::map::Map;
use crate::sim::{Buttons, State, Ticks, step};
use crate::term::KeyEvent;
use crate::view::art::interface::{ACCENT, GOLD, QUIET, TEXT};
use crate::view::{Look, Scene, View};

static CATWALK: LazyLock<Map> = LazyLock::new(|| {
    let (sky, earth) = (".".repeat(40), "#".repeat(100));
    format!("{sky}@\n{earth}\n{earth}").parse().expect("it is a map")
});
/// The hero runs for this long, and the picture stops in mid-stride, with the trail in it.
const PARADE: Ticks = Ticks(70);

pub struct Shop {
    selection: Selection,
    state: State,
    view: View,
}

impl Shop {
    pub fn new() -> Self {
        Shop { selection: Selection::default(), state: State::new(&CATWALK), view: View::default() }
    }

    fn selected(&self) -> Garment {
        Garment::all().nth(self.selection.0).expect("a garment is selected")
    }

    fn line(&self, garment: Garment, context: &Context) -> Line<'static> {
        let outfit = context.settings.outfit;
        let kind = if matches!(garment, Garment::Colour(_)) { "Colour" } else { "Trail" };
        let (paint, standing) = if garment.worn_with(outfit) == outfit {
            (ACCENT, "worn".to_owned())
        } else if garment.is_owned(context) {
            (TEXT, "yours".to_owned())
        } else {
            let is_in_reach = garment.price() <= wardrobe::purse(context);
            (if is_in_reach { GOLD } else { QUIET }, format!("$ {}", garment.price()))
        };
        let parts = [
            (QUIET, fit(kind, 7)),
            (TEXT, fit(garment.name(), 9)),
            (paint, format!("{standing:>6}")),
        ];
        Pen(context.depth()).item(garment == self.selected(), parts)
    }
}

impl Screen for Shop {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        match MenuKey::of(event, context) {
            Some(MenuKey::Move(by)) => {
                self.selection.step(by, Garment::all().count());
                *self = Shop { selection: self.selection, ..Shop::new() };
            }
            Some(MenuKey::Choose) => {
                if let Err(short) = self.selected().wear(context) {
                    context
                        .say(format!("That takes $ {short} more. Every level has coins to find."));
                }
            }
            Some(MenuKey::Back | MenuKey::Leave) => return Go::Back,
            _ => {}
        }
        Go::Nowhere
    }

    fn is_running(&self) -> bool {
        self.state.tick < PARADE
    }

    fn tick(&mut self, _time: Instant, _context: &mut Context) -> Go {
        let events = step(&CATWALK, &mut self.state, Buttons::RIGHT);
        self.view.observe(&self.state, events);
        Go::Nowhere
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let pen = Pen(context.depth());
        let panel = Panel {
            title: format!("Shop: $ {} to spend", wardrobe::purse(context)),
            lines: Garment::all().map(|garment| self.line(garment, context)).collect(),
            focus: self.selection.0,
            ..Panel::default()
        };
        let outfit = self.selected().worn_with(context.settings.outfit);
        let scene = Scene { map: &CATWALK, state: &self.state, ghosts: &[], status: None };
        self.view.paint(&scene, Look { outfit, ..context.backdrop_look() }, frame);
        let menu = panel.draw_aside(frame, pen.0);
        context.allow_clicks(Clickable { takes_two_clicks: true, ..menu });

        let does = if self.selected().is_owned(context) { "wear" } else { "buy and wear" };
        context.allow_clicks(widgets::bar(
            frame,
            pen.0,
            pen.keys(&[("enter", does), ("esc", "back")]),
        ));
    }
}
