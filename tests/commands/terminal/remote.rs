//! The game behind real tmux and real OpenSSH.

use std::net::TcpListener;

use super::{CTRL_C, check_end, scratch, win};
use crate::common::{Pty, SKYHOP, Scratch};

/// Long enough to scroll.
const LONG_WALK: &str = "name: Long Walk
@     o     o     o     o     o     D
#####################################
";

fn play_through(game: &Pty) {
    game.wait_for("Long Walk");
    win(game);
    game.wait_for("Saved");
    assert!(game.text().contains("5/5"), "{}", game.text());
    game.send(CTRL_C);
}

#[test]
#[ignore = "needs tmux"]
fn inside_tmux() {
    let scratch = scratch();
    scratch.write("long.map", LONG_WALK);
    // The server is the test's own, and ends with its client.
    scratch.write("tmux.conf", "set -g exit-unattached on\n");
    let tmux = |arguments: &[&str]| {
        scratch.command("tmux", &[&["-S", "socket", "-f", "tmux.conf"], arguments].concat())
    };
    let script = "\"$0\" play long.map --data-dir data; echo Ended with $?; read x";
    let mut client = Pty::spawn(tmux(&["new-session", "sh", "-c", script, SKYHOP]));
    play_through(&client);
    client.wait_for("Ended with 0");
    let modes = "#{alternate_on} #{cursor_flag} #{wrap_flag} #{scroll_region_upper}";
    assert_eq!(tmux(&["display", "-p", modes]).output().unwrap().stdout, b"0 1 1 0\n");
    client.send("\r");
    assert!(client.wait_for_exit().success());
}

#[test]
#[ignore = "needs OpenSSH's client and server"]
fn through_ssh() {
    let scratch = scratch();
    scratch.write("long.map", LONG_WALK);
    let (_server, port) = start_sshd(&scratch);
    scratch.write("known_hosts", &format!("[127.0.0.1]:{port} {}", scratch.read("host.pub")));
    scratch.write(
        "ssh_config",
        &format!(
            "Port {port}\nIdentityFile player\nIdentitiesOnly yes\nBatchMode yes
            UserKnownHostsFile known_hosts\nGlobalKnownHostsFile /dev/null\n"
        ),
    );
    let remote = format!("cd {:?} && {SKYHOP:?} play long.map --data-dir data", scratch.path(""));
    let mut client =
        Pty::spawn(scratch.command("ssh", &["-F", "ssh_config", "-t", "127.0.0.1", &remote]));
    play_through(&client);
    check_end(&mut client, 0);
}

/// A server on a free port of loopback, which lets in only the key `player`.
fn start_sshd(scratch: &Scratch) -> (Pty, u16) {
    for key in ["host", "player"] {
        let arguments = ["-q", "-t", "ed25519", "-N", "", "-f", key];
        assert!(scratch.command("ssh-keygen", &arguments).status().unwrap().success());
    }
    // For root it insists on this folder, which is otherwise made when its service starts.
    if rustix::process::geteuid().is_root() {
        std::fs::create_dir_all("/run/sshd").unwrap();
    }
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let [host, player] = ["host", "player.pub"].map(|name| scratch.path(name));
    scratch.write(
        "sshd_config",
        &format!(
            "ListenAddress {address}\nHostKey {host:?}\nAuthorizedKeysFile {player:?}
            AuthenticationMethods publickey\nStrictModes no\nPermitUserRC no\nPidFile none\n"
        ),
    );
    let server = Pty::spawn(scratch.command("/usr/sbin/sshd", &["-D", "-e", "-f", "sshd_config"]));
    server.wait_for("Server listening");
    (server, address.port())
}
