//! A game's state, drawn into a ratatui buffer.
//!
//! [`draw_moment`] draws one moment by itself. A [`View`] draws a game as it goes, with a camera
//! that remembers where it was and with particles. Neither ever changes the game.

#![deny(clippy::wildcard_enum_match_arm)]

pub(crate) mod art;
mod camera;
mod canvas;
mod edges;
mod effects;
mod hero;
mod level;
mod look;
mod names;
mod overlay;
mod piece;
pub(crate) mod poster;
mod scale;
mod scene;
mod scenery;
mod slab;
mod status;
mod terrain;
#[cfg(test)]
mod tests;
mod things;
mod tunnels;
mod viewport;

use art::Art;
use camera::{Camera, Framing};
use canvas::Canvas;
pub use look::{HeroColour, Look, Motion, Outfit, TileSize, Trail};
use names::Label;
use ratatui::buffer::Buffer;
use ratatui::layout::{Offset, Rect};
use ratatui::widgets::Widget;
pub use scale::{Scale, Spot};
pub use scene::{Ghost, Scene};
use scenery::Backdrop;
pub use status::Status;
use viewport::{Decor, Viewport};

pub use crate::frame::Depth;
use crate::frame::Frame;
use crate::map::Map;
use crate::sim::{Events, State, Ticks};

/// Draws one moment of a game over the whole of `frame`, status line included, without colour.
///
/// ```
/// use ratatui::{buffer::Buffer, layout::Rect};
/// use skyhop::{map::Map, sim::State, view::draw_moment};
///
/// let map: Map = "@.o.D\n#####".parse()?;
/// let mut frame = Buffer::empty(Rect::new(0, 0, 80, 24));
/// draw_moment(&map, &State::new(&map), &mut frame);
/// let text: String = frame.content.iter().map(|cell| cell.symbol()).collect();
/// assert!(text.contains("($)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn draw_moment(map: &Map, state: &State, frame: &mut Buffer) {
    let status =
        Status { title: map.header().name.as_deref().unwrap_or_default(), ..Status::default() };
    let look = Look { depth: Depth::Mono, ..Look::default() };
    View::default().draw(&Scene { map, state, ghosts: &[], status: Some(status) }, look, frame);
}

/// Draws one game, frame after frame.
///
/// ```
/// use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// use skyhop::view::{Depth, Look, Scene, Status, View};
/// use skyhop::{map::Map, sim::State};
///
/// let map: Map = "@.o.D\n#####".parse()?;
/// let (state, mut view) = (State::new(&map), View::default());
/// let status = Status { title: "In a pane", ..Status::default() };
/// let scene = Scene { map: &map, state: &state, ghosts: &[], status: Some(status) };
/// let look = Look { depth: Depth::Basic, ..Look::default() };
///
/// let mut frame = Buffer::empty(Rect::new(0, 0, 100, 30));
/// view.widget(scene, look).render(Rect::new(20, 5, 70, 20), &mut frame);
/// assert_eq!(frame[(21, 5)].symbol(), "I");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct View {
    /// What is drawn on, on the way to a buffer.
    scratch: Frame,
    camera: Option<Camera>,
    memory: level::Memory,
    spotlight: Rect,
}

impl View {
    /// Takes note of a tick, to start particles. Call it after every `step`.
    pub fn observe(&mut self, state: &State, events: Events) {
        self.memory.effects.observe(state, events);
    }

    /// A ratatui widget that draws `scene` into the area that it is given.
    pub fn widget<'a>(&'a mut self, scene: Scene<'a>, look: Look) -> impl Widget + 'a {
        ViewWidget { view: self, scene, look }
    }

    /// Draws `scene` over the whole of `frame`. Gives the spot of the map at the top-left corner,
    /// whose change from frame to frame is how far the picture scrolled.
    pub fn draw(&mut self, scene: &Scene, look: Look, frame: &mut Buffer) -> Spot {
        self.draw_in(scene, look, frame.area, frame)
    }

    /// As [`draw`](Self::draw), but only within `area`.
    pub fn draw_in(&mut self, scene: &Scene, look: Look, area: Rect, frame: &mut Buffer) -> Spot {
        let (area, mut scratch) =
            (area.intersection(frame.area), std::mem::take(&mut self.scratch));
        scratch.resize(area.as_size());
        let origin = self.paint(scene, look, &mut scratch);
        scratch.copy_to(frame, area.as_position());
        self.spotlight = self.spotlight.offset(Offset::new(area.x.into(), area.y.into()));
        self.scratch = scratch;
        origin
    }

    /// As [`draw`](Self::draw), with no buffer in between.
    pub(crate) fn paint(&mut self, scene: &Scene, look: Look, frame: &mut Frame) -> Spot {
        let (&Scene { map, state, .. }, area) = (scene, frame.area);
        let scale = look.scale(area.as_size());
        let top = area.height.min(scene.status.is_some().into());
        let field = Rect { y: top, height: area.height - top, ..area };
        let canvas = Canvas::new(frame, field.top()..field.bottom(), look.depth);

        let feet = hero::drawn_feet(map, state, scale);
        let window = Spot::new(canvas.width(), canvas.height());
        let player = scale.standing(feet, scale.rows() as usize + 1);
        let framing = Framing { window, scale, player };
        let camera = self.camera.get_or_insert_with(|| Camera::new(map, state, framing));
        camera.follow(map, state, framing);
        let origin = camera.origin;
        self.spotlight = framing.spotlight(origin, field);

        let is_lively = look.motion == Motion::Full;
        let mut viewport = Viewport {
            canvas,
            art: Art::of(map.header().theme),
            scale,
            origin,
            decor: if look.depth == Depth::Mono { Decor::Sparse } else { Decor::Full },
            idle_time: if is_lively { state.tick } else { Ticks::ZERO },
        };
        let backdrop = Backdrop::new(window.y, if is_lively { origin.x.max(0) } else { 0 });
        level::draw(&mut viewport, map, state, &mut self.memory, backdrop);
        if is_lively {
            self.memory.effects.draw(&mut viewport, state.tick);
            hero::draw_spray(&mut viewport, state.world(map), &state.player);
        }
        for ghost in scene.ghosts {
            hero::draw_ghost(&mut viewport, ghost, look.motion);
        }
        if look.overlay {
            overlay::draw_touched_tiles(&mut viewport, state);
        }
        hero::draw(&mut viewport, state, &self.memory.effects, look, feet);
        if look.overlay {
            overlay::draw(&mut viewport, map, state);
        }

        for Label { mut at, text, style } in names::place(&viewport, scene.ghosts, player) {
            at.y += top;
            frame.print(at, text, area.width, style);
        }
        if let Some(status) = scene.status.as_ref().filter(|_| top > 0) {
            status::draw(frame, map, state, status, look.depth);
        }
        origin
    }

    /// The part of the last frame that shows the hero, and a door that they touch. A panel should
    /// keep off it.
    pub fn spotlight(&self) -> Rect {
        self.spotlight
    }
}

struct ViewWidget<'a> {
    view: &'a mut View,
    scene: Scene<'a>,
    look: Look,
}

impl Widget for ViewWidget<'_> {
    fn render(self, area: Rect, frame: &mut Buffer) {
        self.view.draw_in(&self.scene, self.look, area, frame);
    }
}
