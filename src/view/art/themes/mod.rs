//! The four themes.

mod cavern;
mod dunes;
mod meadow;
mod summit;

use super::ThemeArt;
use crate::map::Theme;

pub(in crate::view) fn of_theme(theme: Theme) -> &'static ThemeArt {
    match theme {
        Theme::Meadow | Theme::Reef => &meadow::MEADOW,
        Theme::Dunes => &dunes::DUNES,
        Theme::Cavern | Theme::Works => &cavern::CAVERN,
        Theme::Summit => &summit::SUMMIT,
    }
}
