//! The server's own key, and the keys of those who may come in.

use std::collections::HashSet;
use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use russh::keys::key::safe_rng;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::authorized_keys::Entry;
use russh::keys::ssh_key::public::KeyData;
use russh::keys::{Algorithm, HashAlg, PrivateKey};
use tempfile::NamedTempFile;

use crate::host::server::{Key, Log};
use crate::map::clean;
use crate::map::text::shown;
use crate::store::PlayerId;

const HOST_KEY: &str = "ssh_host_ed25519_key";

/// The host key in `folder`, which is made if it has never been.
pub fn host_key(folder: &Path) -> anyhow::Result<PrivateKey> {
    let file = folder.join(HOST_KEY);
    if file.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        create(folder, &file)
            .with_context(|| format!("cannot make the host key {}", shown(&file)))?;
    }
    let text =
        fs::read(&file).with_context(|| format!("cannot read the host key {}", shown(&file)))?;
    let is_usable = |key: &PrivateKey| !key.is_encrypted() && is_supported(&key.algorithm());
    let key = PrivateKey::from_openssh(text).ok().filter(is_usable).with_context(|| {
        format!(
            "the host key {} is damaged, or is not an Ed25519 key without a passphrase. It was \
             left as it is. Restore a backup, or move it away to have a new one made, which every \
             player's ssh will warn of",
            shown(&file)
        )
    })?;
    // A copy from a backup may have lost its mode.
    if fs::metadata(&file)?.permissions().mode() & 0o077 != 0 {
        fs::set_permissions(&file, Permissions::from_mode(0o600))
            .with_context(|| format!("cannot make the host key {} private", shown(&file)))?;
    }
    Ok(key)
}

/// The file appears whole and with mode 0600. If another server is quicker, its key stands.
fn create(folder: &Path, file: &Path) -> anyhow::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    let key = PrivateKey::random(&mut safe_rng(), Algorithm::Ed25519)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(key.to_openssh(LineEnding::LF)?.as_bytes())?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(file) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error)?,
        _ => Ok(File::open(file.with_file_name("."))?.sync_all()?),
    }
}

/// Whether a signature by such a key can be checked. RSA is left out for its library's flaws.
pub fn is_supported(algorithm: &Algorithm) -> bool {
    use Algorithm::{Ecdsa, Ed25519, SkEcdsaSha2NistP256, SkEd25519};
    matches!(algorithm, Ed25519 | Ecdsa { .. } | SkEd25519 | SkEcdsaSha2NistP256)
}

/// What the server knows a supported key by.
pub fn describe(key: &KeyData) -> Key {
    let is_ed25519 = matches!(key.algorithm(), Algorithm::Ed25519 | Algorithm::SkEd25519);
    let kind = if is_ed25519 { "Ed25519" } else { "ECDSA" };
    Key { fingerprint: key.fingerprint(HashAlg::Sha256).to_string(), kind }
}

/// The keys of a private server's players, or of its admins.
pub struct AuthorizedKeys(HashSet<KeyData>);

impl AuthorizedKeys {
    /// Reads a file in OpenSSH's format. Keys of a kind that cannot be used are logged. The
    /// others are the ones who may do `what`.
    pub fn load(file: &Path, what: &str, log: &Log) -> anyhow::Result<Self> {
        let bytes = fs::read(file).with_context(|| format!("cannot read {}", shown(file)))?;
        let mut keys = HashSet::new();
        for (line, number) in encoding_rs::UTF_8.decode(&bytes).0.lines().zip(1..) {
            let place = format!("{}:{number}", shown(file));
            match parse_line(line).map_err(|error| anyhow!("{place}: {error}"))? {
                Line::Key(key) => _ = keys.insert(*key),
                Line::UnusableKey => log.line(format_args!(
                    "warning: {place}: left out, since only Ed25519 and ECDSA keys can be used"
                )),
                Line::Blank => {}
            }
        }
        ensure!(
            !keys.is_empty(),
            "{} has no Ed25519 or ECDSA key, so nobody could {what}",
            shown(file)
        );
        Ok(AuthorizedKeys(keys))
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.0.iter().map(|key| PlayerId::Key(describe(key).fingerprint))
    }

