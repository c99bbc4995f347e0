//! What is wrong with a file and where, for people and for programs.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

pub use super::text::Place;
use super::text::{Line, shown, visible};

/// A parser stops after this many errors.
const MOST_ERRORS: usize = 20;
/// Characters of a long line that are shown on each side of an error.
const CONTEXT: usize = 32;

/// Why a map, a legend or a replay could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The file could not be opened or read, or is another kind of file.
    #[error("cannot read {}: {cause}", shown(path))]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
    /// The file was read, and what it holds is wrong.
    #[error(transparent)]
    Invalid(#[from] ParseError),
}

/// Everything that is wrong with a text. It is displayed as one plain line for each error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    path: Option<PathBuf>,
    diagnostics: Vec<Diagnostic>,
}

/// One error. Its text holds no control characters. It is displayed as one plain line, and
/// serialised as `line`, `column` and a `message` that ends with the suggestion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Where the error begins.
    pub place: Place,
    /// The cause.
    pub message: String,
    /// What would put it right.
    pub suggestion: Option<String>,
    /// Lines to copy, which end the suggestion.
    example: Box<[String]>,
    excerpt: Option<Box<Excerpt>>,
}

/// The part of a line around an error, safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    text: String,
    fault: Range<usize>,
}

/// The errors that a parser has found so far.
#[derive(Debug, Default)]
pub(crate) struct Errors(Vec<Diagnostic>);

impl Line<'_> {
    /// An error at `part`, a slice of this line.
    pub fn error(self, part: &str, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::at(self, part, message)
    }
}

impl LoadError {
    /// The error for a file of another kind than the one wanted.
    pub(crate) fn wrong_kind(path: &Path, advice: &str) -> Self {
        LoadError::unreadable(path, io::Error::new(io::ErrorKind::InvalidInput, advice))
    }

    pub(crate) fn unreadable(path: &Path, cause: io::Error) -> Self {
        LoadError::Unreadable { path: path.to_owned(), cause }
    }

    /// See [`ParseError::in_file`].
    pub(crate) fn in_file(self, path: &Path) -> Self {
        match self {
            LoadError::Invalid(error) => error.in_file(path).into(),
            LoadError::Unreadable { .. } => self,
        }
    }

    /// The error as plain lines, one for each diagnostic, to show where there is little room.
    pub(crate) fn lines(&self) -> Vec<String> {
        match self {
            LoadError::Unreadable { .. } => vec![self.to_string()],
            LoadError::Invalid(error) => error.diagnostics.iter().map(|d| d.to_string()).collect(),
        }
    }
}

impl ParseError {
    /// The errors in the order of the file: at least one, and at most 20.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The errors as a compiler prints them, each with its line and a caret.
    pub fn render(&self, coloured: bool) -> String {
        let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
        let path = self.path.as_deref().map_or_else(|| "<text>".to_owned(), shown);
        let mut parts: Vec<String> =
            self.diagnostics.iter().map(|error| error.render(&renderer, &path)).collect();
        if self.diagnostics.len() == MOST_ERRORS {
            parts.push(format!("stopped after {MOST_ERRORS} errors"));
        }
        parts.join("\n\n")
    }

    /// Names the file that the errors are in, unless they are in another that it refers to.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.path.get_or_insert_with(|| path.to_owned());
        self
    }
}

