//! `skyhop watch`: plays a replay on screen.

use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;

use anyhow::Context;

use super::options::{ColorOption, DataOption, LegendOption};
use super::output::shown;
use super::{Outcome, files, terminal};
use crate::app::{Level, Setup, Start};
use crate::host::cast;
use crate::host::local::Services;
use crate::replay::Replay;
use crate::store::Store;
use crate::view::Depth;

/// Play a replay on screen: pause, single step, faster, slower
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop watch first.replay
  skyhop watch first.replay --cast first.cast")]
pub struct Args {
    /// The replay to play
    replay: PathBuf,
    /// Write the replay to FILE as an 80x24 asciicast, instead of showing it
    #[arg(long, value_name = "FILE")]
    cast: Option<PathBuf>,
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
    let Replay { map, inputs } = Replay::load(&args.replay, &args.legend.load()?)?;
    let levels = vec![Level::new(map, &args.replay)];
    let start = if args.cast.is_some() { Start::Film(inputs) } else { Start::Watch(inputs) };
    let setup = Setup { overlay: args.debug, ..terminal::setup(start, levels, args.color) };
    let Some(file) = args.cast else {
        // Only the player's settings are wanted, so it is no error if there is nowhere to look.
        let store = args.data.folder().ok().map(Store::open);
        return terminal::play(setup, Services { store, ..Services::default() });
    };

    files::refuse_to_overwrite(
        "--cast",
        &file,
        [&args.replay].into_iter().chain(&args.legend.path),
    )?;
    // The film is for other terminals than this one.
    let write =
        || cast::write(Setup { depth: Depth::Full, ..setup }, BufWriter::new(File::create(&file)?));
    write().with_context(|| format!("cannot write {}", shown(&file)))?;
    Ok(Outcome::Success)
}
