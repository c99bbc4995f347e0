//! A client's terminal, at the far end of a connection.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker, ready};
use std::time::{Duration, Instant};

use ratatui::layout::Size;
use tokio::sync::mpsc::Receiver;

use crate::term::{Restorer, modes};

/// How long a terminal has to take back its modes. One that is slower is left as it is.
const RESTORING_TIME: Duration = Duration::from_secs(3);

/// A write, which ends when the transport has room for it, or the client is gone.
type Writing = Pin<Box<dyn Future<Output = ()>>>;

/// Something from the client.
pub enum ClientInput {
    Bytes(Vec<u8>),
    Resized(Size),
    /// It has sent all that it meant to. One that is cut off never says so.
    End,
}

pub struct Terminal {
    write: Box<dyn Fn(Vec<u8>) -> Writing>,
    input: Receiver<ClientInput>,
    /// Output that the transport has not had room for.
    backlog: Option<Writing>,
    /// Present while the game's modes are set.
    restorer: Option<Restorer>,
}

impl Terminal {
    pub fn new(input: Receiver<ClientInput>, write: impl Fn(Vec<u8>) -> Writing + 'static) -> Self {
        Terminal { write: Box::new(write), input, backlog: None, restorer: None }
    }

    /// Sets the game's modes, until [`restore`](Self::restore).
    pub fn take_over(&mut self) {
        self.restorer = Some(Restorer::default());
        self.send(modes::ENTER.to_vec());
    }

    /// Sends `bytes` after all that came before, without waiting. If the client is gone they are
    /// dropped, and its input ends.
    pub fn send(&mut self, bytes: Vec<u8>) {
        let writing = (self.write)(bytes);
        self.backlog = Some(match self.backlog.take() {
            Some(earlier) => Box::pin(async move {
                earlier.await;
                writing.await
            }),
            None => writing,
        });
        _ = self.poll_sent(&mut Context::from_waker(Waker::noop()));
    }

    pub fn is_backlogged(&self) -> bool {
        self.backlog.is_some()
    }

    /// Ready when there is no backlog.
    pub fn poll_sent(&mut self, context: &mut Context) -> Poll<()> {
        if let Some(backlog) = &mut self.backlog {
            ready!(backlog.as_mut().poll(context));
            self.backlog = None;
        }
        Poll::Ready(())
    }

    /// Gives `None` when the client will say no more.
    pub fn poll_input(&mut self, context: &mut Context) -> Poll<Option<ClientInput>> {
        let input = ready!(self.input.poll_recv(context));
        if let (Some(ClientInput::Bytes(bytes)), Some(restorer)) = (&input, &mut self.restorer) {
            restorer.observe(Instant::now(), bytes);
        }
        Poll::Ready(input)
    }

    /// All that the client sends, or the start of it once that is more than `most` bytes. Gives
    /// `None` if the client is cut off.
    pub async fn read_to_end(&mut self, most: usize) -> Option<Vec<u8>> {
        let mut all = Vec::new();
        while all.len() <= most {
            match self.input.recv().await? {
                ClientInput::Bytes(bytes) => all.extend(bytes),
                ClientInput::Resized(_) => {}
                ClientInput::End => break,
            }
        }
        Some(all)
    }

    /// Takes no more input, and waits for all output to go, for as long as the client stalls.
    pub async fn finish(mut self) {
        self.input.close();
        poll_fn(|context| self.poll_sent(context)).await;
    }

    /// Gives the terminal back as it was.
    pub async fn restore(&mut self) {
        _ = tokio::time::timeout(RESTORING_TIME, self.undo_modes()).await;
        self.input.close();
    }

    async fn undo_modes(&mut self) {
        let Some(restorer) = &mut self.restorer else { return };
        let mut undoing = Vec::new();
        restorer.begin(Instant::now(), &mut undoing);
        self.send(undoing);
        while let Some(deadline) = self.restorer.as_ref().and_then(Restorer::deadline) {
            let next = poll_fn(|context| {
                _ = self.poll_sent(context);
                self.poll_input(context)
            });
            if !matches!(tokio::time::timeout_at(deadline.into(), next).await, Ok(Some(_))) {
                break;
            }
        }
    }
}
