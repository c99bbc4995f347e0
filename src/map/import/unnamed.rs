//! The one error for all the numbers of a grid that no legend names.

use std::collections::BTreeMap;

use crate::map::diagnostic::Diagnostic;
use crate::map::legend::Glyphs;
use crate::map::{Legend, Tile};

/// No more different numbers than this are kept, and no more runs of them listed.
const MOST_KEPT: usize = 10_000;
const MOST_LISTED: usize = 40;

#[derive(Default)]
pub(super) struct Unnamed {
    /// How often each is met.
    counts: BTreeMap<i64, usize>,
    /// An error at the first, with no message yet.
    first: Option<Diagnostic>,
}

impl Unnamed {
    pub fn note(&mut self, number: i64, place: impl FnOnce() -> Diagnostic) {
        self.first.get_or_insert_with(place);
        if self.counts.len() < MOST_KEPT || self.counts.contains_key(&number) {
            *self.counts.entry(number).or_default() += 1;
        }
    }

    /// The error, with a legend to start from, if any number was noted.
    pub fn finish(self, glyphs: &Glyphs<'_>) -> Result<(), Diagnostic> {
        let Some(mut error) = self.first else { return Ok(()) };
        let all: Vec<i64> = self.counts.keys().copied().collect();
        let noun = if all.len() == 1 { "number" } else { "numbers" };
        error.message = format!("no legend names the {noun} {}", runs(&all).join(", "));

        // Editors that write -1 for an empty cell count their tiles from 0.
        let (empty, mut solid): (Vec<i64>, Vec<i64>) =
            all.iter().partition(|&&number| number == -1);
        if !empty.is_empty() && glyphs.cell("0") == Some(Tile::Sky) {
            solid.insert(solid.partition_point(|&number| number < 0), 0);
        }
        let line = |(tile, numbers): (Tile, Vec<i64>)| {
            (!numbers.is_empty()).then(|| format!("{tile}: {}", runs(&numbers).join(" ")))
        };
        let advice = format!(
            "give each its tile in a `{}` beside the map, or in --legend; start from",
            Legend::FILE_NAME
        );
        let lines = [(Tile::Sky, empty), (Tile::Crate, solid)].into_iter().filter_map(line);
        Err(error.suggest(advice).with_example(lines.collect()))
    }
}

/// Sorted `numbers` as a legend lists them, with `4..7` for a run.
fn runs(numbers: &[i64]) -> Vec<String> {
    let runs = numbers.chunk_by(|one, next| one + 1 == *next).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first}..{last}")],
        _ => run.iter().map(i64::to_string).collect(),
    });
    let mut runs: Vec<String> = runs.collect();
    if runs.len() > MOST_LISTED {
        // One range takes in all the rest.
        let from = runs.split_off(MOST_LISTED).swap_remove(0);
        let from = from.split("..").next().unwrap_or_default();
        runs.extend(numbers.last().map(|last| format!("{from}..{last}")));
    }
    runs
}
