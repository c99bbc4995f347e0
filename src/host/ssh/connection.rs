//! A connection from its first byte to its last.

use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use russh::server::Handle;
use russh::{ChannelId, Disconnect};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::handler::{Arrival, Handler};
use super::protocol::Shared;
use super::socket;
use crate::host::server::{self, Exit, Reason, Server, Terminal};

/// How long a client has to take its last bytes, and then to hang up. One that is slower is cut off.
const CLOSING_TIME: Duration = Duration::from_secs(5);
const HANG_UP_TIME: Duration = Duration::from_secs(2);
/// The slowest link that a command's output is waited for.
const BYTES_A_SECOND: usize = 8 << 10;

pub async fn run(stream: TcpStream, address: SocketAddr, shared: Arc<Shared>) {
    let Ok(reached_at) = stream.local_addr() else { return };
    let Ok((stream, version)) = socket::open(stream) else { return };
    let (handler, arrival) =
        Handler::new(shared.clone(), address, version, shared.invitation(reached_at));
    // The protocol has a task of its own, which ends when this is dropped.
    let mut protocol = JoinSet::new();
    let mut handle = None;
    let log_in = async {
        let started = russh::server::start_stream(shared.protocol.clone(), stream, handler);
        let (started, running) = started.await.ok()?;
        protocol.spawn_local(running);
        handle = Some(started);
        arrival.await.ok()
    };
    let server = &shared.server;
    let arrived = tokio::select! {
        arrival = log_in => Ok(arrival),
        () = sleep(server.limits.login) => Err(Reason::Late(server.limits.login)),
        () = shared.closing.cancelled() => Err(Reason::Closing),
    };

    if let Err(reason) = arrived {
        server.log.refusal(address, None, reason);
    }
    let Some(handle) = handle else { return };
    let mut sending_time = Duration::ZERO;
    match arrived {
        Ok(Some(arrival)) => sending_time = carry(arrival, handle, server).await,
        Ok(None) => {}
        Err(reason) => {
            let told = handle.disconnect(Disconnect::ByApplication, reason.to_string(), "".into());
            _ = timeout(CLOSING_TIME, told).await;
        }
    }
    _ = timeout(HANG_UP_TIME + sending_time, protocol.join_next()).await;
}

/// Carries bytes between a client's channel and the server, until the server is done with it.
/// Gives how long its last output may be on the way.
async fn carry(
    Arrival { client, channel, input }: Arrival,
    handle: Handle,
    server: &Server,
) -> Duration {
    let output = handle.clone();
    let mut terminal = Terminal::new(input, move |bytes| {
        let output = output.clone();
        Box::pin(async move { _ = output.data(channel, bytes).await })
    });
    let exit = server::attend(server, &client, &mut terminal).await;
    let sending_time = Duration::from_secs((exit.output.len() / BYTES_A_SECOND) as u64);
    let close = async {
        terminal.finish().await;
        end_channel(&handle, channel, exit, client.window.is_some()).await;
    };
    _ = timeout(CLOSING_TIME + sending_time, close).await;
    sending_time
}

async fn end_channel(handle: &Handle, channel: ChannelId, exit: Exit, has_pty: bool) {
    const STANDARD_ERROR: u32 = 1;
    // With a pty the client's terminal is raw, and a line feed alone would make a stair.
    let line_end = if has_pty { "\r\n" } else { "\n" };
    let errors: String = exit.errors.iter().flat_map(|line| [line, line_end]).collect();
    if !exit.output.is_empty() {
        let lines: Vec<&[u8]> = exit.output.split(|&byte| byte == b'\n').collect();
        _ = handle.data(channel, lines.join(line_end.as_bytes())).await;
    }
    if !errors.is_empty() {
        _ = handle.extended_data(channel, STANDARD_ERROR, errors).await;
    }
    _ = handle.exit_status_request(channel, (!exit.errors.is_empty()).into()).await;
    _ = handle.eof(channel).await;
    _ = handle.close(channel).await;
}
