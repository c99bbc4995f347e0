//! A world, or the whole game, played from end to end on one clock.

use ratatui::text::Line;
use sha2::{Digest, Sha256};

use super::attempt::Attempt;
use super::menu::{MenuKey, Selection};
use super::screen::{Go, Screen};
use super::series::{Milestone, Mode, Series};
use super::widgets::{Panel, Pen, fit};
use crate::app::context::Context;
use crate::app::level::Level;
use crate::app::story;
use crate::frame::Frame;
use crate::map::Fingerprint;
use crate::sim::{State, Ticks};
use crate::store::Feat;
use crate::term::KeyEvent;
use crate::view::art::interface::{ACCENT, HEADING, QUIET, TEXT};

/// The choice of what to run.
pub struct RunMenu {
    runs: Vec<FullRun>,
    selection: Selection,
}

#[derive(Clone)]
struct FullRun {
    name: String,
    levels: Vec<Level>,
    /// The clock at the end of each level so far.
    splits: Vec<Ticks>,
    /// The same of the best run, as it was when this one began.
    best: Vec<Ticks>,
    /// Spent on attempts at the present level that were given up.
    wasted: Ticks,
    is_flawed: bool,
}

impl RunMenu {
    /// Opens at the world of `level`.
    pub fn new(level: &Level, context: &Context) -> Self {
        let campaign = context.campaign();
        let world = |world| {
            let name = format!("World {world}: {}", story::chapter(world).name);
            FullRun::new(name, campaign.world(world).main_road())
        };
        let mut runs: Vec<FullRun> = campaign.worlds().into_iter().map(world).collect();
        runs.push(FullRun::new("The whole game".to_owned(), campaign.main_road()));
        runs.retain(|run| !run.levels.is_empty());
        let world = |level: &Level| level.number().map(|number| number.world);
        let place = runs.iter().position(|run| world(&run.levels[0]) == world(level));
        RunMenu { runs, selection: Selection(place.unwrap_or(0)) }
    }
}

impl Screen for RunMenu {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        match (MenuKey::of(event, context), self.runs.get(self.selection.0)) {
            (Some(MenuKey::Move(by)), _) => self.selection.step(by, self.runs.len()),
            (Some(MenuKey::Choose), Some(run)) if run.is_open(context) => {
                let mut run = run.clone();
                run.reset(context);
                return Go::to(Series::new(run, context));
            }
            (Some(MenuKey::Choose), _) => context.say("Open all of its levels first.".to_owned()),
            (Some(MenuKey::Back | MenuKey::Leave), _) => return Go::Back,
            _ => {}
        }
        Go::Nowhere
    }

    fn is_panel(&self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let pen = Pen(context.depth());
        let line = |(place, run): (usize, &FullRun)| {
            let (paint, best) = match context.progress.feat(&run.feat_name()) {
                Some(best) => (TEXT, best.time().to_string()),
                None => (QUIET, if run.is_open(context) { "-" } else { "locked" }.to_owned()),
            };
            let count = format!("{:>3} levels", run.levels.len());
            let parts =
                [(TEXT, fit(&run.name, 20)), (QUIET, count), (paint, format!("{best:>10}"))];
            pen.item(place == self.selection.0, parts)
        };
        let mut lines: Vec<Line> = self.runs.iter().enumerate().map(line).collect();
        let rule = pen.line(QUIET, "One clock runs through deaths and restarts.");
        lines.extend([Line::default(), rule.centered()]);
        let footer = pen.keys(&[("enter", "start"), ("esc", "back")]);
        let panel = Panel { title: "Full run".into(), lines, footer, focus: self.selection.0 };
        context.allow_clicks(panel.draw(frame, pen.0));
    }
}

