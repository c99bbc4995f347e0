//! How a glyph is drawn: its ink, its paper and its weight.

use ratatui::style::{Modifier, Style};

use super::colour::{Colour, Depth};

/// The least contrast at which a glyph can be read.
pub(crate) const READABLE: f32 = 3.0;

/// How much a glyph matters. Without colour, this is all that sets things apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Weight {
    /// Scenery.
    Faint,
    /// The outline of scenery, for where there are too few colours to fill it in. Elsewhere it is
    /// left out, since far scenery is the dearest thing to send.
    Outline,
    #[default]
    Plain,
    Bold,
    /// A block of its own paper, which is reverse video without colour.
    Block,
}

/// How a glyph is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Paint {
    pub ink: Colour,
    /// With none, what is behind shows through, and spaces draw nothing.
    pub paper: Option<Colour>,
    /// How much of what is behind the paper hides, in hundredths. Less than all makes a glow.
    pub cover: u8,
    pub weight: Weight,
}

impl Paint {
    pub const BLACK: Colour = Colour::BLACK;
    pub const OPAQUE: u8 = 100;

    pub const fn ink(ink: Colour) -> Self {
        Paint { ink, paper: None, cover: Paint::OPAQUE, weight: Weight::Plain }
    }

    pub const fn on(ink: Colour, paper: Colour) -> Self {
        Paint { paper: Some(paper), ..Paint::ink(ink) }
    }

    pub const fn weighted(self, weight: Weight) -> Self {
        Paint { weight, ..self }
    }

    /// For ratatui's widgets. Ink and paper are set together, so a light terminal theme is no harm.
    pub fn style(self, depth: Depth) -> Style {
        let paper = self.paper.unwrap_or(Paint::BLACK);
        let style = Style::reset().fg(depth.colour(self.ink)).bg(depth.colour(paper));
        style.add_modifier(self.weight.emphasis(depth).into())
    }
}

impl Weight {
    pub(crate) fn emphasis(self, depth: Depth) -> Emphasis {
        match (self, depth == Depth::Mono) {
            (Weight::Bold, _) => Emphasis::BOLD,
            (Weight::Faint | Weight::Outline, true) => Emphasis::DIM,
            (Weight::Block, true) => Emphasis::REVERSED,
            (Weight::Plain, _) | (Weight::Faint | Weight::Outline | Weight::Block, false) => {
                Emphasis::empty()
            }
        }
    }
}

bitflags::bitflags! {
    /// Those of ratatui's modifiers that every terminal has, in three bits.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Emphasis: u32 {
        const BOLD = 1;
        const DIM = 2;
        const REVERSED = 4;
    }
}

const MODIFIERS: [(Emphasis, Modifier); 3] = [
    (Emphasis::BOLD, Modifier::BOLD),
    (Emphasis::DIM, Modifier::DIM),
    (Emphasis::REVERSED, Modifier::REVERSED),
];

impl From<Emphasis> for Modifier {
    #[inline]
    fn from(emphasis: Emphasis) -> Modifier {
        MODIFIERS.iter().filter(|pair| emphasis.contains(pair.0)).map(|pair| pair.1).collect()
    }
}

impl From<Modifier> for Emphasis {
    #[inline]
    fn from(modifier: Modifier) -> Emphasis {
        MODIFIERS.iter().filter(|pair| modifier.contains(pair.1)).map(|pair| pair.0).collect()
    }
}
