//! A canvas that looks at part of a map.

use smallvec::SmallVec;

use super::art::{Art, Sprite};
use super::canvas::Canvas;
use super::scale::{Scale, Spot};
use crate::frame::{Brush, Paint};
use crate::sim::{Point, Rect, Side, Ticks};

/// Where the world is drawn. Spots given to its methods are the map's, not the screen's.
pub(super) struct Viewport<'a> {
    pub canvas: Canvas<'a>,
    pub art: Art,
    pub scale: Scale,
    /// The spot of the map at the canvas's top-left corner.
    pub origin: Spot,
    pub decor: Decor,
    /// The time for what moves only to look alive. With reduced motion it stands still.
    pub idle_time: Ticks,
}

/// How much is drawn that is not part of the map. Without colour, the outline of a hill or a tuft
/// of grass could be taken for something to stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decor {
    Full,
    /// Only clouds, stars and the like.
    Sparse,
    None,
}

impl Viewport<'_> {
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

    /// Draws the picture of `name` in `state` standing at `feet`, as it idles.
    pub fn picture(&mut self, feet: Point, name: &str, state: &str) {
        let sprite = self.art.picture(name, state).looping(self.scale, self.idle_time);
        self.sprite(feet, sprite, Side::Right);
    }

    /// Draws `sprite` standing at `feet`, mirrored if it faces left.
    pub fn sprite(&mut self, feet: Point, sprite: Sprite, facing: Side) {
        self.canvas.sprite(self.corner(feet, sprite), sprite, facing);
    }

    /// As [`sprite`](Self::sprite), with each of its pens changed by `dye`.
    pub fn dyed(
        &mut self,
        feet: Point,
        sprite: Sprite,
        facing: Side,
        dye: impl Fn(&Paint) -> Paint,
    ) {
        let brush = |pen| Brush::new(&dye(pen), self.canvas.depth());
        let brushes: SmallVec<[Brush; 8]> = sprite.drawing.pens.iter().map(brush).collect();
        self.canvas.sprite_in(&brushes, self.corner(feet, sprite), sprite, facing);
    }

    /// With few colours or none, scenery's glyphs would be taken for part of a sprite. This then
    /// blanks them where `sprite` is to stand, and for a column on each side.
    pub fn make_room(&mut self, feet: Point, sprite: Sprite) {
        if self.canvas.depth().is_rich() {
            return;
        }
        let Spot { x, y } = self.corner(feet, sprite);
        for y in y..y + sprite.drawing.height {
            self.canvas.erase_scenery(y, x - 1..x + sprite.drawing.width + 1);
        }
    }

    /// Where on the canvas `sprite` starts, when it stands at `feet`.
    fn corner(&self, feet: Point, Sprite { drawing, .. }: Sprite) -> Spot {
        let foot = self.scale.standing(feet, drawing.width as usize) - self.origin;
        foot.offset(0, drawing.down + 1 - drawing.height)
    }
}
