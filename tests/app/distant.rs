//! A scripted player at the far end of a slow link plays the campaign.
//!
//! It knows the game only as it was a round trip ago, and its own keys since. It steers by the
//! solver's route from where it expects to be. The first time that it jumps from a place, it
//! presses when it *sees* itself there, as a person does; after that it allows for the delay.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use skyhop::app::{App, Level, LevelId, Setup, Start};
use skyhop::map::{Map, TilePos};
use skyhop::sim::{Buttons, State, Ticks, step};
use skyhop::solver::{Budget, RouteFinder, Target};

const KEYS: [(Buttons, char); 5] = [
    (Buttons::LEFT, 'a'),
    (Buttons::RIGHT, 'd'),
    (Buttons::DOWN, 's'),
    (Buttons::JUMP, 'w'),
    (Buttons::DASH, 'x'),
];
const LONGEST_GAME: Ticks = Ticks(10 * 60 * 60);
/// With no route from where it is, it waits this many ticks before it looks again.
const AT_A_LOSS: usize = 15;

/// The game, behind a terminal that reports releases.
struct Game {
    app: App,
    now: Instant,
    held: Buttons,
}

impl Game {
    /// With no `round_trip` the terminal answers no probe, so no jump is forgiven.
    fn new(level: &Level, round_trip: Option<Duration>) -> Game {
        let start = Instant::now();
        let mut app = App::new(start, Setup::new(Start::Play, vec![level.clone()].into()));
        app.draw(start, &mut Vec::new());
        let now = start + round_trip.unwrap_or_default();
        if round_trip.is_some() {
            app.feed(now, b"\x1b[0n");
        }
        // A tap of down starts the clock.
        app.feed(now, b"\x1b[?15u\x1b[115u\x1b[115;1:2u\x1b[115;1:3u");
        Game { app, now, held: Buttons::NONE }
    }

    fn state(&self) -> &State {
        self.app.playing().unwrap().1
    }

    fn tick(&mut self, buttons: Buttons) {
        let changed = KEYS.iter().filter(|(it, _)| buttons.holds(*it) != self.held.holds(*it));
        let event = |&(button, key): &(Buttons, char)| {
            format!("\x1b[{};1:{}u", u32::from(key), if buttons.holds(button) { 1 } else { 3 })
        };
        let (keys, tick): (String, _) = (changed.map(event).collect(), self.state().tick);
        self.held = buttons;
        self.app.feed(self.now, keys.as_bytes());
        while self.state().tick == tick {
            self.now = self.now.max(self.app.game_deadline().unwrap());
            self.app.advance(self.now);
        }
    }
}

struct Distant<'a> {
    map: &'a Map,
    finder: RouteFinder<'a>,
    lag: usize,
    /// The buttons to come, each with the state that it is meant for.
    plan: VecDeque<(State, Buttons)>,
    /// The buttons that go out whatever happens, while it waits to see a jump.
    committed: VecDeque<Buttons>,
    known_places: Vec<TilePos>,
}

impl Distant<'_> {
    /// The buttons for the moment `expected`.
    fn choose(&mut self, expected: &State) -> Buttons {
        if let Some(buttons) = self.committed.pop_front() {
            self.plan.pop_front();
            return buttons;
        }
        if self.plan.front().is_none_or(|(planned, _)| planned != expected) {
            self.replan(expected);
        }
        let Some(&(_, buttons)) = self.plan.front() else {
            self.committed = [Buttons::NONE; AT_A_LOSS].into();
            return Buttons::NONE;
        };
        if self.lag > 0 && self.is_new_take_off(expected, buttons) {
            self.jump_by_sight(expected, buttons);
            return self.choose(expected);
        }
        self.plan.pop_front();
        buttons
    }

    fn replan(&mut self, from: &State) {
        let route = self.finder.route(from, Target::NextCheckpoint, Budget(2_000_000));
        let mut state = from.clone();
        let plan = |buttons| {
            let before = state.clone();
            step(self.map, &mut state, buttons);
            (before, buttons)
        };
        self.plan = route.unwrap_or_default().ticks().map(plan).collect();
    }

    fn is_new_take_off(&mut self, state: &State, buttons: Buttons) -> bool {
        let at = state.player.tile();
        let is_near =
            |other: &TilePos| (other.column - at.column).abs() <= 2 && other.row == at.row;
        let is_new = step(self.map, &mut state.clone(), buttons).jumped
            && !self.known_places.iter().any(is_near);
        self.known_places.extend(is_new.then_some(at));
        is_new
    }

    /// Runs on until the screen shows the take-off, and presses then.
    fn jump_by_sight(&mut self, state: &State, buttons: Buttons) {
        self.committed.extend(std::iter::repeat_n(buttons - Buttons::JUMP, self.lag));
        self.committed.push_back(buttons);
        let mut state = state.clone();
        let jumps = self.committed.iter().any(|&it| step(self.map, &mut state, it).jumped);
        if !jumps {
            // It trusts that what was in time on its screen has worked, until it can see.
            let planned = self.plan.iter().skip(self.lag + 1).take(self.lag);
            self.committed.extend(planned.map(|&(_, buttons)| buttons));
        }
    }
}

/// Plays `level` to the win, and gives the number of deaths.
fn deaths(level: &Level, round_trip: Duration, is_forgiven: bool) -> u32 {
    let (map, lag) = (level.map(), Ticks::within(round_trip).0 as usize);
    let mut game = Game::new(level, is_forgiven.then_some(round_trip));
    let (plan, committed, known_places) = Default::default();
    let mut player =
        Distant { map, finder: RouteFinder::new(map), lag, plan, committed, known_places };
    // Each tick that the player has not seen the result of: the state before it, and its buttons.
    let mut unseen: VecDeque<(State, Buttons)> = VecDeque::new();
    while !game.state().is_won() {
        assert!(game.state().tick < LONGEST_GAME, "{} at {round_trip:?}", level.title());
        let mut expected = unseen.front().map_or(game.state(), |(seen, _)| seen).clone();
        unseen.iter().for_each(|&(_, buttons)| _ = step(map, &mut expected, buttons));
        let buttons = player.choose(&expected);
        unseen.push_back((game.state().clone(), buttons));
        unseen.drain(..unseen.len().saturating_sub(lag));
        game.tick(buttons);
    }
    game.state().deaths
}

/// The deaths in all of `levels`, with and without forgiveness.
fn compare(levels: &[Level], milliseconds: u64) -> [u32; 2] {
    let round_trip = Duration::from_millis(milliseconds);
    let [with, without] = [true, false].map(|is_forgiven| {
        levels.par_iter().map(|level| deaths(level, round_trip, is_forgiven)).sum()
    });
    println!("{milliseconds} ms: {with} deaths, and {without} without forgiveness");
    [with, without]
}

#[test]
fn the_first_level_is_won_over_a_slow_link() {
    let [with, without] = compare(&Level::campaign()[..1], 200);
    assert!(with <= without);
}

#[test]
#[ignore = "plays sixteen levels six times"]
fn sixteen_levels_are_won_over_a_slow_link() {
    let mut levels = Level::campaign();
    levels.retain(
        |level| matches!(level.id(), LevelId::Campaign(it) if it.world <= 4 && it.level <= 4),
    );
    assert_eq!(compare(&levels, 0), [0, 0]);
    compare(&levels, 100);
    let [with, without] = compare(&levels, 200);
    assert!(with < without);
}
