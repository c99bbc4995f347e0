//! A game's state, drawn into a ratatui buffer.
//!
//! [`draw_moment`] draws one moment by itself. A [`View`] draws a game as it goes, with a camera
//! that remembers where it was and with particles. Neither ever changes the game.

mod actors;
pub(crate) mod art;
mod camera;
mod canvas;
mod effects;
mod look;
mod names;
mod overlay;
mod paint;
pub(crate) mod poster;
mod scale;
mod scenery;
mod stage;
mod status;
mod terrain;
#[cfg(test)]
mod tests;

use camera::{Camera, Shot};
use canvas::Canvas;
use effects::Effects;
pub use look::{HeroColour, Look, Motion, Outfit, Trail};
pub use paint::Depth;
pub(crate) use paint::{Colour, Paint, Weight};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;
pub use scale::{Scale, Spot};
use stage::{Decor, Stage};
pub use status::Status;

use crate::map::Map;
use crate::sim::{Events, Player, State};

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

/// What there is to draw.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The level.
    pub map: &'a Map,
    /// The moment.
    pub state: &'a State,
    /// Other players, past or present.
    pub ghosts: &'a [Ghost<'a>],
    /// With none, the level fills the frame.
    pub status: Option<Status<'a>>,
}

/// Another player, who is seen but not touched.
#[derive(Clone, Copy, Debug)]
pub struct Ghost<'a> {
    /// Where they are.
    pub player: Player,
    /// Shown above them. It has no control characters.
    pub name: &'a str,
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
    canvas: Canvas,
    camera: Option<Camera>,
    effects: Effects,
}

impl View {
    /// Takes note of a tick, to start particles. Call it after every `step`.
    pub fn observe(&mut self, state: &State, events: Events) {
        self.effects.observe(state, events);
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
        let &Scene { map, state, .. } = scene;
        let area = area.intersection(frame.area);
        let window = area.as_size();
        let scale = if look.overview { Scale::Small } else { Scale::for_window(window) };
        let top = window.height.min(scene.status.is_some().into());
        let field = Rect { y: area.y + top, height: area.height - top, ..area };
        self.canvas.resize(field.as_size());

        let feet = actors::drawn_feet(map, state, scale);
        let window = Spot::new(self.canvas.width(), self.canvas.height());
        let shot = Shot { window, scale, player: scale.standing(feet, scale.rows() as usize + 1) };
        let camera = self.camera.get_or_insert_with(|| Camera::new(map, state, shot));
        camera.follow(map, state, shot);

        let decor = if look.depth == Depth::Mono { Decor::Sparse } else { Decor::Full };
        let mut stage = Stage { canvas: &mut self.canvas, scale, origin: camera.origin, decor };
        draw_world(&mut stage, map, state, &self.effects, look.motion);
        if look.motion == Motion::Full {
            self.effects.draw(&mut stage, state.tick);
        }
        for ghost in scene.ghosts {
            actors::draw_ghost(&mut stage, ghost);
        }
        if look.overlay {
            overlay::draw_touched_tiles(&mut stage, state);
        }
        actors::draw_player(&mut stage, state, feet, look.motion);
        if look.overlay {
            overlay::draw(&mut stage, map, state);
        }

        stage.canvas.copy_to(frame, field, look.depth);
        names::draw(frame, field, &stage, scene.ghosts, shot.player, look.depth);
        if let Some(status) = &scene.status {
            status::draw(frame, Rect { height: top, ..area }, map, state, status, look.depth);
        }
        stage.origin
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

/// Everything but the players.
fn draw_world(stage: &mut Stage, map: &Map, state: &State, effects: &Effects, motion: Motion) {
    let art = art::of_theme(map.header().theme);
    let travelled = if motion == Motion::Full { stage.origin.x.max(0) } else { 0 };
    scenery::draw(stage, art, map.height() * stage.scale.rows(), travelled);
    terrain::draw(stage, map, art);
    actors::draw_things(stage, map, state, effects, motion);
}
