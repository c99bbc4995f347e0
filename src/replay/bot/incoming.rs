//! A bot's bytes, as whole lines of text as soon as they have come.

use std::io::{self, BufRead};

use encoding_rs::Decoder;

pub(super) struct Incoming<R> {
    input: R,
    decoder: Decoder,
    text: String,
    /// How much of `text` has been handed out.
    given: usize,
    /// A line is answered at its carriage return, since no line feed need follow.
    after_return: bool,
    has_ended: bool,
}

impl<R: BufRead> Incoming<R> {
    pub fn new(input: R) -> Self {
        let (decoder, text) = (encoding_rs::UTF_8.new_decoder(), String::new());
        Incoming { input, decoder, text, given: 0, after_return: false, has_ended: false }
    }

    /// Waits for more bytes, and gives the lines that they finish, if any.
    pub fn next_lines(&mut self) -> io::Result<&str> {
        self.text.drain(..self.given);
        let bytes = self.input.fill_buf()?;
        let (length, old) = (bytes.len(), self.text.len());
        self.has_ended = length == 0;
        self.text.reserve(self.decoder.max_utf8_buffer_length(length).unwrap_or_default());
        let _ = self.decoder.decode_to_string(bytes, &mut self.text, self.has_ended);
        self.input.consume(length);

        if self.text.len() > old {
            let is_line_feed_late = self.after_return && self.text.starts_with('\n');
            self.after_return = self.text.ends_with('\r');
            self.text.drain(..usize::from(is_line_feed_late));
        }
        self.given = match self.text[old..].rfind(['\n', '\r']) {
            _ if self.has_ended => self.text.len(),
            Some(last) => old + last + 1,
            None => 0,
        };
        Ok(&self.text[..self.given])
    }

    /// The bytes of a line whose end has not come.
    pub fn unfinished(&self) -> usize {
        self.text.len() - self.given
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }
}
