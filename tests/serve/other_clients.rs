//! paramiko and PuTTY, with keys that the server cannot use.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::client::key;
use crate::common::{self, Pty};
use crate::player::Player;
use crate::server::{self, Server};
use crate::{FLAT, serve};

const PARAMIKO: &str = r#"
import socket
import sys
import time
import paramiko

# paramiko starts to listen for a login's answer only after asking, and misses one that is too quick.
class Distant(socket.socket):
    def recv(self, size):
        data = super().recv(size)
        time.sleep(0.1)
        return data

link = Distant()
link.connect(("127.0.0.1", int(sys.argv[1])))

client = paramiko.SSHClient()
client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
# The default transport asks for the login service again before each try, which russh ignores.
with_rsa = {"pkey": paramiko.RSAKey.generate(2048), "transport_factory": paramiko.ServiceRequestingTransport}
client.connect(
    "127.0.0.1", int(sys.argv[1]), "ann", "any password", allow_agent=False, look_for_keys=False,
    sock=link, **(with_rsa if sys.argv[2] == "rsa" else {}),
)
shell, seen = client.invoke_shell(), b""
while b"Settings" not in seen:
    seen += shell.recv(9999) or sys.exit("hung up")
"#;

#[test]
#[ignore = "needs paramiko 3.2 or later"]
fn paramiko_is_a_guest_with_an_rsa_key_or_none() {
    for key in ["rsa", "none"] {
        let (server, folder) = serve(&[]);
        let mut python = common::command("python3", folder.path());
        let port = server.address.port().to_string();
        let output = python.args(["-c", PARAMIKO, &port, key]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        server.wait_for_log("join", "ann (guest)");
    }
}

/// Makes a PuTTY key of this `kind` in a file of that name, and gives its public line.
fn puttygen(folder: &Path, kind: &str) -> String {
    let run = |words: &[&str]| {
        let output = common::command("puttygen", folder).env("HOME", folder).args(words).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    run(&["-q", "-t", kind, "-o", kind, "--new-passphrase", "/dev/null"]);
    run(&["-L", kind])
}

fn plink(server: &Server, folder: &Path, user: &str, key_file: &str) -> Command {
    let host_key = server.greeting.split_whitespace().find(|word| word.starts_with("SHA256:"));
    let mut plink = common::command("plink", folder);
    plink.env("HOME", folder).args(["-t", "-noagent", "-no-antispoof", "-i", key_file]);
    plink.args(["-hostkey", host_key.unwrap(), "-P", &server.address.port().to_string()]);
    plink.args(["-l", user, "127.0.0.1"]);
    plink
}

#[test]
#[ignore = "needs PuTTY"]
fn putty_with_an_ed448_key_is_told_the_two_ways_in() {
    let (server, folder) = serve(&[]);
    let folder = folder.path();
    for kind in ["ed448", "ed25519"] {
        puttygen(folder, kind);
    }
    let output = plink(&server, folder, "ann", "ed448").output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(errors.contains("use an Ed25519 key, or log in as guest"), "{errors}");
    Pty::spawn(plink(&server, folder, "guest", "ed448")).wait_for("You are a guest");
    Pty::spawn(plink(&server, folder, "ann", "ed25519")).wait_for("Ed25519 key");
}

#[test]
#[ignore = "needs PuTTY"]
fn an_ed448_line_among_the_authorized_keys_is_left_out() {
    let folder = server::folder_with(FLAT);
    let lines = puttygen(folder.path(), "ed448") + &key(1).public_key().to_openssh().unwrap();
    fs::write(folder.path().join("keys"), lines).unwrap();
    let server = Server::start(folder.path(), &["--authorized-keys", "keys"]);
    server.wait_for_log("warning", "keys:1: left out");
    Player::join(&server, "ann", Some(key(1)));
}
