//! `skyhop daily`: plays today's level.

use jiff::Timestamp;

use super::options::{ColorOption, DataOption};
use super::{Outcome, terminal};
use crate::app::Start;
use crate::host::local::{Saves, Services};

/// Play today's level, which is the same for everybody until midnight UTC
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop daily

The past week's levels are under Daily on the title screen.")]
pub struct Args {
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    color: ColorOption,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let services =
        Services { saves: Some(Saves::open(args.data.folder()?)), ..Services::default() };
    terminal::play(
        terminal::setup(Start::Daily(Timestamp::now()), Vec::new(), args.color),
        services,
    )
}
