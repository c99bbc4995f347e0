//! Answers a client's requests: it may log in and ask for one shell or command, and all else is refused.

use std::net::SocketAddr;
use std::sync::Arc;

use ratatui::layout::Size;
use russh::keys::Certificate;
use russh::keys::ssh_key::public::KeyData;
use russh::server::{
    Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelOpenFailure, Error, Pty};
use tokio::sync::{mpsc, oneshot};

use super::protocol::Shared;
use super::socket::ClientVersion;
use super::{clients, keys};
use crate::app::Environment;
use crate::host::server::{Client, ClientInput, Reason, Visitor};

/// The user who is a guest whatever keys they have. It is the only way in for a client that has
/// none and is told never to prompt.
const GUEST: &str = "guest";
/// How many packets of input may wait for the game. Then the client waits instead.
const MOST_WAITING: usize = 16;
/// The longest value of an environment variable that is kept.
const LONGEST_VALUE: usize = 64;

pub struct Handler {
    shared: Arc<Shared>,
    address: SocketAddr,
    version: ClientVersion,
    invitation: String,
    visitor: Option<Visitor>,
    has_tried_to_log_in: bool,
    /// What has been refused already, so that asking again cannot fill the log.
    refused: Vec<Reason>,
    channel: Option<ChannelId>,
    environment: Environment,
    /// Present once a terminal has been asked for.
    window: Option<Size>,
    /// Present until the client has sent what it has come for.
    arrival: Option<oneshot::Sender<Arrival>>,
    /// Present from then until its input ends.
    input: Option<mpsc::Sender<ClientInput>>,
}

/// A client that has logged in and sent what it has come for.
pub struct Arrival {
    pub client: Client,
    pub channel: ChannelId,
    pub input: mpsc::Receiver<ClientInput>,
}

impl Handler {
    pub fn new(
        shared: Arc<Shared>,
        address: SocketAddr,
        version: ClientVersion,
        invitation: String,
    ) -> (Self, oneshot::Receiver<Arrival>) {
        let (arrival, arrived) = oneshot::channel();
        let handler = Handler {
            shared,
            address,
            version,
            invitation,
            visitor: None,
            has_tried_to_log_in: false,
            refused: Vec::new(),
            channel: None,
            environment: Environment::default(),
            window: None,
            arrival: Some(arrival),
            input: None,
        };
        (handler, arrived)
    }

    /// Whether the holder of `key`, or with none a guest, may come in.
    fn judge(&mut self, key: Option<&KeyData>) -> Auth {
        self.has_tried_to_log_in = true;
        let is_welcome = match (key, &self.shared.authorized) {
            (Some(key), Some(authorized)) => authorized.contains(key),
            (Some(key), None) => keys::is_supported(&key.algorithm()),
            (None, authorized) => authorized.is_none(),
        };
        if is_welcome { Auth::Accept } else { Auth::reject() }
    }

    /// The signature of `key` must have been verified.
    fn log_in(&mut self, user: &str, key: Option<&KeyData>) -> Auth {
        let verdict = self.judge(key);
        if verdict == Auth::Accept {
            let with_key = |key| Visitor::with_key(user, keys::describe(key));
            let key = key.filter(|_| user != GUEST || self.shared.authorized.is_some());
            self.visitor = Some(key.map_or_else(|| Visitor::guest(user), with_key));
        }
        verdict
    }

    fn arrive(
        &mut self,
        channel: ChannelId,
        command: Option<String>,
        session: &mut Session,
    ) -> Result<(), Error> {
        let (Some(visitor), Some(arrival)) = (self.visitor.clone(), self.arrival.take()) else {
            return session.channel_failure(channel);
        };
        let (sender, input) = mpsc::channel(MOST_WAITING);
        self.input = Some(sender);
        let client = Client {
            address: self.address,
            invitation: self.invitation.clone(),
            visitor,
            environment: std::mem::take(&mut self.environment),
            window: self.window,
            command,
            advice: self.version.get().and_then(|version| clients::advice(version)),
        };
        _ = arrival.send(Arrival { client, channel, input });
        session.channel_success(channel)
    }

    async fn pass_on(&mut self, sent: ClientInput) -> Result<(), Error> {
        if let Some(input) = &self.input {
            _ = input.send(sent).await;
        }
        Ok(())
    }

    fn refuse(&mut self, reason: Reason) -> ChannelOpenFailure {
        const PROHIBITED: u32 = 1;
        if !self.refused.contains(&reason) {
            self.refused.push(reason);
            self.shared.server.log.refusal(self.address, self.visitor.as_ref(), reason);
        }
        ChannelOpenFailure::Other { code: PROHIBITED, reason: reason.to_string() }
    }
}

impl russh::server::Handler for Handler {
    type Error = Error;

