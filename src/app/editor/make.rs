//! "Make": the author's own levels, and a new one.

use super::screen::Editor;
use crate::app::context::Context;
use crate::app::desk::{DeskReply, DeskRequest, Listed};
use crate::app::messages::Request;
use crate::app::screens::menu::{MenuKey, Selection};
use crate::app::screens::screen::{Go, News, Screen};
use crate::app::screens::widgets::{Panel, Pen, fit};
use crate::frame::Frame;
use crate::map::clean;
use crate::term::{Key, KeyEvent};
use crate::view::art::interface::{ACCENT, GOLD, QUIET, TEXT, TROUBLE};

pub struct Make {
    levels: Vec<Listed>,
    /// The first line is the new level.
    selection: Selection,
    /// Whether Delete has been pressed once on the selected level.
    is_deleting: bool,
    is_opening: bool,
    error: Option<String>,
}

impl Make {
    pub fn new(context: &mut Context) -> Self {
        context.requests.push(Request::Desk(DeskRequest::List));
        let (levels, selection, error) = Default::default();
        Make { levels, selection, is_deleting: false, is_opening: false, error }
    }

    fn selected(&self) -> Option<&Listed> {
        self.levels.get(self.selection.0.checked_sub(1)?)
    }
}

impl Screen for Make {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        let Some(key) = MenuKey::of(event, context) else { return Go::Nowhere };
        let (name, was_deleting) =
            (self.selected().map(|level| level.name.clone()), self.is_deleting);
        (self.is_deleting, self.error) = (false, None);
        match (key, name) {
            (_, Some(name)) if was_deleting && event.key == Key::Char('y') => {
                context.requests.push(Request::Desk(DeskRequest::Delete(name)));
            }
            _ if was_deleting => {}
            (_, Some(_)) if matches!(event.key, Key::Delete | Key::Backspace) => {
                self.is_deleting = true
            }
            (MenuKey::Move(by), _) => self.selection.step(by, self.levels.len() + 1),
            (MenuKey::Choose, name) if !self.is_opening => {
                self.is_opening = true;
                context
                    .requests
                    .push(Request::Desk(name.map_or(DeskRequest::Create, DeskRequest::Open)));
            }
            (MenuKey::Back | MenuKey::Leave, _) => return Go::Back,
            _ => {}
        }
        Go::Nowhere
    }

    fn hear(&mut self, news: &News, _: bool, context: &mut Context) -> Go {
        match news {
            News::Desk(DeskReply::Listed(Ok(levels))) => {
                let selected = self
                    .selected()
                    .and_then(|old| levels.iter().position(|it| it.name == old.name));
                self.selection.0 =
                    selected.map_or(self.selection.0.min(levels.len()), |place| place + 1);
                self.levels.clone_from(levels);
            }
            News::Desk(DeskReply::Opened(Ok(opened))) if std::mem::take(&mut self.is_opening) => {
                // The list is asked for again when the editor closes, and then finds its place.
                if self.selection.0 == 0 {
                    self.levels.insert(
                        0,
                        Listed { name: opened.name.clone(), title: None, has_unsaved: false },
                    );
                    self.selection.0 = 1;
                }
                return Go::to(Editor::new((**opened).clone(), context));
            }
            News::Desk(DeskReply::Listed(Err(error)) | DeskReply::Opened(Err(error))) => {
                (self.error, self.is_opening) = (Some(error.clone()), false);
            }
            _ => {}
        }
        Go::Nowhere
    }

    fn uncover(&mut self, context: &mut Context) {
        context.requests.push(Request::Desk(DeskRequest::List));
    }

    fn is_panel(&self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let pen = Pen(context.depth());
        let levels = self.levels.iter().map(|level| {
            vec![
                (TEXT, fit(level.title.as_deref().unwrap_or_default(), 24)),
                (QUIET, fit(&format!(" {}", clean(&level.name)), 16)),
                (GOLD, fit(if level.has_unsaved { " unsaved" } else { "" }, 8)),
            ]
        });
        let all = [vec![(ACCENT, fit("New level", 48))]].into_iter().chain(levels);
        let mut lines: Vec<_> = all
            .enumerate()
            .map(|(line, parts)| pen.item(line == self.selection.0, parts))
            .collect();
        lines.extend(self.error.iter().map(|error| pen.line(TROUBLE, error)));
        let footer = match self.selected() {
            Some(_) if self.is_deleting => {
                pen.keys(&[("y", "remove it for good"), ("esc", "keep it")])
            }
            Some(_) => pen.keys(&[("enter", "edit"), ("delete", "remove"), ("esc", "back")]),
            None => pen.keys(&[("enter", "begin"), ("esc", "back")]),
        };
        let panel = Panel { title: "Make".into(), lines, footer, focus: self.selection.0 };
        context.allow_clicks(panel.draw(frame, pen.0));
    }
}
