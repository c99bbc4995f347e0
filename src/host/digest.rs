//! A short name for any bytes.

use sha2::{Digest, Sha256};

/// The SHA-256 of `bytes`, as 64 small hexadecimal digits.
pub fn hex_digest(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