impl From<Diagnostic> for ParseError {
    fn from(diagnostic: Diagnostic) -> Self {
        ParseError { path: None, diagnostics: vec![diagnostic] }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.path.as_deref().map(|path| shown(path) + ": ").unwrap_or_default();
        let lines: Vec<_> = self.diagnostics.iter().map(|error| format!("{file}{error}")).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl Diagnostic {
    /// An error at `part`, which is a slice of `line`.
    pub(crate) fn at(line: Line<'_>, part: &str, message: impl AsRef<str>) -> Self {
        let (before, after) = line.around(part);
        Diagnostic {
            excerpt: Some(Excerpt::new(before, part, after).into()),
            ..Diagnostic::at_place(line.place_of(part), message)
        }
    }

    /// An error at `place`, whose line is no longer at hand.
    pub(crate) fn at_place(place: Place, message: impl AsRef<str>) -> Self {
        let message = message.as_ref().chars().map(visible).collect();
        Diagnostic { place, message, suggestion: None, example: Box::default(), excerpt: None }
    }

    /// An error of the file as a whole.
    pub(crate) fn of_file(message: impl AsRef<str>) -> Self {
        Diagnostic::at_place(Place { line: 1, column: 1 }, message)
    }

    pub(crate) fn suggest(self, suggestion: impl AsRef<str>) -> Self {
        Diagnostic { suggestion: Some(suggestion.as_ref().chars().map(visible).collect()), ..self }
    }

    /// Ends the suggestion with `lines`, which hold none of the user's text.
    pub(super) fn with_example(self, lines: Box<[String]>) -> Self {
        Diagnostic { example: lines, ..self }
    }

    fn sentence(&self) -> String {
        let example: Vec<_> = self.example.iter().map(|line| format!(" `{line}`")).collect();
        match &self.suggestion {
            Some(suggestion) => format!("{}; {suggestion}{}", self.message, example.join(",")),
            None => self.message.clone(),
        }
    }

    fn render(&self, renderer: &Renderer, path: &str) -> String {
        let Place { line, column } = self.place;
        let title = Level::ERROR.primary_title(&self.message);
        let help = self.suggestion.iter().map(|text| {
            Level::HELP
                .message(self.example.iter().fold(text.clone(), |all, line| all + "\n" + line))
        });
        let Some(Excerpt { text, fault }) = self.excerpt.as_deref() else {
            let origin = Origin::path(path).line(line as usize).char_column(column as usize);
            return renderer.render(&[title.element(origin).elements(help)]);
        };
        let caret = AnnotationKind::Primary.span(fault.clone());
        let snippet = Snippet::source(text).path(path).line_start(line as usize).annotation(caret);
        // The renderer counts columns within the excerpt, which may begin far along the line.
        let counted = format!(":{line}:{}\n", text[..fault.start].chars().count() + 1);
        let rendered = renderer.render(&[title.element(snippet).elements(help)]);
        rendered.replacen(&counted, &format!(":{line}:{column}\n"), 1)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.sentence())
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Diagnostic", 3)?;
        fields.serialize_field("line", &self.place.line)?;
        fields.serialize_field("column", &self.place.column)?;
        fields.serialize_field("message", &self.sentence())?;
        fields.end()
    }
}

impl Excerpt {
    fn new(before: &str, fault: &str, after: &str) -> Self {
        let mut text = String::new();
        let from = before.char_indices().nth_back(CONTEXT).map_or(0, |(index, _)| index);
        text.push_str(if from > 0 { "..." } else { "" });
        text.extend(before[from..].chars().map(visible));

        let start = text.len();
        let mut rest = fault.chars().chain(after.chars()).map(visible);
        text.extend(rest.by_ref().take(fault.chars().take(CONTEXT).count()));
        let fault = start..text.len();
        text.extend(rest.by_ref().take(CONTEXT));
        text.push_str(if rest.next().is_some() { "..." } else { "" });
        Excerpt { text, fault }
    }
}

impl Errors {
    /// Adds an error. It is made only if there is room, since making one costs a scan of its line.
    pub fn add(&mut self, diagnostic: impl FnOnce() -> Diagnostic) {
        if !self.is_full() {
            self.0.push(diagnostic());
        }
    }

    /// The value, or `None` after adding its error.
    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.add(|| diagnostic)).ok()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST_ERRORS
    }

    /// The parser's result, unless there were errors on the way to it.
    pub fn finish<T>(mut self, result: Result<T, Diagnostic>) -> Result<T, ParseError> {
        match self.keep(result) {
            Some(value) if self.0.is_empty() => Ok(value),
            _ => {
                self.0.sort_by_key(|diagnostic| diagnostic.place);
                Err(ParseError { path: None, diagnostics: self.0 })
            }
        }
    }
}

/// "did you mean" with the one of `known` that `word` is a slip for, or else all of them.
pub(crate) fn choices<S: ToString>(word: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.to_string()).collect();
    match nearest(word, known.iter().cloned()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use one of: {}", known.join(", ")),
    }
}

/// The one of `known` that `word` is a slip for.
pub(crate) fn nearest(word: &str, known: impl Iterator<Item = String>) -> Option<String> {
    let word: String = word.chars().take(CONTEXT).flat_map(char::to_lowercase).collect();
    let (slips, name) = known.map(|name| (strsim::osa_distance(&word, &name), name)).min()?;
    (slips <= (name.len() + 1) / 3).then_some(name)
}

/// `text` in backticks, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(2 * CONTEXT) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}
