//! What follows the campaign's last boss.

use std::sync::LazyLock;
use std::time::Instant;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::menu::MenuKey;
use super::screen::{Go, Screen};
use super::widgets::{Panel, Pen, medal_paint};
use crate::app::campaign::Totals;
use crate::app::context::Context;
use crate::app::level::Medal;
use crate::frame::Frame;
use crate::map::Map;
use crate::sim::{Buttons, State, Ticks, step};
use crate::term::KeyEvent;
use crate::view::art::interface::{ENDING_SCENE, GEM, GOLD, HEADING, QUIET, TEXT, TROPHY};
use crate::view::{Scene, Spot, View};

static SCENE: LazyLock<Map> = LazyLock::new(|| ENDING_SCENE.parse().expect("the ending is a map"));

/// How long the player cheers at the top before the totals come up and all is still.
const CHEERING: Ticks = Ticks(60);

/// A victory lap that plays itself, then the totals.
pub struct Finale {
    state: State,
    view: View,
    origin: Spot,
}

impl Finale {
    pub fn new() -> Self {
        Finale { state: State::new(&SCENE), view: View::default(), origin: Spot::default() }
    }
}

impl Screen for Finale {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        match MenuKey::of(event, context) {
            Some(MenuKey::Choose) if self.is_running() => {
                while self.is_running() {
                    let _ = self.tick(context.now, context);
                }
                Go::Nowhere
            }
            Some(MenuKey::Choose | MenuKey::Back | MenuKey::Leave) => Go::Back,
            _ => Go::Nowhere,
        }
    }

    fn is_running(&self) -> bool {
        self.state.won_at().is_none_or(|won| self.state.tick < won + CHEERING)
    }

    fn tick(&mut self, _time: Instant, _context: &mut Context) -> Go {
        let events = step(&SCENE, &mut self.state, Buttons::RIGHT);
        self.view.observe(&self.state, events);
        Go::Nowhere
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let scene = Scene { map: &SCENE, state: &self.state, ghosts: &[], status: None };
        self.origin = self.view.paint(&scene, context.backdrop_look(), frame);
        if !self.is_running() {
            let panel = totals(context);
            // Beside the player, on the side with more room.
            let area = frame.area;
            let player = self.view.spotlight().x;
            let width = (panel.width() + 4).max(area.width / 2).min(area.width);
            let x = if player < area.width / 2 { area.width - width } else { 0 };
            panel.draw_within(Rect { x, width, ..area }, frame, context.depth());
        }
    }

    fn origin(&self) -> Spot {
        self.origin
    }
}

fn totals(context: &Context) -> Panel {
    let pen = Pen(context.depth());
    let Totals { levels, coins, gems, time, medals } = context.campaign().totals();
    let medals = [Medal::Star, Medal::Gold, Medal::Silver, Medal::Bronze].map(|medal| {
        let count = medals.iter().filter(|&&won| won == medal).count();
        pen.span(medal_paint(medal), format!(" {count} {medal} "))
    });
    let mut found = pen.line(GOLD, format!("$ {coins}"));
    found.extend((gems.of > 0).then(|| pen.span(GEM, format!("   <> {gems}"))));

    let mut lines = pen.picture(GOLD, &TROPHY);
    let words = [
        Line::default(),
        pen.line(HEADING, "The stars are back in the sky."),
        Line::default(),
        pen.line(TEXT, format!("{} of {} levels in {time}", levels.got, levels.of)),
        found,
        medals.into_iter().collect(),
        Line::default(),
        pen.line(QUIET, "Thank you for playing. To make"),
        pen.line(QUIET, "the next level: skyhop new my.map"),
    ];
    lines.extend(words.map(Line::centered));
    Panel {
        title: "The end".into(),
        focus: TROPHY.len() + 3,
        lines,
        footer: pen.keys(&[("enter", "back")]),
    }
}
