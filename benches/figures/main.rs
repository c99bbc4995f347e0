//! Prints the game's figures as Markdown tables, each beside its target.
//!
//! ```text
//! cargo bench --bench figures [-- [GROUP]... [REPLAYS] [MAPS] [LEGEND]]
//! ```
//!
//! A group is `terminal`, `editor`, `wire`, `lag`, `check`, `ticks`, `commands`, `levels` or `authors`;
//! with none, all are run.
//! A folder of replays stands in for `tests/campaign`, a folder of maps for `maps`, and a file is
//! the legend of those maps.

mod authors;
mod check;
mod commands;
#[path = "../../tests/common/mod.rs"]
mod common;
mod editor;
mod film;
mod generate;
mod lag;
mod levels;
mod sources;
mod table;
mod terminal;
mod ticks;
mod timing;
mod wire;

use sources::Sources;

type Group = (&'static str, fn(&Sources));

/// `terminal` is first because starting a process takes longer once this one has grown.
const GROUPS: [Group; 9] = [
    ("terminal", terminal::report),
    ("editor", editor::report),
    ("wire", wire::report),
    ("lag", lag::report),
    ("check", check::report),
    ("ticks", ticks::report),
    ("commands", commands::report),
    ("levels", levels::report),
    ("authors", authors::report),
];

fn main() {
    let words = std::env::args().skip(1).filter(|word| !word.starts_with("--"));
    let (chosen, paths): (Vec<_>, Vec<_>) =
        words.partition(|word| GROUPS.iter().any(|(name, _)| name == word));
    let sources = Sources::new(&paths);
    for (name, report) in GROUPS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            report(&sources);
        }
    }
}
