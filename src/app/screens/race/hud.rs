//! What is drawn over a race: the countdown, the strip of progress, arrows and remarks.

use std::time::{Duration, Instant};

use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::race::course::Headway;
use crate::app::race::room::TIME_LIMIT;
use crate::app::race::sight::{Race, Racer, RacerId, Sight, ordinal};
use crate::app::screens::widgets::{self, Panel, Pen, fit};
use crate::frame::Frame;
use crate::sim::{Length, Point};
use crate::view::art::interface::{ACCENT, FRAME, GOLD, QUIET, SELECTED, TEXT, TROUBLE};

const REMARK_TIME: Duration = Duration::from_secs(4);
const GO_TIME: Duration = Duration::from_millis(600);
/// The columns of the strip that are not its track.
const BESIDE_TRACK: u16 = 24;

const FIGURES: [[&str; 5]; 3] = [
    ["  ##  ", "####  ", "  ##  ", "  ##  ", "######"],
    ["##### ", "    ##", " #### ", "##    ", "######"],
    ["##### ", "    ##", " #### ", "    ##", "##### "],
];

pub struct Hud<'a> {
    pub sight: &'a Sight,
    pub race: &'a Race,
    /// The racer in the middle of the picture, where they are in the level, and where in the frame.
    pub hero: (RacerId, Point, Rect),
    pub context: &'a Context,
}

impl Hud<'_> {
    pub fn draw(&self, frame: &mut Frame) {
        let now = self.context.now;
        self.draw_arrows(frame);
        self.draw_remarks(now, frame);
        widgets::bar(frame, self.pen().0, self.strip(now, frame.area.width));
        if now < self.race.start + GO_TIME {
            self.draw_countdown(now, frame);
        }
    }

    fn pen(&self) -> Pen {
        Pen(self.context.depth())
    }

    fn draw_countdown(&self, now: Instant, frame: &mut Frame) {
        let (pen, left) = (self.pen(), seconds_until(self.race.start, now));
        let lines = match FIGURES.get((left as usize).wrapping_sub(1)) {
            Some(figure) if frame.area.height >= 20 => pen.picture(GOLD, figure),
            Some(_) => vec![pen.line(GOLD, left.to_string()).centered()],
            None => vec![pen.line(ACCENT, " GO! ").centered()],
        };
        let height = lines.len() as u16 + 2;
        let room = Rect { y: frame.area.height / 6, height, ..frame.area }.intersection(frame.area);
        Panel { lines, ..Panel::default() }.draw_within(room, frame, pen.0);
    }

    /// Such as `2nd of 3 |--b---@----c--------> 12 s left`.
    fn strip(&self, now: Instant, width: u16) -> Line<'static> {
        let (pen, field) = (self.pen(), self.sight.field());
        let length = usize::from(width.min(120).saturating_sub(BESIDE_TRACK)).max(2);
        let mut track = vec![(QUIET, '-'); length];
        let mut mark =
            |headway: Headway, mark| track[headway.0 * (length - 1) / Headway::WHOLE.0] = mark;
        for (racer, leg) in field.iter().rev() {
            let initial = racer.name.chars().next().unwrap_or('?');
            mark(leg.headway, (if racer.is_ghost { TEXT } else { ACCENT }, initial));
        }
        let own = field.iter().find(|(racer, _)| racer.id == self.hero.0).map(|&(_, leg)| leg);
        own.iter().for_each(|leg| mark(leg.headway, (SELECTED, '@')));

        let place = own.map(|leg| format!("{} of {}", ordinal(self.sight.place(leg)), field.len()));
        let clock = match seconds_until(self.race.end, now) {
            left if left <= TIME_LIMIT.as_secs() && field.iter().any(|it| it.0.is_running()) => {
                pen.span(TROUBLE, format!("{left:>3} s left"))
            }
            _ => pen.span(QUIET, fit("", 10)),
        };
        let mut line = pen.line(GOLD, fit(&place.unwrap_or_default(), 9));
        line.push_span(pen.span(FRAME, "|"));
        for run in track.chunk_by(|one, other| one.0 == other.0) {
            line.push_span(pen.span(run[0].0, run.iter().map(|&(_, it)| it).collect::<String>()));
        }
        line.extend([pen.span(FRAME, ">"), clock]);
        line
    }

    /// Names each rival who is out of view, at the edge that they are beyond.
    fn draw_arrows(&self, frame: &mut Frame) {
        let (id, feet, spot) = self.hero;
        let view = Rect { y: 1, height: frame.area.height.saturating_sub(2), ..frame.area };
        let scale = self.context.look().scale(frame.area.as_size());
        let cells = |length: Length, a_tile: i32| {
            i64::from(length.0) * i64::from(a_tile) / i64::from(Length::tiles(1).0)
        };
        let mut taken: Vec<Rect> = Vec::new();
        for Racer { name, leg, .. } in self.sight.racers.iter().filter(|racer| racer.id != id) {
            let Some(rival) = leg.and_then(|leg| leg.player) else { continue };
            let x =
                i64::from(spot.x + spot.width / 2) + cells(rival.feet.x - feet.x, scale.columns());
            let y =
                i64::from(spot.y + spot.height / 2) + cells(rival.feet.y - feet.y, scale.rows());
            let label = match () {
                _ if x < 0 => format!("<{name}"),
                _ if x >= view.right().into() => format!("{name}>"),
                _ if y < view.top().into() => format!("^{name}^"),
                _ if y >= view.bottom().into() => format!("v {name} v"),
                _ => continue,
            };
            let width = label.len() as u16;
            let left = (x - i64::from(width / 2)).clamp(0, view.width.saturating_sub(width).into());
            let wanted =
                y.clamp(view.top().into(), view.bottom().saturating_sub(1).max(1).into()) as u16;
            let rows = (view.top()..=wanted).rev().chain(wanted..view.bottom());
            let mut places = rows.map(|y| Rect::new(left as u16, y, width, 1));
            if let Some(place) = places.find(|place| !taken.iter().any(|it| it.intersects(*place)))
            {
                frame.print(place.as_position(), &label, width, ACCENT.style(self.pen().0));
                taken.push(place);
            }
        }
    }

    fn draw_remarks(&self, now: Instant, frame: &mut Frame) {
        let fresh = self.sight.remarks.iter().rev().filter(|(_, at)| now < *at + REMARK_TIME);
        for ((remark, _), y) in fresh.zip((1..frame.area.height.saturating_sub(1)).rev()) {
            let at = Position::new(frame.area.width.saturating_sub(remark.len() as u16 + 2), y);
            frame.print(at, &format!(" {remark} "), u16::MAX, GOLD.style(self.pen().0));
        }
    }
}

/// Rounded up.
pub fn seconds_until(time: Instant, now: Instant) -> u64 {
    time.saturating_duration_since(now).as_millis().div_ceil(1000) as u64
}
