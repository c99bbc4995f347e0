//! `skyhop man`: the manual pages, made from the same definitions as `--help`.

use std::io;
use std::path::{Path, PathBuf};

use clap_mangen::Man;

use super::Outcome;
use super::options::ForceOption;
use crate::host::destination::{BLANK_CHECKSUM, FileKind};

/// Print the manual page
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop man | man -l -
  skyhop man --dir ~/.local/share/man/man1")]
pub struct Args {
    /// Write it, and a page for each command, into DIR instead
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    force: ForceOption,
}

pub fn run(args: Args, command: clap::Command) -> anyhow::Result<Outcome> {
    match &args.dir {
        Some(folder) => write_pages(command, folder, args.force)?,
        None => Man::new(command).render(&mut io::stdout().lock())?,
    }
    Ok(Outcome::Success)
}

/// Writes no page unless all of them may be written.
fn write_pages(command: clap::Command, folder: &Path, force: ForceOption) -> anyhow::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let commands = command.get_subcommands().filter(|it| !it.is_hide_set()).chain([&command]);
    let pages = commands.map(|command| {
        let page = Man::new(command.clone());
        Ok((force.destination(folder.join(page.get_filename()), FileKind::Page)?, page))
    });
    pages.collect::<anyhow::Result<Vec<_>>>()?.iter().try_for_each(|(file, page)| {
        file.write(|out| {
            writeln!(out, ".\\\" checksum {BLANK_CHECKSUM}")?;
            page.render(out)
        })
    })
}
