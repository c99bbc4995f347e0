//! The terminal modes that the game sets, and their undoing.

/// Takes over the terminal. Nothing needs to wait for the answer to its one query.
pub const ENTER: &[u8] = concat!(
    "\x1b[?1049h", // The alternate screen, which has its own stack of kitty flags.
    "\x1b[?25l",   // No cursor.
    "\x1b[?7l",    // No wrapping, so that the bottom-right cell can be written.
    "\x1b[?1004h", // Focus reports.
    "\x1b[?9001h", // win32-input-mode.
    "\x1b[>31u",   // Kitty flags: disambiguate, event types, alternate keys, all keys, text.
    "\x1b[?u",     // Which of those flags were granted?
)
.as_bytes();

/// Undoes [`ENTER`], mouse reports, and whatever a frame that was cut short has left set.
/// [`Restorer`](super::Restorer) sends it, and knows when the terminal has obeyed.
pub const LEAVE: &[u8] = concat!(
    "\x1b[?2026l",                       // Synchronized output.
    "\x1b[r",                            // The scrolling region.
    "\x1b[m",                            // Colours.
    "\x1b[H\x1b[J", // screen and mosh have no alternate screen, and would keep the picture.
    "\x1b[?1002l\x1b[?1000l\x1b[?1006l", // Mouse reports.
    "\x1b[<u",
    "\x1b[?9001l",
    "\x1b[?1004l",
    "\x1b[?7h",
    "\x1b[?25h",
    "\x1b[?1049l",
)
.as_bytes();

/// Asks the terminal to put `text` on the clipboard (OSC 52). Some ignore it.
pub fn copy(text: &str) -> String {
    format!("\x1b]52;c;{}\x07", base64::Engine::encode(&base64::prelude::BASE64_STANDARD, text))
}
