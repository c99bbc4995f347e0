//! `skyhop edit`: the editor, on one file.

use std::path::PathBuf;

use anyhow::ensure;

use super::options::{ColorOption, DataOption, LegendOption};
use super::{Outcome, terminal};
use crate::app::{Level, Start};
use crate::host::desk::{Desk, Files};
use crate::host::local::{Saves, Services};
use crate::map;

/// Draw a map with the mouse or the keys, and see it checked as you draw
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop edit first.map
  skyhop edit 1-1")]
pub struct Args {
    /// A map, new or not. A built-in level or an imported form is saved as a new .map file
    file: PathBuf,
    #[command(flatten)]
    legend: LegendOption,
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    color: ColorOption,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    ensure!(args.file.as_os_str() != "-", "standard input is the keyboard; name a file");
    let data = args.data.folder()?;
    let legend = args.legend.path.as_ref().map(|_| args.legend.load()).transpose()?;
    let mut desk = Desk::new(Files::anywhere(&data, legend));
    let built_in = args.file.to_str().and_then(map::built_in_text).map(|(_, text)| text);
    let opened = desk.open_file(&args.file, built_in)?;
    let (saves, edited) = (Some(Saves::open(data)), Some(PathBuf::from(&opened.name)));
    let services = Services { saves, desk: Some(desk), edited, ..Services::default() };
    terminal::play(
        terminal::setup(Start::Edit(opened.into()), Level::campaign(), args.color),
        services,
    )
}
