//! The SSH server: a game for whoever connects, and nothing else.
//!
//! The main thread accepts connections and deals them to [`workers`]. There a [`connection`] runs
//! the protocol, which calls its [`handler`], and then the shared loop over a [`link`]. Players
//! meet in the [`lobby`], and those on one level in its [`room`].

mod allowance;
mod conduct;
mod connection;
mod door;
mod handler;
mod keys;
mod link;
mod lobby;
mod log;
mod reason;
mod room;
mod terminal;
mod visitor;
mod wire;
mod workers;

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use russh::keys::PrivateKey;
use russh::keys::ssh_key::Fingerprint;
use russh::{MethodKind, SshId};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};
use tokio::signal::unix::{self, SignalKind};
use tokio::sync::watch;

use door::Door;
use keys::AuthorizedKeys;
use lobby::Lobby;
use log::Log;
use workers::Workers;

use crate::app::{Environment, Level};
use crate::map::clean;
use crate::store::{PlayerId, Store};
use crate::view::Depth;

/// How many connections there may be beyond the players', such as those still logging in.
const SPARE_CONNECTIONS: usize = 256;
/// How long to wait when a connection cannot be accepted, as when file descriptors run out.
const ACCEPT_PAUSE: Duration = Duration::from_millis(250);

/// What a server is to offer, and to whom.
pub struct Config {
    /// An address or a host's name, with a port.
    pub listen: String,
    pub levels: Vec<Level>,
    /// Where the host key and the database are kept.
    pub folder: PathBuf,
    /// A file of the only keys that may come in.
    pub authorized_keys: Option<PathBuf>,
    pub limits: Limits,
    pub forced_depth: ForcedDepth,
}

/// The colours to force on a client's terminal, if any.
pub type ForcedDepth = Box<dyn Fn(&Environment) -> Option<Depth> + Send + Sync>;

/// The limits that the operator may change.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub players: usize,
    /// Connections from one address, other than loopback.
    pub per_address: usize,
    /// From connecting to the start of the game.
    pub login: Duration,
    /// With no key pressed.
    pub idle: Duration,
}

/// A server that is listening, but not yet answering.
pub struct Server {
    listener: TcpListener,
    stop_signals: Vec<unix::Signal>,
    shared: Arc<Shared>,
    runtime: Runtime,
}

/// What all connections have in common.
struct Shared {
    protocol: Arc<russh::server::Config>,
    authorized: Option<AuthorizedKeys>,
    levels: Arc<Vec<Level>>,
    limits: Limits,
    forced_depth: ForcedDepth,
    lobby: Lobby,
    store: Store,
    log: Log,
    is_closing: watch::Sender<bool>,
}

impl Server {
    /// Starts listening, and reads the keys. The host key is made if there is none yet.
    pub fn bind(config: Config) -> anyhow::Result<Server> {
        let Config { listen, levels, folder, authorized_keys, limits, forced_depth } = config;
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let stop_signals = runtime.block_on(async { catch_signals() })?;
        let listener = runtime.block_on(TcpListener::bind(&listen)).map_err(|error| {
            let advice = match error.kind() {
                io::ErrorKind::InvalidInput => "; give an address and a port, as in 0.0.0.0:2222",
                io::ErrorKind::AddrInUse => "; stop what is there, or give --listen another port",
                _ => "",
            };
            anyhow!("cannot listen on {}: {error}{advice}", clean(&listen))
        })?;
        allow_many_files();

        let log = Log::start()?;
        let authorized =
            authorized_keys.map(|file| AuthorizedKeys::load(&file, &log)).transpose()?;
        let store = Store::open(folder.clone());
        // The host should hear of a damaged database now, and not when a player first needs it.
        let told = log.clone();
        store.load_profile(&PlayerId::Local, move |loaded| {
            _ = loaded.inspect_err(|error| told.store_failed(error))
        });
        let shared = Shared {
            protocol: Arc::new(protocol(keys::host_key(&folder)?, authorized.is_some())),
            authorized,
            lobby: Lobby::new(limits.players),
            levels: Arc::new(levels),
            limits,
            forced_depth,
            store,
            log,
            is_closing: watch::Sender::new(false),
        };
        Ok(Server { listener, stop_signals, shared: Arc::new(shared), runtime })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// That of the host key, as clients show it.
    pub fn fingerprint(&self) -> Fingerprint {
        self.shared.protocol.keys[0].fingerprint(Default::default())
    }

    /// Serves until a signal says to stop. Then it gives back every terminal, and saves.
    pub fn run(self) -> anyhow::Result<()> {
        let Server { listener, mut stop_signals, shared, runtime } = self;
        let workers = Workers::start(&shared).context("cannot start the server's threads")?;
        let stop = std::future::poll_fn(|context| {
            let has_come = |signal: &mut unix::Signal| signal.poll_recv(context).is_ready();
            match stop_signals.iter_mut().any(has_come) {
                true => std::task::Poll::Ready(()),
                false => std::task::Poll::Pending,
            }
        });
        runtime.block_on(async {
            tokio::select! {
                () = accept(listener, &shared, &workers) => {}
                () = shared.lobby.announce_changes() => {}
                () = stop => {}
            }
        });

        shared.lobby.close();
        shared.is_closing.send_replace(true);
        workers.finish();
        shared.store.flush();
        shared.log.line(format_args!("stopped"));
        shared.log.flush();
        Ok(())
    }
}

async fn accept(listener: TcpListener, shared: &Shared, workers: &Workers) {
    let limits = shared.limits;
    let door = Door::new(limits.players.saturating_add(SPARE_CONNECTIONS), limits.per_address);
    loop {
        match listener.accept().await {
            Ok((socket, address)) => match door.admit(address) {
                Ok(ticket) => workers.deal(socket, ticket),
                Err(reason) => {
                    shared.log.refusal(address, None, reason);
                    door.turn_away(socket, reason);
                }
            },
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                shared.log.line(format_args!("warning: cannot accept a connection: {error}"));
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

fn protocol(host_key: PrivateKey, is_private: bool) -> russh::server::Config {
    // Clients try their keys first. Those with none go on to the second method, which asks nothing.
    // The third is for libraries that know no other, and takes any password.
    let methods: &[_] = match is_private {
        true => &[MethodKind::PublicKey],
        false => &[MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password],
    };
    let mut protocol = russh::server::Config::default();
    protocol.server_id = SshId::Standard(wire::VERSION.into());
    protocol.keys = vec![host_key];
    protocol.methods = methods.into();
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

/// Gives the signals that stop the server.
fn catch_signals() -> io::Result<Vec<unix::Signal>> {
    // With no terminal to lose, a hang-up is left as it was: `nohup` has it ignored.
    let hang_up = io::stderr().is_terminal().then(SignalKind::hangup);
    let kinds = [SignalKind::terminate(), SignalKind::interrupt()];
    kinds.into_iter().chain(hang_up).map(unix::signal).collect()
}

/// Each connection takes a file descriptor, and the usual soft limit can be as low as 256.
fn allow_many_files() {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    // macOS has no hard limit, but refuses more than this.
    let wanted = maximum.or(Some(10_240));
    if current.is_some() && current < wanted {
        _ = setrlimit(Resource::Nofile, Rlimit { current: wanted, maximum });
    }
}

/// Locks `mutex`, even if a player's game has panicked with it held.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
