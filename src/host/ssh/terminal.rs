//! A client's terminal, at the far end of a channel.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker, ready};
use std::time::Instant;

use ratatui::layout::Size;
use russh::ChannelId;
use russh::server::Handle;
use tokio::sync::mpsc::Receiver;

use super::reason::Reason;
use crate::term::{Restorer, modes};

/// Something from the client.
pub enum Said {
    Bytes(Vec<u8>),
    Resized(Size),
}

pub struct Terminal {
    handle: Handle,
    channel: ChannelId,
    input: Receiver<Said>,
    /// Output that the protocol has not had room for.
    backlog: Option<Pin<Box<dyn Future<Output = ()>>>>,
    /// Present while the game's modes are set.
    restorer: Option<Restorer>,
}

impl Terminal {
    pub fn new(handle: Handle, channel: ChannelId, input: Receiver<Said>) -> Self {
        Terminal { handle, channel, input, backlog: None, restorer: None }
    }

    /// Sets the game's modes, until [`close`](Self::close).
    pub fn take_over(&mut self) {
        self.restorer = Some(Restorer::default());
        self.send(modes::ENTER.to_vec());
    }

    /// Sends `bytes` after all that came before, without waiting. If the client is gone they are
    /// dropped, and its input ends.
    pub fn send(&mut self, bytes: Vec<u8>) {
        let (earlier, handle, channel) = (self.backlog.take(), self.handle.clone(), self.channel);
        self.backlog = Some(Box::pin(async move {
            if let Some(earlier) = earlier {
                earlier.await;
            }
            _ = handle.data(channel, bytes).await;
        }));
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
    pub fn poll_input(&mut self, context: &mut Context) -> Poll<Option<Said>> {
        let said = ready!(self.input.poll_recv(context));
        if let (Some(Said::Bytes(bytes)), Some(restorer)) = (&said, &mut self.restorer) {
            restorer.observe(Instant::now(), bytes);
        }
        Poll::Ready(said)
    }

    /// Gives the terminal back as it was, says why if the player did not choose to go, and ends the
    /// channel. This waits for as long as the client stalls.
    pub async fn close(mut self, reason: Option<Reason>, has_pty: bool) {
        const STANDARD_ERROR: u32 = 1;
        self.restore().await;
        self.input.close();
        poll_fn(|context| self.poll_sent(context)).await;
        let Terminal { handle, channel, .. } = self;
        if let Some(reason) = reason {
            // With a pty the client's terminal is raw, and a line feed alone would make a stair.
            let message = format!("skyhop: {reason}{}", if has_pty { "\r\n" } else { "\n" });
            _ = handle.extended_data(channel, STANDARD_ERROR, message).await;
        }
        _ = handle.exit_status_request(channel, reason.is_some().into()).await;
        _ = handle.eof(channel).await;
        _ = handle.close(channel).await;
    }

    async fn restore(&mut self) {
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
