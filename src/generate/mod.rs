//! Makes levels from seeds.
//!
//! A level is first planned as a rhythm of moves, which introduces, develops and combines two or
//! three ideas. Then the ground is built to fit those moves. Before anyone gets it, it is won on
//! plain keys, with the game's own rules.
//!
//! ```
//! use skyhop::generate::{Difficulty, Options, generate};
//!
//! let options = Options { difficulty: Difficulty::new(4)?, ..Options::new("tuesday".parse()?) };
//! let map = generate(&options);
//! assert_eq!(map.fingerprint(), generate(&options).fingerprint());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod dice;
mod flight;
mod options;
mod plan;
mod words;

use std::fmt::Write;

use dice::Dice;
pub use jiff::civil::Date;
pub use options::{Columns, Difficulty, Options, Seed, WrongOption};
use plan::Plan;

use crate::map::{Map, Medals};
use crate::solver::lint::suggested_medals;
use crate::solver::pilot::Pilot;

/// Levels are built so that they can be won. One that is not found to be is thrown away.
const DRAFTS: u32 = 64;

/// The level of these `options`, which is the same on every machine and is proved finishable.
///
/// Nothing in it comes from the route that proves it, so a better search changes no level.
pub fn generate(options: &Options) -> Map {
    let mut drafts = (0..DRAFTS).map(|number| draft(options, number));
    drafts.find(|map| Pilot::new(map).hasty().is_ok()).expect("nearly every draft can be won")
}

/// The level that everybody plays on `date`, which is a day in UTC.
pub fn daily(date: Date) -> Map {
    generate(&Options::daily(date))
}

/// One try at the level of these `options`, with no proof. [`generate`] gives the first that has one.
#[doc(hidden)]
pub fn draft(options: &Options, number: u32) -> Map {
    let mut dice = Dice::new(options, number);
    let plan = Plan::new(options, &mut dice);
    let Medals { gold, silver, bronze } = suggested_medals(plan.time());
    let header = [
        ("name", words::name(&plan, &mut dice)),
        ("author", format!("seed {}, difficulty {}", options.seed, options.difficulty)),
        ("hint", words::hint(&plan).to_owned()),
        ("theme", plan.theme.to_string()),
        ("medals", [gold, silver, bronze].map(|time| time.as_secs().to_string()).join(" ")),
    ];
    let mut text = String::new();
    for (key, value) in header {
        writeln!(text, "{key}: {value}").expect("a string takes any text");
    }
    text += &build::grid(&plan, &mut dice);
    text.parse().expect("what is built is a valid map")
}
