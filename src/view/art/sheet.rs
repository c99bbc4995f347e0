//! What one art file holds.

use rustc_hash::FxHashMap;

use super::drawing::{Drawing, Mark, Source};
use crate::frame::Colour;
use crate::sim::Ticks;
use crate::view::scale::{Scale, Spot};

/// One art file.
#[derive(Default)]
pub struct Sheet<'a> {
    pub colours: FxHashMap<&'a str, Colour>,
    /// By name, with one picture for each state or few states.
    pub pictures: FxHashMap<&'a str, Vec<Picture<'a>>>,
    /// From the lowest up. The last goes on for ever.
    pub sky: Vec<Band>,
    /// The most tiles that the horizon may be above a map's bottom, if the theme says.
    pub highest_horizon: Option<i32>,
    /// From the furthest to the nearest.
    pub layers: Vec<Layer<'a>>,
}

/// One thing in one state, at every size.
#[derive(Default)]
pub struct Picture<'a> {
    /// Where it starts in its file.
    pub line: usize,
    /// With none, it is for every state that has no picture of its own.
    pub states: Vec<&'a str>,
    /// How long each frame shows. The last goes for all the rest.
    pub ticks: Vec<Ticks>,
    /// Whether it is of something deadly, which nothing else may hide.
    pub kills: bool,
    /// Present if it is a slab that tiles side by side are cut from: how many columns its texture
    /// moves by from one row of tiles to the next.
    pub stagger: Option<i32>,
    /// Where each particle of a burst ends up, in 4x2 characters from the start.
    pub flights: Vec<Spot>,
    pub drawings: Vec<Source<'a>>,
}

/// One frame of a drawing.
#[derive(Clone, Copy)]
pub struct Sprite<'a> {
    pub drawing: &'a Drawing,
    frame: usize,
}

/// A colour, from or up to a height above the horizon.
#[derive(Clone, Copy)]
pub struct Band {
    pub height: i32,
    pub colour: Colour,
}

/// Scenery at one distance. Its lengths are in 4x2 characters.
#[derive(Default)]
pub struct Layer<'a> {
    /// Columns that it moves for every hundred that the level does.
    pub speed: i32,
    /// Columns after which it repeats.
    pub period: i32,
    /// Rows after which it repeats upward, if it does.
    pub storey: Option<i32>,
    /// Columns that each storey lies to the side of the last.
    pub skew: i32,
    /// Ticks that it takes to move by itself one column right and one row up. 0 is never.
    pub drift: Spot,
    /// Whether it is drawn even without colour, where most could be taken for the level.
    pub is_airy: bool,
    /// Each fills all that is below its height.
    pub floors: Vec<Band>,
    pub places: Vec<Place<'a>>,
}

impl Layer<'_> {
    /// That of the level itself.
    pub const FULL_SPEED: i32 = 100;
}

/// A picture in a layer.
pub struct Place<'a> {
    pub line: usize,
    pub name: &'a str,
    /// The column of its middle, and the height of its foot above the horizon.
    pub at: Spot,
}

impl<'a> Sheet<'a> {
    /// The picture of `name` in `state`, or else its picture for any state.
    pub fn picture(&self, name: &str, state: &str) -> Option<&Picture<'a>> {
        in_state(self.pictures.get(name)?, state)
    }
}

/// The one of a name's `pictures` that is for `state`, or else for any state.
pub(super) fn in_state<'a, 'b>(
    pictures: &'a [Picture<'b>],
    state: &str,
) -> Option<&'a Picture<'b>> {
    let exact = pictures.iter().find(|picture| picture.states.contains(&state));
    exact.or_else(|| pictures.iter().find(|picture| picture.states.is_empty()))
}

impl Picture<'_> {
    /// Its drawing for `scale`, or else its first.
    pub fn at(&self, scale: Scale) -> &Drawing {
        let exact = self.drawings.iter().find(|drawing| drawing.scales.contains(&scale));
        exact.unwrap_or(&self.drawings[0]).drawing()
    }

    /// How long its frames take in all.
    pub fn length(&self, scale: Scale) -> Ticks {
        Ticks(self.frame_lengths(scale).sum())
    }

    /// The frame that shows at `time`, going round and round.
    pub fn looping(&self, scale: Scale, time: Ticks) -> Sprite<'_> {
        match self.at(scale) {
            drawing if drawing.frames == 1 => Sprite { drawing, frame: 0 },
            _ => self.once(scale, Ticks(time.0 % self.length(scale).0)),
        }
    }

    /// The frame that shows at `age`. The last one stays.
    pub fn once(&self, scale: Scale, age: Ticks) -> Sprite<'_> {
        let mut end = 0;
        let over = self.frame_lengths(scale).take_while(|length| {
            end += length;
            end <= age.0
        });
        let drawing = self.at(scale);
        Sprite { drawing, frame: over.count().min(drawing.frames - 1) }
    }

    fn frame_lengths(&self, scale: Scale) -> impl Iterator<Item = u32> {
        let length = |frame| self.ticks.get(frame).or(self.ticks.last()).map_or(1, |ticks| ticks.0);
        (0..self.at(scale).frames).map(length)
    }
}

impl Drawing {
    /// Frames are counted round and round, backward too.
    pub fn frame(&self, count: i32) -> Sprite<'_> {
        Sprite { drawing: self, frame: count.rem_euclid(self.frames as i32) as usize }
    }
}

impl<'a> Sprite<'a> {
    #[inline]
    pub fn row(&self, y: i32) -> &'a [Mark] {
        let Drawing { width, frames, marks, .. } = self.drawing;
        &marks[(y as usize * frames + self.frame) * *width as usize..][..*width as usize]
    }
}
