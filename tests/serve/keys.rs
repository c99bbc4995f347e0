//! The host key, players' keys, and private servers.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use russh::keys::agent::AgentIdentity;
use russh::keys::key::safe_rng;
use russh::keys::{Algorithm, EcdsaCurve, HashAlg, PrivateKey};

use crate::client::{self, key};
use crate::player::{Player, log_in, run};
use crate::server::{self, Server};
use crate::{FLAT, serve};

const HOST_KEY: &str = "data/ssh_host_ed25519_key";

/// Checks that the server does not start, and says `cause`.
#[track_caller]
fn check_refuses_to_start(folder: &Path, options: &[&str], cause: &str) {
    let output = server::command(folder, options).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.contains(cause), "{errors}");
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn the_host_key_is_made_once_and_kept_private() {
    let (first, folder) = serve(&[]);
    let file = folder.path().join(HOST_KEY);
    let mode = || fs::metadata(&file).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(), 0o600);
    let stored = PrivateKey::from_openssh(fs::read(&file).unwrap()).unwrap();
    let fingerprint = stored.fingerprint(HashAlg::Sha256).to_string();
    assert!(first.greeting.contains(&fingerprint));
    assert!(first.greeting.contains(&format!("ssh -p {} 127.0.0.1", first.address.port())));

    fs::set_permissions(&file, Permissions::from_mode(0o644)).unwrap();
    assert!(Server::start(folder.path(), &[]).greeting.contains(&fingerprint));
    assert_eq!(mode(), 0o600);
}

#[test]
fn a_damaged_host_key_is_an_error_and_is_left_alone() {
    let (_, folder) = serve(&[]);
    let file = folder.path().join(HOST_KEY);
    let sound = fs::read(&file).unwrap();
    let mut flipped = sound.clone();
    // This letter is in the secret half, where no checksum covers it.
    flipped[270] = if flipped[270] == b'A' { b'B' } else { b'A' };
    for damaged in [&[][..], &sound[..200], &flipped] {
        fs::write(&file, damaged).unwrap();
        check_refuses_to_start(folder.path(), &[], "ssh_host_ed25519_key is damaged");
        assert_eq!(fs::read(&file).unwrap(), damaged);
    }
}

#[test]
fn a_key_counts_only_with_its_signature() {
    /// Has no private key, and so gives 64 bytes of nothing.
    struct Blank;
    impl russh::Signer for Blank {
        type Error = russh::AgentAuthError;

        async fn auth_sign(
            &mut self,
            _: &AgentIdentity,
            _: Option<HashAlg>,
            request: Vec<u8>,
        ) -> Result<Vec<u8>, Self::Error> {
            Ok([&request[..], b"\0\0\0\x53\0\0\0\x0bssh-ed25519\0\0\0\x40", &[0; 64]].concat())
        }
    }

    let (server, _folder) = serve(&[]);
    let _open = run(async {
        let mut connection = client::connect(server.address).await.unwrap();
        let public = key(1).public_key().clone();
        let result = connection.authenticate_publickey_with("ann", public, None, &mut Blank).await;
        assert!(!result.unwrap().success());
        connection.authenticate_keyboard_interactive_start("ann", None).await.unwrap();
        (client::shell(&connection).await, connection)
    });
    server.wait_for_log("join", "ann (guest)");
    assert!(!server.log().contains("SHA256"));
}

#[test]
fn an_ecdsa_key_is_a_player_too() {
    let (server, _folder) = serve(&[]);
    let algorithm = Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 };
    let key = PrivateKey::random(&mut safe_rng(), algorithm).unwrap();
    let fingerprint = key.fingerprint(HashAlg::Sha256);
    Player::join(&server, "ann", Some(key));
    server.wait_for_log("join", &format!("ann {fingerprint}"));
}

#[test]
fn any_password_makes_a_guest_and_so_does_the_name_guest() {
    let folder = server::folder_with(FLAT);
    let server = Server::start(folder.path(), &[]);
    let mut connection = run(client::connect(server.address)).unwrap();
    assert!(run(connection.authenticate_password("ann", "anything")).unwrap().success());
    Player::join(&server, "guest", Some(key(1))).wait_for("You are a guest");
}

#[test]
fn a_damaged_database_is_reported_at_the_start() {
    let folder = server::folder_with(FLAT);
    fs::create_dir_all(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/skyhop.db"), "not a database ".repeat(500)).unwrap();
    Server::start(folder.path(), &[]).wait_for_log("warning", "damaged");
}

#[test]
fn a_private_server_lets_in_only_its_keys() {
    let folder = server::folder_with(FLAT);
    let line = key(1).public_key().to_openssh().unwrap();
    fs::write(folder.path().join("keys"), format!("\u{feff}# Friends\r\n{line} ann\r\n")).unwrap();
    let server = Server::start(folder.path(), &["--authorized-keys", "keys"]);
    Player::join(&server, "ann", Some(key(1)));
    assert!(log_in(&server, "ann", Some(key(2))).is_none());
    assert!(log_in(&server, "ann", None).is_none());
    let mut connection = run(client::connect(server.address)).unwrap();
    assert!(!run(connection.authenticate_none("guest")).unwrap().success());
    assert!(!run(connection.authenticate_password("guest", "")).unwrap().success());
    server.wait_for_log("refuse", "the server is private");
}

#[test]
fn a_faulty_list_of_keys_never_leaves_the_server_open() {
    let folder = server::folder_with(FLAT);
    let options = ["--authorized-keys", "keys"];
    check_refuses_to_start(folder.path(), &options, "cannot read keys");
    fs::write(folder.path().join("keys"), "# Nobody\n").unwrap();
    check_refuses_to_start(folder.path(), &options, "nobody could play");
    fs::write(folder.path().join("keys"), "\nann\n").unwrap();
    check_refuses_to_start(folder.path(), &options, "keys:2: this is not a public key");
}

#[test]
fn an_address_that_cannot_be_used_is_explained() {
    let (server, folder) = serve(&[]);
    for (address, advice) in
        [("2222", "as in 0.0.0.0:2222"), (&server.address.to_string(), "another port")]
    {
        let mut command = crate::common::command(crate::common::SKYHOP, folder.path());
        let output = command.args(["serve", "--listen", address]).output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains(advice));
        assert_eq!(output.status.code(), Some(2));
    }
}

#[test]
fn a_missing_folder_of_maps_is_an_error() {
    check_refuses_to_start(tempfile::tempdir().unwrap().path(), &[], "cannot read maps");
}
