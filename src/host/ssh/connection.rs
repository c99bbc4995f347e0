//! A connection from its first byte to its last.

use std::future::poll_fn;
use std::net::{SocketAddr, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

use ratatui::layout::Size;
use russh::Disconnect;
use russh::server::Handle;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::handler::{Arrival, Handler};
use super::link::{Ending, Remote};
use super::reason::Reason;
use super::terminal::Terminal;
use super::visitor::Visitor;
use super::{Shared, wire};
use crate::app::Environment;

/// How long a client has to take its last bytes, and then to hang up. One that is slower is cut off.
const CLOSING_TIME: Duration = Duration::from_secs(5);
const HANG_UP_TIME: Duration = Duration::from_secs(2);

pub async fn run(socket: TcpStream, address: SocketAddr, shared: Arc<Shared>) {
    let Ok(wire) = wire::open(socket) else { return };
    let (handler, arrival) = Handler::new(shared.clone(), address);
    // The protocol has a task of its own, which ends when this is dropped.
    let mut protocol = JoinSet::new();
    let mut handle = None;
    let log_in = async {
        let started = russh::server::start_stream(shared.protocol.clone(), wire, handler);
        let (started, running) = started.await.ok()?;
        protocol.spawn_local(running);
        handle = Some(started);
        arrival.await.ok()
    };
    let mut is_closing = shared.is_closing.subscribe();
    let arrived = tokio::select! {
        arrival = log_in => Ok(arrival),
        () = sleep(shared.limits.login) => Err(Reason::Late(shared.limits.login)),
        _ = is_closing.wait_for(|&is_closing| is_closing) => Err(Reason::Closing),
    };

    if let Err(reason) = arrived {
        shared.log.refusal(address, None, reason);
    }
    let Some(handle) = handle else { return };
    match arrived {
        Ok(Some(arrival)) => host(arrival, handle, address, &shared).await,
        Ok(None) => {}
        Err(reason) => {
            let told = handle.disconnect(Disconnect::ByApplication, reason.to_string(), "".into());
            _ = timeout(CLOSING_TIME, told).await;
        }
    }
    _ = timeout(HANG_UP_TIME, protocol.join_next()).await;
}

/// Gives a client that has logged in its game, or the reason why not.
async fn host(arrival: Arrival, handle: Handle, address: SocketAddr, shared: &Shared) {
    let Arrival { visitor, channel, environment, window, has_command, input } = arrival;
    let mut terminal = Terminal::new(handle, channel, input);
    let played = match window {
        _ if has_command => Err(Reason::Command),
        None => Err(Reason::NoTerminal),
        Some(window) => play(shared, address, &visitor, &mut terminal, window, environment).await,
    };
    let reason = match played {
        Ok(Ending::Quit | Ending::HungUp) => None,
        Ok(Ending::SentAway(reason)) => Some(reason),
        Err(reason) => {
            shared.log.refusal(address, Some(&visitor), reason);
            Some(reason)
        }
    };
    _ = timeout(CLOSING_TIME, terminal.close(reason, window.is_some())).await;
}

async fn play(
    shared: &Shared,
    address: SocketAddr,
    visitor: &Visitor,
    terminal: &mut Terminal,
    window: Size,
    environment: Environment,
) -> Result<Ending, Reason> {
    let (start, remote) = (Instant::now(), Remote::join(shared, visitor, terminal)?);
    shared.log.join(address, visitor);
    let ending = surviving_a_panic(remote.play(window, environment)).await;
    shared.log.leave(address, visitor, start.elapsed(), ending);
    Ok(ending)
}

/// Runs `game` so that even a panic in it leaves the terminal to be restored.
async fn surviving_a_panic(game: impl Future<Output = Ending>) -> Ending {
    let mut game = pin!(game);
    poll_fn(|context| {
        let polled = catch_unwind(AssertUnwindSafe(|| game.as_mut().poll(context)));
        polled.unwrap_or(Poll::Ready(Ending::SentAway(Reason::Crashed)))
    })
    .await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_only_ends_the_game() {
        let game = async {
            tokio::task::yield_now().await;
            panic!("a fault in the game")
        };
        assert!(matches!(surviving_a_panic(game).await, Ending::SentAway(Reason::Crashed)));
    }
}
