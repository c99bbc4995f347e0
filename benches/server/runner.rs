//! A player who runs right and jumps, in a terminal with no key releases.
//!
//! That is the costlier kind for the server, since a held key is a packet 30 times a second.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use russh::client::Msg;
use russh::{Channel, ChannelMsg};
use tokio::time::MissedTickBehavior;

use crate::client;
use crate::server::{RIGHT, TO_THE_LEVEL};

const REPEAT: Duration = Duration::from_micros(33_333);
/// How many repeats there are between two jumps, and between two timed keys.
const JUMP_EVERY: u32 = 40;
const TIME_EVERY: u32 = 61;
/// The timed key is Ctrl-L. It is the dearest, and its answer cannot be taken for another frame.
const TIMED_KEY: &str = "\x0c";
const END_OF_FRAME: &str = "\x1b[?2026l";
const ITS_ANSWER: &str = "\x1b[2J";

/// A stretch of a level in which nothing stops or kills a player who runs and jumps blindly.
const STRETCH: [&str; 9] = [
    "      XXX                 XX             ",
    "                                         ",
    "                                         ",
    "             ooo                         ",
    "            =====             o o        ",
    "                             ######      ",
    "    o o o          ####    ########   !  ",
    "#########################################",
    "#########################################",
];

/// Two minutes' running, so that nobody comes to its end.
pub fn endless_map() -> String {
    running_map(1230)
}

/// At least so many `columns` of running.
pub fn running_map(columns: usize) -> String {
    STRETCH.map(|row| row.repeat(columns.div_ceil(row.len())) + "\n").concat()
}

/// A terminal's answers to `output`.
pub fn answers(output: &str) -> String {
    "\x1b[0n".repeat(output.matches("\x1b[5n").count())
}

#[derive(Default)]
pub struct Runner {
    /// From connecting to the first frame.
    pub joined_in: OnceLock<Duration>,
    pub is_to_press_enter: AtomicBool,
    /// In a room, arrows would change the cup.
    is_waiting_for_go: AtomicBool,
    pub saw_go: OnceLock<Instant>,
    pub frames: AtomicU32,
    pub bytes: AtomicU32,
    /// See [`Runner::run_steadily`].
    is_steady: AtomicBool,
    is_to_show_overlay: AtomicBool,
    pub is_timing_frames: AtomicBool,
    /// When each came.
    pub frame_times: Mutex<Vec<Instant>>,
    pub is_timing_keys: AtomicBool,
    /// From each timed key to its output.
    pub delays: Mutex<Vec<Duration>>,
    /// When the timed key that has no answer yet was pressed.
    pub awaited: Mutex<Option<Instant>>,
}

impl Runner {
    /// Logs in, and runs until the server is gone. From number 256 on they are guests.
    pub async fn start(address: SocketAddr, number: u16) -> Arc<Runner> {
        Runner::start_with(address, number, None).await
    }

    /// The same, in the level that `command` leads to.
    pub async fn start_with(
        address: SocketAddr,
        number: u16,
        command: Option<&str>,
    ) -> Arc<Runner> {
        let (name, key) = (format!("runner{number}"), u8::try_from(number).ok().map(client::key));
        let connecting = Instant::now();
        let connection = client::log_in(address, &name, key).await.unwrap();
        let channel = match command {
            Some(command) => client::command(&connection, command).await,
            None => client::shell(&connection).await,
        };
        if command.is_none() {
            channel.data_bytes(format!("{TO_THE_LEVEL}\r")).await.unwrap();
        }
        let runner = Arc::new(Runner::default());
        runner.is_waiting_for_go.store(command.is_some(), Relaxed);
        let running = runner.clone();
        tokio::spawn(
            async move { (running.run(channel, number.into(), connecting).await, connection) },
        );
        runner
    }

    /// Makes a frame due at every tick and at no other time, so that a longer gap is a late frame.
    ///
    /// A tick that changes nothing on the screen sends none, so this shows the overlay, which counts
    /// the ticks. A jump brings its tick forward and so puts off the next, so there are no more.
    pub fn run_steadily(&self) {
        self.is_steady.store(true, Relaxed);
        self.is_to_show_overlay.store(true, Relaxed);
    }

    async fn run(
        &self,
        mut channel: Channel<Msg>,
        mut repeats: u32,
        connecting: Instant,
    ) -> Option<()> {
        let mut keyboard = tokio::time::interval(REPEAT);
        keyboard.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            let input = tokio::select! {
                message = channel.wait() => match message? {
                    ChannelMsg::Data { data } => self.show(&String::from_utf8_lossy(&data)),
                    _ => continue,
                },
                _ = keyboard.tick() => {
                    repeats += 1;
                    self.press(repeats).to_owned()
                }
            };
            if self.frames.load(Relaxed) > 0 {
                self.joined_in.get_or_init(|| connecting.elapsed());
            }
            if !input.is_empty() {
                channel.data_bytes(input).await.ok()?;
            }
        }
    }

    fn press(&self, repeats: u32) -> &'static str {
        let mut awaited = self.awaited.lock().unwrap();
        if self.is_waiting_for_go.load(Relaxed) {
            if self.is_to_press_enter.swap(false, Relaxed) { "\r" } else { "" }
        } else if self.is_steady.load(Relaxed) {
            if self.is_to_show_overlay.swap(false, Relaxed) { "o" } else { RIGHT }
        } else if repeats.is_multiple_of(TIME_EVERY)
            && self.is_timing_keys.load(Relaxed)
            && awaited.is_none()
        {
            *awaited = Some(Instant::now());
            TIMED_KEY
        } else if repeats.is_multiple_of(JUMP_EVERY) {
            " "
        } else {
            RIGHT
        }
    }

    /// Gives a terminal's answers to `output`.
    fn show(&self, output: &str) -> String {
        self.frames.fetch_add(output.matches(END_OF_FRAME).count() as u32, Relaxed);
        if output.contains("GO!") && self.is_waiting_for_go.swap(false, Relaxed) {
            self.saw_go.get_or_init(Instant::now);
        }
        self.bytes.fetch_add(output.len() as u32, Relaxed);
        let answered = self.awaited.lock().unwrap().take_if(|_| output.contains(ITS_ANSWER));
        self.delays.lock().unwrap().extend(answered.map(|pressed| pressed.elapsed()));
        if self.is_timing_frames.load(Relaxed) && output.contains(END_OF_FRAME) {
            self.frame_times.lock().unwrap().push(Instant::now());
        }
        answers(output)
    }
}
