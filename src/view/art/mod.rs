//! The art: text files, embedded when the game is built and each read when it is first needed.
//! Nothing here draws. `docs/art.md` is the guide for artists.

mod drawing;
pub(crate) mod interface;
mod lines;
mod read;
mod sheet;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

pub(super) use drawing::Mark;
pub(super) use sheet::{Band, Layer, Picture, Sheet, Sprite};

use crate::frame::Colour;
use crate::map::Theme;

/// An embedded art file.
struct File {
    name: &'static str,
    text: &'static str,
    sheet: OnceLock<Sheet<'static>>,
}

macro_rules! files {
    ($($name:literal),*) => {
        [$(File { name: $name, text: include_str!($name), sheet: OnceLock::new() }),*]
    };
}

/// What every theme shares, in the order that it is searched: the seldom seen comes last.
static SHARED: [File; 6] =
    files!["hero.art", "tiles.art", "things.art", "baddies.art", "particles.art", "bosses.art"];

/// In the order of [`Theme`].
static THEMES: [File; 6] = files![
    "themes/meadow.art",
    "themes/dunes.art",
    "themes/cavern.art",
    "themes/summit.art",
    "themes/reef.art",
    "themes/works.art"
];

impl File {
    fn sheet(&self) -> &Sheet<'static> {
        // The tests read every file, so no game is released with a mistake in one.
        let fail = |mistake| panic!("src/view/art/{}:{mistake}", self.name);
        self.sheet.get_or_init(|| read::read(self.text).unwrap_or_else(fail))
    }
}

/// Reads now what nearly every first frame needs: the default theme, and the files up to a coin's.
pub(crate) fn prepare() {
    Art::of(Theme::default()).find("coin", "");
}

/// A colour that a shared file names.
pub(super) fn colour(name: &str) -> Colour {
    SHARED.iter().find_map(|file| file.sheet().colours.get(name).copied()).unwrap_or_default()
}

/// All the art, as one theme has it.
#[derive(Clone, Copy)]
pub(super) struct Art {
    pub theme: &'static Sheet<'static>,
}

impl Art {
    pub fn of(theme: Theme) -> Self {
        Art { theme: THEMES[theme as usize].sheet() }
    }

    /// The picture of `name` in `state`, or else its picture for any state. A theme's own picture
    /// comes before a shared one.
    pub fn find(self, name: &str, state: &str) -> Option<&'static Picture<'static>> {
        sheet::in_state(self.sheets().find_map(|sheet| sheet.pictures.get(name))?, state)
    }

    /// As [`find`](Self::find), for what must be seen: with no picture it is a question mark.
    pub fn picture(self, name: &str, state: &str) -> &'static Picture<'static> {
        let found = self.find(name, state).or_else(|| self.find("unknown", ""));
        found.expect("tiles.art has `picture unknown`")
    }

    fn sheets(self) -> impl Iterator<Item = &'static Sheet<'static>> {
        std::iter::once(self.theme).chain(SHARED.iter().map(File::sheet))
    }
}
