//! `skyhop completions`: a shell's completion script, made from the same definitions as `--help`.

use std::io::{self, Write};

use clap_complete::Shell;

use super::Outcome;

/// Print a completion script for a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop completions bash > ~/.local/share/bash-completion/completions/skyhop
  skyhop completions fish > ~/.config/fish/completions/skyhop.fish")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> anyhow::Result<Outcome> {
    // The generator panics if it cannot write, as it cannot to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "skyhop", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Outcome::Success)
}
