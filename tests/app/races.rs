//! Several games in one racing room, on one made-up clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use ratatui::layout::Size;
use skyhop::app::{App, Entrant, Notice, Request, Setup, Start, Venue};
use skyhop::sim::Ticks;
use skyhop::store::{Job, PlayerId, Reply, Standing};

use crate::player::{ENTER, RIGHT, level};

const MAP: &str = "name: Flat\n@.......................................D\n#########################################";

struct Evening {
    now: Instant,
    venue: Arc<Venue>,
    games: Vec<Game>,
}

struct Game {
    app: App,
    is_woken: Arc<AtomicBool>,
    is_running_right: bool,
}

impl Evening {
    fn of(names: &[&str]) -> Self {
        let mut evening = Evening { now: Instant::now(), venue: Arc::default(), games: Vec::new() };
        names.iter().for_each(|name| _ = evening.join(name, Some("den")));
        evening
    }

    fn join(&mut self, name: &str, room: Option<&str>) -> &mut Self {
        let is_woken = Arc::new(AtomicBool::new(false));
        let flag = is_woken.clone();
        let entrant = Entrant {
            venue: self.venue.clone(),
            wake: Arc::new(move || flag.store(true, Relaxed)),
            invitation: "ssh -t host".into(),
            seed: 1,
        };
        let setup = Setup::new(Start::Race(room.map(str::to_owned)), Arc::new(vec![level(MAP)]));
        let setup = Setup { name: Some(name.into()), entrant: Some(entrant), ..setup };
        let mut app = App::new(self.now, setup);
        app.set_time(self.now, "2027-01-04T12:00:00Z".parse().unwrap());
        self.games.push(Game { app, is_woken, is_running_right: false });
        self.wait(0.03)
    }

    fn send(&mut self, who: usize, keys: &str) -> &mut Self {
        self.games[who].app.feed(self.now, keys.as_bytes());
        self.wait(0.03)
    }

    fn run(&mut self, who: usize) -> &mut Self {
        self.games[who].is_running_right = true;
        self
    }

    /// Everyone says that they are ready, and the countdown passes.
    fn start(&mut self) -> &mut Self {
        (0..self.games.len()).for_each(|who| _ = self.send(who, ENTER));
        self.wait(3.3)
    }

    fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds / 0.03).round() as u32 {
            self.now += Duration::from_millis(30);
            self.games.iter_mut().for_each(|game| game.take_turn(self.now));
        }
        self
    }

    fn screen(&mut self, who: usize) -> String {
        let app = &mut self.games[who].app;
        app.draw(self.now, &mut Vec::new());
        let frame = app.frame();
        let rows = frame.content.chunks(frame.area.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n").collect()
    }

    #[track_caller]
    fn sees(&mut self, who: usize, text: &str) -> &mut Self {
        let screen = self.screen(who);
        let words = screen.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains(text), "no {text:?} in\n{screen}");
        self
    }

    #[track_caller]
    fn until(&mut self, who: usize, text: &str, most_seconds: u32) -> &mut Self {
        for _ in 0..most_seconds * 2 {
            if self.wait(0.5).screen(who).contains(text) {
                break;
            }
        }
        self.sees(who, text)
    }

    fn tick_of(&self, who: usize) -> Ticks {
        self.games[who].app.playing().unwrap().1.tick
    }
}

impl Game {
    fn take_turn(&mut self, now: Instant) {
        let app = &mut self.app;
        app.feed(
            now,
            if self.is_running_right && app.playing().is_some() { RIGHT.as_bytes() } else { b"" },
        );
        if self.is_woken.swap(false, Relaxed) {
            app.notify(now, Notice::Computed);
        }
        for request in app.take_requests().collect::<Vec<_>>() {
            let notice = match request {
                Request::Compute(work) => {
                    work.run();
                    Notice::Computed
                }
                Request::Store(job) => Notice::Stored(Ok(from_a_board_of_one(job))),
                _ => continue,
            };
            app.notify(now, notice);
        }
    }
}

fn from_a_board_of_one(job: Job) -> Reply {
    match job {
        Job::LoadBoard(level) => {
            let zed = Standing {
                player: PlayerId::Key("z".into()),
                name: "zed".into(),
                time: Ticks(600),
            };
            Reply::Board { level, standings: vec![zed] }
        }
        Job::LoadReplay { level, player } => {
            Reply::Replay { level, player, replay: Some("| @D\n| ##\n300 wait\n300 right".into()) }
        }
        other => panic!("a guest has asked for {other:?}"),
    }
}

