//! How a glyph is drawn: its ink, its paper and its weight.

use ratatui::style::{Modifier, Style};

use super::colour::{Colour, Depth, contrast};

/// The least contrast at which a glyph can be read.
pub(super) const READABLE: f32 = 3.0;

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

    /// The paper to use over `behind`.
    #[inline]
    pub fn paper_over(&self, behind: Colour) -> Colour {
        match self.paper {
            Some(paper) if self.cover == Paint::OPAQUE => paper,
            Some(paper) => behind.mixed(paper, self.cover.into()),
            None => behind,
        }
    }

    /// The ink to use over `behind`. Bold ink is bright and must be seen, so on a light
    /// background it turns black.
    #[inline]
    pub fn ink_over(&self, behind: Colour, depth: Depth) -> Colour {
        let may_be_lost = self.weight == Weight::Bold && self.paper.is_none();
        if may_be_lost && contrast(self.ink.rgb(depth), behind.rgb(depth)) < READABLE {
            let on_black = contrast(Colour::BLACK.rgb(depth), behind.rgb(depth));
            return if on_black < READABLE { self.ink } else { Colour::BLACK };
        }
        self.ink
    }

    /// For ratatui's widgets. Ink and paper are set together, so a light terminal theme is no harm.
    pub fn style(self, depth: Depth) -> Style {
        let paper = self.paper.unwrap_or(Paint::BLACK);
        let style = Style::reset().fg(depth.colour(self.ink)).bg(depth.colour(paper));
        style.add_modifier(self.weight.modifier(depth))
    }
}

impl Weight {
    #[inline]
    pub fn modifier(self, depth: Depth) -> Modifier {
        match (self, depth == Depth::Mono) {
            (Weight::Bold, _) => Modifier::BOLD,
            (Weight::Faint | Weight::Outline, true) => Modifier::DIM,
            (Weight::Block, true) => Modifier::REVERSED,
            (Weight::Plain, _) | (Weight::Faint | Weight::Outline | Weight::Block, false) => {
                Modifier::empty()
            }
        }
    }
}
