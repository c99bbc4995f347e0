//! The one loop that runs a player's game, wherever their terminal is.

use std::io;
use std::time::Instant;

use jiff::Timestamp;
use ratatui::layout::Size;

use crate::app::{App, Notice, Request};

/// A player's terminal, and the services around it.
///
/// The methods that wait are `async` so that a server can run many games on a few threads. The
/// local terminal simply blocks in them.
pub trait Host {
    /// Waits for something to happen, until `deadline` at the latest.
    async fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Event>;

    /// Sends one frame. It must not wait for a slow terminal, or the game's clock would stop.
    async fn send(&mut self, frame: &[u8]) -> io::Result<()>;

    /// Whether some of the last frame has yet to go. No other is drawn until it has.
    fn is_backlogged(&self) -> bool;

    /// Starts on what the game has asked for, without waiting for it to be done.
    fn serve(&mut self, request: Request);

    /// Tells other players of this one, and this one of them.
    fn share_position(&mut self, _app: &mut App) {}

    /// Whether it is going to keep the game that it has stopped, for the player's return.
    fn keeps_game(&self) -> bool {
        false
    }
}

pub enum Event {
    Bytes(Vec<u8>),
    Resized(Size),
    /// The process was stopped and goes on, in a window of this size.
    Resumed(Size),
    Notice(Notice),
    /// The deadline has passed, or the backlog has gone.
    Nothing,
    /// The terminal is gone, or the game has been told to end.
    Stop,
}

/// Runs `app` until the player leaves or the host stops it. Its last requests are served either way.
pub async fn run(app: &mut App, host: &mut impl Host) -> io::Result<()> {
    let result = play(app, host).await;
    match host.keeps_game() {
        true => app.notify(Instant::now(), Notice::Connected(false)),
        false => app.quit(),
    }
    app.take_requests().for_each(|request| host.serve(request));
    result
}

async fn play(app: &mut App, host: &mut impl Host) -> io::Result<()> {
    let mut frame = Vec::new();
    let mut now = Instant::now();
    app.set_time(now, Timestamp::now());
    while !app.is_over() {
        host.share_position(app);
        if !host.is_backlogged() {
            app.draw(now, &mut frame);
            if !frame.is_empty() {
                host.send(&frame).await?;
            }
        }
        // These start other threads, which would hold the frame up.
        app.take_requests().for_each(|request| host.serve(request));

        // A frame that is waiting on the backlog must not keep the loop spinning.
        let deadline = if host.is_backlogged() { app.game_deadline() } else { app.deadline() };
        let event = host.wait(deadline).await?;
        now = Instant::now();
        app.set_time(now, Timestamp::now());
        match event {
            Event::Bytes(bytes) => app.feed(now, &bytes),
            Event::Resized(window) => app.resize(window),
            Event::Resumed(window) => app.resume(window),
            Event::Notice(notice) => app.notify(now, notice),
            Event::Nothing => app.advance(now),
            Event::Stop => break,
        }
    }
    Ok(())
}
