//! `skyhop play`: plays a map, and reloads it when it is saved.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::options::{ColorOption, DataOption, ForceOption, LegendOption};
use super::{Outcome, files, input, terminal};
use crate::app::{Level, LevelId, Setup, Start};
use crate::host::destination::FileKind;
use crate::host::local::{Saves, Services};
use crate::host::{Recorder, Watcher};
use crate::map::{Legend, Map, TilePos};
use crate::replay::column_and_row;

/// Play a map, and reload it whenever it is saved
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop play first.map
  skyhop play first.map --record first.replay
  skyhop play 2-1 --at 40,3")]
pub struct Args {
    /// A map, a built-in level's number such as 1-1, or a folder of maps to choose from
    map: PathBuf,
    /// Start in this tile, counted from 0, and set no record
    #[arg(long, value_name = "COLUMN,ROW", value_parser = column_and_row)]
    at: Option<TilePos>,
    /// Write the latest attempt to FILE as a replay, at the win and at quit
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: ForceOption,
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
    let recorder = args.record.clone().map(|file| recorder(file, &maps, &args)).transpose()?;
    let saves = Some(Saves::open(args.data.folder()?));
    let is_file = input::built_in(&args.map).is_none();
    let watcher = is_file.then(|| Watcher::new(maps.clone(), args.legend.path.clone(), args.at));
    let legend = args.legend.load()?;

    let (start, levels) = if args.map.is_dir() {
        ensure!(args.at.is_none(), "--at needs one map, not a folder");
        let level = |path: &PathBuf| match Map::load(path, &legend) {
            Ok(map) => Level::new(map, path),
            Err(error) => Level::broken(&error, path),
        };
        (Start::Levels, Level::by_pack(maps.iter().map(level)))
    } else {
        (Start::Play, vec![one_level(&args, &legend)?])
    };
    let services = Services { saves, watcher, recorder, ..Services::default() };
    terminal::play(
        Setup { overlay: args.debug, ..terminal::setup(start, levels, args.color) },
        services,
    )
}

fn recorder(file: PathBuf, maps: &[PathBuf], args: &Args) -> anyhow::Result<Recorder> {
    let (database, legend) = (args.data.files(), args.legend.path.clone());
    let file = args.force.destination(file, FileKind::Replay)?;
    Ok(Recorder { file: file.apart_from(maps.iter().chain(&legend).chain(&database))?, legend })
}

fn one_level(args: &Args, legend: &Legend) -> anyhow::Result<Level> {
    ensure!(args.map.as_os_str() != "-", "standard input is the keyboard; put the map in a file");
    let input::Input { mut map, number, .. } = input::load(&args.map, legend)?;
    if let Some(at @ TilePos { column, row }) = args.at {
        map = map.starting_at(at).with_context(|| format!("cannot start at {column},{row}"))?;
    }
    Ok(match number {
        Some(number) => Level::with_id(LevelId::Campaign(number), map),
        None => Level::new(map, &args.map),
    })
}
