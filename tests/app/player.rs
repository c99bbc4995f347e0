//! A made-up player at a made-up terminal.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use skyhop::app::{App, Level, Setup, Start};
use skyhop::sim::{Length, State};
use skyhop::term::PROBE;

pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const JUMP: &str = " ";
pub const ENTER: &str = "\r";

/// A keyboard's repeat delay and interval, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat(pub u64, pub u64);

pub const REPEATS: [Repeat; 4] =
    [Repeat(250, 33), Repeat(500, 30), Repeat(500, 83), Repeat(660, 40)];

pub struct Player {
    pub app: App,
    pub repeat: Repeat,
    /// Milliseconds since the start.
    pub clock: u64,
    /// The terminal, if the test looks at the screen.
    pub terminal: Option<avt::Terminal>,
    /// Everything that the game has sent.
    pub sent: Vec<u8>,
    /// How long the answer to a probe takes, in milliseconds. With none, no probe is answered.
    pub round_trip: Option<u64>,
    /// When each probe was sent that is not answered yet.
    probes: VecDeque<u64>,
    start: Instant,
    /// The key that is repeating, and when it next does.
    repeating: Option<(&'static str, u64)>,
    on_the_way: VecDeque<(u64, &'static str)>,
    jitter: Option<fastrand::Rng>,
}

pub fn level(map: &str) -> Level {
    Level::new(map.parse().unwrap(), Path::new(map))
}

pub fn playing(map: &str) -> Setup {
    Setup::new(Start::Play, Arc::new(vec![level(map)]))
}

impl Player {
    /// A player who looks at the screen, with keys that arrive at once.
    pub fn new(setup: Setup) -> Self {
        let (start, window) = (Instant::now(), setup.window);
        let size =
            |length: u16, usual| if length == 0 { usual } else { usize::from(length.min(600)) };
        let mut player = Player {
            app: App::new(start, setup),
            repeat: REPEATS[1],
            clock: 0,
            terminal: Some(
                avt::Terminal::new(size(window.width, 80), size(window.height, 24)).unwrap(),
            ),
            sent: Vec::new(),
            round_trip: None,
            probes: VecDeque::new(),
            start,
            repeating: None,
            on_the_way: VecDeque::new(),
            jitter: None,
        };
        player.terminal.as_mut().unwrap().feed("\x1b[?7l");
        player.look();
        player
    }

    /// A player whose keys each take up to 20 ms to arrive.
    pub fn typing(map: &str, repeat: Repeat, seed: u64) -> Self {
        let jitter = Some(fastrand::Rng::with_seed(seed));
        let mut player = Player { repeat, terminal: None, jitter, ..Player::new(playing(map)) };
        player.wait(100 + seed % 17);
        player
    }

    pub fn now(&self) -> Instant {
        self.start + Duration::from_millis(self.clock)
    }

    /// Gives the game these bytes this very moment.
    pub fn send(&mut self, bytes: &str) -> &mut Self {
        self.app.feed(self.now(), bytes.as_bytes());
        self.look()
    }

    /// Presses a key and keeps it down. That ends any other key's repeats, for good.
    pub fn hold(&mut self, key: &'static str) -> &mut Self {
        self.emit(key);
        self.repeating = Some((key, self.clock + self.repeat.0));
        self
    }

    pub fn release(&mut self) -> &mut Self {
        self.repeating = None;
        self
    }

    pub fn tap(&mut self, key: &'static str) -> &mut Self {
        self.hold(key).release()
    }

    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        for _ in 0..milliseconds {
            self.clock += 1;
            if let Some((key, due)) = self.repeating.filter(|&(_, due)| due == self.clock) {
                self.emit(key);
                self.repeating = Some((key, due + self.repeat.1));
            }
            while let Some((_, key)) =
                self.on_the_way.front().copied().filter(|&(due, _)| due <= self.clock)
            {
                self.on_the_way.pop_front();
                self.send(key);
            }
            while let Some(round_trip) = self.round_trip
                && self.probes.front().is_some_and(|sent| sent + round_trip <= self.clock)
            {
                self.probes.pop_front();
                self.send("\x1b[0n");
            }
            if self.app.deadline().is_some_and(|deadline| deadline <= self.now()) {
                self.app.advance(self.now());
                self.look();
            }
        }
        self
    }

    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&State) -> bool) -> &mut Self {
        let deadline = self.clock + 20_000;
        while !done(self.state()) {
            assert!(
                self.clock < deadline,
                "{:?}: still waiting at {:?}",
                self.repeat,
                self.state().player
            );
            self.wait(1);
        }
        self
    }

    /// Waits for the player to leave the ground and land. Gives how far and how high they went.
    pub fn flight(&mut self) -> (f64, f64) {
        self.until(|state| !state.player.is_grounded());
        let (from, floor) = (self.x(), self.y().ceil());
        let mut highest = floor;
        while !self.state().player.is_grounded() && !self.state().is_dead() {
            highest = highest.min(self.wait(1).y());
        }
        (self.x() - from, floor - highest)
    }

    pub fn look(&mut self) -> &mut Self {
        let now = self.now();
        if let Some(terminal) = &mut self.terminal {
            let mut frame = Vec::new();
            self.app.draw(now, &mut frame);
            terminal.feed(std::str::from_utf8(&frame).unwrap());
            let probes = frame.windows(PROBE.len()).filter(|bytes| *bytes == PROBE);
            self.probes.extend(probes.map(|_| self.clock));
            self.sent.extend(frame);
        }
        self
    }

    pub fn screen(&self) -> String {
        let lines = self
            .terminal
            .as_ref()
            .unwrap()
            .screen()
            .visible_rows()
            .map(|line| line.text().trim_end().to_owned());
        lines.collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    pub fn does_not_see(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "{text:?} in\n{}", self.screen());
        self
    }

    pub fn state(&self) -> &State {
        self.app.playing().expect("no level is being played").1
    }

    pub fn x(&self) -> f64 {
        tiles(self.state().player.feet.x)
    }

    pub fn y(&self) -> f64 {
        tiles(self.state().player.feet.y)
    }

    /// Sideways, in tiles a second.
    pub fn speed(&self) -> f64 {
        f64::from(self.state().player.velocity.x.0) / 100.0
    }

    fn emit(&mut self, key: &'static str) {
        let late = self.jitter.as_mut().map_or(0, |jitter| jitter.u64(0..=20));
        self.on_the_way.push_back((self.clock + late, key));
    }
}

pub fn tiles(length: Length) -> f64 {
    f64::from(length.0) / f64::from(Length::TILE.0)
}
