//! `skyhop` alone: the title screen, then the built-in campaign.

use super::options::{ColorOption, DataOption};
use super::{Outcome, terminal};
use crate::app::{Level, Start};
use crate::host::desk::{Desk, Files};
use crate::host::local::{Saves, Services};

/// Play the campaign
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    color: ColorOption,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let data = args.data.folder()?;
    let desk = Some(Desk::new(Files::own_levels(&data)));
    let services = Services { saves: Some(Saves::open(data)), desk, ..Services::default() };
    terminal::play(terminal::setup(Start::Title, Level::campaign(), args.color), services)
}
