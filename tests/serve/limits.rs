//! What is refused, who is sent away, and that the others play on.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use crate::client::{self, key};
use crate::common::{Emulator, Kind, PATIENCE, eventually, poll};
use crate::player::{Player, run};
use crate::serve;
use crate::server::{Server, TO_THE_LEVEL};

fn bare(server: &Server) -> Player {
    Player::with_bare_channel(server, Emulator::new(80, 24, Kind::Plain))
}

/// Takes every connection that a server of one player allows, as each comes free.
pub fn take_all_connections(server: &Server) -> Vec<TcpStream> {
    const KEY_EXCHANGE: u8 = 20;
    let connect = || {
        let mut socket = BufReader::new(TcpStream::connect(server.address).unwrap());
        socket.get_mut().write_all(b"SSH-2.0-test\r\n").ok()?;
        socket.read_line(&mut String::new()).ok()?;
        // The kind of the first packet follows its two lengths.
        let mut start = [0; 6];
        socket.read_exact(&mut start).ok()?;
        (start[5] == KEY_EXCHANGE).then(|| socket.into_inner())
    };
    (0..257).map(|_| poll(connect).expect("a connection is never freed")).collect()
}

/// A guest who has asked for a game, unless the server was quicker to drop them.
fn try_to_join(server: &Server) -> Option<Player> {
    let (connection, channel) = run(async {
        let mut connection = client::connect(server.address).await?;
        connection.authenticate_none("guest").await?;
        let channel = connection.channel_open_session().await?;
        channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await?;
        channel.request_shell(false).await?;
        Ok::<_, russh::Error>((connection, channel))
    })
    .ok()?;
    let player = Player::on(connection, channel, Emulator::new(80, 24, Kind::Plain));
    player.wait_until("an answer", |seen| {
        seen.is_closed || seen.emulator.text().contains("Settings")
    });
    player.look(|seen| !seen.is_closed).then_some(player)
}

#[test]
fn a_command_is_refused_and_not_run() {
    let (server, folder) = serve(&[]);
    let player = bare(&server);
    run(player.channel.request_pty(false, "xterm", 80, 24, 0, 0, &[])).unwrap();
    run(player.channel.exec(true, "touch ran")).unwrap();
    player.assert_ends(Some("no commands"));
    server.wait_for_log("refuse", "no commands");
    assert!(!folder.path().join("ran").exists());
}

#[test]
fn a_client_with_no_pty_is_told_to_ask_for_one() {
    let (server, _folder) = serve(&[]);
    let player = bare(&server);
    run(player.channel.request_shell(true)).unwrap();
    player.assert_ends(Some("ssh -t"));
    player.look(|seen| assert_eq!(seen.emulator.output, []));
}

#[test]
fn all_but_the_game_is_refused_and_the_game_still_starts() {
    let (server, _folder) = serve(&[]);
    let (player, target) = (bare(&server), TcpListener::bind("127.0.0.1:0").unwrap());
    let Player { connection, channel, .. } = &player;
    let port = target.local_addr().unwrap().port().into();
    run(async {
        channel.request_subsystem(true, "sftp").await.unwrap();
        channel.agent_forward(true).await.unwrap();
        channel.request_x11(true, false, "MIT-MAGIC-COOKIE-1", "00", 0).await.unwrap();
        let tunnel = connection.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 1);
        assert!(tunnel.await.is_err());
        assert!(connection.tcpip_forward("127.0.0.1", 0).await.is_err());
        assert!(connection.channel_open_session().await.is_err());
        channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
        channel.request_shell(true).await.unwrap();
        channel.request_shell(true).await.unwrap();
    });
    player.wait_for("Settings");
    player.wait_until("four refusals", |seen| seen.failures == 4);
    target.set_nonblocking(true).unwrap();
    assert!(target.accept().is_err());
    for reason in ["no sftp", "forwards nothing", "one game"] {
        server.wait_for_log("refuse", reason);
    }
}

#[test]
fn a_full_server_says_so_until_someone_leaves() {
    let (server, _folder) = serve(&["--max-players", "1"]);
    let ann = Player::join(&server, "ann", None);
    Player::ask_for_shell(&server, "bob", None).assert_ends(Some("full, with 1 playing"));
    server.wait_for_log("refuse", "bob (guest): the server is full");
    ann.send("q");
    ann.assert_ends(None);
    Player::join(&server, "bob", None);
}

