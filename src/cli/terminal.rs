//! What the commands that draw have in common.

use std::sync::Arc;

use super::Outcome;
use super::options::{ColorChoice, ColorOption};
use super::output::print_note;
use crate::app::{Environment, Level, Setup, Start};
use crate::host::local::{self, Services};
use crate::view::Depth;

/// A game in this terminal's colours.
pub fn setup(start: Start, levels: Vec<Level>, color: ColorOption) -> Setup {
    let environment = environment();
    let (depth, forced_depth) = (environment.depth(), forced_depth(color, &environment));
    Setup { depth, forced_depth, ..Setup::new(start, Arc::new(levels)) }
}

/// Runs a game, and afterwards says at length what it could only hint at on screen.
pub fn play(setup: Setup, services: Services) -> anyhow::Result<Outcome> {
    for warning in local::play(setup, services)? {
        print_note(format_args!("warning: {warning}"));
    }
    Ok(Outcome::Success)
}

/// The colours that `--color` asks for in `terminal`, unless it leaves that to the terminal.
pub fn forced_depth(color: ColorOption, terminal: &Environment) -> Option<Depth> {
    match color.choice {
        ColorChoice::Auto => None,
        ColorChoice::Always => Some(terminal.depth_in_colour()),
        ColorChoice::Never => Some(Depth::Mono),
        ColorChoice::Ansi16 => Some(Depth::Basic),
        ColorChoice::Ansi256 => Some(Depth::Full),
        ColorChoice::Truecolor => Some(Depth::True),
    }
}

pub fn environment() -> Environment {
    let [term, colorterm, no_color] = ["TERM", "COLORTERM", "NO_COLOR"]
        .map(|name| std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned());
    Environment { term, colorterm, no_color }
}
