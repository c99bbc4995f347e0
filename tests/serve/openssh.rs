//! The real OpenSSH client, with none of the user's configuration, keys or agent.

use std::path::Path;
use std::process::Command;

use crate::common::{self, Pty};
use crate::limits::take_all_connections;
use crate::serve;
use crate::server::{RIGHT, Server, TO_THE_LEVEL};

/// `ssh`, with a new key of each of these `kinds`, and then `words`.
fn ssh(server: &Server, folder: &Path, kinds: &[&str], words: &[&str]) -> Command {
    let mut ssh = common::command("ssh", folder);
    ssh.args(["-F", "/dev/null", "-p", &server.address.port().to_string()]);
    for option in [
        "UserKnownHostsFile=known_hosts",
        "GlobalKnownHostsFile=/dev/null",
        "StrictHostKeyChecking=accept-new",
        "IdentityAgent=none",
        "IdentitiesOnly=yes",
    ] {
        ssh.args(["-o", option]);
    }
    for kind in kinds {
        let mut keygen = common::command("ssh-keygen", folder);
        assert!(keygen.args(["-q", "-N", "", "-t", kind, "-f", kind]).status().unwrap().success());
        ssh.args(["-i", kind]);
    }
    if kinds.is_empty() {
        ssh.args(["-o", "IdentityFile=none"]);
    }
    ssh.args(words);
    ssh
}

/// Plays to the door and quits, with no prompt on the way. The results must say `saving`.
#[track_caller]
fn check_plays(kinds: &[&str], words: &[&str], saving: &str) {
    let (server, folder) = serve(&[]);
    let mut terminal = Pty::spawn(ssh(&server, folder.path(), kinds, words));
    terminal.wait_for("Settings");
    terminal.send(format!("{TO_THE_LEVEL}\r"));
    terminal.hold_until(RIGHT, "Level complete");
    terminal.wait_for(saving);
    terminal.send("\x03");
    assert!(terminal.wait_for_exit().success());
    terminal.assert_restored();
}

#[track_caller]
fn check_told(mut ssh: Command, message: &str, status: i32) {
    let output = ssh.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(errors.contains(message), "{errors}");
    assert_eq!((output.status.code(), output.stdout), (Some(status), Vec::new()));
}

#[test]
#[ignore = "needs OpenSSH"]
fn plays_with_a_key() {
    check_plays(&["ed25519"], &["ann@127.0.0.1"], "Saved");
    let demanding = ["-C", "-o", "RekeyLimit=4K", "-o", "Ciphers=aes128-ctr", "ann@127.0.0.1"];
    check_plays(&["ed25519"], &demanding, "Saved");
    check_plays(&["rsa", "ecdsa"], &["-o", "BatchMode=yes", "ann@127.0.0.1"], "Saved");
}

#[test]
#[ignore = "needs OpenSSH"]
fn plays_as_a_guest() {
    check_plays(&[], &["ann@127.0.0.1"], "not kept");
    check_plays(&["rsa"], &["ann@127.0.0.1"], "not kept");
    check_plays(&[], &["-o", "BatchMode=yes", "guest@127.0.0.1"], "not kept");
}

#[test]
#[ignore = "needs OpenSSH"]
fn shows_why_it_is_refused() {
    let (server, folder) = serve(&["--max-players", "1"]);
    let ssh = |words| ssh(&server, folder.path(), &[], words);
    let sockets = take_all_connections(&server);
    check_told(ssh(&["ann@127.0.0.1"]), "too many connections; try again later", 255);
    let files = server.open_files();
    drop(sockets);
    common::eventually("room", || server.open_files() < files - 200);
    check_told(ssh(&["-T", "ann@127.0.0.1"]), "connect with ssh -t", 1);
    check_told(ssh(&["ann@127.0.0.1", "true"]), "no commands", 1);
    check_told(ssh(&["-s", "ann@127.0.0.1", "sftp"]), "subsystem request failed", 255);
}

#[test]
#[ignore = "needs OpenSSH"]
fn gets_its_terminal_back_when_the_server_stops() {
    let (mut server, folder) = serve(&[]);
    let mut terminal = Pty::spawn(ssh(&server, folder.path(), &[], &["ann@127.0.0.1"]));
    terminal.wait_for("Settings");
    terminal.send(format!("{TO_THE_LEVEL}\r"));
    terminal.wait_for("0:00.");
    assert!(server.stop().success());
    assert_eq!(terminal.wait_for_exit().code(), Some(1));
    terminal.wait_for("skyhop: the server is shutting down");
    terminal.assert_restored();
}
