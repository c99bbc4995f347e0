//! `skyhop serve`, as its players and its operator meet it.

#![cfg(feature = "ssh")]

mod client;
#[path = "../common/mod.rs"]
mod common;
mod community;
mod errand;
mod folder;
mod keys;
mod limits;
mod making;
mod openssh;
mod other_clients;
mod play;
mod player;
mod publishing;
mod races;
mod saves;
mod server;

use server::Server;
use tempfile::TempDir;

const FLAT: &str = "name: Flat\n@             D\n###############\n";

/// A server of the campaign and [`FLAT`], and its folder.
fn serve(options: &[&str]) -> (Server, TempDir) {
    let folder = server::folder_with(FLAT);
    (Server::start(folder.path(), options), folder)
}
