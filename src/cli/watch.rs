//! `skyhop watch`: plays a replay on screen.

use std::path::PathBuf;

use super::options::{ColorOption, DataOption, ForceOption, LegendOption};
use super::{Outcome, terminal};
use crate::app::{Level, Setup, Start};
use crate::host::cast;
use crate::host::destination::FileKind;
use crate::host::local::{Saves, Services};
use crate::replay::Replay;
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
    let Replay { map, inputs } = Replay::load(&args.replay, &args.legend.load()?)?;
    let levels = vec![Level::new(map, &args.replay)];
    let start = if args.cast.is_some() { Start::Film(inputs) } else { Start::Watch(inputs) };
    let setup = Setup { overlay: args.debug, ..terminal::setup(start, levels, args.color) };
    let Some(file) = args.cast else {
        // Only the player's settings are wanted, so it is no error if there is nowhere to look.
        let saves = args.data.folder().ok().map(Saves::open);
        return terminal::play(setup, Services { saves, ..Services::default() });
    };

    let database = args.data.files();
    let needs = [&args.replay].into_iter().chain(&args.legend.path).chain(&database);
    let file = args.force.destination(file, FileKind::Cast)?.apart_from(needs)?;
    // The film is for other terminals than this one.
    file.write(|out| cast::write(Setup { depth: Depth::Full, ..setup }, out))?;
    Ok(Outcome::Success)
}