#[test]
fn connections_past_the_limit_are_told_so_and_all_are_freed() {
    let (server, _folder) = serve(&["--max-players", "1"]);
    drop(Player::join(&server, "ann", None));
    let mut sockets = take_all_connections(&server);
    assert!(run(client::connect(server.address)).is_err());
    server.wait_for_log("refuse", "too many connections");
    sockets[0].write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    sockets[1].write_all(b"\0\0\x01\x04\x04\x14").unwrap();
    drop(sockets);
    drop(take_all_connections(&server));
    poll(|| try_to_join(&server)).expect("nobody can play");
}

#[test]
fn those_who_start_no_game_are_dropped() {
    let (server, _folder) = serve(&["--login-timeout", "2"]);
    // On a slow machine these are dropped before they get so far, which is as good.
    let unnamed = run(client::connect(server.address));
    let mut lingering = run(client::connect(server.address));
    _ = lingering.as_mut().map(|connection| run(connection.authenticate_none("guest")));
    for connection in [unnamed, lingering].iter().flatten() {
        eventually("it to be dropped", || connection.is_closed());
    }
    eventually("a line each", || server.log().matches("within 2 seconds").count() == 2);
}

#[test]
fn the_time_to_log_in_does_not_limit_a_game() {
    let (server, _folder) = serve(&["--login-timeout", "2"]);
    let playing = poll(|| try_to_join(&server)).expect("nobody can play");
    let mut silent = TcpStream::connect(server.address).unwrap();
    silent.set_read_timeout(Some(PATIENCE)).unwrap();
    silent.read_to_end(&mut Vec::new()).unwrap();
    playing.start_level();
    playing.finish_level();
}

/// That keys put it off is tested on a made-up clock, in `watchdog.rs`.
#[test]
fn an_idle_player_is_sent_away_though_their_terminal_answers() {
    let (server, _folder) = serve(&["--idle-timeout", "2"]);
    let players = [String::new(), format!("{TO_THE_LEVEL}\r ")].map(|keys| {
        let player = Player::ask_for_shell(&server, "ann", None);
        _ = run(player.channel.data_bytes(keys));
        player
    });
    for player in players {
        player.assert_ends(Some("no key was pressed for 2 seconds"));
    }
}

#[test]
fn the_mouse_is_no_flood() {
    let (server, _folder) = serve(&[]);
    let player = Player::join(&server, "ann", None);
    player.send(&"\x1b[<32;1;1M".repeat(5000));
    player.send("q");
    player.assert_ends(None);
}

#[test]
fn a_flood_ends_that_game_alone() {
    let (server, _folder) = serve(&[]);
    let [ann, flooder] = ["ann", "bob"].map(|name| Player::join(&server, name, None));
    ann.start_level();
    flooder.send(&"\x0c".repeat(30_000));
    ann.finish_level();
    flooder.assert_ends(Some("faster than anyone can type"));
}

#[test]
fn a_client_that_stops_reading_holds_up_nobody_and_then_catches_up() {
    let (mut server, _folder) = serve(&[]);
    // With no answers to pace by, only the channel's window holds its frames back.
    let stalled = Player::with_bare_channel(&server, Emulator::new(80, 24, Kind::Mute));
    run(stalled.channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[])).unwrap();
    run(stalled.channel.request_shell(false)).unwrap();
    stalled.start_level();
    let ask_for_repaints = || {
        for _ in 0..200 {
            stalled.send("\x0c");
            std::thread::sleep(Duration::from_millis(5));
        }
    };
    let tap = stalled.stall();
    ask_for_repaints();
    let other = Player::join(&server, "bob", None);
    other.start_level();
    other.finish_level();
    stalled.send("p");
    drop(tap);
    stalled.wait_for("Paused");
    let received = stalled.look(|seen| seen.emulator.output.len());
    assert!(received < 150_000, "frames were queued: {received} bytes");

    let _tap = stalled.stall();
    ask_for_repaints();
    assert!(server.stop().success());
    other.assert_ends(Some("shutting down"));
}

#[test]
fn sigterm_restores_every_terminal_and_saves() {
    let (mut server, folder) = serve(&[]);
    let ann = Player::join(&server, "ann", Some(key(1)));
    let bob = Player::join(&server, "bob", None);
    let _unnamed = run(client::connect(server.address)).unwrap();
    ann.start_level();
    ann.finish_level();
    bob.start_level();
    assert!(server.stop().success());
    ann.assert_ends(Some("the server is shutting down"));
    bob.assert_ends(Some("the server is shutting down"));

    let server = Server::start(folder.path(), &[]);
    let ann = Player::join(&server, "ann", Some(key(1)));
    ann.send(TO_THE_LEVEL);
    ann.wait_for("watch your best");
}
