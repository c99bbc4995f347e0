//! The moment between asking the store for a run and having it.

use std::sync::Arc;

use super::menu::MenuKey;
use super::screen::{Go, News, Screen};
use super::widgets;
use crate::app::context::Context;
use crate::app::progress::Fetched;
use crate::frame::Frame;
use crate::map::Fingerprint;
use crate::replay::Inputs;
use crate::store::PlayerId;
use crate::term::KeyEvent;

type Open = Box<dyn FnOnce(Arc<Inputs>, &mut Context) -> Go + Send>;

/// Waits for the store to send a run, then gives way to the screen that needs it.
pub struct Fetching {
    wanted: (Fingerprint, PlayerId),
    open: Option<Open>,
}

impl Fetching {
    pub fn new(
        level: Fingerprint,
        player: PlayerId,
        open: impl FnOnce(Arc<Inputs>, &mut Context) -> Go + Send + 'static,
    ) -> Self {
        Fetching { wanted: (level, player), open: Some(Box::new(open)) }
    }
}

impl Screen for Fetching {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        if matches!(MenuKey::of(event, context), Some(MenuKey::Back | MenuKey::Leave)) {
            Go::Back
        } else {
            Go::Nowhere
        }
    }

    fn hear(&mut self, news: &News, _is_covered: bool, context: &mut Context) -> Go {
        match news {
            News::Fetched(Fetched::Run(level, player, run))
                if (*level, player) == (self.wanted.0, &self.wanted.1) =>
            {
                match (self.open.take(), run) {
                    (Some(open), Some(run)) => open(run.clone(), context),
                    _ => {
                        context.say("That run cannot be loaded.".to_owned());
                        Go::Back
                    }
                }
            }
            _ => Go::Nowhere,
        }
    }

    fn is_panel(&self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        widgets::notice(frame, context.depth(), "Loading...");
    }
}
