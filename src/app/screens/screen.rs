//! What a screen is, where it can lead, and what it can hear.

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;

use crate::app::context::Context;
use crate::app::desk::DeskReply;
use crate::app::level::{Level, LevelId};
use crate::app::progress::Fetched;
use crate::frame::Frame;
use crate::replay::Inputs;
use crate::sim::State;
use crate::term::{Key, KeyAction, KeyEvent, MouseEvent, MouseReports};
use crate::view::Spot;

/// One screen. Only the top one gets keys, the mouse and ticks.
pub trait Screen: Send {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go;

    /// Unless it has another use for the mouse, a click or the wheel works its menu.
    fn mouse(&mut self, event: MouseEvent, context: &mut Context) -> Go {
        self.click_menu(event, context)
    }

    /// Presses the keys that a click on what it gave [`Context::allow_clicks`] stands for.
    fn click_menu(&mut self, event: MouseEvent, context: &mut Context) -> Go {
        let keys = context.clickable.get_mut().keys_for(event);
        keys.into_iter()
            .fold(Go::Nowhere, |_, key| self.key(KeyEvent::new(key, KeyAction::Press), context))
    }

    /// Whether it has its own use for Ctrl-C or Ctrl-Z just now.
    fn takes(&self, _key: Key) -> bool {
        false
    }

    /// How much it needs to be told of the mouse.
    fn mouse_reports(&self) -> MouseReports {
        MouseReports::Buttons
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame);

    /// Draws it under a panel: without its own menu and keys, which do nothing there.
    fn draw_backdrop(&mut self, context: &Context, frame: &mut Frame) {
        self.draw(context, frame);
    }

    /// Whether it is a panel, drawn over the nearest screen beneath that is not.
    fn is_panel(&self) -> bool {
        false
    }

    /// Whether it needs ticks. A screen that does not costs nothing while it waits.
    fn is_running(&self) -> bool {
        false
    }

    fn tick(&mut self, _time: Instant, _context: &mut Context) -> Go {
        Go::Nowhere
    }

    /// Every screen on the stack hears news, and may go somewhere from its own place there.
    fn hear(&mut self, _news: &News, _is_covered: bool, _context: &mut Context) -> Go {
        Go::Nowhere
    }

    /// Acts on what a panel above it has closed with.
    fn obey(&mut self, _order: Order, _context: &mut Context) -> Go {
        Go::Nowhere
    }

    /// It is on top again, since what was above it has closed.
    fn uncover(&mut self, _context: &mut Context) {}

    /// It is being taken off the stack.
    fn close(&mut self, _context: &mut Context) {}

    /// Where its camera is, so that the terminal can be scrolled.
    fn origin(&self) -> Spot {
        Spot::default()
    }

    /// The part of the frame that a slow link should show first, if that is not its middle.
    fn spotlight(&self) -> Option<Rect> {
        None
    }

    /// Whether a player whose connection drops here would want to come back to it.
    fn is_worth_keeping(&self) -> bool {
        false
    }

    /// The name of the racing room that it is in.
    fn room(&self) -> Option<&str> {
        None
    }

    /// The level being played on it, and how that game stands.
    fn playing(&self) -> Option<(&Level, &State)> {
        None
    }
}

/// Where a screen leads.
#[must_use]
pub enum Go {
    Nowhere,
    /// Closes all that is above it.
    Here,
    To(Box<dyn Screen>),
    Instead(Box<dyn Screen>),
    /// Starts a game of this level, in place of any other and all that is above that.
    Play(Level, Option<Rival>),
    Back,
    /// Back to the choice of levels, with this one selected.
    BackAt(LevelId),
    /// Back, with something for the screen beneath to do.
    BackWith(Order),
}

impl Go {
    pub fn to(screen: impl Screen + 'static) -> Go {
        Go::To(Box::new(screen))
    }

    pub fn instead(screen: impl Screen + 'static) -> Go {
        Go::Instead(Box::new(screen))
    }
}

/// Someone's run, to race as a ghost.
#[derive(Clone)]
pub struct Rival {
    pub name: String,
    pub inputs: Arc<Inputs>,
}

/// What a panel can ask of the game beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Restart,
    ShowMe,
    /// To whatever follows this level.
    GoOn,
    Leave,
}

/// What happened that was not a key.
pub enum News {
    /// The terminal lost the focus, shrank too far, or was suspended.
    Interrupted,
    /// The file of this level was saved, and this is what it now holds.
    Reloaded(Level),
    /// The list of levels has changed, and this is what it was.
    Relisted(Arc<Vec<Level>>),
    /// The player has gone on to this level.
    Reached(LevelId),
    /// The connection has dropped, or is back.
    Connected(bool),
    /// The date has changed.
    NewDay,
    Fetched(Fetched),
    Desk(DeskReply),
    /// Something that a screen asked [`Context::compute`] for is done.
    Computed,
}