    pub fn contains(&self, key: &KeyData) -> bool {
        self.0.contains(key)
    }
}

#[derive(Debug, PartialEq)]
enum Line {
    Blank,
    Key(Box<KeyData>),
    UnusableKey,
}

fn parse_line(line: &str) -> anyhow::Result<Line> {
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    if line.is_empty() || line.starts_with('#') {
        return Ok(Line::Blank);
    }
    // The parser finds options only on a line that also has a comment.
    let Ok(entry) = format!("{line} -").parse::<Entry>() else {
        ensure!(
            names_its_kind(&line),
            "this is not a public key, such as the line in id_ed25519.pub"
        );
        return Ok(Line::UnusableKey);
    };
    // To pass over one like `from=` would let in more than the file says.
    let is_moot = |option: &str| ["restrict", "pty"].contains(&option) || option.starts_with("no-");
    if let Some(option) = entry.config_opts().iter().find(|option| !is_moot(option)) {
        bail!("the option {} is not supported", clean(option));
    }
    let key = entry.public_key().key_data();
    Ok(if is_supported(&key.algorithm()) {
        Line::Key(key.clone().into())
    } else {
        Line::UnusableKey
    })
}

/// Whether `line` has a key of a kind that the library does not know, such as Ed448. Any key's
/// data starts with the name of its kind, which is also the word before it.
fn names_its_kind(line: &str) -> bool {
    line.split(' ').zip(line.split(' ').skip(1)).any(|(kind, data)| {
        let start = [&(kind.len() as u32).to_be_bytes(), kind.as_bytes()].concat();
        let is_unknown = !Algorithm::new(kind).is_ok_and(|known| is_supported(&known));
        is_unknown && BASE64_STANDARD.decode(data).is_ok_and(|data| data.starts_with(&start))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(line: &str, expected: Result<bool, &str>) {
        let key = PrivateKey::random(&mut safe_rng(), Algorithm::Ed25519).unwrap();
        let text = key.public_key().to_openssh().unwrap();
        match (parse_line(&line.replace("KEY", &text)), expected) {
            (Ok(found), Ok(is_key)) => {
                let key = Line::Key(key.public_key().key_data().clone().into());
                assert_eq!(found, if is_key { key } else { Line::Blank })
            }
            (Err(error), Err(part)) => assert!(error.to_string().contains(part), "{error}"),
            (found, _) => panic!("{found:?}"),
        }
    }

    #[test]
    fn authorized_keys_are_read_as_people_write_them() {
        check("KEY", Ok(true));
        check("  KEY\tme@laptop, the # old one\r", Ok(true));
        check("restrict,pty KEY", Ok(true));
        check("no-port-forwarding KEY me", Ok(true));
        check(" # KEY", Ok(false));
        check("", Ok(false));
        check("from=\"192.0.2.1\" KEY", Err("from="));
        check("cert-authority KEY me", Err("cert-authority"));
        check("ssh-ed25519 AAAA", Err("not a public key"));
        check("-----BEGIN OPENSSH PRIVATE KEY-----", Err("not a public key"));
        check("ssh-ed448 AAAA", Err("not a public key"));
    }

    #[test]
    fn a_key_of_an_unknown_kind_is_only_left_out() {
        let data =
            BASE64_STANDARD.encode([&b"\0\0\0\x09ssh-ed448\0\0\0\x39"[..], &[7; 57]].concat());
        for line in [format!("ssh-ed448 {data}"), format!("restrict ssh-ed448 {data} ann")] {
            assert_eq!(parse_line(&line).unwrap(), Line::UnusableKey);
        }
    }
}
