//! `skyhop play`: plays a map, and reloads it when it is saved.

use std::path::PathBuf;

use super::Outcome;
use super::options::{ColorOption, DataOption, LegendOption};

/// Play a map, and reload it whenever it is saved
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop play first.map
  skyhop play first.map --record first.replay")]
pub struct Args {
    /// A map, or a folder of maps to choose from
    map: PathBuf,
    /// Write the latest attempt to FILE as a replay, at the win and at quit
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Start with the collision overlay on
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    legend: LegendOption,
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    color: ColorOption,
}

pub fn run(_args: Args) -> anyhow::Result<Outcome> {
    anyhow::bail!("this command is not built yet")
}
