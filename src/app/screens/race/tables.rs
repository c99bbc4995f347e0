//! What a room shows between races: who is there, the scores and the podium.

use ratatui::text::Line;

use super::hud::seconds_until;
use crate::app::context::Context;
use crate::app::messages::LONGEST_NAME;
use crate::app::race::room::MOST_RACERS;
use crate::app::race::sight::{EMOTES, Outcome, Racer, RacerId, Sight, Stage, ordinal};
use crate::app::screens::widgets::{Panel, Pen, fit};
use crate::frame::Paint;
use crate::view::art::interface::{ACCENT, BRONZE, GOLD, HEADING, QUIET, SILVER, TEXT};

const STEP_WIDTH: usize = LONGEST_NAME + 2;

pub struct Tables<'a> {
    pub sight: &'a Sight,
    pub own: RacerId,
    pub context: &'a Context,
}

impl Tables<'_> {
    /// The room before a cup. `selected` is the line of the choices that left and right change.
    pub fn gathering(&self, selected: usize, invitation: &str) -> Panel {
        let (pen, Sight { name, cup, racers, .. }) = (self.pen(), self.sight);
        let choice = |line, label: &str, value: String| {
            let parts = [(TEXT, fit(label, 8)), (ACCENT, format!("< {value:^18} >"))];
            pen.item(line == selected, parts).centered()
        };
        let mut lines = vec![
            choice(0, "Levels", cup.source.to_string()),
            choice(1, "Races", cup.races().to_string()),
            Line::default(),
        ];
        lines.extend(racers.iter().filter(|racer| !racer.is_ghost).map(|racer| {
            let (paint, state) = match (racer.is_away, racer.is_ready) {
                (true, _) => (QUIET, "away"),
                (false, true) => (ACCENT, "ready"),
                (false, false) => (QUIET, "not ready"),
            };
            let name = pen.span(self.paint(racer), fit(&racer.name, LONGEST_NAME + 2));
            Line::from(vec![name, pen.span(paint, fit(state, 9))]).centered()
        }));
        lines.extend([Line::default(), self.prospect()]);
        if racers.len() < MOST_RACERS {
            lines.push(pen.line(QUIET, format!("Invite: {invitation} race {name}")).centered());
        }
        lines.extend(self.last_remark());
        let is_ready = self.sight.racer(self.own).is_some_and(|own| own.is_ready);
        let footer =
            pen.keys(&[("enter", if is_ready { "not ready" } else { "ready" }), ("q", "leave")]);
        Panel { title: format!("Room {name}"), lines, footer, focus: 0 }
    }

    pub fn scores(&self, level: String) -> Panel {
        let (pen, sight) = (self.pen(), self.sight);
        let heading =
            format!("    {:LONGEST_NAME$} {:>9} {:>6} {:>5}", "", "Time", "Points", "Total");
        let mut lines = vec![pen.line(QUIET, heading)];
        lines.extend(sight.field().into_iter().map(|(racer, leg)| {
            let (place, time) = match leg.outcome {
                Outcome::Finished(time) => (ordinal(sight.place(leg)), time.to_string()),
                Outcome::Running => (String::new(), "too late".to_owned()),
                Outcome::GaveUp => (String::new(), "gave up".to_owned()),
            };
            let (name, total) = (&racer.name, racer.points.unwrap_or(0));
            let points = format!("+{}", leg.points);
            let text = format!("{place:4}{name:LONGEST_NAME$} {time:>9} {points:>6} {total:>5}");
            pen.line(self.paint(racer), text)
        }));
        lines.extend(self.last_remark());
        let footer = match sight.racer(self.own) {
            Some(own) if !own.is_ready => pen.keys(&[("enter", "join the next race")]),
            Some(Racer { leg: Some(leg), .. }) if !leg.is_done => pen.keys(&[("enter", "go on")]),
            _ => pen.line(QUIET, " In a moment... "),
        };
        let title = format!(
            "Race {} of {}: {}",
            sight.round,
            sight.cup.races(),
            fit(&level, 24).trim_end()
        );
        Panel { title, lines, footer, focus: 0 }
    }

    pub fn podium(&self, standings: &[Racer]) -> Panel {
        let pen = self.pen();
        // From left to right: which racer, and the row that they stand on.
        let steps = [(1, 3, SILVER), (0, 2, GOLD), (2, 4, BRONZE)];
        let cell = |row: usize, &(place, top, paint): &(usize, usize, Paint)| {
            let Some(racer) = standings.get(place) else {
                return pen.span(TEXT, fit("", STEP_WIDTH));
            };
            let (paint, text) = match row + 2 {
                it if it == top => (self.paint(racer), racer.name.to_string()),
                it if it == top + 1 => {
                    (HEADING, if place == 0 { r"\(oo)/" } else { "(oo)" }.to_owned())
                }
                it if it == top + 2 => (paint, format!("{:=^14}", format!(" {} ", place + 1))),
                it if it > top => (paint, format!("|{:12}|", "")),
                _ => (TEXT, String::new()),
            };
            pen.span(paint, format!("{text:^STEP_WIDTH$}"))
        };
        let picture = (0..5).map(|row| steps.iter().map(|step| cell(row, step)).collect::<Line>());
        let mut lines: Vec<Line> = picture.map(Line::centered).chain([Line::default()]).collect();
        let focus = lines.len();
        lines.extend(standings.iter().zip(1..).take(MOST_RACERS).map(|(racer, place)| {
            let (place, name, points) = (ordinal(place), &racer.name, racer.points.unwrap_or(0));
            let is_ready = self.sight.racer(racer.id).is_some_and(|it| it.is_ready);
            let text = format!("{place:4}{name:LONGEST_NAME$} {points:>3} points");
            let ready = pen.span(ACCENT, if is_ready { " ready" } else { "      " });
            Line::from(vec![pen.span(self.paint(racer), text), ready]).centered()
        }));
        lines
            .extend(matches!(self.sight.stage, Stage::Gathering(Some(_))).then(|| self.prospect()));
        lines.extend(self.last_remark());
        let footer = pen.keys(&[("enter", "rematch"), ("esc", "room"), ("q", "leave")]);
        let title = match standings.first().filter(|first| first.points > Some(0)) {
            Some(first) => format!("{} wins the cup", first.name),
            None => "Nobody finished".to_owned(),
        };
        Panel { title, lines, footer, focus }
    }

    pub fn emotes(&self) -> Line<'static> {
        self.pen().keys(&["1", "2", "3", "4", "5"].into_iter().zip(EMOTES).collect::<Vec<_>>())
    }

    /// What is going to happen.
    fn prospect(&self) -> Line<'static> {
        let text = match self.sight.stage {
            Stage::Gathering(Some(until)) => {
                format!(
                    "Starting in {} s, or when all are ready.",
                    seconds_until(until, self.context.now)
                )
            }
            Stage::Gathering(None) if self.sight.racers.len() == 1 => {
                "Wait for a friend, or press Enter to race ghosts.".to_owned()
            }
            Stage::Gathering(None) => "It starts when all are ready.".to_owned(),
            _ => "Choosing a level...".to_owned(),
        };
        self.pen().line(TEXT, text).centered()
    }

    fn last_remark(&self) -> Option<Line<'static>> {
        let (remark, _) = self.sight.remarks.last()?;
        Some(self.pen().line(GOLD, &**remark).centered())
    }

    fn paint(&self, racer: &Racer) -> Paint {
        match racer.id == self.own {
            true => ACCENT,
            false if racer.is_ghost => QUIET,
            false => TEXT,
        }
    }

    fn pen(&self) -> Pen {
        Pen(self.context.depth())
    }
}
