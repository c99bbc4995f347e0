//! What particular SSH clients need to be told, known by the version line that they start with.

/// Advice for the title screen.
pub fn advice(version: &str) -> Option<&'static str> {
    // From 9.5 it holds each key for up to 20 ms, which no server can turn off or tell.
    (openssh_release(version)? >= (9, 5))
        .then_some("For less lag, connect with: ssh -o ObscureKeystrokeTiming=no")
}

/// What to show before logging in.
pub fn banner(version: &str, is_private: bool) -> Option<&'static str> {
    // The library ends a connection that offers an Ed448 key, so afterwards is too late.
    version.starts_with("SSH-2.0-PuTTY").then_some(match is_private {
        true => "An Ed448 key ends this connection: use an Ed25519 key.\r\n",
        false => "An Ed448 key ends this connection: use an Ed25519 key, or log in as guest.\r\n",
    })
}

fn openssh_release(version: &str) -> Option<(u32, u32)> {
    let release = version.strip_prefix("SSH-2.0-OpenSSH_")?.trim_start_matches("for_Windows_");
    let mut numbers = release.split(|letter: char| !letter.is_ascii_digit()).map(str::parse);
    numbers.next()?.ok().zip(numbers.next()?.ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_openssh_that_delays_keys_is_advised() {
        for version in ["9.5", "9.6p1 Ubuntu-3", "10.0p2\r\n", "for_Windows_9.5"] {
            assert!(advice(&format!("SSH-2.0-OpenSSH_{version}")).is_some(), "{version}");
        }
        for version in ["OpenSSH_9.4", "OpenSSH_8.9p1", "OpenSSH_", "PuTTY_Release_0.83"] {
            assert_eq!(advice(&format!("SSH-2.0-{version}")), None, "{version}");
        }
    }
}
