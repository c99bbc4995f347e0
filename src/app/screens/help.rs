//! The controls, as they work in this terminal.

use ratatui::text::Line;

use super::menu::MenuKey;
use super::screen::{Go, Screen};
use super::widgets::{Panel, Pen, fit};
use crate::app::context::Context;
use crate::app::controls::{Control, MouseUse, Scheme};
use crate::frame::Frame;
use crate::term::KeyEvent;
use crate::view::art::interface::{ACCENT, GOLD, TEXT};

const CONTROLS: [(Control, &str); 11] = [
    (Control::Left, "left"),
    (Control::Right, "right"),
    (Control::Jump, "jump, also off a wall that you push against"),
    (Control::Down, "cut a jump short; twice to drop through ===="),
    (Control::Dash, "dash, once you have the boots"),
    (Control::Restart, "restart the level"),
    (Control::Pause, "pause"),
    (Control::Overview, "overview"),
    (Control::Overlay, "collision overlay"),
    (Control::Step, "single step, with that overlay"),
    (Control::Leave, "leave (ctrl-c quits, ctrl-l repaints)"),
];

const WITH_RELEASES: &[&str] = &[
    "This terminal reports key releases.",
    "You run for as long as you hold a direction,",
    "and jump higher the longer you hold jump.",
];

const PLAIN_KEYS: &[&str] = &[
    "This terminal does not report key releases.",
    "Tap a direction to step; hold it to run.",
    "Direction, then jump: a leap that stops where it lands.",
    "Jump while running: you run on a little, where it is safe.",
    "Jump again within a second to leap the same way.",
    "In the air, press back to fall straight. Down stops you.",
];

const PRESS_TO_RUN: &[&str] =
    &["You have chosen press-to-run.", "A direction runs until you press the other, or down."];

#[derive(Default)]
pub struct Help {
    /// How far it is scrolled, in a window too low for it.
    scrolled: usize,
}

impl Screen for Help {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        match MenuKey::of(event, context) {
            Some(MenuKey::Move(by)) => self.scrolled = self.scrolled.saturating_add_signed(by),
            Some(
                MenuKey::Choose | MenuKey::Back | MenuKey::Leave | MenuKey::Control(Control::Help),
            ) => {
                return Go::Back;
            }
            _ => {}
        }
        Go::Nowhere
    }

    fn is_panel(&self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let pen = Pen(context.depth());
        let mut lines = Vec::from(CONTROLS.map(|(control, does)| {
            let keys: Vec<String> =
                context.settings.bindings.keys(control).map(|key| key.to_string()).collect();
            Line::from(vec![pen.span(ACCENT, fit(&keys.join(" "), 16)), pen.span(TEXT, does)])
        }));
        let mouse = match context.settings.mouse {
            MouseUse::Jump => {
                Some(("mouse buttons", "left: jump, as high as you hold it; right: dash"))
            }
            MouseUse::Steer => Some(("mouse buttons", "left and right; the middle one is dash")),
            MouseUse::Off => None,
        };
        lines.extend(mouse.map(|(buttons, does)| {
            Line::from(vec![pen.span(ACCENT, fit(buttons, 16)), pen.span(TEXT, does)])
        }));
        let advice = match (context.settings.scheme, context.controls.reports_releases()) {
            (Scheme::PressToRun, _) => PRESS_TO_RUN,
            (Scheme::HoldToRun, true) => WITH_RELEASES,
            (Scheme::HoldToRun, false) => PLAIN_KEYS,
        };
        lines.extend([Line::default(), pen.line(GOLD, advice[0])]);
        lines.extend(advice[1..].iter().map(|line| pen.line(TEXT, *line)));

        let footer = pen.keys(&[("esc", "back")]);
        let panel = Panel { title: "Help".into(), lines, footer, focus: 0 };
        context.allow_clicks(panel.draw_scrolled(&mut self.scrolled, frame, pen.0));
    }
}
