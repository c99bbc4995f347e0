//! The command line: one file a command, each with its `Args` and its `run`.

mod batch;
mod campaign;
mod check;
mod completions;
mod daily;
mod edit;
mod files;
mod generate;
mod input;
mod man;
mod new;
mod options;
mod outcome;
mod output;
mod play;
#[cfg(feature = "ssh")]
mod serve;
#[cfg(feature = "ssh")]
mod served_maps;
mod show;
mod terminal;
mod test;
mod trace;
mod watch;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
pub(crate) use outcome::Outcome;

/// An ASCII platformer, with plain-text maps that can be tested without a terminal.
///
/// With no command, it opens the title screen. Given a map or a folder of maps, it plays that.
#[derive(Debug, Parser)]
#[command(name = "skyhop", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(override_usage = "skyhop [OPTIONS] [MAP]\n       skyhop <COMMAND>")]
#[command(after_help = "Examples:
  skyhop                    Play the campaign
  skyhop edit first.map     Draw a map of your own
  skyhop daily              Play today's level
  skyhop new first.map      Or start one as text
  skyhop first.map          Play it
  skyhop check first.map    Prove that it can be finished

Exit status: 0 success, 1 the answer is no, 2 a wrong call or a file that cannot be read.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    campaign: campaign::Args,
}

#[derive(Debug, Subcommand)]
enum Command {
    Play(play::Args),
    Daily(daily::Args),
    Watch(watch::Args),
    New(new::Args),
    Edit(edit::Args),
    Generate(generate::Args),
    Show(show::Args),
    Check(check::Args),
    Test(test::Args),
    Trace(trace::Args),
    #[cfg(feature = "ssh")]
    Serve(serve::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let result = parse(std::env::args_os().collect()).map_or_else(output::print_usage, run);
    let outcome = match result {
        Ok(outcome) => outcome,
        Err(error) if is_closed_pipe(&error) => Outcome::Success,
        Err(error) => {
            output::print_error(&error);
            Outcome::Trouble
        }
    };
    ExitCode::from(outcome as u8)
}

fn run(cli: Cli) -> anyhow::Result<Outcome> {
    // Left alone, this signal kills a process that writes past `ulimit -f`. Caught, the write fails.
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    match cli.command {
        None => campaign::run(cli.campaign),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Daily(args)) => daily::run(args),
        Some(Command::Watch(args)) => watch::run(args),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Edit(args)) => edit::run(args),
        Some(Command::Generate(args)) => generate::run(args),
        Some(Command::Show(args)) => show::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Test(args)) => test::run(args),
        Some(Command::Trace(args)) => trace::run(args),
        #[cfg(feature = "ssh")]
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Completions(args)) => completions::run(args, Cli::command()),
        Some(Command::Man(args)) => man::run(args, Cli::command()),
    }
}

/// Reads the arguments, taking `skyhop MAP` for `skyhop play MAP`.
fn parse(mut words: Vec<OsString>) -> Result<Cli, clap::Error> {
    let mut error = match Cli::try_parse_from(&words) {
        Err(error) if error.use_stderr() => error,
        parsed => return parsed,
    };
    if means_play(&words[1..]) {
        words.insert(1, "play".into());
        return Cli::try_parse_from(words);
    }
    if error.kind() == ErrorKind::InvalidSubcommand {
        let tip = "there is no map file of that name either".into();
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
    }
    Err(error)
}

/// Whether `words` begin with a map, or with options and then a map, rather than with a command.
fn means_play(words: &[OsString]) -> bool {
    let is_command = |word: &OsString| word.to_str().is_some_and(Command::has_subcommand);
    let is_path = |word: &OsString| {
        let path = Path::new(word);
        path.exists()
            || word.to_string_lossy().contains(['.', '/'])
            || input::built_in(path).is_some()
    };
    match words.first() {
        Some(first) if first.as_encoded_bytes().starts_with(b"-") => {
            !words.iter().any(is_command) && words.iter().any(is_path)
        }
        first => first.is_some_and(|first| !is_command(first) && is_path(first)),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
