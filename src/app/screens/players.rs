//! The others on a server: who is in which level now, and who leads overall.

use std::sync::{Arc, Weak};

use super::board::TAG_LENGTH;
use super::menu::{MenuKey, Selection};
use super::screen::{Go, Screen};
use super::spectate::Spectate;
use super::widgets::{Panel, Pen, fit};
use crate::app::community::{Answer, CommunityRequest};
use crate::app::compute::Pending;
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::messages::LONGEST_NAME;
use crate::app::presence::Presence;
use crate::frame::Frame;
use crate::store::Overall;
use crate::term::{Key, KeyEvent};
use crate::view::art::interface::{ACCENT, QUIET, TEXT, TROUBLE};

/// With no campaign, this many of the listed levels count toward the overall standing.
const MOST_COUNTED: usize = 100;

#[derive(Default)]
pub struct Players {
    selection: Selection,
    /// Those in the last frame, so that a key means whom the player sees.
    listed: Vec<Weak<Presence>>,
    /// Present while that list is the one shown.
    overall: Option<Pending<Answer<Vec<Overall>>>>,
}

impl Players {
    fn turn(&mut self, context: &mut Context) {
        let counted = match context.campaign().levels {
            [] => &context.levels[..context.levels.len().min(MOST_COUNTED)],
            campaign => campaign,
        };
        let levels = counted.iter().map(|level| level.fingerprint()).collect();
        self.selection = Selection::default();
        self.overall =
            self.overall.is_none().then(|| context.ask(|it| CommunityRequest::Overall(levels, it)));
    }

    fn line_count(&self) -> usize {
        match self.overall.as_ref().map(Pending::get) {
            None => self.listed.len(),
            Some(answer) => answer.and_then(|it| it.as_ref().ok()).map_or(0, Vec::len),
        }
    }

    fn visit(&self, joins: bool, context: &mut Context) -> Go {
        let selected = self.listed.get(self.selection.0).filter(|_| self.overall.is_none());
        let Some(player) = selected.and_then(Weak::upgrade) else { return Go::Nowhere };
        match player.showing() {
            Some(showing) if joins => Go::Play(showing.level, None),
            Some(showing) => Go::to(Spectate::new(&player, showing)),
            None => {
                context.say(format!("{} is in no level.", player.name));
                Go::Nowhere
            }
        }
    }

    fn online(&mut self, context: &Context) -> Panel {
        let pen = Pen(context.depth());
        let mut others = context.entrant.as_ref().map_or(Vec::new(), |it| it.venue.presences.all());
        others
            .retain(|other| !context.presence.as_ref().is_some_and(|own| Arc::ptr_eq(own, other)));
        self.listed = others.iter().map(Arc::downgrade).collect();
        self.selection.step(0, others.len());
        let line = |(place, other): (usize, &Arc<Presence>)| {
            let (paint, level) = other
                .showing()
                .map_or((QUIET, "in the menus".to_owned()), |it| (TEXT, it.level.title()));
            let parts = [(ACCENT, fit(&other.name, LONGEST_NAME + 1)), (paint, fit(&level, 28))];
            pen.item(place == self.selection.0, parts)
        };
        let mut lines: Vec<_> = others.iter().enumerate().map(line).collect();
        lines.extend(others.is_empty().then(|| pen.line(QUIET, "Nobody else is here.").centered()));
        let footer =
            pen.keys(&[("enter", "join"), ("v", "watch"), ("tab", "overall"), ("esc", "back")]);
        Panel { title: "Online".into(), lines, footer, focus: self.selection.0 }
    }

    fn standing(&self, answer: Option<&Answer<Vec<Overall>>>, context: &Context) -> Panel {
        let pen = Pen(context.depth());
        let line = |(place, Overall { player, name, points }): (usize, &Overall)| {
            let is_own = Some(player) == context.progress.owner.as_ref();
            let parts = [
                (QUIET, format!("{:>3} ", place + 1)),
                (if is_own { ACCENT } else { TEXT }, fit(name, LONGEST_NAME + 1)),
                (QUIET, fit(&player.tag(TAG_LENGTH), TAG_LENGTH)),
                (TEXT, format!("{points:>5} points")),
                (ACCENT, if is_own { " you" } else { "    " }.to_owned()),
            ];
            pen.item(place == self.selection.0, parts)
        };
        let mut lines =
            vec![pen.line(QUIET, "Each level's board gives 10 points to 1.").centered()];
        match answer {
            None => lines.push(pen.line(QUIET, "Loading...").centered()),
            Some(Err(why)) => lines.push(pen.line(TROUBLE, why.clone())),
            Some(Ok(all)) => lines.extend(all.iter().enumerate().map(line)),
        }
        let footer = pen.keys(&[("tab", "online"), ("esc", "back")]);
        Panel { title: "Overall".into(), lines, footer, focus: self.selection.0 }
    }
}

impl Screen for Players {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        match MenuKey::of(event, context) {
            Some(MenuKey::Move(by)) => self.selection.step(by, self.line_count()),
            Some(MenuKey::Choose) => return self.visit(true, context),
            Some(MenuKey::Back | MenuKey::Leave) => return Go::Back,
            Some(_) if event.key == Key::Char('v') => return self.visit(false, context),
            Some(MenuKey::Other(Key::Tab) | MenuKey::Control(Control::Left | Control::Right)) => {
                self.turn(context);
            }
            _ => {}
        }
        Go::Nowhere
    }

    fn is_panel(&self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let panel = match &self.overall {
            Some(overall) => self.standing(overall.get(), context),
            None => self.online(context),
        };
        context.allow_clicks(panel.draw(frame, context.depth()));
    }
}
