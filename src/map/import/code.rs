//! What comes with a grid that is pasted from code: a declaration before it, other statements
//! around it, and quotes around one row or all of them.

use super::tokens::OPENERS;
use crate::map::diagnostic::Diagnostic;
use crate::map::legend::{Glyphs, Legend};
use crate::map::parse::{self, Rows};
use crate::map::text::{Line, Lines};

/// The marks that open and close a string of several lines.
const LONG_QUOTES: [(&str, &str); 6] = [
    ("\"\"\"", "\"\"\""),
    ("'''", "'''"),
    ("`", "`"),
    ("r#\"", "\"#"),
    ("R\"(", ")\""),
    ("@\"", "\""),
];

/// The line that declares an array, as `const level = [` does, cut down to the array.
pub(super) fn only_declaration<'a>(
    mut lines: impl Lines<'a>,
    legend: &Legend,
) -> Result<Option<Line<'a>>, Diagnostic> {
    let glyphs = Glyphs::new(legend);
    let mut declarations = std::iter::from_fn(|| {
        loop {
            let line = lines.next()?;
            let Some(value) = assigned(line.text).map(past_constructor) else { continue };
            let array =
                if value.is_empty() { lines.clone().next()?.text.trim_start() } else { value };
            let holds_more = || {
                array[1..].trim_start().is_empty()
                    || array[1..].trim_start().starts_with(['(', '[', '"', '\''])
            };
            // Round brackets are also those of arithmetic.
            let is_array = array.starts_with(['[', '{']) || array.starts_with('(') && holds_more();
            if is_array && !(legend.gives(array.chars().next()?) && glyphs.spell(line.text)) {
                return Some((line, value));
            }
        }
    });
    let first = declarations.next();
    match declarations.next() {
        None => Ok(first.map(|(line, value)| line.narrowed(value))),
        Some((line, _)) => Err(several(line, line.text.trim(), 2 + declarations.count(), "arrays")),
    }
}

/// The error for a file with `count` levels, or things that may be, the second of them at `part`.
pub(super) fn several(line: Line<'_>, part: &str, count: usize, what: &str) -> Diagnostic {
    line.error(part, format!("the file holds {count} {what}"))
        .suggest("a map is one level: put each in a file of its own, and those in one folder")
}

/// What follows the `=`, if `text` begins with a name and one.
fn assigned(text: &str) -> Option<&str> {
    let text = text.trim_start();
    text.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first)).then_some(())?;
    let (name, value) = text.split_once('=')?;
    let is_cell = name.trim_end_matches(' ').ends_with([',', ';', '\t']);
    (!is_cell && !parse::has_key(&format!("{name}:"))).then(|| value.trim())
}

/// `value` without the like of `np.array(`, `vec!` or `new int[][]`.
fn past_constructor(value: &str) -> &str {
    if value.starts_with("new ") {
        return value.trim_start_matches(|next| next != '{');
    }
    let rest =
        value.trim_start_matches(|next: char| next.is_alphabetic() || " \t&.".contains(next));
    match rest.strip_prefix(['(', '!']).filter(|_| rest.len() < value.len()) {
        Some(inside) => inside.trim_start(),
        // `height = rows[0]` declares nothing.
        None if value.starts_with('&') => rest,
        None => value,
    }
}

/// The lines of a string that has several, such as a template literal, and any header lines above
/// it. With no such string, all of `lines`.
pub(super) fn out_of_long_string<'a, L: Lines<'a>>(
    lines: L,
    legend: &Legend,
) -> Result<impl Lines<'a> + use<'a, L>, Diagnostic> {
    let (mut rest, mut after) = (lines.clone(), None);
    let mut strings = std::iter::from_fn(|| LongString::next(&mut rest, &mut after, legend));
    let string = strings.next().transpose()?;
    if let Some(second) = string.and_then(|_| strings.next()) {
        let LongString { before, .. } = second?;
        return Err(several(before, before.text.trim(), 2 + strings.count(), "levels"));
    }
    let inside = lines.clone().filter_map(move |line| string?.part_of(line));
    let mut indent = 0;
    if string.is_some() {
        inside.clone().try_for_each(|line| refuse_escapes(line, legend.gives('\\')))?;
        let written = inside.filter(|line| !line.text.trim().is_empty());
        indent = written.map(Line::indent).min().unwrap_or(0);
    }
    Ok(lines.filter_map(move |line| match string {
        None => Some(line),
        Some(string) if line.number < string.first.number => {
            parse::has_key(line.text).then_some(line)
        }
        Some(string) => Some(string.part_of(line)?.without_indent(indent)),
    }))
}

