//! How fingers fare: whether plain keys can win, and whether the medals can be made.
//!
//! One game that wins settles each question, so the cheap searches go first, and a game that won
//! before an edit goes before any search.

use std::cell::OnceCell;

use super::medals::{self, suggested_medals};
use super::warning::{Warning, WarningKind};
use crate::map::{Map, Medals};
use crate::sim::{Buttons, Ticks};
use crate::solver::Report;
use crate::solver::halt::Halt;
use crate::solver::pilot::effort::{BRISK, EXPERTS, HASTY};
use crate::solver::pilot::{Deaths, Furthest, Pilot, Stroke, Win};

/// The games that have settled those questions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wins {
    typed: Option<Win<Stroke>>,
    /// One that was needed to make a medal.
    quick: Option<Win<Buttons>>,
}

/// The searches of one map, which has been won.
pub(crate) struct Pace<'a> {
    map: &'a Map,
    pilot: Pilot<'a>,
    solved_in: Ticks,
    deaths: Deaths,
    /// Nearly as quick as any game on plain keys, once it has been searched for.
    brisk: OnceCell<Result<Win<Stroke>, Furthest>>,
}

impl<'a> Pace<'a> {
    pub fn new(map: &'a Map, report: &'a Report, halt: &Halt) -> Option<Self> {
        Some(Pace {
            map,
            pilot: Pilot::until(map, Some(report.route()), halt),
            solved_in: report.end.won_at()?,
            deaths: if report.end.deaths == 0 { Deaths::None } else { Deaths::Any },
            brisk: OnceCell::new(),
        })
    }

    pub fn medals(&self) -> Medals {
        let typed = self.brisk().or_else(|_| self.pilot.typed_win(self.deaths, HASTY));
        suggested_medals(typed.map_or(self.solved_in, |win| win.time))
    }

    /// Warns if plain keys find no way. `wins` are those before an edit, and become this map's.
    pub fn keys(&self, wins: &mut Wins) -> Option<Warning> {
        let typed = self.typed(wins.typed.take().as_ref());
        let Furthest(at) = typed.map(|win| wins.typed = Some(win)).err()?;
        let message = "no route was found that plain keys can play; they get this far";
        Some(Warning::new(self.map, WarningKind::Keys, at, message))
    }

    /// Warns if no route is found that makes every medal. `wins` are as [`Pace::keys`] left them.
    pub fn medal(&self, wins: &mut Wins) -> Option<Warning> {
        let known = wins.typed.iter().map(|win| win.time).fold(self.solved_in, Ticks::min);
        medals::warning(self.map, self.quickest(known, &mut wins.quick))
    }

    fn typed(&self, old: Option<&Win<Stroke>>) -> Result<Win<Stroke>, Furthest> {
        let known = self.brisk.get().cloned().and_then(Result::ok);
        let known = known.or_else(|| self.pilot.typed_again(old?, self.deaths));
        // Each search misses some ways that the other finds.
        let hasty = known.or_else(|| self.pilot.typed_win(self.deaths, HASTY).ok());
        hasty.map_or_else(|| self.brisk(), Ok)
    }

    fn brisk(&self) -> Result<Win<Stroke>, Furthest> {
        self.brisk.get_or_init(|| self.pilot.typed_win(self.deaths, BRISK)).clone()
    }

    /// A time that makes every medal, or else the least that is found.
    fn quickest(&self, mut best: Ticks, quick: &mut Option<Win<Buttons>>) -> Ticks {
        let (map, pilot, old) = (self.map, &self.pilot, quick.clone());
        let again = || pilot.expert_again(old.as_ref()?);
        let expert = |rung: usize| move || pilot.expert_win(EXPERTS[rung]).ok();
        let brisk = || pilot.win_of(&self.brisk().ok()?.script().inputs(map));
        // In a fight, it is care that is quickest.
        let careful = || pilot.win_of(&pilot.careful().ok()?.inputs(map));
        let searches: [&dyn Fn() -> _; 6] =
            [&again, &expert(0), &expert(1), &expert(2), &brisk, &careful];
        for search in searches {
            if medals::missed(map, best).is_none() {
                break;
            } else if let Some(win) = search().filter(|win| win.time < best) {
                best = quick.insert(win).time;
            }
        }
        best
    }
}
