//! One level under edit: all that the editor knows of it, and what each command does.

use ratatui::layout::Rect;

use super::camera::Camera;
use super::check::Checker;
use super::choices::Choices;
use super::command::Command;
use super::dialog::Dialog;
use super::dots::Dots;
use super::filing::Filing;
use super::finding::{Finding, Outcome, first_message};
use super::header_form::HeaderForm;
use super::palette::Palette;
use super::publisher::Publisher;
use super::questions;
use super::sign_words::SignWords;
use super::tiles;
use super::trial::Trial;
use super::workbench::{Limits, Workbench};
use crate::app::community::MOST_MAP_TILES;
use crate::app::context::Context;
use crate::app::desk::{DeskReply, DeskRequest, Opened};
use crate::app::screens::menu::{Selection, cycle};
use crate::map::{Document, LONGEST_SIDE, MOST_TILES, Medals, Tile, TileArea, clean};
use crate::sim::Side;
use crate::solver::pilot::Win;
use crate::view::Scale;

const ON_OWN_MACHINE: Limits = Limits { tiles: MOST_TILES, history_bytes: usize::MAX };
/// The history holds some thousands of strokes.
const ON_A_SERVER: Limits = Limits { tiles: MOST_MAP_TILES, history_bytes: 16 << 20 };

pub struct Studio {
    pub bench: Workbench,
    pub filing: Filing,
    pub checker: Checker,
    /// Present on a server.
    pub publisher: Option<Publisher>,
    pub camera: Camera,
    pub is_zoomed_out: bool,
    pub shows_route: bool,
    pub shows_arc: bool,
    /// Whether the author has asked for medals that are still being worked out.
    awaits_medals: bool,
    pub dialog: Option<Box<dyn Dialog>>,
    pub trial: Option<Trial>,
    /// Where the author went in the last trial.
    pub trail: Option<Dots>,
    /// Shown until the author next does something.
    pub note: Option<Note>,
    pub exit: Exit,
}

pub enum Note {
    Plain(String),
    Trouble(String),
    /// Explains the tile that has just been chosen.
    Brush,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Staying,
    OnceSaved,
    Now,
}

impl Studio {
    pub fn new(opened: Opened, context: &Context) -> Self {
        let Opened { name, saved, unsaved, note } = opened;
        let present = unsaved.clone().unwrap_or_else(|| saved.clone());
        let own_start = || present.write().1.ok().map(|map| map.start());
        let start = present.find(Tile::Start).next().or_else(own_start);
        let cursor = present.area().nearest(start.unwrap_or(present.area().first));
        let limits = if context.online.is_some() { ON_A_SERVER } else { ON_OWN_MACHINE };
        let mut bench = Workbench::new(saved.clone(), cursor, limits);
        bench.edit(|document| *document = present.clone());
        let recovered = "Your unsaved work is back. Undo goes to what was saved.";
        Studio {
            bench,
            filing: Filing::new(name, saved, present),
            checker: Checker::default(),
            publisher: context.rights.map(|_| Publisher::default()),
            camera: Camera { corner: cursor, field: Rect::ZERO, scale: Scale::Large },
            is_zoomed_out: false,
            shows_route: true,
            shows_arc: false,
            awaits_medals: false,
            dialog: None,
            trial: None,
            trail: None,
            note: unsaved.map(|_| recovered.to_owned()).or(note).map(Note::Plain),
            exit: Exit::Staying,
        }
    }

    pub fn is_saved(&self) -> bool {
        *self.bench.document() == self.filing.saved
    }

