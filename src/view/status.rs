//! The line above the game.

use std::borrow::Cow;

use ratatui::layout::{Position, Rect};
use unicode_width::UnicodeWidthStr;

use super::art::interface::{ACCENT, GEM, GOLD, HEADING, HEALTH, POWER, QUIET, TEXT, TROUBLE};
use crate::frame::{Depth, Frame, Paint};
use crate::map::Map;
use crate::sim::{BossStatus, Side, State, Ticks};

/// What the status line shows beyond the state of the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Status<'a> {
    /// The level's name, with no control characters.
    pub title: &'a str,
    /// The time to beat.
    pub best: Option<Ticks>,
    /// A medal to go for: its name and its time. In a narrow window it takes the place of `best`.
    pub medal: Option<(&'a str, Ticks)>,
    /// The way that the game is running on a guess that the key is still held.
    pub guess: Option<Side>,
    /// A few words for the right end.
    pub note: &'a str,
}

/// The title is cut to no less than this to make room for a field.
const LEAST_TITLE: usize = 14;

/// A part of the line's right end. Each has a fixed width, so that nothing jumps about.
struct Field {
    text: String,
    width: usize,
    paint: Paint,
    /// A narrow window drops the fields with the highest rank first.
    rank: u8,
}

/// Fills the frame's first row.
pub(super) fn draw(frame: &mut Frame, map: &Map, state: &State, status: &Status, depth: Depth) {
    let boss = state.boss(map).filter(|boss| boss.hits_left > 0);
    let title = boss.map_or_else(|| vec![(status.title.into(), HEADING)], health);
    let whole = title.iter().map(|(text, _)| text.width()).sum::<usize>();
    let kept = if boss.is_some() { whole } else { whole.min(LEAST_TITLE) };

    let mut fields = fields(map, state, status);
    let width = |fields: &[Field]| fields.iter().map(|field| field.width).sum::<usize>();
    while width(&fields) + kept + 2 > frame.area.width.into() {
        let least_needed = (0..fields.len()).max_by_key(|&index| fields[index].rank);
        let Some(index) = least_needed.filter(|&index| fields[index].rank > 0) else { break };
        fields.remove(index);
    }

    let room = usize::from(frame.area.width).saturating_sub(width(&fields)) as u16;
    frame.clear(Rect { height: 1, ..frame.area }, TEXT, depth);
    let mut print = |x: u16, text: &str, end: u16, paint: Paint| {
        frame.print(Position::new(x, 0), text, end.saturating_sub(x), paint.style(depth))
    };
    fields.iter().fold(room, |x, field| {
        let end = x.saturating_add(field.width as u16);
        print(x, &field.text, end, field.paint);
        end
    });
    title.iter().fold(1, |x, (text, paint)| print(x, text, room.saturating_sub(1), *paint));
}

/// From left to right.
fn fields(map: &Map, state: &State, status: &Status) -> Vec<Field> {
    let mut time = state.won_at().unwrap_or(state.tick).to_string();
    if !state.is_won() {
        // Hundredths would change, and be sent, on every frame.
        time.pop();
    }
    let (note, note_paint) = match status.guess {
        Some(Side::Left) => ("<< auto-run", ACCENT),
        Some(Side::Right) => ("auto-run >>", ACCENT),
        None => (status.note, QUIET),
    };
    let field = |rank, paint, text: String, widest: usize| Field {
        width: widest.max(text.len()) + 2,
        text,
        paint,
        rank,
    };
    let count = |rank, paint, mark: &str, taken: u32, all: u32| {
        let widest = format!("{mark} {all}/{all}").len();
        (all > 0).then(|| field(rank, paint, format!("{mark} {taken}/{all}"), widest))
    };
    let goal = |rank, (name, time): (&str, Ticks)| field(rank, QUIET, format!("{name} {time}"), 13);
    let dash = if state.player.can_dash() { POWER } else { QUIET };
    let note = format!("{note:>11}");
    let all = [
        state.has_shield.then(|| field(6, POWER, "(shield)".into(), 0)),
        state.has_boots.then(|| field(5, dash, ">>dash".into(), 0)),
        (state.keys > 0).then(|| field(2, GOLD, format!("key x{}", state.keys), 0)),
        count(4, GEM, "<>", state.gems, map.gems()),
        count(1, GOLD, "$", state.coins, map.coins()),
        Some(field(0, TEXT, time, 7)),
        status.medal.map(|medal| goal(7, medal)),
        status.best.map(|best| goal(8, ("best", best))),
        Some(Field { width: note.len() + 1, ..field(3, note_paint, note, 0) }),
    ];
    all.into_iter().flatten().collect()
}

/// A boss's name and health bar, which take the title's place.
fn health<'a>(boss: BossStatus) -> Vec<(Cow<'a, str>, Paint)> {
    vec![
        (format!("{} [", boss.name).into(), TROUBLE),
        ("##".repeat(boss.hits_left.into()).into(), HEALTH),
        ("..".repeat((boss.hits - boss.hits_left).into()).into(), QUIET),
        ("]".into(), TROUBLE),
    ]
}
