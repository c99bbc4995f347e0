//! `skyhop generate`: makes levels from seeds.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use jiff::Timestamp;
use strum::IntoEnumIterator;

use super::Outcome;
use super::batch::{in_order, progress_bar};
use super::output::{print_line, shown};
use crate::generate::{Columns, Date, Difficulty, Options, Seed, date_at, generate};
use crate::host::destination::{Destination, FileKind};
use crate::map::Theme;

/// A seed that nobody chose has no more digits than are easy to type again.
const RANDOM_SEEDS: u64 = 100_000_000;

/// Make a level from a seed, and prove that it can be finished
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop generate --seed tuesday --difficulty 4 > tuesday.map
  skyhop generate --count 100 --out levels
  skyhop generate --daily | skyhop show -")]
pub struct Args {
    /// Any text. The same seed and options always give the same map [default: a random number]
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// From 1, the easiest, to 5
    #[arg(long, value_name = "1..5", default_value_t, allow_negative_numbers = true)]
    difficulty: Difficulty,
    /// How wide the map is, from 40 to 20000 [default: 215 to 275, by difficulty]
    #[arg(long, value_name = "COLUMNS", allow_negative_numbers = true)]
    length: Option<Columns>,
    /// How it looks, and which ideas it leans to [default: chosen by the seed]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = themes())]
    theme: Option<Theme>,
    /// The daily level of that day in UTC, or else of today
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date)]
    #[arg(conflicts_with_all = ["seed", "difficulty", "length", "theme"])]
    daily: Option<Option<Date>>,
    /// Make N levels, of the seeds TEXT-1 to TEXT-N or of N days in a row
    #[arg(long, value_name = "N", requires = "out")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: Option<u32>,
    /// Write each level to a file in DIR, named after its seed, and not to standard output
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Let --out replace files that exist
    #[arg(long, requires = "out")]
    force: bool,
    /// Make N levels at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let levels = args.levels()?;
    let Some(folder) = &args.out else {
        io::stdout().write_all(generate(&levels[0]).to_string().as_bytes())?;
        return Ok(Outcome::Success);
    };
    let with_file = |options: Options| {
        let file = destination(folder.join(file_name(&options.seed)), args.force)?;
        anyhow::Ok((options, file))
    };
    let levels = levels.into_iter().map(with_file).collect::<Result<Vec<_>, _>>()?;

    let progress = progress_bar("Generating", levels.len())?;
    let failure = std::sync::OnceLock::new();
    let write = |(options, file): &(Options, Destination)| {
        if failure.get().is_none() {
            let map = generate(options);
            let written = file.write(|out| write!(out, "{map}"));
            let _only_the_first = written.map_err(|error| failure.set(error));
        }
        progress.inc(1);
    };
    in_order(&levels, args.jobs, write, |_, ()| {})?;
    progress.finish_and_clear();
    failure.into_inner().map_or(Ok(()), Err)?;
    match &levels[..] {
        [(_, file)] => print_line(format_args!("Wrote {}.", shown(file.path())))?,
        many => print_line(format_args!("Wrote {} maps to {}.", many.len(), shown(folder)))?,
    }
    Ok(Outcome::Success)
}

impl Args {
    /// At least one.
    fn levels(&self) -> anyhow::Result<Vec<Options>> {
        if let Some(first) = self.daily {
            let first = first.map_or_else(today, Ok)?;
            let count = self.count.unwrap_or(1) as usize;
            let days = std::iter::successors(Some(first), |day| day.tomorrow().ok());
            let levels: Vec<_> = days.take(count).map(Options::daily).collect();
            ensure!(levels.len() == count, "the calendar ends with {}", Date::MAX);
            return Ok(levels);
        }
        let random = || Seed::from(RandomState::new().hash_one(()) % RANDOM_SEEDS);
        let seed = self.seed.clone().unwrap_or_else(random);
        let level = |seed| Options {
            seed,
            difficulty: self.difficulty,
            length: self.length,
            theme: self.theme,
        };
        Ok(match self.count {
            Some(count) => (1..=count).map(|number| level(seed.numbered(number))).collect(),
            None => vec![level(seed)],
        })
    }
}

fn today() -> anyhow::Result<Date> {
    let now = Timestamp::try_from(SystemTime::now()).context("the system's clock is wrong")?;
    Ok(date_at(now))
}

fn date(text: &str) -> Result<Date, String> {
    let is_plain = |(byte, form): (u8, u8)| byte == form || (form == b'0' && byte.is_ascii_digit());
    if text.len() != 10 || !text.bytes().zip(*b"0000-00-00").all(is_plain) {
        return Err("a date is written as YYYY-MM-DD, such as 2027-01-31".to_owned());
    }
    text.parse().map_err(|_| "the calendar has no such day".to_owned())
}

fn themes() -> impl TypedValueParser<Value = Theme> {
    let names = Theme::iter().map(|theme| &*theme.to_string().leak());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Theme>())
}

/// The end of `seed`, which holds its number in a series, in letters that any file system takes.
fn file_name(seed: &Seed) -> String {
    const LONGEST: usize = 60;
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let letters: Vec<char> = seed.to_string().chars().map(safe).collect();
    let end = letters[letters.len().saturating_sub(LONGEST)..].iter().collect::<String>();
    format!("{}.map", end.strip_prefix('-').map_or(end.clone(), |rest| format!("_{rest}")))
}

/// A seed's map depends on the other options too, so even one that skyhop wrote may be worth keeping.
fn destination(path: PathBuf, is_forced: bool) -> anyhow::Result<Destination> {
    let is_free = Path::symlink_metadata(&path).is_err();
    ensure!(is_free || is_forced, "{} exists; give --force to replace it", shown(&path));
    Destination::new(path, FileKind::Map, is_forced)
}
