//! A command, as `ssh HOST WORDS < INPUT` runs it.

use std::net::SocketAddr;

use russh::ChannelMsg;
use russh::keys::PrivateKey;

use crate::client;

#[derive(Debug, Default)]
pub struct Output {
    pub bytes: Vec<u8>,
    pub errors: String,
    pub status: Option<u32>,
}

pub async fn errand(
    address: SocketAddr,
    (user, key): (&str, Option<PrivateKey>),
    words: &str,
    input: &[u8],
) -> Output {
    let connection = client::log_in(address, user, key).await.unwrap();
    let (mut messages, channel) = connection.channel_open_session().await.unwrap().split();
    channel.exec(false, words).await.unwrap();
    let send = async {
        _ = (channel.data(input).await, channel.eof().await);
        std::future::pending::<()>().await;
    };
    let mut output = Output::default();
    let receive = async {
        while let Some(message) = messages.wait().await {
            match message {
                ChannelMsg::Data { data } => output.bytes.extend(&data),
                ChannelMsg::ExtendedData { data, .. } => {
                    output.errors += &String::from_utf8_lossy(&data);
                }
                ChannelMsg::ExitStatus { exit_status } => output.status = Some(exit_status),
                _ => {}
            }
        }
    };
    // A refusal may come before all the input has been taken.
    tokio::select! { () = send => {}, () = receive => {} }
    output
}

impl Output {
    /// What a command that has succeeded printed.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!((self.status, &*self.errors), (Some(0), ""));
        String::from_utf8(self.bytes).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.errors.contains(cause), "{self:?}");
        assert_eq!((self.status, &self.bytes[..]), (Some(1), &[][..]));
    }
}
