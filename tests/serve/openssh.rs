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
    let is_busy = |text: &str| text.contains("too many connections");
    let (output, errors) = common::poll(|| {
        let output = ssh.output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        (is_busy(message) || !is_busy(&errors)).then_some((output, errors))
    })
    .expect("the server stays busy");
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
fn a_player_with_several_keys_is_shown_which_one_they_are() {
    let (server, folder) = serve(&[]);
    let words = ["ann@127.0.0.1"];
    let terminal = Pty::spawn(ssh(&server, folder.path(), &["ecdsa", "ed25519"], &words));
    let listed = common::command("ssh-keygen", folder.path()).args(["-lf", "ecdsa.pub"]).output();
    let listed = String::from_utf8(listed.unwrap().stdout).unwrap();
    terminal.wait_for(&format!("ECDSA key {}", &listed.split_once("SHA256:").unwrap().1[..10]));
}

#[test]
#[ignore = "needs OpenSSH 9.5 or later, as $NEW_SSH or else as ssh"]
fn one_that_delays_keys_is_given_the_option_that_stops_it() {
    const OPTION: &str = "ObscureKeystrokeTiming=no";
    let (server, folder) = serve(&[]);
    for (options, delays) in [(&[][..], true), (&["-o", OPTION][..], false)] {
        let log = format!("{delays}.log");
        let words = [options, &["-vvv", "-E", &log, "ann@127.0.0.1"]].concat();
        let program = std::env::var("NEW_SSH").unwrap_or("ssh".to_owned());
        let mut new_ssh = common::command(&program, folder.path());
        new_ssh.args(ssh(&server, folder.path(), &[], &words).get_args());
        let mut terminal = Pty::spawn(new_ssh);
        terminal.wait_for(OPTION);
        terminal.send("q");
        assert!(terminal.wait_for_exit().success());
        let log = std::fs::read_to_string(folder.path().join(log)).unwrap();
        assert_eq!(log.contains("obfuscate_keystroke_timing: starting"), delays);
    }
}

#[test]
#[ignore = "needs OpenSSH"]
fn publishes_a_file_and_gets_the_same_bytes_back() {
    let (server, folder) = serve(&["--allow-publish"]);
    let (folder, file) = (folder.path(), folder.path().join("my.map"));
    let remarks = b"// Caf\xe9, as Windows saved it.\r\n".repeat(3000);
    let sent = [&remarks[..], b"name: Mine\r\n@    D\r\n######"].concat();
    std::fs::write(&file, &sent).unwrap();
    let mut publish = ssh(&server, folder, &["ed25519"], &["ann@127.0.0.1", "publish"]);
    let published = publish.stdin(std::fs::File::open(file).unwrap()).output().unwrap();
    assert!(published.status.success(), "{published:?}");
    let printed = String::from_utf8(published.stdout).unwrap();
    let id = printed.split_whitespace().last().unwrap();
    let got = ssh(&server, folder, &[], &["bob@127.0.0.1", "get", id]).output().unwrap();
    assert!(got.status.success() && got.stdout == sent);
    let terminal = Pty::spawn(ssh(&server, folder, &[], &["-t", "bob@127.0.0.1", "play", id]));
    terminal.wait_for("Mine");
}

#[test]
#[ignore = "needs OpenSSH"]
fn two_race() {
    let (server, folder) = serve(&["--no-campaign"]);
    let racer =
        |login, kinds| Pty::spawn(ssh(&server, folder.path(), kinds, &["-t", login, "race"]));
    let [ann, bob] = [racer("ann@127.0.0.1", &["ed25519"]), racer("bob@127.0.0.1", &[])];
    ann.wait_for("bob (guest)");
    bob.wait_for("ann");
    ann.send("\r");
    bob.send("\r");
    bob.wait_for("race 1 of 3");
    bob.send(RIGHT);
    ann.hold_until(RIGHT, "Watching bob");
    bob.hold_until(RIGHT, "2nd bob (guest)");
    ann.wait_for("1st ann");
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
    drop(sockets);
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
