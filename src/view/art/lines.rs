//! The lines of an art file, counted so that a mistake can be placed.

/// What is wrong in an art file, and on which line, from 1.
#[derive(Debug, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct Mistake {
    pub line: usize,
    pub cause: String,
}

/// The error is a cause, on the line that was read last.
pub type Read<T> = Result<T, String>;

pub struct Lines<'a> {
    rest: &'a str,
    /// That of the line that was read last.
    pub number: usize,
}

impl<'a> Lines<'a> {
    /// The lines of `text`, which follows the line `number`.
    pub fn after(number: usize, text: &'a str) -> Self {
        Lines { rest: text, number }
    }

    pub fn next(&mut self) -> Read<Option<&'a str>> {
        if self.rest.is_empty() {
            return Ok(None);
        }
        let line = self.take().trim_end();
        if line.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~')) {
            Ok(Some(line))
        } else {
            Err("art is printable ASCII, with no tabs".into())
        }
    }

    /// Passes over the lines that are part of a box, and gives them unread.
    pub fn skip_boxes(&mut self) -> &'a str {
        let start = self.rest;
        while self.rest.starts_with(['+', '|']) {
            self.take();
        }
        &start[..start.len() - self.rest.len()]
    }

    pub fn mistake(&self, cause: String) -> Mistake {
        Mistake { line: self.number, cause }
    }

    fn take(&mut self) -> &'a str {
        let line;
        (line, self.rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.number += 1;
        line
    }
}
