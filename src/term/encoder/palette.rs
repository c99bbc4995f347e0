//! Numbers of 9 bits for colours, so that a cell in true colour is as small as any other.

use ratatui::style::Color;
use rustc_hash::FxHashMap;

use crate::frame::Tone;

/// 0 is the terminal's own colour. Then come the 256 indexed ones, then those of a [`Palette`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shade(pub u32);

impl Shade {
    pub const BITS: u32 = 9;
    const FIRST_EXACT: u32 = 257;

    /// That of a tone which is not exact.
    #[inline(always)]
    pub fn of(tone: Tone) -> Self {
        Shade(tone.bits() as u32)
    }

    pub fn is_exact(self) -> bool {
        self.0 >= Shade::FIRST_EXACT
    }
}

/// The true colours that have been given a number.
#[derive(Default)]
pub(super) struct Palette {
    tones: Vec<Tone>,
    shades: FxHashMap<Tone, Shade>,
    overflowed: bool,
}

impl Palette {
    /// With no number left, it gives the nearest of the 256.
    #[inline(always)]
    pub fn shade(&mut self, tone: Tone) -> Shade {
        match tone.is_exact() {
            true => self.shades.get(&tone).copied().unwrap_or_else(|| self.add(tone)),
            false => Shade::of(tone),
        }
    }

    #[cold]
    fn add(&mut self, tone: Tone) -> Shade {
        let next = Shade(Shade::FIRST_EXACT + self.tones.len() as u32);
        if next.0 == 1 << Shade::BITS {
            self.overflowed = true;
            let [red, green, blue] = tone.rgb().map(|level| level.saturating_sub(35) / 40);
            return Shade::of(Tone::indexed(16 + 36 * red + 6 * green + blue));
        }
        self.tones.push(tone);
        self.shades.insert(tone, next);
        next
    }

    pub fn color(&self, shade: Shade) -> Color {
        let place = shade.0.checked_sub(Shade::FIRST_EXACT);
        place.map_or(Tone::from_bits(shade.0), |place| self.tones[place as usize]).into()
    }

    /// Whether a colour was turned away for want of a number.
    pub fn overflowed(&self) -> bool {
        self.overflowed
    }
}
