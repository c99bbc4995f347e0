//! `skyhop watch`: plays a replay on screen.

use std::path::PathBuf;

use super::Outcome;
use super::options::{ColorOption, LegendOption};

/// Play a replay on screen: pause, single step, faster, slower
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop watch first.replay")]
pub struct Args {
    /// The replay to play
    replay: PathBuf,
    #[command(flatten)]
    legend: LegendOption,
    #[command(flatten)]
    color: ColorOption,
}

pub fn run(_args: Args) -> anyhow::Result<Outcome> {
    anyhow::bail!("this command is not built yet")
}
