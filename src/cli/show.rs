//! `skyhop show`: prints a whole map.

use std::path::PathBuf;

use super::Outcome;
use super::options::{ColorOption, LegendOption};

/// Print a whole map as the game draws it
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop show first.map
  skyhop show first.map --route")]
pub struct Args {
    /// The map to print
    map: PathBuf,
    /// Add the route that is found, and mark what is out of reach
    #[arg(long)]
    route: bool,
    #[command(flatten)]
    legend: LegendOption,
    #[command(flatten)]
    color: ColorOption,
}

pub fn run(_args: Args) -> anyhow::Result<Outcome> {
    anyhow::bail!("this command is not built yet")
}