    async fn authentication_banner(&mut self) -> Result<Option<String>, Error> {
        let is_private = self.shared.authorized.is_some();
        let banner = self.version.get().and_then(|version| clients::banner(version, is_private));
        Ok(banner.map(str::to_owned))
    }

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        // Every client tries this first, before the keys that it may have.
        self.has_tried_to_log_in = true;
        Ok(if user == GUEST { self.log_in(user, None) } else { Auth::reject() })
    }

    async fn auth_publickey_offered(
        &mut self,
        _user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        Ok(self.judge(Some(offer.public_key.key_data())))
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        Ok(self.log_in(user, Some(key.public_key.key_data())))
    }

    /// A certificate counts as the key in it, which is what has signed. Its authority is nothing.
    async fn auth_openssh_certificate(
        &mut self,
        user: &str,
        certificate: &Certificate,
    ) -> Result<Auth, Error> {
        Ok(self.log_in(user, Some(certificate.public_key())))
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _submethods: &str,
        _response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(self.log_in(user, None))
    }

    async fn auth_password(&mut self, user: &str, _password: &str) -> Result<Auth, Error> {
        Ok(self.log_in(user, None))
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _session: &mut Session,
    ) -> Result<(), Error> {
        // The channel itself is dropped: kept and unread, it would stall the connection.
        match self.channel {
            None => reply.accept().await,
            Some(_) => reply.reject(self.refuse(Reason::SecondChannel)).await,
        }
        self.channel.get_or_insert(channel.id());
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.environment.term = term.chars().take(LONGEST_VALUE).collect();
        self.window = Some(size(columns, rows));
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        let variable = match name {
            "COLORTERM" => &mut self.environment.colorterm,
            "NO_COLOR" => &mut self.environment.no_color,
            _ => return session.channel_failure(channel),
        };
        *variable = value.chars().take(LONGEST_VALUE).collect();
        session.channel_success(channel)
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.arrive(channel, None, session)
    }

    /// Any command is taken, since a plain failure would show no reason. The server judges it.
    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.arrive(channel, Some(String::from_utf8_lossy(command).into_owned()), session)
    }

    async fn data(&mut self, _: ChannelId, data: &[u8], _: &mut Session) -> Result<(), Error> {
        self.pass_on(ClientInput::Bytes(data.to_vec())).await
    }

    async fn window_change_request(
        &mut self,
        _channel: ChannelId,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _session: &mut Session,
    ) -> Result<(), Error> {
        self.window = self.window.and(Some(size(columns, rows)));
        self.pass_on(ClientInput::Resized(size(columns, rows))).await
    }

    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.pass_on(ClientInput::End).await?;
        self.input = None;
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        (self.input, self.arrival) = (None, None);
        Ok(())
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _name: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refuse(Reason::Subsystem);
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _single_connection: bool,
        _protocol: &str,
        _cookie: &str,
        _screen: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refuse(Reason::Forwarding);
        session.channel_failure(channel)
    }

    async fn agent_request(&mut self, _: ChannelId, _: &mut Session) -> Result<bool, Error> {
        self.refuse(Reason::Forwarding);
        Ok(false)
    }

    async fn tcpip_forward(
        &mut self,
        _: &str,
        _: &mut u32,
        _: &mut Session,
    ) -> Result<bool, Error> {
        self.refuse(Reason::Forwarding);
        Ok(false)
    }

    async fn streamlocal_forward(&mut self, _: &str, _: &mut Session) -> Result<bool, Error> {
        self.refuse(Reason::Forwarding);
        Ok(false)
    }

    async fn channel_open_direct_tcpip(
        &mut self,
        _channel: Channel<Msg>,
        _host: &str,
        _port: u32,
        _originator: &str,
        _originator_port: u32,
        reply: ChannelOpenHandle,
        _session: &mut Session,
    ) -> Result<(), Error> {
        reply.reject(self.refuse(Reason::Forwarding)).await;
        Ok(())
    }

    async fn channel_open_direct_streamlocal(
        &mut self,
        _channel: Channel<Msg>,
        _socket: &str,
        reply: ChannelOpenHandle,
        _session: &mut Session,
    ) -> Result<(), Error> {
        reply.reject(self.refuse(Reason::Forwarding)).await;
        Ok(())
    }
}

impl Drop for Handler {
    /// A client tries one key after another, so it is refused only when it has given up.
    fn drop(&mut self) {
        if self.has_tried_to_log_in && self.visitor.is_none() {
            let is_private = self.shared.authorized.is_some();
            self.refuse(if is_private { Reason::Private } else { Reason::NoLogin });
        }
    }
}

fn size(columns: u32, rows: u32) -> Size {
    let clamp = |cells| u16::try_from(cells).unwrap_or(u16::MAX);
    Size::new(clamp(columns), clamp(rows))
}