    pub fn run(&mut self, command: Command, context: &mut Context) {
        const NO_SELECTION: &str = "Mark an area with Select first.";
        let bench = &mut self.bench;
        match command {
            Command::Menu => self.open(Choices::menu(self.publisher.is_some())),
            Command::PlayHere | Command::Play => self.play(command == Command::PlayHere, context),
            Command::Save => self.save(DeskRequest::Save),
            Command::Overwrite => self.save(DeskRequest::Overwrite),
            Command::Reload => self.filing.reload(context),
            Command::AskToPublish => self.open(questions::before_publishing(self.bench.document())),
            Command::Publish => {
                let win = self.checker.current().and_then(|it| it.solved.as_ref()?.win.as_ref());
                if let Some(publisher) = &mut self.publisher {
                    publisher.publish(bench.document(), win.map(Win::inputs), context);
                }
                self.save(DeskRequest::Save);
                self.say("Publishing...");
            }
            Command::Setup => self.open(HeaderForm::new(self.bench.document(), self.suggestion())),
            Command::Palette => self.open(Palette::new(self.bench.brush)),
            Command::NextProblem => self.visit_next_problem(),
            Command::TakeMedals => self.take_medals(),
            Command::ToggleRoute => (self.shows_route, self.trail) = (!self.shows_route, None),
            Command::ToggleArc => self.shows_arc ^= true,
            Command::Zoom => self.is_zoomed_out ^= true,
            Command::Crop => bench.crop(),
            Command::Tool(tool) => bench.take_tool(tool),
            Command::NextTool => {
                let mut tool = bench.tool();
                cycle(&mut tool, Side::Right);
                bench.take_tool(tool);
            }
            Command::Undo if !bench.undo() => self.say("There is nothing to undo."),
            Command::Redo if !bench.redo() => self.say("There is nothing to redo."),
            Command::Undo | Command::Redo => self.reveal_cursor(),
            Command::Copy if !bench.copy() => self.say(NO_SELECTION),
            Command::Cut if !bench.cut() => self.say(NO_SELECTION),
            Command::Copy | Command::Cut => self.say("Copied. Paste it with ctrl-v."),
            Command::Paste if !bench.paste() => self.say("Nothing has been copied."),
            Command::Brush(tile) => {
                bench.take_brush(tile);
                self.note = Some(Note::Brush);
            }
            Command::NextBrush(by) => {
                let (all, mut place) = (tiles::all(), Selection(tiles::place_of(bench.brush)));
                place.step(by, all.len());
                self.run(Command::Brush(all[place.0]), context);
            }
            Command::Scroll(across, down) => self.scroll(across, down),
            Command::Leave if *bench.document() == self.filing.saved => self.exit = Exit::Now,
            Command::Leave => self.open(questions::before_leaving(&self.filing.name)),
            Command::SaveAndLeave => {
                self.exit = Exit::OnceSaved;
                self.save(DeskRequest::Save);
            }
            Command::Discard => {
                bench.edit(|document| *document = self.filing.saved.clone());
                self.exit = Exit::Now;
            }
            Command::Paste | Command::Nothing => {}
        }
    }