impl FullRun {
    fn new<'a>(name: String, levels: impl Iterator<Item = &'a Level>) -> Self {
        let (levels, splits, best) = (levels.cloned().collect(), Vec::new(), Vec::new());
        FullRun { name, levels, splits, best, wasted: Ticks::ZERO, is_flawed: false }
    }

    fn is_open(&self, context: &Context) -> bool {
        self.levels.iter().all(|level| context.campaign().lock(level).is_none())
    }

    /// A run's record belongs to its maps, as a level's does.
    fn feat_name(&self) -> String {
        let maps: Vec<u8> = self.levels.iter().flat_map(|level| level.fingerprint().0).collect();
        format!("run.{}", Fingerprint(Sha256::digest(maps).into()))
    }

    fn clock(&self) -> Ticks {
        self.splits.last().copied().unwrap_or_default() + self.wasted
    }
}

impl Mode for FullRun {
    fn reset(&mut self, context: &mut Context) {
        let best = context.progress.feat(&self.feat_name()).map_or("", |feat| &feat.detail);
        self.best = best.split(' ').filter_map(|ticks| ticks.parse().ok()).map(Ticks).collect();
        (self.splits, self.wasted, self.is_flawed) = (Vec::new(), Ticks::ZERO, false);
    }

    fn next_level(&mut self, _context: &mut Context) -> Option<Level> {
        self.levels.get(self.splits.len()).cloned()
    }

    fn observe(&mut self, milestone: Milestone, attempt: &Attempt, context: &mut Context) {
        self.is_flawed |= attempt.flaw.is_some();
        match milestone {
            Milestone::Died => {}
            Milestone::Restarting => self.wasted += attempt.state.tick,
            Milestone::Won(win) => {
                attempt.save_record(win, context);
                self.splits.push(self.clock() + win.time);
                self.wasted = Ticks::ZERO;
                if self.is_over() && !self.is_flawed {
                    let splits: Vec<_> = self.splits.iter().map(|it| it.0.to_string()).collect();
                    let feat = Feat::timed(self.clock(), splits.join(" "));
                    context.progress.achieve(self.feat_name(), feat);
                }
            }
        }
    }

    fn is_over(&self) -> bool {
        self.splits.len() == self.levels.len()
    }

    fn note(&self, state: &State) -> String {
        let clock = self.clock() + if state.is_won() { Ticks::ZERO } else { state.tick };
        let seconds = clock.duration().as_secs();
        format!("run {}:{:02}", seconds / 60, seconds % 60)
    }

    fn standing(&self, pen: Pen) -> Line<'static> {
        let (done, all) = (self.splits.len(), self.levels.len());
        let mut line = pen.line(HEADING, format!("{}  ", self.name));
        match self.splits.last() {
            None => line.push_span(pen.span(TEXT, format!("{all} levels on one clock"))),
            Some(&split) => {
                line.push_span(pen.span(TEXT, format!("{done} of {all} in {split}  ")));
                line.extend(self.best.get(done - 1).map(|&best| pen.gap(split, best)));
            }
        }
        line
    }

    fn summary(&self, pen: Pen) -> Panel {
        let verdict = match self.best.last() {
            _ if self.is_flawed => pen.line(QUIET, "With help: no record"),
            Some(&best) if best <= self.clock() => pen.line(TEXT, format!("Your best is {best}")),
            Some(&best) => pen.line(ACCENT, format!("A new best, by {}", best - self.clock())),
            None => pen.line(ACCENT, "Your first"),
        };
        let time = pen.line(HEADING, format!("{} in {}", self.name, self.clock()));
        let mut lines = vec![time.centered(), verdict.centered(), Line::default()];
        lines.push(pen.line(QUIET, format!("{:>33}{:>10}", "level", "run")));
        let starts = [Ticks::ZERO].into_iter().chain(self.splits.iter().copied());
        for (place, (start, &split)) in starts.zip(&self.splits).enumerate() {
            let mut line = pen.line(TEXT, fit(&self.levels[place].title(), 24));
            line.push_span(pen.span(QUIET, format!("{:>9}", (split - start).to_string())));
            line.push_span(pen.span(TEXT, format!("{:>10}  ", split.to_string())));
            line.extend(self.best.get(place).map(|&best| pen.gap(split, best)));
            lines.push(line);
        }
        Panel { title: "Run complete".into(), lines, ..Panel::default() }
    }
}