#[derive(Clone, Copy)]
struct LongString<'a> {
    /// The line that opens it.
    before: Line<'a>,
    /// What it holds of the lines that open and close it.
    first: Line<'a>,
    last: Line<'a>,
}

impl<'a> LongString<'a> {
    /// The next in `lines`, or in what comes `after` the last on its closing line.
    fn next(
        lines: &mut impl Lines<'a>,
        after: &mut Option<Line<'a>>,
        legend: &Legend,
    ) -> Option<Result<Self, Diagnostic>> {
        let (before, first, closer) =
            after.take().into_iter().chain(&mut *lines).find_map(|line| {
                let (text, closer) = opening(line.text, legend)?;
                Some((line, line.narrowed(text), closer))
            })?;
        let last = lines.find_map(|line| {
            let (inside, rest) = line.text.split_once(closer)?;
            *after = Some(line.narrowed(rest.trim_start_matches(',')));
            Some(line.narrowed(inside))
        });
        let unclosed = || before.error(before.text.trim(), "this string is never closed");
        Some(last.map(|last| LongString { before, first, last }).ok_or_else(unclosed))
    }

    fn part_of(&self, line: Line<'a>) -> Option<Line<'a>> {
        let ends = [self.first, self.last].into_iter().find(|end| end.number == line.number);
        ends.or((self.first.number..self.last.number).contains(&line.number).then_some(line))
    }
}

/// If `text` leaves a long string open: what of `text` is in it, and the mark that will close it.
fn opening<'a>(text: &'a str, legend: &Legend) -> Option<(&'a str, &'static str)> {
    // Most lines have no quote. With no early exit, many bytes are compared at a time.
    let is_quote = |byte| (byte == b'"') | (byte == b'\'') | (byte == b'`');
    text.bytes().fold(false, |found, byte| found | is_quote(byte)).then_some(())?;

    let value = past_constructor(assigned(text).unwrap_or(text.trim_start()));
    let value = value.trim_start_matches(|next| OPENERS.contains(&next) || next == ' ');
    // A tag or a prefix may come first: String.raw`, r""".
    let untagged = value.trim_start_matches(|next: char| next.is_alphabetic() || next == '.');
    let starts = [value, if assigned(text).is_some() { untagged } else { value }];
    LONG_QUOTES.into_iter().find_map(|(opener, closer)| {
        let inside = starts.iter().find_map(|start| start.strip_prefix(opener))?;
        let is_glyph = opener.chars().any(|mark| legend.gives(mark));
        // A spreadsheet writes `"""` too, and a row may begin with `@`.
        let is_alone = assigned(text).is_some() || closer == "`" || inside.trim().is_empty();
        let inside = inside.strip_suffix('\\').unwrap_or(inside);
        (!is_glyph && is_alone && !inside.contains(closer)).then_some((inside, closer))
    })
}

/// Reads the content of a string that is one row.
pub(super) fn read_string(row: Line<'_>, rows: &mut Rows<'_>) -> Result<(), Diagnostic> {
    let row = row.narrowed(row.text.strip_suffix("\\n").unwrap_or(row.text));
    refuse_escapes(row, rows.glyphs.is_given('\\'))?;
    parse::read_row(row, rows)
}

/// Whether `\\` is one slope or two depends on the language and the kind of string.
fn refuse_escapes(line: Line<'_>, is_given: bool) -> Result<(), Diagnostic> {
    let Some(at) = line.text.find('\\').filter(|_| !is_given) else { return Ok(()) };
    Err(line
        .error(&line.text[at..=at], "a backslash in a string could be an escape or a slope")
        .suggest("if each one is a slope, say so above the code: `slope_down: \\`"))
}
