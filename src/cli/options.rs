//! Options that several commands share. Flatten them into a command's `Args`.

use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, ValueEnum, ValueHint};

use crate::host::destination::{Destination, FileKind};
use crate::map::{Legend, LoadError};
use crate::store::Store;

// `--legend`, for every command that reads a map.
#[derive(Clone, Debug, Args)]
pub struct LegendOption {
    /// Read maps with the glyphs and other header lines in FILE [default: any skyhop.legend in or above a map's folder]
    #[arg(id = "legend", long = "legend", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

// `--force`, for every command that writes a file that the user names.
#[derive(Clone, Copy, Debug, Args)]
pub struct ForceOption {
    /// Replace a file even if skyhop did not write it, or it has been edited
    #[arg(long)]
    force: bool,
}

// `--data-dir`, for every command that stores data.
#[derive(Clone, Debug, Args)]
pub struct DataOption {
    /// Keep progress, settings and records in DIR [default: skyhop in the platform's data folder]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    data_dir: Option<PathBuf>,
}

// `--color`, for every command that draws.
#[derive(Clone, Copy, Debug, Args)]
pub struct ColorOption {
    /// When to draw in colour, or in how many colours
    #[arg(id = "color", long = "color", value_name = "WHEN", value_enum, default_value_t)]
    pub choice: ColorChoice,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ColorChoice {
    #[default]
    Auto,
    Always,
    Never,
    #[value(name = "16")]
    Ansi16,
    #[value(name = "256")]
    Ansi256,
    #[value(alias = "24bit")]
    Truecolor,
}

impl LegendOption {
    /// The legend that was named, or else the default one.
    pub fn load(&self) -> Result<Legend, LoadError> {
        Legend::load_or_default(self.path.as_deref())
    }
}

impl ForceOption {
    /// Checks that `path` can and may be written. Call it before the command does anything.
    pub fn destination(self, path: PathBuf, kind: FileKind) -> anyhow::Result<Destination> {
        Destination::new(path, kind, self.force)
    }
}

impl DataOption {
    /// The files of the database, which may not exist yet.
    pub fn files(&self) -> Vec<PathBuf> {
        self.folder().map(Store::files_in).unwrap_or_default()
    }

    /// The folder for stored data, which may not exist yet.
    pub fn folder(&self) -> anyhow::Result<PathBuf> {
        let default = || dirs::data_dir().map(|folder| folder.join("skyhop"));
        self.data_dir.clone().or_else(default).context("no data folder is known; give --data-dir")
    }
}
