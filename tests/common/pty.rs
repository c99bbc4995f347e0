//! A program in a real pseudo-terminal, with an emulator at the other end.

use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions, Winsize};

use super::{Emulator, Kind, PATIENCE, Process, poll};

/// The terminal to run a program in.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    /// With no columns or rows, the program is told so, and the screen is 80x24.
    pub columns: u16,
    pub rows: u16,
    pub kind: Kind,
}

impl Default for Terminal {
    fn default() -> Terminal {
        Terminal { columns: 80, rows: 24, kind: Kind::Plain }
    }
}

/// A program that leads a session on its own terminal. Dropping it kills the program.
///
/// A thread reads and answers all the time, as a terminal does. Every wait is for a condition,
/// and shows the screen if it fails.
pub struct Pty {
    /// When the program was started.
    pub started: Instant,
    child: Child,
    /// `None` once the terminal has hung up.
    master: Option<Arc<OwnedFd>>,
    slave: OwnedFd,
    first_termios: String,
    shared: Arc<Shared>,
    /// Closing the socket ends the thread.
    reader: Option<(UnixStream, JoinHandle<()>)>,
}

struct Shared {
    seen: Mutex<Seen>,
    changed: Condvar,
}

struct Seen {
    emulator: Emulator,
    /// When each read was made, and how long the output was after it.
    arrivals: Vec<(Instant, usize)>,
}

impl Terminal {
    pub fn spawn(self, mut command: Command) -> Pty {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC);
        let master = master.unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        rustix::io::ioctl_fionbio(&master, true).unwrap();
        termios::tcsetwinsize(&master, winsize(self.columns, self.rows)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let slave = rustix::fs::open(name, flags, Mode::empty()).unwrap();
        let first_termios = describe_termios(&slave);

        let [input, output, errors] = [(); 3].map(|()| slave.try_clone().unwrap());
        command.stdin(input).stdout(output).stderr(errors);
        #[allow(
            unsafe_code,
            reason = "between fork and exec there are only system calls, on open input"
        )]
        unsafe {
            command.pre_exec(|| {
                rustix::process::setsid()?;
                Ok(rustix::process::ioctl_tiocsctty(BorrowedFd::borrow_raw(0))?)
            });
        }
        let emulator = match (self.columns, self.rows) {
            (0, _) | (_, 0) => Emulator::new(80, 24, self.kind),
            (columns, rows) => Emulator::new(columns, rows, self.kind),
        };
        let seen = Mutex::new(Seen { emulator, arrivals: Vec::new() });
        let shared = Arc::new(Shared { seen, changed: Condvar::new() });
        let master = Arc::new(master);
        let reader = Some(shared.read_on_a_thread(&master));
        let started = Instant::now();
        let child =
            command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        Pty { started, child, master: Some(master), slave, first_termios, shared, reader }
    }
}

impl Pty {
    /// Runs `command` in a plain terminal of 80x24.
    pub fn spawn(command: Command) -> Pty {
        Terminal::default().spawn(command)
    }

    pub fn process(&self) -> Process {
        Process(self.child.id())
    }

    /// Types `keys`.
    pub fn send(&self, keys: impl AsRef<[u8]>) {
        let mut rest = keys.as_ref();
        super::eventually("the program to read its keys", || {
            match rustix::io::write(self.master(), rest) {
                Err(Errno::AGAIN) => {}
                written => rest = &rest[written.unwrap()..],
            }
            rest.is_empty()
        });
    }

    /// Looks at the terminal as it is now.
    pub fn look<T>(&self, look: impl FnOnce(&Emulator) -> T) -> T {
        look(&self.shared.lock().emulator)
    }

    /// The rows on screen.
    pub fn text(&self) -> String {
        self.look(Emulator::text)
    }

    /// All that the program has written.
    pub fn output(&self) -> Vec<u8> {
        self.look(|emulator| emulator.output.clone())
    }

    /// Waits until `text` is on screen. Gives when the last bytes came.
    #[track_caller]
    pub fn wait_for(&self, text: &str) -> Instant {
        self.wait_until(&format!("{text:?}"), |emulator| emulator.text().contains(text))
    }

    /// Waits until `text` is not on screen.
    #[track_caller]
    pub fn wait_for_no(&self, text: &str) -> Instant {
        self.wait_until(&format!("{text:?} to go"), |emulator| !emulator.text().contains(text))
    }

    /// Waits until the terminal, between frames, is as `holds` wants it.
    #[track_caller]
    pub fn wait_until(&self, what: &str, mut holds: impl FnMut(&Emulator) -> bool) -> Instant {
        let waiting = |seen: &mut Seen| seen.emulator.is_mid_frame() || !holds(&seen.emulator);
        let waited = self.shared.changed.wait_timeout_while(self.shared.lock(), PATIENCE, waiting);
        let (seen, timeout) = waited.unwrap_or_else(PoisonError::into_inner);
        assert!(!timeout.timed_out(), "waited in vain for {what}:\n{}", seen.emulator.text());
        seen.arrivals.last().map_or(self.started, |&(time, _)| time)
    }

