//! Proofs about the built-in levels. `docs/campaign.md` says how to record them again.

mod contents;
mod fairness;
mod plain_keys;
#[allow(dead_code)]
#[path = "../app/player.rs"]
mod player;
mod run;
mod script;
mod search;
mod traps;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rayon::prelude::*;
use script::Script;
use skyhop::map::{Legend, Map, TilePos};
use skyhop::replay::{self, Paths};
use skyhop::sim::Ticks;
use skyhop::solver::{Options, Report, solve};

/// The levels whose names start with this variable's value are recorded before any test runs.
const RECORD: &str = "SKYHOP_RECORD";

/// Every file in `maps/`, in order.
static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
    let mut paths: Vec<_> =
        fs::read_dir("maps").unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let levels: Vec<Level> = paths.into_iter().map(Level::load).collect();
    if let Ok(prefix) = std::env::var(RECORD) {
        levels.par_iter().filter(|level| level.name.starts_with(&prefix)).for_each(Level::record);
    }
    levels
});

struct Level {
    /// Such as `1-1-first-steps`.
    name: String,
    path: PathBuf,
    map: Map,
}

/// What is wrong with a level, if anything.
type Verdict = Result<(), String>;

/// Asks the same of every level, and fails with all that is wrong.
#[track_caller]
fn check(judge: impl Fn(&Level) -> Verdict) {
    let fault = |level: &Level| Some(format!("{}: {}\n", level.name, judge(level).err()?));
    let faults: String = LEVELS.iter().filter_map(fault).collect();
    assert!(
        faults.is_empty(),
        "\n{faults}After changing a level, such as 2-3, record it again:\n    \
         {RECORD}=2-3 cargo test --test campaign"
    );
}

fn require(holds: bool, fault: impl Into<String>) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn seconds(ticks: Ticks) -> f64 {
    ticks.duration().as_secs_f64()
}

impl Level {
    fn load(path: PathBuf) -> Self {
        let map = Map::load(&path, &Legend::default()).unwrap_or_else(|error| panic!("{error}"));
        Level { name: path.file_stem().unwrap().to_str().unwrap().to_owned(), path, map }
    }

    fn record(&self) {
        let paths = Paths { map: Some(&self.path), legend: None };
        replay::save(&self.proof("replay"), &self.map, self.all_coins().route(), paths).unwrap();
        // A level with no script is reported by the tests, along with the others' faults.
        let script = search::find(&self.map).unwrap_or_else(|furthest| {
            eprintln!("{}: plain keys get no further than {}", self.name, self.place(furthest));
            Script::default()
        });
        fs::write(self.proof("keys"), script.to_string()).unwrap();
    }

    fn proof(&self, extension: &str) -> PathBuf {
        Path::new("tests/campaign").join(&self.name).with_extension(extension)
    }

    fn all_coins(&self) -> Report {
        solve(&self.map, Options { all_coins: true, ..Options::default() })
    }

    fn script(&self) -> Result<Script, String> {
        let path = self.proof("keys");
        fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?.parse()
    }

    fn tiles(&self) -> impl Iterator<Item = TilePos> + use<> {
        let (width, height) = (self.map.width(), self.map.height());
        (0..height).flat_map(move |row| (0..width).map(move |column| TilePos::new(column, row)))
    }

    /// Where `at` is in the level's file, for a message.
    fn place(&self, at: TilePos) -> String {
        let place = self.map.place(at);
        format!("{}:{}:{}", self.path.display(), place.line, at.column + 1)
    }
}
