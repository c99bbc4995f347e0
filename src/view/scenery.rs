//! The sky and the parallax scenery.
//!
//! Scenery has parallax only sideways. Up and down it moves with the map, so that the terminal can
//! scroll all of the picture at once, and so that the sky darkens as the player climbs.

use std::ops::Range;

use super::art::{Footing, Layer, Placement, ThemeArt};
use super::canvas::Canvas;
use super::paint::{Colour, Paint, Weight};
use super::scale::Spot;
use super::stage::{Decor, Stage};

/// Fills the canvas. `map_rows` is the map's height in characters, and `travelled` the columns
/// that the nearest thing has moved by.
pub(super) fn draw(stage: &mut Stage, art: &ThemeArt, map_rows: i32, travelled: i32) {
    let bottom = map_rows - stage.origin.y;
    let sky = bottom - map_rows.max(stage.canvas.height())..bottom;
    // Spread over all of a tall map, the bands would be too wide to see more than one.
    let banded = sky.start.max(bottom - stage.canvas.height() * 3 / 2)..bottom;
    draw_bands(stage.canvas, 0, &banded, art.sky);
    for layer in art.scenery {
        if stage.decor == Decor::Full
            || (stage.decor == Decor::Sparse && layer.paint.paper.is_none())
        {
            draw_layer(stage.canvas, layer, &sky, travelled);
        }
    }
}

/// Fills the canvas from row `top` down, with `bands` spread over the rows of `span`. One colour
/// along each row lets the terminal shift a row sideways without repainting it.
fn draw_bands(canvas: &mut Canvas, top: i32, span: &Range<i32>, bands: &[Colour]) {
    for y in top.max(0)..canvas.height() {
        let band = (y - span.start).max(0) as usize * bands.len() / span.len().max(1);
        canvas.fill(y, 0..canvas.width(), bands[band.min(bands.len() - 1)]);
    }
}

fn draw_layer(canvas: &mut Canvas, layer: &Layer, sky: &Range<i32>, travelled: i32) {
    let (width, height) = (canvas.width(), canvas.height().max(1));
    let level = |hundredths: i32| sky.end - height + height * hundredths / 100;
    if let Footing::Horizon(horizon, bands) = layer.footing {
        draw_bands(canvas, level(horizon), &(level(horizon)..sky.end), bands);
    }
    // Clouds and stars go on up, a window at a time and out of step; there is only one sun.
    let repeats = matches!(layer.footing, Footing::Air) && layer.paint.paper.is_none();
    let lowest = (sky.end - height).max(0) / height;
    for storey in if repeats { lowest..lowest + 2 } else { 0..1 } {
        let moved = travelled.div_euclid(layer.distance) + storey * layer.period / 3;
        for start in (-moved.rem_euclid(layer.period)..width).step_by(layer.period as usize) {
            for &Placement(column, altitude, rows) in layer.shapes {
                let top = match layer.footing {
                    Footing::Horizon(horizon, _) => level(horizon) - rows.len() as i32,
                    Footing::Ceiling => sky.start,
                    Footing::Heavens => sky.start + height * altitude / 100,
                    Footing::Air => level(altitude) - storey * height,
                };
                if top < height && top + rows.len() as i32 > 0 {
                    draw_shape(canvas, layer, Spot::new(start + column, top), rows);
                }
            }
        }
    }
}

fn draw_shape(canvas: &mut Canvas, layer: &Layer, corner: Spot, rows: &[&str]) {
    let outline = Paint::ink(layer.paint.ink).weighted(Weight::Faint);
    let filled = layer.paint.weighted(Weight::Faint);
    let columns = (-corner.x).max(0)..(canvas.width() - corner.x).min(rows[0].len() as i32);
    for x in columns {
        let mut inside = false;
        for step in 0..rows.len() {
            // From the open sky toward what the shape rests on.
            let y = if let Footing::Ceiling = layer.footing { rows.len() - 1 - step } else { step };
            let at = corner.offset(x, y as i32);
            match (rows[y].as_bytes()[x as usize], layer.footing) {
                (b'%', _) => canvas.put(at, b' ', filled),
                (glyph, Footing::Air | Footing::Heavens) => canvas.put(at, glyph, outline),
                (glyph, _) => {
                    inside |= glyph != b' ';
                    if inside {
                        canvas.put(at, glyph, filled);
                    }
                }
            }
        }
    }
}
