//! The words shown over a level: its hint and signs, its errors, the keys, and that it is paused.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::widgets::{self, Pen};
use crate::app::context::Context;
use crate::app::controls::{Control, MouseUse, Scheme, with_keys};
use crate::app::level::Level;
use crate::app::settings::Switch;
use crate::frame::Frame;
use crate::map::LevelNumber;
use crate::sim::{Buttons, State, Ticks, sign_near};
use crate::view::art::interface::{GOLD, HEADING, QUIET, TEXT, TROUBLE};

/// A hint goes once it has been shown this long and the player has moved this far.
const HINT_TIME: Ticks = Ticks(240);
const HINT_TILES: i32 = 6;
const MOST_ERRORS: usize = 3;

const MOUSE_TIP: &str = "Tip: click to jump, and you stop just when you let go of the arrow.";
pub const NOT_RECORDED: &str = "Reloaded: this run sets no record and is not recorded.";

pub fn above(level: &Level, state: &State, context: &Context, frame: &mut Frame) {
    let pen = Pen(context.depth());
    if !level.errors.is_empty() {
        let mut lines = vec![pen.line(TROUBLE, "The saved file has errors:")];
        lines.extend(level.errors.iter().take(MOST_ERRORS).map(|error| pen.line(TEXT, error)));
        let more = level.errors.len().saturating_sub(MOST_ERRORS);
        lines.extend((more > 0).then(|| pen.line(QUIET, format!("and {more} more"))));
        widgets::banner(frame, pen.0, lines);
    } else if let Some(text) = sign_near(&level.map, state).or_else(|| hint(level, state))
        && !state.is_won()
        && !context.overlay
    {
        let text = with_keys(text, &context.settings.bindings, &context.controls);
        widgets::banner(frame, pen.0, vec![pen.line(HEADING, text).centered()]);
    }
}

fn hint<'a>(level: &'a Level, state: &State) -> Option<&'a str> {
    let (at, start) = (state.player.tile(), level.map.start());
    let near = (at.column - start.column).abs().max((at.row - start.row).abs()) <= HINT_TILES;
    level.map.header().hint.as_deref().filter(|_| near || state.tick < HINT_TIME)
}

/// Whether to tell the player of the mouse now, at the start of an attempt, while the game waits.
/// It is told once, and only to someone for whom the game has had to guess.
pub fn take_mouse_tip(context: &mut Context) -> bool {
    let (settings, controls) = (&context.settings, &context.controls);
    let is_due = settings.mouse_tip == Switch::On
        && settings.mouse == MouseUse::Jump
        && controls.has_guessed()
        && !controls.reports_releases();
    if is_due {
        context.change_settings(|settings| settings.mouse_tip = Switch::Off);
    }
    is_due
}

/// Teaches the keys, to a new player and in the campaign's first level.
pub fn below(
    level: &Level,
    state: &State,
    tells_of_mouse: bool,
    context: &Context,
    frame: &mut Frame,
) {
    let (pen, bindings) = (Pen(context.depth()), &context.settings.bindings);
    if tells_of_mouse && state.tick < HINT_TIME {
        return widgets::message(frame, pen.0, MOUSE_TIP);
    }
    let is_first_level = level.number() == Some(LevelNumber { world: 1, level: 1 })
        && context.progress.record(level).is_none();
    let has_just_begun = context.progress.is_new_player() && state.tick < HINT_TIME;
    if !is_first_level && !has_just_begun {
        return;
    }
    let [left, right, jump, down, pause] =
        [Control::Left, Control::Right, Control::Jump, Control::Down, Control::Pause]
            .map(|control| bindings.name(control));
    let (moves, stops) = match (context.settings.scheme, context.controls.reports_releases()) {
        (Scheme::PressToRun, _) => ("run", "stop"),
        (Scheme::HoldToRun, true) => ("run", "hold to drop"),
        (Scheme::HoldToRun, false) => ("step, hold to run", "stop"),
    };
    let keys =
        [(&*format!("{left}/{right}"), moves), (&jump, "jump"), (&down, stops), (&pause, "pause")];
    widgets::bar(frame, pen.0, pen.keys(&keys));
}

/// How far ahead of their best run the player was at a checkpoint, or how far behind.
pub fn gap(own: Ticks, best: Ticks, context: &Context, frame: &mut Frame) {
    let pen = Pen(context.depth());
    let line = Line::from(vec![pen.gap(own, best), pen.span(QUIET, "on your best ")]);
    let area = Rect { y: frame.area.y + 1, height: 1, ..frame.area };
    frame.render(line.right_aligned(), area.intersection(frame.area));
}

pub fn paused(was_reloaded: bool, buttons: Buttons, context: &Context, frame: &mut Frame) {
    let (pen, bindings) = (Pen(context.depth()), &context.settings.bindings);
    let (pause, step) = (bindings.name(Control::Pause), bindings.name(Control::Step));
    let mut line = pen.line(GOLD, "Paused ");
    line.extend(if context.overlay {
        pen.keys(&[
            (&pause, "resume"),
            (&step, &format!("step with [{buttons}]")),
            ("arrows", "switch buttons"),
        ])
    } else {
        pen.keys(&[(&pause, "resume")])
    });
    if was_reloaded {
        line.extend([pen.span(QUIET, " "), pen.span(QUIET, NOT_RECORDED)]);
    }
    widgets::bar(frame, pen.0, line);
}
