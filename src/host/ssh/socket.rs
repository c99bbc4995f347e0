//! A client's socket, below the protocol.

use std::io;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::Sleep;

use crate::host::server::Reason;
use crate::host::server::limits::Allowance;

pub const VERSION: &str = concat!("SSH-2.0-skyhop_", env!("CARGO_PKG_VERSION"));

/// The most that is read from a client, and for how long it may get ahead of that. A mouse that
/// reports a thousand times a second stays below it.
const BYTES_A_SECOND: u32 = 64 << 10;
const BURST: Duration = Duration::from_secs(4);
/// How long a client that is refused has to read why.
const EXPLANATION_TIME: Duration = Duration::from_secs(2);
/// Enough of a client's version line to tell its program and release.
const VERSION_LENGTH: usize = 48;

/// The start of the line that a client names itself with, once it has been read. The library keeps
/// that to itself until after the login.
pub type ClientVersion = Arc<OnceLock<String>>;

/// `socket` as the protocol should use it: it sends at once, and reads at a limited rate, so that
/// no message of any kind can come often enough to keep a thread busy.
pub fn open(
    socket: std::net::TcpStream,
) -> io::Result<(impl AsyncRead + AsyncWrite + Unpin, ClientVersion)> {
    socket.set_nodelay(true)?;
    let allowance = Allowance::new(Instant::now(), BURST);
    let (socket, version) = (TcpStream::from_std(socket)?, ClientVersion::default());
    let metered = Metered { socket, allowance, pause: None, version: version.clone() };
    // Unbuffered, each key would take three system calls.
    Ok((BufReader::with_capacity(1024, metered), version))
}

/// Closes `socket`, after saying why.
pub async fn refuse(mut socket: TcpStream, reason: Reason) {
    let explain = async {
        socket.write_all(&refusal(reason)).await?;
        // Closing with input unread would reset the connection, and lose the message.
        tokio::io::copy(&mut socket.take(16 << 10), &mut tokio::io::sink()).await
    };
    _ = tokio::time::timeout(EXPLANATION_TIME, explain).await;
}

/// All that a server need say for a client to show `reason`, with no keys exchanged: its version,
/// and a disconnect message (RFC 4253, sections 6 and 11.1).
fn refusal(reason: Reason) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    const TOO_MANY_CONNECTIONS: u32 = 12;
    let sized = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
    let (description, language) = (sized(reason.to_string().as_bytes()), sized(b""));
    let message =
        [&[DISCONNECT][..], &TOO_MANY_CONNECTIONS.to_be_bytes(), &description, &language].concat();
    // At least 4 bytes, to make a multiple of 8 with the message and the two lengths.
    let padding = vec![0; 11 - message.len() % 8];
    let packet = [&[padding.len() as u8][..], &message, &padding].concat();
    [VERSION.as_bytes(), b"\r\n", &sized(&packet)].concat()
}

struct Metered {
    socket: TcpStream,
    allowance: Allowance,
    pause: Option<Pin<Box<Sleep>>>,
    version: ClientVersion,
}

impl AsyncRead for Metered {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(context));
            self.pause = None;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.socket).poll_read(context, buffer))?;
        let read = &buffer.filled()[before..];
        self.version.get_or_init(|| read.iter().take(VERSION_LENGTH).map(|&b| b as char).collect());
        let (now, bytes) = (Instant::now(), read.len() as u32);
        self.allowance.spend(now, Duration::from_secs(1) * bytes / BYTES_A_SECOND);
        let until = self.allowance.overdrawn_until(now);
        self.pause = until.map(|until| Box::pin(tokio::time::sleep_until(until.into())));
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Metered {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.socket).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}
