//! `skyhop new`: writes a map to start from.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::Outcome;
use super::output::{print_line, shown};

const TEMPLATE: &str = include_str!("new.map");

/// Write a small map to start from, with the legend in comments
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop new first.map")]
pub struct Args {
    /// The file to write, which must not exist yet
    file: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let path = shown(&args.file);
    if args.file.symlink_metadata().is_ok() {
        bail!("{path} already exists, and `new` never overwrites");
    }
    create(&args.file).with_context(|| format!("cannot write {path}"))?;
    let word = shell_word(&path);
    print_line(format_args!("Wrote {path}. Play it with `skyhop play {word}`."))?;
    Ok(Outcome::Success)
}

/// `path` as it is typed in a shell.
fn shell_word(path: &str) -> String {
    let word = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
    // Only a NUL cannot be quoted, and no path holds one.
    shlex::try_quote(&word).map(String::from).unwrap_or_default()
}

fn create(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().ok_or(ErrorKind::InvalidFilename)?)?;
    File::create_new(path)?.write_all(TEMPLATE.as_bytes())
}
