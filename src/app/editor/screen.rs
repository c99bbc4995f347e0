//! The editor as a screen: it shows the drawing, or a trial of it.

use std::time::Instant;

use super::bars::{Bars, Rows};
use super::camera::Camera;
use super::command::Command;
use super::dialog::Easel;
use super::hotspots::Hotspots;
use super::input::{self, Drag};
use super::map_picture::MapPicture;
use super::studio::{Exit, Studio};
use super::tiles::TilePictures;
use crate::app::context::Context;
use crate::app::desk::Opened;
use crate::app::screens::menu::HeldKey;
use crate::app::screens::screen::{Go, News, Screen};
use crate::app::screens::widgets::{self, Pen};
use crate::frame::Frame;
use crate::map::TileArea;
use crate::term::{Key, KeyAction, KeyEvent, MouseAction, MouseEvent, MouseReports};
use crate::view::{Scale, Spot};

pub struct Editor {
    studio: Studio,
    picture: MapPicture,
    pictures: TilePictures,
    hotspots: Hotspots<Command>,
    drag: Drag,
    held_key: HeldKey,
}

impl Editor {
    pub fn new(opened: Opened, context: &mut Context) -> Self {
        let pictures = TilePictures::new(opened.saved.header().theme, context.depth());
        let mut studio = Studio::new(opened, context);
        studio.follow(context);
        let (picture, hotspots, drag, held_key) = Default::default();
        Editor { studio, picture, pictures, hotspots, drag, held_key }
    }

    fn go_on(&mut self, context: &mut Context) -> Go {
        self.studio.follow(context);
        if self.studio.exit == Exit::Now { Go::Back } else { Go::Nowhere }
    }

    /// Fits the camera to the window, and to the zoom.
    fn aim(&mut self, rows: &Rows, frame: &Frame) {
        let Studio { camera, bench, is_zoomed_out, .. } = &mut self.studio;
        let scale =
            if *is_zoomed_out { Scale::Small } else { Scale::for_window(frame.area.as_size()) };
        if (camera.field, camera.scale) != (rows.field, scale) {
            *camera = Camera::new(rows.field, scale, bench.shown().area(), bench.cursor());
            camera.reveal(TileArea::single(bench.cursor()));
        }
    }
}

impl Screen for Editor {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        let studio = &mut self.studio;
        match &mut studio.trial {
            Some(_) if (event.key, event.action) == (Key::Ctrl('s'), KeyAction::Press) => {
                studio.run(Command::Save, context)
            }
            Some(trial) => {
                if context.settings.bindings.control(event.key).is_some() {
                    self.held_key.note(event.key, context.now);
                }
                if trial.key(event, context) {
                    studio.end_trial(context);
                }
            }
            None if event.action == KeyAction::Release => {}
            // A `d` that is still held from the game must not draw doors.
            None if self.held_key.swallow(event.key, context.now) => {}
            None => input::key(studio, event, context),
        }
        self.go_on(context)
    }

    fn takes(&self, key: Key) -> bool {
        let Studio { bench, dialog, trial, .. } = &self.studio;
        let copies = bench.selection().is_some() && dialog.is_none();
        trial.is_none() && (key == Key::Ctrl('z') || key == Key::Ctrl('c') && copies)
    }

    fn mouse(&mut self, event: MouseEvent, context: &mut Context) -> Go {
        let is_press = matches!(event.action, MouseAction::Press(_));
        let is_on_keys = is_press && !context.clickable.get_mut().keys_for(event).is_empty();
        match &mut self.studio.trial {
            Some(trial) if trial.is_left_by(event) => self.studio.end_trial(context),
            Some(trial) => trial.attempt.mouse(event, context),
            None if is_on_keys => return self.click_menu(event, context),
            None => input::mouse(&mut self.studio, event, &self.hotspots, &mut self.drag, context),
        }
        self.go_on(context)
    }

    fn mouse_reports(&self) -> MouseReports {
        if self.studio.trial.is_some() { MouseReports::Buttons } else { MouseReports::Drags }
    }

    fn is_running(&self) -> bool {
        self.studio.trial.as_ref().is_some_and(|trial| trial.is_running())
    }

    fn tick(&mut self, time: Instant, context: &mut Context) -> Go {
        if let Studio { trial: Some(trial), publisher, .. } = &mut self.studio {
            trial.tick(time, context);
            publisher.iter_mut().for_each(|publisher| publisher.observe(&mut trial.attempt));
        }
        Go::Nowhere
    }

    fn hear(&mut self, news: &News, is_covered: bool, context: &mut Context) -> Go {
        match (news, &mut self.studio.trial) {
            (News::Computed, _) => self.studio.hear_computed(context),
            (News::Desk(reply), _) => self.studio.hear(reply, context),
            (_, Some(trial)) => trial.attempt.hear(news, is_covered, context),
            _ => {}
        }
        self.go_on(context)
    }

    fn close(&mut self, context: &mut Context) {
        let Studio { bench, dialog, filing, .. } = &mut self.studio;
        dialog.iter_mut().for_each(|dialog| dialog.settle(bench));
        bench.release();
        filing.close(bench.document(), context);
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        if let Some(trial) = &mut self.studio.trial {
            return trial.draw(context, frame);
        }
        let (pen, rows) = (Pen(context.depth()), Rows::of(frame.area));
        self.aim(&rows, frame);
        let Editor { studio, picture, pictures, hotspots, .. } = self;
        pictures.follow(studio.bench.document().header().theme, pen.0);
        widgets::blank(frame, pen.0);
        picture.draw(studio, pen.0, frame);
        let keys = Bars { studio, pictures, hotspots, pen, frame }.draw(&rows);
        if let Some(dialog) = &mut studio.dialog {
            dialog.draw(Easel { pen, bench: &studio.bench, pictures, prompt: rows.advice }, frame);
        } else {
            context.allow_clicks(keys);
        }
    }

    fn origin(&self) -> Spot {
        self.studio.trial.as_ref().map_or(self.studio.camera.origin(), |trial| trial.attempt.origin)
    }
}
