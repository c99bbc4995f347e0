//! `skyhop check`: searches for a way to finish each map.

use std::path::PathBuf;

use super::Outcome;
use super::options::LegendOption;

/// Parse maps and search for a way to finish each
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop check first.map
  skyhop check maps --all-coins --routes routes")]
pub struct Args {
    /// Maps, or folders to search for *.map and *.txt
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print one line of JSON for each map
    #[arg(long)]
    json: bool,
    /// Write each route that is found to DIR, as a replay
    #[arg(long, value_name = "DIR")]
    routes: Option<PathBuf>,
    /// Ask for a route that takes every coin
    #[arg(long)]
    all_coins: bool,
    /// Check N maps at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<std::num::NonZeroUsize>,
    /// Give up on a map after searching this many states
    #[arg(long, value_name = "STATES")]
    budget: Option<u64>,
    #[command(flatten)]
    legend: LegendOption,
}

pub fn run(_args: Args) -> anyhow::Result<Outcome> {
    anyhow::bail!("this command is not built yet")
}
