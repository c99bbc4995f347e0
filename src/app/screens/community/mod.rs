//! The levels that players have published on this server.

mod list;
mod picture;

use list::List;
use picture::{Picture, rankings};

use super::board::Board;
use super::menu::{MenuKey, Selection};
use super::screen::{Go, News, Screen};
use super::widgets::{self, Pen};
use crate::app::community::{Answer, CommunityRequest};
use crate::app::compute::Pending;
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::level::Level;
use crate::frame::Frame;
use crate::store::{Listing, PublishedId};
use crate::term::{Key, KeyAction, KeyEvent};
use crate::view::art::interface::TROUBLE;

const LONGEST_SEARCH: usize = 24;

#[derive(Default)]
pub struct Community {
    list: List,
    mode: Mode,
    /// The level that was last asked for. One at a time, so that quick keys cannot pile up work.
    opening: Option<(PublishedId, Pending<Answer<Level>>)>,
    /// The last that came, which stays in view until the next does.
    preview: Option<Level>,
    /// What a key has asked for, until the selected level is here to do it with.
    wish: Option<Wish>,
    /// A like or a removal that has not been answered.
    change: Option<Pending<Answer<()>>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Browsing,
    Searching,
    /// Asking whether this level is really to go.
    Removing(PublishedId),
}

#[derive(Clone, Copy)]
enum Wish {
    Play,
    Board,
    Like,
}

impl Community {
    pub fn new(context: &mut Context) -> Self {
        let mut screen = Community::default();
        screen.list.update(context);
        screen
    }

    fn browse(&mut self, event: KeyEvent, meaning: MenuKey, context: &Context) -> Go {
        self.wish = None;
        match (event.key, meaning) {
            (Key::Char('/'), _) => self.mode = Mode::Searching,
            (Key::Char('+' | '='), _) => self.wish = Some(Wish::Like),
            (Key::Char('b'), _) => self.wish = Some(Wish::Board),
            (Key::Char('x'), _) => {
                let own = self.list.selected().filter(|listing| may_remove(listing, context));
                self.mode = own.map_or(Mode::Browsing, |listing| Mode::Removing(listing.id));
            }
            (Key::Tab, _) | (_, MenuKey::Control(Control::Right)) => self.turn(1, context),
            (_, MenuKey::Control(Control::Left)) => self.turn(-1, context),
            (_, MenuKey::Move(by)) => self.list.selection.step(by, self.list.total()),
            (_, MenuKey::Choose) => self.wish = Some(Wish::Play),
            (_, MenuKey::Back) if !self.list.search.is_empty() => self.edit_search(String::clear),
            (_, MenuKey::Back | MenuKey::Leave) => return Go::Back,
            _ => {}
        }
        Go::Nowhere
    }

    /// Goes to the next list, or the one before.
    fn turn(&mut self, by: isize, context: &Context) {
        let all = rankings(context);
        let mut tab = Selection(all.iter().position(|it| *it == self.list.ranking).unwrap_or(0));
        tab.step(by, all.len());
        (self.list.ranking, self.list.selection) = (all[tab.0], Selection(0));
    }

    fn type_search(&mut self, event: KeyEvent) {
        match event.key {
            Key::Char(letter) if self.list.search.chars().count() < LONGEST_SEARCH => {
                self.edit_search(|search| search.push(event.text.unwrap_or(letter)));
            }
            Key::Backspace => self.edit_search(|search| _ = search.pop()),
            Key::Escape => {
                self.edit_search(String::clear);
                self.mode = Mode::Browsing;
            }
            Key::Enter | Key::Up | Key::Down => self.mode = Mode::Browsing,
            _ => {}
        }
    }

    fn edit_search(&mut self, edit: impl FnOnce(&mut String)) {
        edit(&mut self.list.search);
        self.list.selection = Selection(0);
    }

