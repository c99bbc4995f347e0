//! An SSH client, from the same library as the server.

use std::net::SocketAddr;
use std::sync::Arc;

use russh::client::{self, Config, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, Error};

pub type Connection = client::Handle<Trusting>;

/// Takes any host key, since the server is one that was just started.
pub struct Trusting;

impl client::Handler for Trusting {
    type Error = Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Error> {
        Ok(true)
    }
}

/// A key that is the same for the same `seed`.
pub fn key(seed: u8) -> PrivateKey {
    Ed25519Keypair::from_seed(&[seed; 32]).into()
}

/// Exchanges keys, and no more.
pub async fn connect(address: SocketAddr) -> Result<Connection, Error> {
    let mut config = Config::default();
    config.nodelay = true;
    // Small, so that a client that stops reading is soon felt.
    config.window_size = 64 << 10;
    client::connect(Arc::new(config), address, Trusting).await
}

/// Logs in with `key`, or else as a guest. Gives `None` if that is refused, or there is a prompt.
pub async fn log_in(
    address: SocketAddr,
    user: &str,
    key: Option<PrivateKey>,
) -> Option<Connection> {
    let mut connection = connect(address).await.unwrap();
    let is_in = match key {
        Some(key) => {
            let key = PrivateKeyWithHashAlg::new(Arc::new(key), None);
            connection.authenticate_publickey(user, key).await.unwrap().success()
        }
        None => matches!(
            connection.authenticate_keyboard_interactive_start(user, None).await.unwrap(),
            KeyboardInteractiveAuthResponse::Success
        ),
    };
    is_in.then_some(connection)
}

/// Asks for a shell in an xterm of 80x24.
pub async fn shell(connection: &Connection) -> Channel<Msg> {
    let channel = connection.channel_open_session().await.unwrap();
    channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await.unwrap();
    channel.request_shell(false).await.unwrap();
    channel
}

/// Asks for `words` to be run in the same.
pub async fn command(connection: &Connection, words: &str) -> Channel<Msg> {
    let channel = connection.channel_open_session().await.unwrap();
    channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await.unwrap();
    channel.exec(false, words).await.unwrap();
    channel
}
