//! Reading and judging a map that a client has sent. All of it is too slow for a game's thread.

use std::path::Path;

use super::refusal::Refusal;
use crate::app::Level;
use crate::app::MOST_MAP_TILES;
use crate::map::{Diagnostic, Legend, LoadError, Map, ParseError, file, text};
use crate::replay::Inputs;
use crate::sim::Ticks;
use crate::solver::{self, Budget, Options, Verdict};
use crate::store::NewLevel;

/// What diagnostics call a map that was sent, as `skyhop check -` does.
pub const FILE_NAME: &str = "<stdin>";

/// These keep the worst map from costing much more to play or draw than an ordinary one.
const MOST_THINGS: usize = 10_000;
const MOST_MOVING_THINGS: usize = 500;
/// A few seconds of the solver's time.
const BUDGET: Budget = Budget(2_000_000);
/// A win that took longer than an hour is not played again to check it.
const LONGEST_PROOF: Ticks = Ticks(60 * 60 * 60);
const LONGEST_TITLE: usize = 60;

/// The map in `bytes`, with the default legend.
pub fn parse(bytes: &[u8]) -> Result<(Map, String), LoadError> {
    let name = Path::new(FILE_NAME);
    let text = file::read_from(bytes, name)?;
    Ok((Map::of_file(name, &text, &Legend::default())?, text))
}

/// Reads a map that is to be published, and holds it against the limits.
pub fn read(bytes: Vec<u8>) -> Result<(Map, NewLevel), Refusal> {
    let (map, text) = parse(&bytes).map_err(Refusal::Invalid)?;
    check_is_plain(&text, &bytes).map_err(|error| Refusal::Invalid(error.into()))?;
    let limit = |what, count, most| match count <= most {
        true => Ok(()),
        false => Err(Refusal::TooMany { what, count, most }),
    };
    limit("tiles", map.width() as usize * map.height() as usize, MOST_MAP_TILES)?;
    let (things, moving) = count_things(&map);
    limit("things", things, MOST_THINGS)?;
    limit("things that move", moving, MOST_MOVING_THINGS)?;

    let name = map.header().name.as_deref().map(str::trim).filter(|name| !name.is_empty());
    let title = name.unwrap_or(Level::UNTITLED).chars().take(LONGEST_TITLE).collect();
    let level = NewLevel { title, fingerprint: map.fingerprint(), bytes };
    Ok((map, level))
}

/// `get` prints the bytes as they were sent, and so they must hold nothing that a terminal obeys.
fn check_is_plain(text: &str, bytes: &[u8]) -> Result<(), ParseError> {
    const ADVICE: &str = "remove it, and save the map as UTF-8";
    let is_control = |character: char| character.is_control() && character != '\t';
    let found =
        text::lines(text).find_map(|line| Some((line, line.text.matches(is_control).next()?)));
    let message = "a published map may have no control character";
    let error = match found {
        Some((line, part)) => line.error(part, message),
        // In UTF-16 it can be half of a letter.
        None if bytes.contains(&0x1b) => Diagnostic::of_file(message),
        None => return Ok(()),
    };
    Err(ParseError::from(error.suggest(ADVICE)).in_file(Path::new(FILE_NAME)))
}

/// How many things there are, and how many of those move.
fn count_things(map: &Map) -> (usize, usize) {
    let things = &map.things;
    let actors: usize = things.actors.iter().map(|(_, placed)| placed.all().len()).sum();
    let walkers: usize = things.patrols.all().iter().map(|patrol| patrol.walkers.len()).sum();
    let moving = actors + walkers + things.tracks.all().len();
    (moving + things.fixtures.all().len(), moving)
}

/// Accepts `map` if `proof` wins it, or else if the solver does.
pub fn prove(map: &Map, title: &str, proof: Option<&Inputs>) -> Result<(), Refusal> {
    prove_within(BUDGET, map, title, proof)
}

fn prove_within(
    budget: Budget,
    map: &Map,
    title: &str,
    proof: Option<&Inputs>,
) -> Result<(), Refusal> {
    if proof.is_some_and(|proof| proof.length() <= LONGEST_PROOF && proof.play(map).is_won()) {
        return Ok(());
    }
    let report = solver::solve(map, Options { budget, ..Options::default() });
    let remarks = || {
        let furthest = (map.place(report.furthest), "the player gets this far".to_owned());
        let obstacles =
            report.obstacles(map).into_iter().map(|it| (map.place(it.at), it.to_string()));
        [furthest].into_iter().chain(obstacles).collect()
    };
    match report.verdict {
        Verdict::Finishable(_) => Ok(()),
        Verdict::Impossible => Err(Refusal::Impossible { remarks: remarks() }),
        Verdict::Unknown => Err(Refusal::Unknown { remarks: remarks(), title: title.to_owned() }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_map_is_accepted_only_with_a_win_of_it() {
        let [pit, flat]: [Map; 2] =
            ["@............D\n####.......###\n", "@.D\n###\n"].map(|text| text.parse().unwrap());
        let [win, other_win] =
            [&pit, &flat].map(|map| solver::solve(map, Options::default()).route().clone());
        // The budget is too small for the search to cross the pit.
        let prove = |proof| prove_within(Budget(10), &pit, "Pit", proof);
        assert!(matches!(prove(None), Err(Refusal::Unknown { .. })));
        assert!(matches!(prove(Some(&other_win)), Err(Refusal::Unknown { .. })));
        assert!(prove(Some(&win)).is_ok());
    }
}
