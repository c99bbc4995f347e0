//! `skyhop` alone: the title screen, then the built-in campaign.

use super::Outcome;
use super::options::{ColorOption, DataOption};

/// Play the campaign
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    color: ColorOption,
}

pub fn run(_args: Args) -> anyhow::Result<Outcome> {
    anyhow::bail!("this command is not built yet")
}
