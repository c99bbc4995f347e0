//! Generated levels of rising difficulty, for as long as three lives last.

use ratatui::text::Line;

use super::attempt::Attempt;
use super::screen::Go;
use super::series::{Milestone, Mode, Series};
use super::widgets::{Panel, Pen};
use crate::app::compute::Pending;
use crate::app::context::Context;
use crate::app::level::{Level, LevelId};
use crate::generate::{Options, Seed, generate};
use crate::map::text::counted;
use crate::sim::{State, Ticks};
use crate::store::Feat;
use crate::view::art::interface::{ACCENT, GEM, GOLD, HEADING, QUIET, TEXT, TROUBLE};

const LIVES: u32 = 3;
/// Its score is the most levels won in one run.
const RECORD: &str = "endless";

pub struct Endless {
    seed: Seed,
    /// The level after the one being played. It is made meanwhile.
    next: Pending<Level>,
    /// How many levels have been begun.
    begun: u32,
    won: u32,
    lives: u32,
    coins: u32,
    time: Ticks,
    /// The record as it was when this run began.
    best: u32,
    is_flawed: bool,
}

impl Endless {
    pub fn open(context: &mut Context) -> Go {
        Go::to(Series::new(Endless::new(context), context))
    }

    /// A word for the title screen.
    pub fn note(context: &Context) -> Option<String> {
        Some(Endless::best(context)).filter(|&best| best > 0).map(|best| format!("best {best}"))
    }

    fn best(context: &Context) -> u32 {
        context.progress.feat(RECORD).and_then(|feat| feat.score.try_into().ok()).unwrap_or(0)
    }

    fn new(context: &mut Context) -> Self {
        let seed = Seed::from(context.time_of_day.map_or(0, |now| now.as_microsecond() as u64));
        Endless {
            next: order(&seed, 0, context),
            seed,
            begun: 0,
            won: 0,
            lives: LIVES,
            coins: 0,
            time: Ticks::ZERO,
            best: Endless::best(context),
            is_flawed: false,
        }
    }

    fn hearts(&self) -> String {
        let heart = |life| if life < self.lives { "<3" } else { "--" };
        (0..LIVES).map(heart).collect::<Vec<_>>().join(" ")
    }
}

/// Has the level made that comes after `won` others.
fn order(seed: &Seed, won: u32, context: &mut Context) -> Pending<Level> {
    let options = Options::endless(seed, won);
    let id = LevelId::Named(format!("endless {}", options.seed).into());
    context.compute(move || Level::with_id(id, generate(&options)))
}

impl Mode for Endless {
    fn reset(&mut self, context: &mut Context) {
        *self = Endless::new(context);
    }

    fn next_level(&mut self, context: &mut Context) -> Option<Level> {
        let level = self.next.get()?.clone();
        self.begun += 1;
        self.next = order(&self.seed, self.begun, context);
        Some(level)
    }

    fn observe(&mut self, milestone: Milestone, attempt: &Attempt, context: &mut Context) {
        self.is_flawed |= attempt.flaw.is_some();
        match milestone {
            Milestone::Died => self.lives = self.lives.saturating_sub(1),
            // Or a restart would be a way out of any fall.
            Milestone::Restarting if attempt.state.tick > Ticks::ZERO => {
                self.lives = self.lives.saturating_sub(1);
            }
            Milestone::Restarting => {}
            Milestone::Won(win) => {
                (self.won, self.coins) = (self.won + 1, self.coins + win.coins);
                self.time += win.time;
                self.lives = LIVES.min(self.lives + win.gems);
                if !self.is_flawed {
                    let feat = Feat { score: self.won.into(), detail: self.seed.to_string() };
                    context.progress.achieve(RECORD.to_owned(), feat);
                }
            }
        }
    }

    fn is_over(&self) -> bool {
        self.lives == 0
    }

    fn note(&self, _state: &State) -> String {
        format!("{} #{}", self.hearts(), self.begun)
    }

    fn standing(&self, pen: Pen) -> Line<'static> {
        let level = match self.won == self.begun {
            true => format!("Level {} won  ", self.won),
            false => format!("Level {}  ", self.begun),
        };
        let mut line = pen.line(HEADING, level);
        line.push_span(pen.span(TROUBLE, self.hearts()));
        line.push_span(match self.best {
            _ if self.lives < LIVES => {
                pen.span(GEM, "  Carry a gem to the door to win back a life.")
            }
            0 => pen.span(QUIET, "  How far can you get on three lives?"),
            best if self.won > best => pen.span(ACCENT, "  Further than ever!"),
            best => pen.span(QUIET, format!("  Your best is {}.", levels(best))),
        });
        line
    }

    fn summary(&self, pen: Pen) -> Panel {
        let verdict = match self.best {
            _ if self.is_flawed => pen.line(QUIET, "With help: no record"),
            best if self.won > best => pen.line(ACCENT, "A new best!"),
            0 => pen.line(QUIET, "Every run is new. Try another."),
            best => pen.line(TEXT, format!("Your best is {}", levels(best))),
        };
        let lines = [
            pen.line(HEADING, format!("{} won", levels(self.won))),
            vec![
                pen.span(TEXT, self.time.to_string()),
                pen.span(GOLD, format!("   $ {}", self.coins)),
            ]
            .into(),
            Line::default(),
            verdict,
        ];
        let lines = lines.into_iter().map(Line::centered).collect();
        Panel { title: "Out of lives".into(), lines, ..Panel::default() }
    }
}

fn levels(count: u32) -> String {
    counted(count as usize, "level")
}
