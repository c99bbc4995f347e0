//! `skyhop play`: plays a map, and reloads it when it is saved.

use std::path::PathBuf;

use super::options::{ColorOption, DataOption, LegendOption};
use super::{Outcome, files, terminal};
use crate::app::{Level, Setup, Start};
use crate::host::Watcher;
use crate::host::local::{Recorder, Services};
use crate::map::Map;
use crate::store::Store;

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

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let found = files::find(std::slice::from_ref(&args.map), files::MAPS)?;
    let maps: Vec<PathBuf> = found.into_iter().map(|file| file.path).collect();
    if let Some(file) = &args.record {
        files::refuse_to_overwrite("--record", file, maps.iter().chain(&args.legend.path))?;
    }
    let watcher = Watcher::new(maps.clone(), args.legend.path.clone());
    let legend = args.legend.load()?;

    let (start, levels) = if args.map.is_dir() {
        let level = |path: &PathBuf| match Map::load(path, &legend) {
            Ok(map) => Level::new(map, path),
            Err(error) => Level::broken(&error, path),
        };
        (Start::Levels, maps.iter().map(level).collect())
    } else {
        (Start::Play, vec![Level::new(Map::load(&args.map, &legend)?, &args.map)])
    };
    let services = Services {
        store: Some(Store::open(args.data.folder()?)),
        watcher: Some(watcher),
        recorder: args.record.map(|file| Recorder { file, legend: args.legend.path }),
    };
    terminal::play(
        Setup { overlay: args.debug, ..terminal::setup(start, levels, args.color) },
        services,
    )
}
