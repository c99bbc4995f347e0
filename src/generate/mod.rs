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
//!
//! # Glossary
//!
//! | Word | Means |
//! |---|---|
//! | idea, act | What a level can be about, such as springs; a stretch that has two or three. |
//! | passage | A part of an act: a phrase, a rest, a short cut and so on. |
//! | phrase, beat | A run of moves with one rhythm; one of them, which is a crossing and a landing. |
//! | heat | How hard a beat is. |
//! | site, edge | The level while it is built from left to right; how far that has got. |
//! | mesa, face | Earth down to the bottom; to wall in its side with crates. |
//! | haven | The start or a flag. |
//! | trail, mark | The way that the builder had in mind; a place on it. |
//! | draft | One try at a level, which is thrown away unless the proof wins it. |

mod build;
pub(crate) mod calendar;
mod dice;
mod flight;
mod options;
mod plan;
mod proof;
mod trail;
mod words;

pub use calendar::date_at;
use dice::Dice;
pub use jiff::civil::Date;
pub use options::{Columns, Difficulty, Options, Seed, WrongOption};
use plan::Plan;

use crate::map::Map;
use crate::sim::Ticks;
use crate::solver::pilot::Script;

/// Levels are built so that they can be won. One that is not found to be is thrown away.
const DRAFTS: u32 = 64;

/// A level, and what shows that it can be finished.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proved {
    /// The level.
    pub map: Map,
    /// Strokes on plain keys that win it with no death, in time for gold.
    pub script: Script,
    /// How many drafts were thrown away before it, since no such script was found for them.
    pub discarded: u32,
}

/// The level of these `options`, which is the same on every machine and is proved finishable.
pub fn generate(options: &Options) -> Map {
    generate_with_proof(options).map
}

/// The level that everybody plays on `date`, which is a day in UTC.
pub fn daily(date: Date) -> Map {
    generate(&Options::daily(date))
}

/// The same level as [`generate`] gives, with its proof.
pub fn generate_with_proof(options: &Options) -> Proved {
    (0..DRAFTS).find_map(|number| draft(options, number)).expect("nearly every draft can be won")
}

/// One try at the level of these `options`.
fn draft(options: &Options, number: u32) -> Option<Proved> {
    let mut dice = Dice::new(options, number);
    let plan = Plan::new(options, &mut dice);
    let header = [
        ("name", words::name(&plan, &mut dice)),
        ("author", format!("seed {}, difficulty {}", options.seed, options.difficulty)),
        ("hint", words::hint(&plan)),
        ("theme", plan.theme.to_string()),
    ];
    let signs = plan.lessons().into_iter().map(|idea| ("say", words::advice(idea).to_owned()));
    let mut text: String =
        header.into_iter().chain(signs).map(|(key, value)| format!("{key}: {value}\n")).collect();
    let (grid, trail) = build::build(&plan, &mut dice);
    text += &grid;

    let parse = |text: String| text.parse::<Map>().expect("what is built is a valid map");
    let (script, time) = proof::prove(&parse(text.clone()), &trail)?;
    // The proof stops and waits a little more than a good player, so gold needs nothing added.
    let gold = time.0.div_ceil(Ticks::SECOND.0);
    let [silver, bronze] = [3, 5].map(|halves| (gold * halves).div_ceil(2));
    let map = parse(format!("medals: {gold} {silver} {bronze}\n{text}"));
    Some(Proved { map, script, discarded: number })
}
