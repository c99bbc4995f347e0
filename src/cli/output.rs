//! What commands print. Use these rather than `println!`, which panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::Outcome;
pub(super) use crate::map::text::shown;
use crate::map::{LoadError, ParseError, Place, clean};

/// Prints a line of results.
pub fn print_line(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// Prints a remark about one place in the file at `path`, under the file's own line.
pub fn print_at(path: &Path, place: Place, remark: impl Display) -> io::Result<()> {
    print_line(format_args!("  {}:{}:{}: {remark}", shown(path), place.line, place.column))
}

/// Ends a list that leaves out `count` remarks, if it does.
pub fn print_left_out(count: usize) -> io::Result<()> {
    match count {
        0 => Ok(()),
        _ => print_line(format_args!("  and {count} more, which --json lists")),
    }
}

/// Prints `value` as one line of JSON. A `Diagnostic` and a `Place` can be parts of it as they are.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    // JSON escapes only ASCII's first 32 controls; a path can hold others that a terminal obeys.
    let mut line = String::new();
    for character in serde_json::to_string(value)?.chars() {
        if crate::map::text::is_harmful(character) {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    print_line(line)
}

/// The `outcome` of a command whose results were `printed`. A reader that stops early must not turn
/// a failure into a success, as a closed pipe otherwise would.
pub(super) fn conclude(printed: io::Result<()>, outcome: Outcome) -> anyhow::Result<Outcome> {
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(outcome),
    }
}

/// `path` as the `path` of a JSON line. For people, use [`shown`].
pub fn json_path(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// Prints a line of progress or advice to standard error.
pub fn print_note(note: impl Display) {
    // With standard error gone, there is nowhere to say so.
    let _ = writeln!(anstream::stderr(), "{note}");
}

/// Prints an error to standard error: in compiler style if it is a file's.
pub fn print_error(error: &anyhow::Error) {
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(LoadError::Invalid(invalid)), _) | (_, Some(invalid)) => print_diagnostics(invalid),
        _ => print_note(format_args!("error: {}", clean_lines(&format!("{error:#}")))),
    }
}

/// Prints a file's errors to standard error, in colour if that is a terminal.
fn print_diagnostics(error: &ParseError) {
    print_note(error.render(true) + "\n");
}

/// Prints the help or the version that was asked for, or what was wrong with the call.
pub(super) fn print_usage(usage: clap::Error) -> anyhow::Result<Outcome> {
    if usage.use_stderr() {
        print_note(clean_lines(&usage.to_string()));
        return Ok(Outcome::Trouble);
    }
    usage.print()?;
    Ok(Outcome::Success)
}

fn clean_lines(text: &str) -> String {
    text.lines().map(clean).collect::<Vec<_>>().join("\n")
}
