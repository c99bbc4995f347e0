//! A client's stay, from what it has come for to what it is told on leaving.

use std::net::SocketAddr;
use std::panic::AssertUnwindSafe;
use std::time::Instant;

use futures_util::FutureExt;
use ratatui::layout::Size;

use super::command::{Command, Destination};
use super::community::{Member, Refusal};
use super::errands::{self, Failure};
use super::game::{Departure, Opening, RemoteGame};
use super::reason::Reason;
use super::shared::Server;
use super::terminal::Terminal;
use super::visitor::Visitor;
use crate::app::{Environment, Start};
use crate::store::StoreError;

/// Someone who has logged in and said what they have come for.
pub struct Client {
    pub address: SocketAddr,
    /// How a friend can reach the server, such as `ssh -t -p 2222 example.org`.
    pub invitation: String,
    pub visitor: Visitor,
    pub environment: Environment,
    /// The size of its terminal, if it has one.
    pub window: Option<Size>,
    /// What it has asked to run, if not simply the game.
    pub command: Option<String>,
    /// A line on how to connect better, for a player who is new.
    pub advice: Option<&'static str>,
}

/// How a stay has ended, as a program's does.
#[derive(Default)]
pub struct Exit {
    /// For standard output.
    pub output: Vec<u8>,
    /// Lines for standard error. With any, the status is 1.
    pub errors: Vec<String>,
}

impl Exit {
    fn complain(&mut self, message: impl std::fmt::Display) {
        self.errors.push(format!("skyhop: {message}"));
    }
}

/// Gives `client` what it has come for, or the reason why not. `terminal` is left as it was found.
pub async fn attend(server: &Server, client: &Client, terminal: &mut Terminal) -> Exit {
    let member = server.member(&client.visitor, client.address);
    let command = client.command.as_deref().map(Command::parse);
    let attended = match command.unwrap_or(Some(Command::Game(Destination::Title))) {
        None => Err(Reason::Command),
        Some(Command::Game(_)) if client.window.is_none() => Err(Reason::NoTerminal),
        Some(Command::Game(destination)) => match start_at(destination, &member).await {
            Ok(start) => play(server, client, &member, terminal, start).await,
            Err(refusal) => Ok(Exit { errors: Failure::from(refusal).0, ..Exit::default() }),
        },
        Some(Command::Errand(errand)) => Ok(match errands::run(errand, &member, terminal).await {
            Ok(output) => Exit { output, ..Exit::default() },
            Err(Failure(errors)) => Exit { errors, ..Exit::default() },
        }),
    };
    attended.unwrap_or_else(|reason| {
        server.log.refusal(client.address, Some(&client.visitor), reason);
        let mut exit = Exit::default();
        exit.complain(reason);
        exit
    })
}

async fn start_at(destination: Destination, member: &Member) -> Result<Start, Refusal> {
    Ok(match destination {
        Destination::Daily => Start::Daily(jiff::Timestamp::now()),
        Destination::Title => Start::Title,
        Destination::Race(room) => Start::Race(room),
        Destination::Published(id) => Start::Level(member.open(id).await?),
    })
}

async fn play(
    server: &Server,
    client: &Client,
    member: &Member,
    terminal: &mut Terminal,
    start: Start,
) -> Result<Exit, Reason> {
    let Client { address, visitor, environment, advice, .. } = client;
    let window = client.window.ok_or(Reason::NoTerminal)?;
    let joined = Instant::now();
    let game = RemoteGame::join(server, visitor, member, terminal)?;
    server.log.join(*address, visitor);
    let opening =
        Opening { start, window, environment, advice: *advice, invitation: &client.invitation };
    let departure = surviving_a_panic(game.play(opening)).await;
    server.log.leave(*address, visitor, joined.elapsed(), departure);
    terminal.restore().await;

    let mut exit = Exit::default();
    if let Departure::SentAway(reason) = departure {
        exit.complain(reason);
    }
    if let Some(error) = member.account.settle().await {
        server.log.line(format_args!("warning: {visitor} has left with results unsaved"));
        exit.complain(describe_unsaved(&error, server.lobby.is_closed()));
    }
    Ok(exit)
}

fn describe_unsaved(error: &StoreError, is_closing: bool) -> String {
    let cause = &error.cause;
    match error.will_retry && !is_closing {
        true => format!("your latest results are not saved yet: {cause}. The server keeps trying"),
        false => format!("your latest results could not be saved: {cause}"),
    }
}

/// Runs `game` so that even a panic in it leaves the terminal to be restored.
async fn surviving_a_panic(game: impl Future<Output = Departure>) -> Departure {
    AssertUnwindSafe(game).catch_unwind().await.unwrap_or(Departure::SentAway(Reason::Crashed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_only_ends_the_game() {
        let game = async {
            tokio::task::yield_now().await;
            panic!("a fault in the game")
        };
        assert!(matches!(surviving_a_panic(game).await, Departure::SentAway(Reason::Crashed)));
    }
}
