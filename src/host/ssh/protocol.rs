//! How the SSH library is set up, and what every connection needs beside it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::{Algorithm, HashAlg, PrivateKey};
use russh::{MethodKind, SshId};
use tokio_util::sync::CancellationToken;

use super::keys::AuthorizedKeys;
use super::socket::VERSION;
use crate::host::server::Server;

/// What all connections have in common.
pub struct Shared {
    pub server: Server,
    pub protocol: Arc<russh::server::Config>,
    /// The only keys that may come in, on a private server.
    pub authorized: Option<AuthorizedKeys>,
    /// What players put after `ssh`, if the operator has said.
    pub invite_as: Option<String>,
    pub closing: CancellationToken,
}

impl Shared {
    /// The start of the command for the friend of one who has reached the server at `address`.
    pub fn invitation(&self, address: SocketAddr) -> String {
        match (&self.invite_as, address.ip().to_canonical(), address.port()) {
            (Some(words), ..) => format!("ssh -t {words}"),
            (None, host, 22) => format!("ssh -t {host}"),
            (None, host, port) => format!("ssh -t -p {port} {host}"),
        }
    }
}

pub fn settings(host_key: PrivateKey, is_private: bool) -> russh::server::Config {
    // Clients try their keys first. Those with none go on to the second method, which asks nothing.
    // The third is for libraries that know no other, and takes any password.
    let methods: &[_] = match is_private {
        true => &[MethodKind::PublicKey],
        false => &[MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password],
    };
    let mut protocol = russh::server::Config::default();
    protocol.server_id = SshId::Standard(VERSION.into());
    protocol.keys = vec![host_key];
    protocol.methods = methods.into();
    // RSA keys are refused, but paramiko hangs up rather than go on unless it may offer its own.
    protocol.preferred.key.to_mut().push(Algorithm::Rsa { hash: Some(HashAlg::Sha512) });
    // There is no secret to guess, and an agent may hold many keys that are of no use here.
    protocol.auth_rejection_time = Duration::ZERO;
    protocol.max_auth_attempts = 64;
    protocol.window_size = 32 << 10;
    protocol.maximum_packet_size = 4 << 10;
    // The second is only ever told that there can be no second.
    protocol.max_channels = 2;
    // Frames are better skipped than queued.
    protocol.event_buffer_size = 1;
    // A connection keeps its own time limits.
    protocol.inactivity_timeout = None;
    protocol
}
