//! The art, as data. Nothing here draws.

pub(crate) mod bursts;
pub(crate) mod interface;
pub(crate) mod sprites;
mod themes;

pub(super) use themes::of_theme;

use super::paint::{Colour, Paint};

/// Everything that differs between themes.
pub(super) struct ThemeArt {
    /// Bands of sky down to the bottom of the map. The first goes on up for ever.
    pub sky: &'static [Colour],
    /// From the furthest to the nearest.
    pub scenery: &'static [Layer],
    pub earth: Material,
    pub crates: Material,
    pub island: Material,
    /// A crate with no neighbours.
    pub lone_crate: [&'static str; 2],
    /// What grows on top of earth.
    pub growth: &'static [Strip],
    /// Lift tracks and the sides of the map.
    pub marks: Paint,
}

/// The look of one kind of tile. A tile's two rows each depend on what is beyond them.
pub(super) struct Material {
    /// The upper row, under open air.
    pub top: Strip,
    /// The upper row, under more of the same.
    pub seam: Strip,
    /// The lower row, over more of the same.
    pub body: Strip,
    /// The lower row, over open air.
    pub underside: Strip,
}

/// One row of texture, fixed to the world so that scrolling leaves it unchanged.
pub(super) struct Strip {
    /// Repeats across the map.
    pub pattern: &'static str,
    /// The glyphs at an open left and right end.
    pub ends: [u8; 2],
    /// Columns that the pattern moves by from one row of tiles to the next.
    pub stagger: i32,
    pub paint: Paint,
}

/// Scenery at one distance.
pub(super) struct Layer {
    /// Columns that the camera moves for each that the layer does.
    pub distance: i32,
    /// Columns after which the layer repeats.
    pub period: i32,
    pub footing: Footing,
    /// Outlines are in its ink, and the inside of a shape in its paper.
    pub paint: Paint,
    pub shapes: &'static [Placement],
}

/// What the shapes of a [`Layer`] rest on. Heights are in hundredths of a window that shows the
/// bottom of the map, from its top.
#[derive(Clone, Copy)]
pub(super) enum Footing {
    /// A horizon at this height, with bands of these colours below it. All that is below an
    /// outline is inside.
    Horizon(i32, &'static [Colour]),
    /// The top of the map. All that is above an outline is inside.
    Ceiling,
    /// Nothing. Each shape has its own height, and `%` marks its inside.
    Air,
    /// The same, but with heights from the top of the map, so that no climb gets above it.
    Heavens,
}

/// A shape, with its column and, in the air, its height.
pub(super) struct Placement(pub i32, pub i32, pub &'static [&'static str]);

/// A thing's picture at both scales, facing right. Rows are centred, and the last is at its feet.
#[derive(Clone, Copy)]
pub(crate) struct Sprite {
    pub large: [(&'static str, Paint); 2],
    pub small: (&'static str, Paint),
}

/// Sprites shown in turn.
pub(crate) struct Animation {
    pub ticks_per_frame: u32,
    pub frames: &'static [Sprite],
}

/// Particles that fly out from one place and fade.
pub(crate) struct Burst {
    pub ticks: u32,
    /// What each particle looks like as it ages.
    pub glyphs: &'static [&'static str],
    pub paint: Paint,
    /// Where each particle ends up, in large-scale characters from the start.
    pub flights: &'static [(i32, i32)],
}

impl Strip {
    const fn new(pattern: &'static str, ends: &[u8; 2], paint: Paint) -> Self {
        Strip { pattern, ends: *ends, stagger: 0, paint }
    }

    /// A texture that should not look the same from row to row.
    const fn rough(pattern: &'static str, ends: &[u8; 2], paint: Paint) -> Self {
        Strip { stagger: 23, ..Strip::new(pattern, ends, paint) }
    }
}

impl Material {
    /// Islands have one shape in every theme, since it is what says that they can be dropped through.
    const fn island(deck: Paint, roots: Colour) -> Self {
        const ROOTS: &str = "__.___,__._";
        Material {
            top: Strip::new("=", b"==", deck),
            seam: Strip::new("=", b"==", deck),
            body: Strip::rough(ROOTS, br"\/", Paint::ink(roots)),
            underside: Strip::rough(ROOTS, br"\/", Paint::ink(roots)),
        }
    }
}
