//! What follows the campaign's last level.

use std::sync::LazyLock;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::menu::MenuKey;
use super::screen::{Go, Screen};
use super::widgets::{Panel, Pen, medal_paint};
use crate::app::context::Context;
use crate::app::level::{Level, Medal};
use crate::map::Map;
use crate::sim::{Buttons, State, Ticks, step};
use crate::term::KeyEvent;
use crate::view::art::interface::{ENDING_SCENE, GOLD, HEADING, QUIET, TEXT, TROPHY};
use crate::view::{Scale, Scene, Spot, View};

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

    /// Whether `level` is the last of the campaign.
    pub fn follows(level: &Level, context: &Context) -> bool {
        let last = context.levels.iter().filter_map(Level::number).max();
        last.is_some() && last == level.number()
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

    fn draw(&mut self, context: &Context, frame: &mut Buffer) {
        let scene = Scene { map: &SCENE, state: &self.state, ghosts: &[], status: None };
        self.origin = self.view.draw(&scene, context.backdrop_look(), frame);
        if !self.is_running() {
            let panel = totals(context);
            // Beside the player, on the side with more room.
            let (area, scale) = (frame.area, Scale::for_window(frame.area.as_size()));
            let player = scale.of_point(self.state.player.feet).x - self.origin.x;
            let width = (panel.width() + 4).max(area.width / 2).min(area.width);
            let x = if player < i32::from(area.width / 2) { area.width - width } else { 0 };
            panel.draw_within(Rect { x, width, ..area }, frame, context.depth());
        }
    }

    fn origin(&self) -> Spot {
        self.origin
    }
}

fn totals(context: &Context) -> Panel {
    let pen = Pen(context.depth());
    let campaign: Vec<_> = context.levels.iter().filter(|level| level.number().is_some()).collect();
    let finished: Vec<_> = campaign
        .iter()
        .filter_map(|level| Some((level, context.progress.record(level)?)))
        .collect();
    let time = finished.iter().fold(Ticks::ZERO, |sum, (_, record)| sum + record.time);
    let coins: u32 = finished.iter().map(|(_, record)| record.coins).sum();
    let all_coins: u32 = campaign.iter().map(|level| level.map.coins()).sum();
    let medals = [Medal::Gold, Medal::Silver, Medal::Bronze].map(|medal| {
        let count = finished
            .iter()
            .filter(|(level, record)| level.medal(record.time) == Some(medal))
            .count();
        pen.span(medal_paint(medal), format!(" {count} {medal} "))
    });

    let mut lines = pen.picture(GOLD, &TROPHY);
    let words = [
        Line::default(),
        pen.line(HEADING, "There is no more sky to hop."),
        Line::default(),
        pen.line(TEXT, format!("{} of {} levels in {time}", finished.len(), campaign.len())),
        pen.line(TEXT, format!("{coins} of {all_coins} coins")),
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