    /// Takes the answers that have come, asks for what is missing, and grants a wish if it can.
    fn update(&mut self, context: &mut Context) -> Go {
        if let Some(change) = self.change.take_if(|change| change.get().is_some()) {
            if let Some(Err(error)) = change.get() {
                context.say(error.clone());
            }
            self.list.refresh();
        }
        self.list.update(context);
        let Some(&Listing { id, is_liked, .. }) = self.list.selected() else {
            if self.list.is_current() {
                (self.preview, self.opening, self.wish) = (None, None, None);
            }
            return Go::Nowhere;
        };
        let Some(opened) = self.open(id, context) else { return Go::Nowhere };
        match (self.wish.take(), opened) {
            (None, _) => {}
            (Some(Wish::Play), Ok(level)) => return Go::Play(level, None),
            (Some(Wish::Board), Ok(level)) => return Go::to(Board::new(&level, context)),
            (Some(Wish::Like), _) => {
                self.change = Some(context.ask(|it| CommunityRequest::Like(id, !is_liked, it)));
            }
            (Some(_), Err(error)) => {
                context.say(error);
                self.opening = None;
                self.list.refresh();
                self.list.update(context);
            }
        }
        Go::Nowhere
    }

    /// The level `id`, if it has come. If not, it is asked for when its turn comes.
    fn open(&mut self, id: PublishedId, context: &mut Context) -> Option<Answer<Level>> {
        if let Some((asked, answer)) = &self.opening {
            let answer = answer.get()?;
            self.preview = answer.clone().ok();
            if *asked == id {
                return Some(answer.clone());
            }
        }
        self.opening = Some((id, context.ask(|promise| CommunityRequest::Open(id, promise))));
        None
    }

    fn keys(&self, context: &Context) -> Vec<(&'static str, &'static str)> {
        if self.mode == Mode::Searching {
            return vec![
                ("type", "a title, an author or an ID"),
                ("enter", "done"),
                ("esc", "clear"),
            ];
        }
        let mut keys = vec![("left/right", "list"), ("/", "search")];
        if let Some(listing) = self.list.selected() {
            keys.insert(0, ("enter", "play"));
            keys.extend([("+", if listing.is_liked { "unlike" } else { "like" }), ("b", "board")]);
            keys.extend(may_remove(listing, context).then_some(("x", "remove")));
        }
        keys.push(("esc", "back"));
        keys
    }
}

fn may_remove(listing: &Listing, context: &Context) -> bool {
    context.progress.owner.as_ref() == Some(&listing.author)
        || context.rights.is_some_and(|rights| rights.is_admin)
}

impl Screen for Community {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        match (self.mode, MenuKey::of(event, context)) {
            (Mode::Searching, _) if event.action != KeyAction::Release => self.type_search(event),
            (Mode::Removing(id), Some(_)) => {
                if event.key == Key::Char('y') {
                    self.change = Some(context.ask(|it| CommunityRequest::Remove(id, it)));
                }
                self.mode = Mode::Browsing;
            }
            (Mode::Browsing, Some(meaning)) => match self.browse(event, meaning, context) {
                Go::Nowhere => {}
                away => return away,
            },
            _ => {}
        }
        self.update(context)
    }

    fn hear(&mut self, news: &News, is_covered: bool, context: &mut Context) -> Go {
        match news {
            News::Computed if !is_covered => self.update(context),
            _ => Go::Nowhere,
        }
    }

    fn uncover(&mut self, context: &mut Context) {
        self.list.refresh();
        self.list.update(context);
    }

    fn draw_backdrop(&mut self, context: &Context, frame: &mut Frame) {
        let (list, is_searching) = (&self.list, self.mode == Mode::Searching);
        Picture { list, preview: self.preview.as_ref(), is_searching, context }.draw(frame);
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        self.draw_backdrop(context, frame);
        let pen = Pen(context.depth());
        let line = match self.mode {
            Mode::Removing(id) => pen.line(TROUBLE, format!("Remove level {id} for good? y/n")),
            _ => pen.keys(&self.keys(context)),
        };
        context.allow_clicks(widgets::bar(frame, pen.0, line));
    }
}
