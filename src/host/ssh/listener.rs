//! Accepts connections until a signal says to stop.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use russh::keys::ssh_key::Fingerprint;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};
use tokio::signal::unix::{self, SignalKind};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::{LocalPoolHandle, TaskTracker};

use super::keys::{self, AuthorizedKeys};
use super::protocol::{self, Shared};
use super::{connection, socket};
use crate::host::server::limits::Connections;
use crate::host::server::{self, Log, Server};
use crate::map::clean;

/// How many connections there may be beyond the players', such as those still logging in.
const SPARE_CONNECTIONS: usize = 256;
/// How many clients may be being told at once that there are too many connections.
const MOST_EXPLANATIONS: usize = 64;
/// How long to wait when a connection cannot be accepted, as when file descriptors run out.
const ACCEPT_PAUSE: Duration = Duration::from_millis(250);
/// How long connections have to end, once the server is closing.
const CLOSING_TIME: Duration = Duration::from_secs(4);

/// Where a server is to be reached, and by whom.
pub struct Config {
    /// An address or a host's name, with a port.
    pub listen: String,
    /// A file of the only keys that may come in.
    pub authorized_keys: Option<PathBuf>,
    /// A file of the keys to add to its admins.
    pub admin_keys: Option<PathBuf>,
    /// What players put after `ssh` to reach it, if that is not the address that it listens on.
    pub invite_as: Option<String>,
    /// What it offers. The host key is kept in its folder.
    pub server: server::Config,
}

/// A server that is listening, but not yet answering.
pub struct Listener {
    socket: TcpListener,
    stop_signals: Vec<unix::Signal>,
    shared: Arc<Shared>,
    runtime: Runtime,
}

impl Listener {
    /// Starts listening, and reads the keys. The host key is made if there is none yet.
    pub fn bind(config: Config) -> anyhow::Result<Listener> {
        let Config { listen, authorized_keys, admin_keys, invite_as, mut server } = config;
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let stop_signals = runtime.block_on(async { catch_signals() })?;
        let socket = runtime.block_on(TcpListener::bind(&listen)).map_err(|error| {
            let advice = match error.kind() {
                io::ErrorKind::InvalidInput => "; give an address and a port, as in 0.0.0.0:2222",
                io::ErrorKind::AddrInUse => "; stop what is there, or give --listen another port",
                _ => "",
            };
            anyhow!("cannot listen on {}: {error}{advice}", clean(&listen))
        })?;
        allow_many_files();

        let log = Log::start()?;
        let load = |file: Option<PathBuf>, what| {
            file.map(|file| AuthorizedKeys::load(&file, what, &log)).transpose()
        };
        let (authorized, admins) =
            (load(authorized_keys, "play")?, load(admin_keys, "be an admin")?);
        server.publishing.admins.extend(admins.iter().flat_map(AuthorizedKeys::players));
        let host_key = keys::host_key(&server.folder)?;
        let protocol = Arc::new(protocol::settings(host_key, authorized.is_some()));
        let server = Server::start(server, log)?;
        let invite_as = invite_as.as_deref().map(clean);
        let shared =
            Shared { server, protocol, authorized, invite_as, closing: CancellationToken::new() };
        Ok(Listener { socket, stop_signals, shared: Arc::new(shared), runtime })
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// That of the host key, as clients show it.
    pub fn fingerprint(&self) -> Fingerprint {
        self.shared.protocol.keys[0].fingerprint(Default::default())
    }

    /// Serves until a signal says to stop. Then it gives back every terminal, and saves. Gives
    /// whether every save was made.
    pub fn run(self) -> bool {
        let Listener { socket, mut stop_signals, shared, runtime } = self;
        // A connection stays on its thread, so a tick wakes no other and a game need not be `Send`.
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let (threads, tasks) = (LocalPoolHandle::new(cores), TaskTracker::new());
        let stop = std::future::poll_fn(|context| {
            let has_come = |signal: &mut unix::Signal| signal.poll_recv(context).is_ready();
            match stop_signals.iter_mut().any(has_come) {
                true => std::task::Poll::Ready(()),
                false => std::task::Poll::Pending,
            }
        });
        runtime.block_on(async {
            tokio::select! {
                () = accept(socket, &shared, &threads, &tasks) => {}
                () = shared.server.run() => {}
                () = stop => {}
            }
        });

        shared.closing.cancel();
        shared.server.close();
        tasks.close();
        runtime.block_on(async { _ = tokio::time::timeout(CLOSING_TIME, tasks.wait()).await });
        shared.server.finish()
    }
}

async fn accept(
    listener: TcpListener,
    shared: &Arc<Shared>,
    threads: &LocalPoolHandle,
    tasks: &TaskTracker,
) {
    let Server { limits, log, .. } = &shared.server;
    let most = limits.players.saturating_add(SPARE_CONNECTIONS);
    let connections = Connections::new(most, limits.per_address);
    let explanations = Arc::new(Semaphore::new(MOST_EXPLANATIONS));
    loop {
        match listener.accept().await {
            Ok((stream, address)) => match connections.admit(address) {
                Ok(ticket) => {
                    // It is taken from this thread's runtime, to be polled by the other's.
                    let Ok(stream) = stream.into_std() else { continue };
                    let (shared, task) = (shared.clone(), tasks.token());
                    threads.spawn_pinned(move || async move {
                        connection::run(stream, address, shared).await;
                        drop((ticket, task));
                    });
                }
                Err(reason) => {
                    log.refusal(address, None, reason);
                    if let Ok(permit) = explanations.clone().try_acquire_owned() {
                        tokio::spawn(async move { (socket::refuse(stream, reason).await, permit) });
                    }
                }
            },
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                log.line(format_args!("warning: cannot accept a connection: {error}"));
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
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
