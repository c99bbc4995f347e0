//! Colours, and how each one looks at each colour depth.

use std::sync::LazyLock;

use ratatui::style::{Color, Modifier, Style};

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// The 256 of xterm.
    #[default]
    Full,
    /// The 16 of ANSI.
    Basic,
    /// None: only bold, dim and reverse.
    Mono,
}

/// A colour, as an index among 256 and as the one that stands in for it among 16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Colour(pub u8, pub u8);

/// How much a glyph matters. Without colour, this is all that sets things apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Weight {
    /// Scenery.
    Faint,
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
    pub weight: Weight,
}

impl Paint {
    pub const BLACK: Colour = Colour(16, 0);

    pub const fn ink(ink: Colour) -> Self {
        Paint { ink, paper: None, weight: Weight::Plain }
    }

    pub const fn on(ink: Colour, paper: Colour) -> Self {
        Paint { ink, paper: Some(paper), weight: Weight::Plain }
    }

    pub const fn weighted(self, weight: Weight) -> Self {
        Paint { weight, ..self }
    }

    /// The ink to use over `behind`. Bold ink is bright and must be seen, so on a light
    /// background it turns black.
    pub fn ink_over(self, behind: Colour) -> Colour {
        if self.paper.is_some() || self.weight != Weight::Bold {
            return self.ink;
        }
        let readable = |ink, behind, black| if contrast(ink, behind) < 3.0 { black } else { ink };
        Colour(
            readable(self.ink.0, behind.0, Paint::BLACK.0),
            readable(self.ink.1, behind.1, Paint::BLACK.1),
        )
    }

    /// For ratatui's widgets. Ink and paper are set together, so a light terminal theme is no harm.
    pub fn style(self, depth: Depth) -> Style {
        let paper = self.paper.unwrap_or(Paint::BLACK);
        let style = Style::reset().fg(depth.colour(self.ink)).bg(depth.colour(paper));
        style.add_modifier(depth.modifier(self.weight))
    }
}

impl Depth {
    #[inline]
    pub(crate) fn colour(self, Colour(full, basic): Colour) -> Color {
        match self {
            Depth::Full => Color::Indexed(full),
            Depth::Basic => Color::Indexed(basic),
            Depth::Mono => Color::Reset,
        }
    }

    #[inline]
    pub(crate) fn modifier(self, weight: Weight) -> Modifier {
        match (weight, self) {
            (Weight::Bold, _) => Modifier::BOLD,
            (Weight::Faint, Depth::Mono) => Modifier::DIM,
            (Weight::Block, Depth::Mono) => Modifier::REVERSED,
            _ => Modifier::empty(),
        }
    }
}

/// The WCAG contrast ratio of two of xterm's colours, from 1 to 21.
pub(super) fn contrast(one: u8, other: u8) -> f32 {
    static LIGHTNESS: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let [red, green, blue] = linear_rgb(index as u8);
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        })
    });
    let ratio = LIGHTNESS[usize::from(one)] / LIGHTNESS[usize::from(other)];
    ratio.max(1.0 / ratio)
}

/// The light that xterm's colour `index` gives off in each channel, from 0 to 1.
pub(super) fn linear_rgb(index: u8) -> [f32; 3] {
    let bits = |on: u8| [1, 2, 4].map(|bit| if index & bit == 0 { 0 } else { on });
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let channels = match index {
        4 => [0, 0, 238],
        7 => [229; 3],
        8 => [127; 3],
        12 => [92, 92, 255],
        0..8 => bits(205),
        9..16 => bits(255),
        16..232 => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        232.. => [8 + 10 * (index - 232); 3],
    };
    channels.map(|channel| (f32::from(channel) / 255.0).powf(2.2))
}
