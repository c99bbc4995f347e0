//! Ten thousand connections, dropped at every stage.

use std::net::SocketAddr;
use std::time::Duration;

use russh::ChannelMsg;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

use crate::server::{self, Server, TO_THE_LEVEL};
use crate::usage::Usage;
use crate::{Figure, client};

const CONNECTIONS: usize = 10_000;
/// These come first, so that code has been paged in and the heap has grown to its working size.
const WARM_UP: usize = 500;
const AT_ONCE: usize = 8;
/// What the allocator may keep without that being a leak: 100 bytes a connection.
const SLACK_MEGABYTES: f64 = 1.0;

pub async fn measure() -> Vec<Figure> {
    let folder = server::folder_with("@       D\n#########\n");
    let server = Server::start(folder.path(), &[]);
    let before = churn(&server, WARM_UP).await;
    let after = churn(&server, CONNECTIONS).await;
    let memory = format!("{:.1} to {:.1} MB", before.megabytes, after.megabytes);
    vec![
        Figure::new("Memory across 10,000 dropped connections", memory)
            .against("within 1 MB", after.megabytes <= before.megabytes + SLACK_MEGABYTES),
        Figure::new("  threads", format!("{} to {}", before.threads, after.threads))
            .against("the same", after.threads == before.threads),
        Figure::new("  file descriptors", format!("{} to {}", before.files, after.files))
            .against("the same", after.files == before.files),
    ]
}

/// Gives what the server is using afterwards.
async fn churn(server: &Server, count: usize) -> Usage {
    let (address, mut clients) = (server.address, JoinSet::new());
    for first in 0..AT_ONCE {
        clients.spawn(async move {
            for number in (first..count).step_by(AT_ONCE) {
                come_and_go(address, number).await;
            }
        });
    }
    clients.join_all().await;
    tokio::time::sleep(Duration::from_secs(1)).await;
    Usage::of(server)
}

async fn come_and_go(address: SocketAddr, number: usize) {
    let key = number.is_multiple_of(2).then(|| client::key(number as u8));
    match number % 5 {
        0 => greet(address, b"").await,
        // A version, and the first bytes of a key exchange.
        1 => greet(address, b"SSH-2.0-load\r\n\0\0\x04\x04\x04\x14").await,
        2 => drop(client::connect(address).await.unwrap()),
        3 => drop(client::log_in(address, "ann", key).await.unwrap()),
        _ => {
            let connection = client::log_in(address, "ann", key).await.unwrap();
            let mut channel = client::shell(&connection).await;
            channel.data_bytes(format!("{TO_THE_LEVEL}\r")).await.unwrap();
            let is_in_level = |message: &ChannelMsg| match message {
                ChannelMsg::Data { data } => data.windows(4).any(|text| text == b"0:00"),
                _ => false,
            };
            while !is_in_level(&channel.wait().await.unwrap()) {}
        }
    }
}

async fn greet(address: SocketAddr, greeting: &[u8]) {
    let mut socket = TcpStream::connect(address).await.unwrap();
    socket.write_all(greeting).await.unwrap();
    socket.read_u8().await.unwrap();
}
