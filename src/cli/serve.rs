//! `skyhop serve`: the SSH server.

use std::path::PathBuf;

use super::Outcome;
use super::options::{ColorOption, DataOption, LegendOption};

/// Let others play over SSH
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop serve
  skyhop serve --listen 0.0.0.0:2222 --maps maps")]
pub struct Args {
    /// The address and port to listen on
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:2222")]
    listen: String,
    /// Offer the maps in DIR
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// Let at most N play at once
    #[arg(long, value_name = "N")]
    max_players: Option<usize>,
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
