//! A thread for each core, among which connections are dealt.
//!
//! A connection stays on its thread, so a tick wakes no other and a game need not be `Send`.

use std::io;
use std::net::TcpStream;
use std::num::NonZero;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio::runtime::{self, LocalOptions};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::task::JoinSet;

use super::door::Ticket;
use super::{Shared, connection};

/// How long connections have to end, once the server is closing.
const LAST_ORDERS: Duration = Duration::from_secs(4);

pub struct Workers(Vec<Worker>);

struct Worker {
    /// The door bounds how many can be waiting.
    arrivals: UnboundedSender<Arrival>,
    /// Each of its connections holds a clone.
    load: Arc<()>,
    thread: JoinHandle<()>,
}

type Arrival = (TcpStream, Ticket, Arc<()>);

impl Workers {
    pub fn start(shared: &Arc<Shared>) -> io::Result<Self> {
        let count = thread::available_parallelism().map_or(1, NonZero::get);
        (0..count).map(|_| Worker::start(shared.clone())).collect::<io::Result<_>>().map(Workers)
    }

    /// Gives a connection to the worker that has fewest.
    pub fn deal(&self, socket: tokio::net::TcpStream, ticket: Ticket) {
        let idlest = self.0.iter().min_by_key(|worker| Arc::strong_count(&worker.load));
        if let (Some(worker), Ok(socket)) = (idlest, socket.into_std()) {
            _ = worker.arrivals.send((socket, ticket, worker.load.clone()));
        }
    }

    /// Waits a short while for the connections to end, and then drops the rest.
    pub fn finish(self) {
        let threads: Vec<_> = self.0.into_iter().map(|worker| worker.thread).collect();
        threads.into_iter().for_each(|thread| _ = thread.join());
    }
}

impl Worker {
    fn start(shared: Arc<Shared>) -> io::Result<Self> {
        let (arrivals, receiver) = mpsc::unbounded_channel();
        let (report, started) = std::sync::mpsc::channel();
        let thread = thread::Builder::new().name("games".into()).spawn(move || {
            let mut builder = runtime::Builder::new_current_thread();
            match builder.enable_all().build_local(LocalOptions::default()) {
                Ok(runtime) => {
                    drop(report);
                    runtime.block_on(work(receiver, shared));
                }
                Err(error) => _ = report.send(error),
            }
        })?;
        started.recv().map_or(Ok(Worker { arrivals, load: Arc::default(), thread }), Err)
    }
}

async fn work(mut arrivals: UnboundedReceiver<Arrival>, shared: Arc<Shared>) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            arrival = arrivals.recv() => {
                let Some((socket, ticket, load)) = arrival else { break };
                let shared = shared.clone();
                connections.spawn_local(async move {
                    connection::run(socket, ticket.address, shared).await;
                    drop((ticket, load));
                });
            }
            Some(_) = connections.join_next() => {}
        }
    }
    let all_ended = async { while connections.join_next().await.is_some() {} };
    _ = tokio::time::timeout(LAST_ORDERS, all_ended).await;
}
