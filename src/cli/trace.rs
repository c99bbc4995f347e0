//! `skyhop trace`: a replay as JSON lines, from a file or from a bot.

use std::io;
use std::path::PathBuf;

use super::Outcome;
use super::options::LegendOption;
use crate::map::{Legend, LoadError};
use crate::replay::{self, BotResult, Replay, Traced, Tracer};
use crate::sim::State;

/// Print one line of JSON for each tick of a replay
#[derive(Debug, clap::Args)]
#[command(after_help = r"Examples:
  skyhop trace jump.replay --last
  printf 'map: first.map\n30 right\nlook\n' | skyhop trace -")]
pub struct Args {
    /// The replay, or - to answer each line of standard input as it comes
    replay: PathBuf,
    /// Print only the final tick
    #[arg(long)]
    last: bool,
    #[command(flatten)]
    legend: LegendOption,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let legend = args.legend.load()?;
    let traced = if args.last { Traced::LastTick } else { Traced::EveryTick };
    if args.replay.as_os_str() == "-" {
        return serve_bot(&legend, traced);
    }

    let Replay { map, inputs } = Replay::load(&args.replay, &legend)?;
    let mut tracer = Tracer::new(io::stdout().lock());
    match traced {
        Traced::LastTick => tracer.state(&inputs.play(&map))?,
        Traced::EveryTick => {
            let mut state = State::new(&map);
            for &(ticks, buttons) in inputs.runs() {
                tracer.play(&map, &mut state, ticks, buttons)?;
            }
        }
    }
    tracer.flush()?;
    Ok(Outcome::Success)
}

fn serve_bot(legend: &Legend, traced: Traced) -> anyhow::Result<Outcome> {
    match replay::serve_bot(io::stdin().lock(), io::stdout().lock(), legend, traced)? {
        BotResult::Passed => Ok(Outcome::Success),
        BotResult::FailedExpectation => Ok(Outcome::No),
        BotResult::Refused(LoadError::Invalid(error)) => {
            Err(error.in_file("<stdin>".as_ref()).into())
        }
        BotResult::Refused(error) => Err(error.into()),
    }
}