#[test]
fn a_cup_is_raced_from_one_start_to_a_podium_and_a_rematch() {
    let mut evening = Evening::of(&["ann", "bob"]);
    evening.sees(0, "Invite: ssh -t host race den").send(0, ENTER).sees(1, "ann ready");
    evening.send(1, RIGHT).sees(1, "stays as it is").wait(4.0).send(1, ENTER).wait(3.3);
    assert_eq!(evening.tick_of(0), evening.tick_of(1));
    evening
        .run(0)
        .wait(2.5)
        .sees(0, "1st of 2")
        .sees(0, "<bob")
        .sees(1, "2nd of 2")
        .sees(1, "ann>");
    evening.until(1, "ann finishes 1st", 9).sees(1, "s left").until(0, "Watching bob", 2);
    evening.send(0, "3").sees(1, "ann: Well run!").run(1).until(0, "Race 1 of 3: Flat", 9);
    evening.sees(0, "+10 10").sees(0, "+8 8");

    // From here on they are dead level.
    evening
        .until(0, "ann wins the cup", 40)
        .sees(1, "1st ann 30 points")
        .sees(1, "2nd bob 28 points");
    evening.send(0, ENTER).send(1, ENTER).until(0, "race 1 of 3", 2);
}

#[test]
fn nothing_stops_the_clock_of_a_race() {
    let time_after = |keys: &str| {
        let mut evening = Evening::of(&["ann", "bob"]);
        evening.start().send(0, keys).wait(2.0).run(0).until(1, "ann finishes 1st in", 9);
        let screen = evening.screen(1);
        screen.split_once("1st in 0:").unwrap().1[..5].parse::<f64>().unwrap()
    };
    let idle = time_after("");
    for keys in ["p", "r", "\x1b[O", "o....."] {
        assert!((time_after(keys) - idle).abs() < 0.1, "{keys:?}");
    }
}

#[test]
fn nobody_holds_up_the_rest() {
    let mut evening = Evening::of(&["ann", "sleeper", "dawdler", "leaver", "quitter", "unready"]);
    (0..5).for_each(|who| _ = evening.send(who, ENTER));
    evening.sees(5, "Starting in 20 s").until(5, "Watching", 21).wait(3.0);
    evening.send(2, " ").send(4, "qq").send(3, "\x03").run(0);
    evening.until(0, "Race 1 of 3", 37).sees(0, "dawdler too late").sees(0, "quitter gave up");
    evening.send(5, ENTER).until(1, "Watching", 6).sees(5, "of 4");
}

#[test]
fn a_racer_who_is_away_keeps_their_points_and_is_not_waited_for_twice() {
    let mut evening = Evening::of(&["ann", "bob"]);
    evening.start().run(0).run(1).until(0, "Race 1 of 3", 9);
    let mut bob = evening.games.pop().unwrap();
    bob.app.notify(evening.now, Notice::Connected(false));
    assert!(bob.app.is_worth_keeping());
    evening.until(0, "Race 2 of 3", 16);
    bob.app.reconnect(evening.now, Setup::new(Start::Title, Arc::new(vec![level(MAP)])));
    evening.games.push(bob);
    evening.until(1, "wins the cup", 25).sees(1, "2nd bob 20 points");
}

#[test]
fn one_who_is_alone_races_ghosts_at_once() {
    let mut evening = Evening::of(&["ann"]);
    evening.start().run(0).sees(0, "of 4").until(0, "Race 1 of 3", 9);
    evening.sees(0, "1st ann").sees(0, "zed (ghost) 0:10.00").sees(0, "Fox (ghost)");
}

#[test]
fn a_room_can_race_a_new_level_or_that_of_the_day() {
    for (keys, source, races) in [("l", "new, never seen", "of 3"), ("ll", "today's level", "of 1")]
    {
        let mut evening = Evening::of(&["ann", "bob"]);
        evening.send(0, keys).sees(1, source).start().sees(1, &format!("race 1 {races}"));
        let maps = [0, 1].map(|who| evening.games[who].app.playing().unwrap().0.fingerprint());
        assert!(maps[0] == maps[1] && maps[0] != level(MAP).fingerprint());
    }
}

#[test]
fn rooms_are_limited_and_vanish_when_empty() {
    let mut evening = Evening::of(&["a"; 8]);
    evening.join("late", Some("D\x1bE\u{202e}N")).sees(8, "The room den is full");
    (0..9).for_each(|_| _ = evening.join("b", None));
    evening.sees(16, "Room open -").sees(17, "Room open-2");
    (3..100).for_each(|number| _ = evening.join("c", Some(&number.to_string())));
    evening.join("d", Some("another")).sees(115, "limit of 100 rooms");
    evening.games.drain(..8);
    evening.join("d", Some("another")).sees(108, "Room another");
}

#[test]
fn every_stage_fits_any_window() {
    for (width, height) in [(24, 8), (40, 12), (200, 60)] {
        let mut evening = Evening::of(&["a-very-long-name", "bob"]);
        evening.games[0].app.resize(Size::new(width, height));
        evening.send(0, "j").send(0, "h").start().run(0).run(1);
        for _ in 0..15 {
            assert_eq!(evening.wait(1.0).screen(0).lines().count(), usize::from(height));
        }
        evening.sees(1, "wins the cup");
    }
}
