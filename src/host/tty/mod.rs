//! The local terminal: raw mode, signals, and one wait for everything that can happen.

mod console;
mod signals;

use std::io::{self, IsTerminal, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use ratatui::layout::Size;
use rustix::event::{PollFd, PollFlags};

use console::Console;
use signals::Signals;

/// The longest that leaving may take once a signal has asked for it.
const HURRIED: Duration = Duration::from_millis(600);
/// Otherwise it takes as long as the terminal's answer is worth waiting for.
const UNHURRIED: Duration = Duration::from_secs(60);

/// The terminal on standard input and output, taken over for the game.
///
/// Dropping it, or a panic on any thread, gives the terminal back as it was.
pub struct Tty {
    /// Shared with the panic hook.
    console: Arc<Mutex<Console>>,
    signals: Signals,
    wakes: UnixStream,
    waker: Waker,
    size: Size,
}

/// Why [`Tty::wait`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TtyEvent {
    /// The terminal sent these.
    Bytes(Vec<u8>),
    /// [`Tty::size`] has changed, and the screen needs a repaint.
    Resized,
    /// A [`Waker`] was woken.
    Woken,
    /// The deadline has passed.
    Deadline,
    /// The terminal has taken the last of the backlog.
    Drained,
    /// The process was stopped and goes on. The screen is blank and may have another size, and
    /// answers that were on their way are lost.
    Resumed,
    /// SIGINT, SIGTERM, SIGHUP or SIGQUIT came, or another thread panicked.
    Stop,
    /// The terminal hung up.
    Closed,
}

/// Makes [`Tty::wait`] return, from any thread.
#[derive(Clone, Debug)]
pub struct Waker(Arc<UnixStream>);

impl Waker {
    /// Never blocks. Several wakes may give one [`TtyEvent::Woken`].
    pub fn wake(&self) {
        // If the socket is full, a wake is already waiting.
        let _ = (&*self.0).write(&[0]);
    }
}

impl Tty {
    /// Puts the terminal in raw mode and sends [`ENTER`](crate::term::modes::ENTER).
    pub fn open() -> anyhow::Result<Tty> {
        ensure!(io::stdin().is_terminal(), "standard input is not a terminal");
        ensure!(io::stdout().is_terminal(), "standard output is not a terminal");
        Tty::take_over().context("cannot set up the terminal")
    }

    fn take_over() -> io::Result<Tty> {
        let signals = Signals::catch(socket_pair()?)?;
        let (wakes, waker) = socket_pair()?;
        let tty = Tty {
            console: Arc::new(Mutex::new(Console::open()?)),
            signals,
            wakes,
            waker: Waker(Arc::new(waker)),
            size: window_size(),
        };
        leave_before_panics(&tty.console, tty.waker());
        tty.console().enter()?;
        Ok(tty)
    }

    /// The window's size as the terminal gives it, which may be 0x0 or huge.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A handle that other threads can wake this one with.
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Sleeps until something happens, writing the backlog meanwhile.
    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<TtyEvent> {
        loop {
            if let Some(event) = self.act_on_signals()? {
                return Ok(event);
            }
            let output = self.console().output.clone();
            let input = io::stdin();
            let mut sources = [
                PollFd::new(self.signals.socket(), PollFlags::IN),
                PollFd::new(&input, PollFlags::IN),
                PollFd::new(&self.wakes, PollFlags::IN),
                PollFd::new(&output, PollFlags::OUT),
            ];
            console::poll(&mut sources[..3 + usize::from(self.is_backlogged())], deadline)?;
            let [signalled, readable, woken, writable] =
                sources.map(|source| !source.revents().is_empty());
            if signalled {
                self.signals.collect();
                continue;
            }
            let mut console = self.console();
            if writable {
                console.flush()?;
                if !console.is_backlogged() {
                    return Ok(TtyEvent::Drained);
                }
            }
            if woken {
                let _ = (&self.wakes).read(&mut [0; 1024]);
                return Ok(TtyEvent::Woken);
            }
            if readable && console.is_entered() {
                let bytes = console.read()?;
                if !bytes.is_empty() {
                    return Ok(TtyEvent::Bytes(bytes));
                }
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) && !console.is_closed() {
                return Ok(TtyEvent::Deadline);
            }
        }
    }

    /// Writes `bytes` in one call. What a stalled terminal does not take is kept as a backlog.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.console().send(bytes)
    }

    /// Whether the terminal has yet to take some of what was sent.
    pub fn is_backlogged(&self) -> bool {
        self.console().is_backlogged()
    }

    /// Does what Ctrl-Z does outside raw mode: restores the terminal and stops the whole job.
    /// When the job goes on, [`wait`](Self::wait) gives [`TtyEvent::Resumed`].
    pub fn suspend(&mut self) {
        if signals::has_shell() {
            self.console().leave(UNHURRIED);
            signals::stop_job();
            self.signals.stay_stopped();
        }
        self.signals.pending.resume = true;
    }

    fn act_on_signals(&mut self) -> io::Result<Option<TtyEvent>> {
        if self.signals.pending.suspend && !self.signals.pending.stop {
            self.console().leave(HURRIED);
            self.signals.stay_stopped();
        }
        let event = if self.signals.pending.stop {
            TtyEvent::Stop
        } else if self.console().is_closed() {
            TtyEvent::Closed
        } else if std::mem::take(&mut self.signals.pending.resume) {
            // After SIGSTOP nothing was undone, but the shell may have changed some of it.
            self.console().leave(HURRIED);
            self.console().enter()?;
            self.size = window_size();
            TtyEvent::Resumed
        } else if !self.console().is_entered() {
            TtyEvent::Stop
        } else if std::mem::take(&mut self.signals.pending.resize) {
            self.size = window_size();
            TtyEvent::Resized
        } else {
            return Ok(None);
        };
        Ok(Some(event))
    }

    fn console(&self) -> MutexGuard<'_, Console> {
        self.console.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.console().leave(if self.signals.pending.stop { HURRIED } else { UNHURRIED });
    }
}

/// A panic's message would vanish with the alternate screen, so the terminal is restored first.
fn leave_before_panics(console: &Arc<Mutex<Console>>, waker: Waker) {
    let console = Arc::downgrade(console);
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if let Some(console) = console.upgrade() {
            // Another thread holds the lock only for a moment, but this one would hold it for good.
            let start = Instant::now();
            while start.elapsed() < HURRIED {
                match console.try_lock() {
                    Ok(mut console) => {
                        console.leave(HURRIED);
                        break;
                    }
                    Err(_) => std::thread::yield_now(),
                }
            }
        }
        report(panic);
        // A game at rest would otherwise sleep on, with its screen gone.
        waker.wake();
    }));
}

fn socket_pair() -> io::Result<(UnixStream, UnixStream)> {
    let (reader, writer) = UnixStream::pair()?;
    reader.set_nonblocking(true)?;
    writer.set_nonblocking(true)?;
    Ok((reader, writer))
}

fn window_size() -> Size {
    crossterm::terminal::window_size().map_or(Size::ZERO, |size| Size::new(size.columns, size.rows))
}
