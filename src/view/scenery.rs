//! The sky and the parallax scenery.

use super::art::{Footing, Layer, Placement, ThemeArt};
use super::canvas::Canvas;
use super::paint::{Colour, Paint, Weight};
use super::scale::Spot;
use super::stage::Decor;

/// Fills the canvas. `camera` is how far right of, and above, the map's bottom-left corner the
/// window's is.
pub(super) fn draw(canvas: &mut Canvas, art: &ThemeArt, decor: Decor, camera: Spot) {
    draw_bands(canvas, 0, art.sky);
    for layer in art.scenery {
        if decor == Decor::Full || (decor == Decor::Sparse && layer.paint.paper.is_none()) {
            draw_layer(canvas, layer, camera);
        }
    }
}

/// Fills the canvas from row `top` down. One colour along each row lets the terminal shift a row
/// sideways without repainting it.
fn draw_bands(canvas: &mut Canvas, top: i32, bands: &[Colour]) {
    for y in top..canvas.height() {
        let band = (y - top) as usize * bands.len() / (canvas.height() - top) as usize;
        canvas.fill(y, 0..canvas.width(), bands[band]);
    }
}

fn draw_layer(canvas: &mut Canvas, layer: &Layer, camera: Spot) {
    let (width, height) = (canvas.width(), canvas.height());
    // Far things sink as the camera climbs, but never out of sight.
    let sink = (camera.y / (2 * layer.distance)).clamp(0, height / 5);
    let level = |hundredths: i32| height * hundredths / 100 + sink;

    if let Footing::Horizon(horizon, bands) = layer.footing {
        draw_bands(canvas, level(horizon), bands);
    }
    let first = -camera.x.div_euclid(layer.distance).rem_euclid(layer.period);
    for start in (first..width).step_by(layer.period as usize) {
        for &Placement(column, altitude, rows) in layer.shapes {
            let top = match layer.footing {
                Footing::Horizon(horizon, _) => level(horizon) - rows.len() as i32,
                Footing::Ceiling => 0,
                Footing::Air => level(altitude),
            };
            draw_shape(canvas, layer, Spot::new(start + column, top), rows);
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
                (glyph, Footing::Air) => canvas.put(at, glyph, outline),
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