    /// Types `key` again and again, as holding it does, until `text` is on screen.
    #[track_caller]
    pub fn hold_until(&self, key: &str, text: &str) {
        let shown = poll(|| {
            self.send(key);
            std::thread::sleep(std::time::Duration::from_millis(30));
            self.text().contains(text).then_some(())
        });
        assert!(shown.is_some(), "held {key:?} in vain for {text:?}:\n{}", self.text());
    }

    /// When the byte at `offset` of the output came.
    pub fn arrival(&self, offset: usize) -> Instant {
        self.wait_until("more output", |emulator| emulator.output.len() > offset);
        let arrivals = &self.shared.lock().arrivals;
        arrivals[arrivals.partition_point(|&(_, length)| length <= offset)].0
    }

    /// Waits until the program has ended and, unless stalled, all that it wrote is on screen.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let Some(status) = poll(|| self.child.try_wait().unwrap()) else {
            panic!("the program does not end:\n{}", self.text());
        };
        while self.reader.is_some() && self.shared.read(self.master()) {}
        status
    }

    pub fn resize(&self, columns: u16, rows: u16) {
        self.shared.lock().emulator.terminal.resize(columns.into(), rows.into());
        termios::tcsetwinsize(self.master(), winsize(columns, rows)).unwrap();
    }

    /// Stops reading and answering.
    pub fn stall(&mut self) {
        if let Some((socket, thread)) = self.reader.take() {
            drop(socket);
            thread.join().unwrap();
        }
    }

    /// Reads again after a stall.
    pub fn unstall(&mut self) {
        self.stall();
        self.reader = Some(self.shared.read_on_a_thread(self.master()));
    }

    /// Closes the terminal, as closing its window does.
    pub fn hang_up(&mut self) {
        self.stall();
        self.master = None;
    }

    /// Whether the terminal would take more output at once.
    pub fn has_room(&self) -> bool {
        let mut device = [PollFd::new(&self.slave, PollFlags::OUT)];
        rustix::event::poll(&mut device, Some(&Default::default())) == Ok(1)
    }

    /// Whether the line discipline is as it was before the program started.
    pub fn has_first_termios(&self) -> bool {
        describe_termios(&self.slave) == self.first_termios
    }

    /// Asserts that a shell would find every mode as it left it, and no stray input.
    #[track_caller]
    pub fn assert_restored(&self) {
        assert_eq!(self.look(Emulator::modes_left_set), [""; 0]);
        assert_eq!(describe_termios(&self.slave), self.first_termios);
        // Input that is not a whole line can be read only in raw mode.
        let cooked = termios::tcgetattr(&self.slave).unwrap();
        let mut raw = cooked.clone();
        raw.make_raw();
        raw.special_codes[termios::SpecialCodeIndex::VMIN] = 0;
        termios::tcsetattr(&self.slave, OptionalActions::Now, &raw).unwrap();
        let mut unread = [0; 256];
        let count = rustix::io::read(&self.slave, &mut unread).unwrap();
        termios::tcsetattr(&self.slave, OptionalActions::Now, &cooked).unwrap();
        assert_eq!(unread[..count].escape_ascii().to_string(), "", "input was left unread");
    }

    fn master(&self) -> &Arc<OwnedFd> {
        self.master.as_ref().expect("the terminal has hung up")
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        self.hang_up();
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read_on_a_thread(self: &Arc<Self>, master: &Arc<OwnedFd>) -> (UnixStream, JoinHandle<()>) {
        let (shared, master) = (self.clone(), master.clone());
        let (stop, stopped) = UnixStream::pair().unwrap();
        let thread = std::thread::spawn(move || {
            loop {
                let mut sources =
                    [PollFd::new(&stopped, PollFlags::IN), PollFd::new(&master, PollFlags::IN)];
                _ = rustix::event::poll(&mut sources, None);
                if !sources[0].revents().is_empty() {
                    return;
                }
                shared.read(&master);
            }
        });
        (stop, thread)
    }

    /// Shows and answers what has come. Gives whether anything had.
    fn read(&self, master: &OwnedFd) -> bool {
        let (mut seen, mut buffer) = (self.lock(), [0; 4096]);
        let Ok(count @ 1..) = rustix::io::read(master, &mut buffer) else { return false };
        let arrival = (Instant::now(), seen.emulator.output.len() + count);
        seen.arrivals.push(arrival);
        _ = rustix::io::write(master, &seen.emulator.feed(&buffer[..count]));
        self.changed.notify_all();
        true
    }
}

fn winsize(columns: u16, rows: u16) -> Winsize {
    Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 }
}

fn describe_termios(device: &OwnedFd) -> String {
    format!("{:?}", termios::tcgetattr(device).unwrap())
}
