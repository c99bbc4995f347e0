//! A canvas that looks at part of a map.

use super::art::Sprite;
use super::canvas::Canvas;
use super::paint::Paint;
use super::scale::{Scale, Spot};
use crate::sim::{Point, Rect, Side};

/// Where the world is drawn. Spots given to its methods are the map's, not the screen's.
pub(super) struct Stage<'a> {
    pub canvas: &'a mut Canvas,
    pub scale: Scale,
    /// The spot of the map at the canvas's top-left corner.
    pub origin: Spot,
    pub decor: Decor,
}

/// How much is drawn that is not part of the map. Without colour, the outline of a hill or a tuft
/// of grass could be taken for something to stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decor {
    Full,
    /// Only clouds and stars.
    Sparse,
    None,
}

impl Stage<'_> {
    /// The part of the world in view.
    pub fn visible(&self) -> Rect {
        let first = self.scale.point(self.origin);
        let last = self.scale.point(self.origin.offset(self.canvas.width(), self.canvas.height()));
        Rect { left: first.x, top: first.y, right: last.x, bottom: last.y }
    }

    pub fn put(&mut self, at: Spot, glyph: u8, paint: Paint) {
        self.canvas.put(at - self.origin, glyph, paint);
    }

    pub fn text(&mut self, at: Spot, text: &str, paint: Paint) {
        self.canvas.text(at - self.origin, text, paint);
    }

    /// Draws `sprite` standing at `feet`, mirrored if it faces left.
    pub fn sprite(&mut self, feet: Point, sprite: &Sprite, facing: Side) {
        let rows = match self.scale {
            Scale::Large => &sprite.large[..],
            Scale::Small => std::slice::from_ref(&sprite.small),
        };
        for (&(text, paint), above) in rows.iter().rev().zip(0..) {
            let at = self.scale.standing(feet, text.len()).offset(0, -above) - self.origin;
            let (glyphs, end) = (text.as_bytes(), at.x + text.len() as i32);
            self.canvas.draw(at.y, at.x..end, paint, |x| match facing {
                Side::Right => glyphs[(x - at.x) as usize],
                Side::Left => mirrored(glyphs[(end - 1 - x) as usize]),
            });
        }
    }
}

fn mirrored(glyph: u8) -> u8 {
    const PAIRS: &[u8] = br"()<>[]{}/\";
    PAIRS.iter().position(|&half| half == glyph).map_or(glyph, |index| PAIRS[index ^ 1])
}
