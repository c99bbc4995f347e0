//! The terminal device: its modes, and reads and writes that never block.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::termios::{self, QueueSelector};

use crate::term::{Restorer, modes};

/// How long a stalled terminal gets to take the bytes that restore it.
const STALL_WAIT: Duration = Duration::from_millis(500);

pub(super) struct Console {
    pub output: Arc<OwnedFd>,
    /// What the terminal has not taken yet.
    backlog: Vec<u8>,
    restorer: Restorer,
    is_entered: bool,
    is_closed: bool,
}

impl Console {
    pub fn open() -> io::Result<Console> {
        // Standard output shares its flags with the shell, so the device is opened afresh. That
        // is refused after `su`, and then writes may block.
        let flags = OFlags::WRONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
        let output = termios::ttyname(io::stdout(), Vec::new())
            .and_then(|path| rustix::fs::open(path, flags, Mode::empty()))
            .or_else(|_| io::stdout().as_fd().try_clone_to_owned())?;
        Ok(Console {
            output: Arc::new(output),
            backlog: Vec::new(),
            restorer: Restorer::default(),
            is_entered: false,
            is_closed: false,
        })
    }

    pub fn is_entered(&self) -> bool {
        self.is_entered
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn is_backlogged(&self) -> bool {
        !self.backlog.is_empty()
    }

    pub fn enter(&mut self) -> io::Result<()> {
        crossterm::terminal::enable_raw_mode()?;
        self.is_entered = true;
        self.send(modes::ENTER)
    }

    /// Undoes every mode, and waits up to `limit` for what the terminal is still sending.
    /// Errors are ignored: they mean that there is no terminal left to restore.
    pub fn leave(&mut self, limit: Duration) {
        if !std::mem::take(&mut self.is_entered) {
            return;
        }
        let start = Instant::now();
        if self.is_backlogged() {
            // Frames are of no use now, and dropping them makes room in a stalled terminal.
            self.backlog.clear();
            let _ = termios::tcflush(&self.output, QueueSelector::OFlush);
        }
        self.restorer.begin(start, &mut self.backlog);
        while self.flush().is_ok()
            && !self.is_closed
            && let Some(answer) = self.restorer.deadline()
        {
            let wanted = if self.is_backlogged() { answer.max(start + STALL_WAIT) } else { answer };
            let deadline = wanted.min(start + limit);
            if Instant::now() >= deadline || self.exchange(deadline).is_err() {
                break;
            }
        }
        self.backlog.clear();
        let _ = termios::tcflush(io::stdin(), QueueSelector::IFlush);
        let _ = crossterm::terminal::disable_raw_mode();
    }

    /// Waits until there is input, which is dropped, or room for the backlog.
    fn exchange(&mut self, deadline: Instant) -> io::Result<()> {
        let (input, output) = (io::stdin(), self.output.clone());
        let mut sources =
            [PollFd::new(&input, PollFlags::IN), PollFd::new(&output, PollFlags::OUT)];
        poll(&mut sources[..1 + usize::from(self.is_backlogged())], Some(deadline))?;
        if !sources[0].revents().is_empty() {
            self.read()?;
        }
        Ok(())
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_entered {
            self.backlog.extend_from_slice(bytes);
        }
        self.flush()
    }

    /// Writes as much of the backlog as the terminal takes at once.
    pub fn flush(&mut self) -> io::Result<()> {
        if self.is_backlogged() {
            let result = rustix::io::write(&self.output, &self.backlog);
            let written = self.count(result)?;
            self.backlog.drain(..written);
        }
        Ok(())
    }

    /// Reads what `poll` has announced.
    pub fn read(&mut self) -> io::Result<Vec<u8>> {
        let mut buffer = [0; 1024];
        let result = rustix::io::read(io::stdin(), &mut buffer);
        self.is_closed |= result == Ok(0);
        let bytes = &buffer[..self.count(result)?];
        self.restorer.observe(Instant::now(), bytes);
        Ok(bytes.to_vec())
    }

    /// How many bytes a read or a write moved. A hang-up is not an error.
    fn count(&mut self, result: Result<usize, Errno>) -> io::Result<usize> {
        match result {
            Err(Errno::AGAIN | Errno::INTR) => Ok(0),
            Err(Errno::IO | Errno::NXIO | Errno::PIPE) => {
                self.is_closed = true;
                Ok(0)
            }
            result => Ok(result?),
        }
    }
}

/// Sleeps until a source is ready, a signal comes or the deadline passes.
pub(super) fn poll(sources: &mut [PollFd], deadline: Option<Instant>) -> io::Result<()> {
    let timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    match rustix::event::poll(sources, timeout.as_ref()) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}
