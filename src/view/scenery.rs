//! The sky and the parallax scenery.
//!
//! Scenery has parallax only sideways. Up and down it moves with the map, so that the terminal can
//! scroll all of the picture at once, and so that the sky darkens as the player climbs.

use super::art::{Band, Layer};
use super::scale::{Scale, Spot};
use super::viewport::{Decor, Viewport};
use crate::frame::Colour;
use crate::map::Map;
use crate::sim::Side;

/// The horizon is level with the start, if that is within this many tiles of the map's bottom.
/// A theme may allow more.
const HIGHEST_HORIZON: i32 = 3;

/// The rows from which a window gets the big scenery.
const TALL_WINDOW: i32 = 35;

/// How the scenery lies behind a viewport.
#[derive(Clone, Copy)]
pub(super) struct Backdrop {
    /// Which drawings to use. It goes by the window, so that small tiles leave no empty sky.
    size: Scale,
    /// The columns that the nearest thing has moved by.
    travelled: i32,
}

/// Fills the canvas.
pub(super) fn draw(viewport: &mut Viewport, map: &Map, backdrop: Backdrop) {
    let theme = viewport.art.theme;
    let highest = theme.highest_horizon.unwrap_or(HIGHEST_HORIZON);
    let raised = (map.height() - map.start.own.row - 1).min(highest);
    let horizon = (map.height() - raised) * viewport.scale.rows() - viewport.origin.y;
    let zoom = backdrop.zoom();
    for y in 0..viewport.canvas.height() {
        // One colour along each row lets the terminal shift a row sideways without repainting it.
        viewport.canvas.fill(y, sky(&theme.sky, (horizon - 1 - y).div_euclid(zoom)));
    }
    let decor = viewport.decor;
    let is_shown = |layer: &&Layer| decor == Decor::Full || decor == Decor::Sparse && layer.is_airy;
    for layer in theme.layers.iter().filter(is_shown) {
        for floor in &layer.floors {
            for y in (horizon - floor.height * zoom).max(0)..viewport.canvas.height() {
                viewport.canvas.fill(y, floor.colour);
            }
        }
        // Beside small tiles, a tree that moves with them would be taken for part of the level.
        if layer.speed < Layer::FULL_SPEED || viewport.scale != Scale::Small {
            draw_places(viewport, layer, horizon, backdrop);
        }
    }
}

impl Backdrop {
    /// For a window of so many `rows`.
    pub fn new(rows: i32, travelled: i32) -> Self {
        Backdrop { size: if rows >= TALL_WINDOW { Scale::Huge } else { Scale::Large }, travelled }
    }

    /// Characters for each one that a layer counts.
    fn zoom(self) -> i32 {
        if self.size == Scale::Huge { 2 } else { 1 }
    }
}

/// The colour at `height`, between those of the bands below and above it.
pub(super) fn sky(bands: &[Band], height: i32) -> Colour {
    let next = bands.partition_point(|band| band.height <= height);
    match (bands[..next].last(), bands.get(next)) {
        (Some(below), Some(above)) => {
            let percent = 100 * (height - below.height) / (above.height - below.height);
            below.colour.mixed(above.colour, percent)
        }
        (Some(only), None) | (None, Some(only)) => only.colour,
        (None, None) => Colour::BLACK,
    }
}

fn draw_places(viewport: &mut Viewport, layer: &Layer, horizon: i32, backdrop: Backdrop) {
    let (zoom, time) = (backdrop.zoom(), viewport.idle_time);
    let (width, height) = (viewport.canvas.width(), viewport.canvas.height());
    let drifted = |ticks: i32| (time.0 as i32).wrapping_mul(zoom).checked_div(ticks).unwrap_or(0);
    let passed = (backdrop.travelled * layer.speed).div_euclid(Layer::FULL_SPEED);
    let moved = Spot::new(drifted(layer.drift.x) - passed, drifted(layer.drift.y));
    let period = layer.period * zoom;
    for place in &layer.places {
        let sprite = viewport.art.picture(place.name, "").looping(backdrop.size, time);
        let size = Spot::new(sprite.drawing.width, sprite.drawing.height);
        let left = place.at.x * zoom - size.x / 2 + moved.x;
        let top = horizon - place.at.y * zoom - size.y - moved.y;
        let storey = layer.storey.map_or(0, |rows| rows * zoom);
        // What rises or falls never runs out. Anything else goes only upward from its place.
        let floor = if layer.drift.y == 0 { 0 } else { i32::MIN };
        let storeys = match storey {
            0 => 0..=0,
            _ => {
                ((top - height).div_euclid(storey) + 1).max(floor)
                    ..=(top + size.y).div_euclid(storey)
            }
        };
        for up in storeys {
            let first = (left + up * layer.skew * zoom + size.x).rem_euclid(period) - size.x;
            for x in (first..width).step_by(period as usize) {
                let corner = Spot::new(x, top - up * storey);
                viewport.canvas.sprite(corner, sprite, Side::Right);
            }
        }
    }
}
