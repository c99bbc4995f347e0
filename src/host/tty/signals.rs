//! Signals, and the shell's job control.

use std::io;
use std::os::unix::net::UnixStream;

use rustix::process::{self, Signal};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

pub(super) struct Signals {
    delivery: SignalDelivery<UnixStream, SignalOnly>,
    pub pending: Pending,
}

/// The signals that have been collected, and not yet acted on.
#[derive(Default)]
pub(super) struct Pending {
    pub stop: bool,
    pub suspend: bool,
    pub resume: bool,
    pub resize: bool,
}

impl Signals {
    /// From now on, signals are announced through this pair of sockets.
    pub fn catch((reader, writer): (UnixStream, UnixStream)) -> io::Result<Self> {
        let caught = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH];
        let delivery = SignalDelivery::with_pipe(reader, writer, SignalOnly, caught)?;
        Ok(Signals { delivery, pending: Pending::default() })
    }

    /// It is readable when there is something to collect.
    pub fn socket(&self) -> &UnixStream {
        self.delivery.get_read()
    }

    pub fn collect(&mut self) {
        for signal in self.delivery.pending() {
            match signal {
                SIGTSTP => self.pending.suspend = true,
                SIGCONT => self.pending.resume = true,
                SIGWINCH => self.pending.resize = true,
                _ => self.pending.stop = true,
            }
        }
    }

    /// Stops the process until it is in the foreground again, or is told to end.
    pub fn stay_stopped(&mut self) {
        loop {
            let _ = signal_hook::low_level::raise(SIGSTOP);
            self.collect();
            let foreground = rustix::termios::tcgetpgrp(io::stdin());
            if self.pending.stop || !foreground.is_ok_and(|group| group != process::getpgrp()) {
                break;
            }
            // After `bg`, the shell must see the whole job stop, or `fg` will not continue it.
            stop_job();
        }
        (self.pending.suspend, self.pending.resume) = (false, true);
    }
}

/// A job that leads its session has no shell to bring it back once it has stopped.
pub(super) fn has_shell() -> bool {
    process::getsid(None) != Ok(process::getpgrp())
}

/// Asks every process of this job to stop, as Ctrl-Z does.
pub(super) fn stop_job() {
    let _ = process::kill_current_process_group(Signal::TSTP);
}
