//! `skyhop man`: the manual pages, made from the same definitions as `--help`.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::Context;

use super::Outcome;
use super::output::shown;

/// Print the manual page
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop man | man -l -
  skyhop man --dir ~/.local/share/man/man1")]
pub struct Args {
    /// Write it, and a page for each command, into DIR instead
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

pub fn run(args: Args, command: clap::Command) -> anyhow::Result<Outcome> {
    match args.dir {
        Some(folder) => fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(command, &folder))
            .with_context(|| format!("cannot write to {}", shown(&folder)))?,
        None => clap_mangen::Man::new(command).render(&mut io::stdout().lock())?,
    }
    Ok(Outcome::Success)
}
