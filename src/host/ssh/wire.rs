//! A client's socket, below the protocol.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncWrite, BufReader, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::Sleep;

use super::allowance::Allowance;
use super::reason::Reason;

pub const VERSION: &str = concat!("SSH-2.0-skyhop_", env!("CARGO_PKG_VERSION"));

/// The most that is read from a client, and for how long it may get ahead of that.
const BYTES_A_SECOND: u32 = 16 << 10;
const BURST: Duration = Duration::from_secs(4);

/// `socket` as the protocol should use it: it sends at once, and reads at a limited rate, so that
/// no message of any kind can come often enough to keep a thread busy.
pub fn open(socket: std::net::TcpStream) -> io::Result<impl AsyncRead + AsyncWrite + Unpin> {
    socket.set_nodelay(true)?;
    let allowance = Allowance::new(Instant::now(), BURST);
    let metered = Metered { socket: TcpStream::from_std(socket)?, allowance, pause: None };
    // Unbuffered, each key would take three system calls.
    Ok(BufReader::with_capacity(1024, metered))
}

/// All that a server need say for a client to show `reason`, with no keys exchanged: its version,
/// and a disconnect message (RFC 4253, sections 6 and 11.1).
pub fn refusal(reason: Reason) -> Vec<u8> {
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
        let (now, bytes) = (Instant::now(), (buffer.filled().len() - before) as u32);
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
