//! A level's leaderboard on a server.

use super::fetching::Fetching;
use super::menu::{MenuKey, Selection};
use super::screen::{Go, News, Rival, Screen};
use super::watch::Watch;
use super::widgets::{Panel, Pen, fit, medal_paint};
use crate::app::context::Context;
use crate::app::level::Level;
use crate::app::messages::LONGEST_NAME;
use crate::app::progress::Fetched;
use crate::frame::Frame;
use crate::store::{Job, Standing, StoreError};
use crate::term::{Key, KeyEvent};
use crate::view::art::interface::{ACCENT, QUIET, TEXT, TROUBLE};

/// Characters of a key's fingerprint shown beside a name. Anyone can take a name, but matching
/// these takes about 2^60 tries.
pub const TAG_LENGTH: usize = 10;

pub struct Board {
    level: Level,
    /// None until the store has answered.
    standings: Option<Result<Vec<Standing>, StoreError>>,
    selection: Selection,
}

impl Board {
    pub fn new(level: &Level, context: &mut Context) -> Self {
        context.progress.fetch(Job::LoadBoard(level.fingerprint()));
        Board { level: level.clone(), standings: None, selection: Selection::default() }
    }

    fn standings(&self) -> &[Standing] {
        self.standings.iter().flatten().next().map_or(&[], Vec::as_slice)
    }

    /// Fetches the selected run, and then races or watches it.
    fn open(&self, race: bool, context: &mut Context) -> Go {
        let Some(Standing { player, name, time }) = self.standings().get(self.selection.0).cloned()
        else {
            return Go::Nowhere;
        };
        let (level, fingerprint) = (self.level.clone(), self.level.fingerprint());
        // The time sets a run apart from its player, who may be in the level too, and from namesakes.
        let name = format!("{name} {time}");
        context.progress.fetch(Job::LoadReplay { level: fingerprint, player: player.clone() });
        Go::to(Fetching::new(fingerprint, player, move |inputs, _| {
            if race {
                Go::Play(level, Some(Rival { name, inputs }))
            } else {
                Go::instead(Watch::new(&level, inputs, Some(&name)))
            }
        }))
    }
}

impl Screen for Board {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        match MenuKey::of(event, context) {
            Some(MenuKey::Move(by)) => self.selection.step(by, self.standings().len()),
            Some(MenuKey::Choose) => return self.open(true, context),
            Some(MenuKey::Back | MenuKey::Leave) => return Go::Back,
            Some(_) if event.key == Key::Char('v') => return self.open(false, context),
            _ => {}
        }
        Go::Nowhere
    }

    fn hear(&mut self, news: &News, _is_covered: bool, _context: &mut Context) -> Go {
        if let News::Fetched(Fetched::Board(level, standings)) = news
            && *level == self.level.fingerprint()
        {
            self.standings = Some(standings.clone());
        }
        Go::Nowhere
    }

    fn is_panel(&self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let (pen, level) = (Pen(context.depth()), &self.level);
        let line = |(place, standing): (usize, &Standing)| {
            let is_own = Some(&standing.player) == context.progress.owner.as_ref();
            let parts = [
                (QUIET, format!("{:>2} ", place + 1)),
                (if is_own { ACCENT } else { TEXT }, fit(&standing.name, LONGEST_NAME + 1)),
                (QUIET, fit(&standing.player.tag(TAG_LENGTH), TAG_LENGTH)),
                (
                    level.medal(standing.time).map_or(TEXT, medal_paint),
                    format!("{:>9}", standing.time.to_string()),
                ),
                (ACCENT, if is_own { " you" } else { "    " }.to_owned()),
            ];
            pen.item(place == self.selection.0, parts)
        };
        let lines = match self.standings.as_ref().map(Result::as_deref) {
            None => vec![pen.line(QUIET, "Loading...").centered()],
            Some(Err(error)) => vec![pen.line(TROUBLE, error.to_string())],
            Some(Ok([])) => vec![pen.line(QUIET, "No times yet.").centered()],
            Some(Ok(standings)) => standings.iter().enumerate().map(line).collect(),
        };
        let footer = pen.keys(&[("enter", "race"), ("v", "watch"), ("esc", "back")]);
        let panel = Panel { title: level.title(), lines, footer, focus: self.selection.0 };
        context.allow_clicks(panel.draw(frame, pen.0));
    }
}
