//! SSH, as the way that clients reach a [`Server`](super::server::Server).
//!
//! The [`listener`] accepts connections and deals them to a thread for each core. There a
//! [`connection`] runs the protocol over its [`socket`], and a [`handler`] answers its requests.

mod clients;
mod connection;
mod handler;
mod keys;
mod listener;
mod protocol;
mod socket;

pub use listener::{Config, Listener};
