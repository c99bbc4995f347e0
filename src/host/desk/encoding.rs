//! Writes a text back in the bytes that its file had.

use std::collections::HashMap;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// `text`, encoded as `old` was: with its byte-order mark, and with any bytes that are not UTF-8
/// in the lines that have not changed.
pub fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(old).unwrap_or((UTF_8, 0));
    let mut bytes = old[..mark].to_vec();
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        bytes.extend(text.encode_utf16().flat_map(order));
    } else {
        let lines = old[mark..].split_inclusive(|byte| b"\r\n".contains(byte));
        let strays = lines.filter(|line| str::from_utf8(line).is_err());
        let strays: HashMap<_, _> =
            strays.map(|line| (String::from_utf8_lossy(line), line)).collect();
        for line in text.split_inclusive(['\r', '\n']) {
            bytes.extend(strays.get(line).copied().unwrap_or(line.as_bytes()));
        }
    }
    bytes
}