    /// Has the document checked and kept, after anything that may have changed it.
    pub fn follow(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.bench.is_past_limit) {
            let most = self.bench.most_tiles();
            self.complain(format!(
                "The map cannot grow past {most} tiles, or {LONGEST_SIDE} on a side."
            ));
        }
        self.awaits_medals &= self.note.is_some();
        self.checker.follow(self.bench.document(), context);
        self.filing.follow(self.bench.document(), context);
    }

    pub fn hear(&mut self, reply: &DeskReply, context: &mut Context) {
        let name = clean(&self.filing.name);
        if !matches!(reply, DeskReply::Changed) {
            self.filing.hear_answer();
        }
        match reply {
            DeskReply::Saved(Ok(document)) => {
                self.filing.saved = document.clone();
                self.say(format!("Saved {name}."));
                if self.exit == Exit::OnceSaved {
                    self.exit = Exit::Now;
                }
            }
            DeskReply::Saved(Err(error))
            | DeskReply::Opened(Err(error))
            | DeskReply::Kept(Err(error)) => self.complain(error),
            DeskReply::Conflict => {
                self.end_trial(context);
                self.exit = Exit::Staying;
                self.open(questions::about_conflict(&self.filing.name));
            }
            DeskReply::Changed if self.is_saved() => self.filing.reload(context),
            DeskReply::Changed => self.complain(format!("{name} has been changed from outside.")),
            DeskReply::Opened(Ok(opened)) => {
                let Opened { name: stored_as, saved, .. } = (**opened).clone();
                self.bench.edit(|document| *document = saved.clone());
                (self.filing, self.trail) = (Filing::new(stored_as, saved.clone(), saved), None);
                self.say(format!("This is {name} as it was changed from outside. Undo has yours."));
            }
            DeskReply::Kept(Ok(())) | DeskReply::Listed(_) => {}
        }
    }

    /// Takes the answers that have come from other threads.
    pub fn hear_computed(&mut self, context: &mut Context) {
        self.checker.hear(context);
        if self.awaits_medals {
            self.take_medals();
        }
        if let (Some(medals), Some(dialog)) = (self.suggestion(), &mut self.dialog) {
            dialog.suggest(medals);
        }
        if let Some(answer) = self.publisher.as_mut().and_then(Publisher::take_answer) {
            self.note = None;
            self.open(questions::after_publishing(answer));
        }
    }

    pub fn end_trial(&mut self, context: &mut Context) {
        context.controls.let_go();
        self.trail = self.trial.take().map(|trial| trial.trail);
    }

    /// Asks for the words of the sign at the cursor, if one was just placed there in `before`.
    pub fn ask_for_words(&mut self, before: &Document) {
        let at = self.bench.cursor();
        if self.bench.gesture().is_none() && self.bench.document().tile(at) == Tile::Sign {
            self.open(SignWords::new(at, before.signs().get(&at).map(String::as_str)));
        }
    }

    /// Keeps a little of the map beyond the cursor in view. Past the map there is nothing to see.
    pub fn reveal_cursor(&mut self) {
        let at = self.bench.cursor();
        let map = self.bench.shown().area().including(at);
        let [first, last] = [at.offset(-2, -1), at.offset(2, 1)].map(|at| map.nearest(at));
        self.camera.reveal(TileArea { first, last });
        self.camera.reveal(TileArea::single(at));
    }

    pub fn say(&mut self, note: impl Into<String>) {
        self.note = Some(Note::Plain(note.into()));
    }

    fn complain(&mut self, note: impl Into<String>) {
        (self.note, self.exit) = (Some(Note::Trouble(note.into())), Exit::Staying);
    }

    fn open(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
    }

    fn play(&mut self, is_from_cursor: bool, context: &mut Context) {
        self.bench.release();
        let document = self.bench.document();
        let from = is_from_cursor.then(|| document.to_grid(self.bench.cursor()));
        match document.write().1 {
            Ok(map) => {
                let corner = document.area().first;
                self.trial = Some(Trial::new(map, &self.filing.name, corner, from, context));
            }
            Err(error) => self.complain(format!("It cannot be played: {}", first_message(error))),
        }
    }

    fn save(&mut self, request: fn(Document) -> DeskRequest) {
        self.bench.release();
        self.filing.save(request, self.bench.document());
    }

    /// The view may leave the map, but not by so much that the map is lost.
    fn scroll(&mut self, across: i32, down: i32) {
        let (view, map) = (self.camera.view(), self.bench.shown().area());
        let corners =
            TileArea { first: map.first.offset(2 - view.width(), 2 - view.height()), ..map };
        let corner = view
            .first
            .offset(across * (view.width() / 5).max(1), down * (view.height() / 4).max(1));
        self.camera.corner = corners.including(view.first).nearest(corner);
        self.bench.move_to(self.camera.view().nearest(self.bench.cursor()));
    }

    fn visit_next_problem(&mut self) {
        let problems = self.checker.current().map_or(&[][..], |finding| &finding.problems);
        let mut places: Vec<_> = problems.iter().filter_map(|problem| problem.at).collect();
        places.sort();
        match places.iter().find(|&&at| at > self.bench.cursor()).or(places.first()) {
            Some(&at) => self.bench.move_to(at),
            None if problems.is_empty() => self.say("No problem has been found."),
            None => self.complain(problems[0].message.clone()),
        }
        self.reveal_cursor();
    }

    fn suggestion(&self) -> Option<String> {
        let Medals { gold, silver, bronze } = self.checker.current()?.medals?;
        Some([gold, silver, bronze].map(|time| time.as_secs_f64().to_string()).join(" "))
    }

    fn take_medals(&mut self) {
        let may_win =
            |it: &Finding| matches!(it.outcome, Outcome::Finishable(_) | Outcome::Searching);
        self.awaits_medals =
            self.suggestion().is_none() && self.checker.current().is_none_or(may_win);
        let Some(medals) = self.suggestion() else {
            return self.say(match self.awaits_medals {
                true => "Timing the level...",
                false => "Medals are suggested once a way to finish has been found.",
            });
        };
        match self.bench.edit(|document| document.set_value("medals", &medals)) {
            Ok(()) => self.say(format!("Gold, silver and bronze are now {medals} seconds.")),
            Err(error) => self.complain(first_message(error)),
        }
    }
}
