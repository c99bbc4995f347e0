//! What one line of a replay says.

use super::expect::Expectation;
use super::words::{first_word, unquoted, without_comment};
use crate::map::diagnostic::{choices, quoted};
use crate::map::parse::foreign_comment;
use crate::map::text::Line;
use crate::map::{Diagnostic, TilePos};
use crate::sim::{Buttons, RULES, Ticks};

/// The length of the longest replay.
const MOST_TICKS: u32 = 100_000_000;
const NEWER_RULES: u32 = RULES + 1;

/// The meaning of a line.
#[derive(Debug)]
pub(super) enum Statement<'a> {
    /// A blank line or a comment.
    Nothing,
    Source(SourceLine<'a>),
    Step(Ticks, Buttons),
    Expect(Expectation),
    Look(Sight),
    /// The lines that follow give another map.
    New,
    Bot(BotCommand<'a>),
}

/// How much `look` sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sight {
    Nearby,
    WholeMap,
}

/// A bot's line that is answered with one trace line.
#[derive(Debug)]
pub(super) enum BotCommand<'a> {
    Reset,
    Skip(Ticks, Buttons),
    Save(&'a str),
    Restore(&'a str),
    Forget(&'a str),
}

/// A line that tells where the map comes from, or how it is to be played.
#[derive(Debug)]
pub(super) enum SourceLine<'a> {
    MapPath(&'a str),
    LegendPath(&'a str),
    /// A line of the replay's own copy of the map.
    Copy,
    Rules(u32),
    At(TilePos),
}

impl<'a> Statement<'a> {
    pub fn parse(line: Line<'a>) -> Result<Self, Diagnostic> {
        Statement::read(line).map_err(|error| comment_error(line).unwrap_or(error))
    }

    fn read(line: Line<'a>) -> Result<Self, Diagnostic> {
        let text = line.text.trim();
        if text.is_empty() || text.starts_with("//") {
            return Ok(Statement::Nothing);
        }
        if text.starts_with('|') {
            return Ok(Statement::Source(SourceLine::Copy));
        }
        if text.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit()) {
            return step(line, without_comment(text))
                .map(|(ticks, held)| Statement::Step(ticks, held));
        }

        let (word, rest) = first_word(text);
        let value = || match rest.strip_prefix(':').map(str::trim_start) {
            Some("") => Err(line.error(text, format!("`{word}:` has no value"))),
            Some(value) => Ok(value),
            None => Err(line.error(word, format!("`{word}` needs a colon after it"))),
        };
        let file = || value().map(path);
        let argument = without_comment(rest);
        let alone = argument.is_empty();
        let name = || match alone || !text[word.len()..].starts_with(char::is_whitespace) {
            true => Err(line.error(text, format!("`{word}` needs a name, as in `{word} here`"))),
            false => Ok(argument),
        };
        match word.to_ascii_lowercase().as_str() {
            "expect" => Expectation::parse(line, rest).map(Statement::Expect),
            "map" => Ok(Statement::Source(SourceLine::MapPath(file()?))),
            "legend" => Ok(Statement::Source(SourceLine::LegendPath(file()?))),
            "rules" => rules(line, without_comment(value()?)),
            "at" => at(line, without_comment(value()?)),
            "look" if alone => Ok(Statement::Look(Sight::Nearby)),
            "look" if argument.eq_ignore_ascii_case("all") => Ok(Statement::Look(Sight::WholeMap)),
            "look" => Err(line.error(argument, "only `all` may follow `look`")),
            "new" if alone => Ok(Statement::New),
            "reset" if alone => Ok(Statement::Bot(BotCommand::Reset)),
            "skip" => step(line, argument)
                .map(|(ticks, held)| Statement::Bot(BotCommand::Skip(ticks, held))),
            "save" => Ok(Statement::Bot(BotCommand::Save(name()?))),
            "restore" => Ok(Statement::Bot(BotCommand::Restore(name()?))),
            "forget" => Ok(Statement::Bot(BotCommand::Forget(name()?))),
            _ => Err(unknown(line, text, word)),
        }
    }
}

impl SourceLine<'_> {
    /// Refuses this `line` if it asks for newer rules than these.
    pub fn check_rules(&self, line: Line<'_>) -> Result<(), Diagnostic> {
        let &SourceLine::Rules(version @ NEWER_RULES..) = self else { return Ok(()) };
        let message =
            format!("rules version {version} is newer than this skyhop's, which is {RULES}");
        Err(line.error(line.text.trim(), message).suggest("update skyhop"))
    }
}

/// The length of a replay of `so_far` after the step of `more` on `line`.
pub(super) fn lengthen(line: Line<'_>, so_far: Ticks, more: Ticks) -> Result<Ticks, Diagnostic> {
    let total = so_far.0.checked_add(more.0).filter(|&total| total <= MOST_TICKS);
    total.map(Ticks).ok_or_else(|| {
        line.error(line.text.trim(), "the replay is longer than the limit of 100 million ticks")
    })
}

/// A path may hold two slashes, so a comment follows one only after a space.
fn path(value: &str) -> &str {
    let mut parts = value.match_indices("//").map(|(index, _)| &value[..index]);
    let before = parts.find(|before| before.ends_with(char::is_whitespace));
    unquoted(value).unwrap_or(before.unwrap_or(value).trim_end())
}

/// The error for a line that is right up to a comment with another language's mark.
fn comment_error(line: Line<'_>) -> Option<Diagnostic> {
    let (before, comment) = line.text.split_at(line.text.find(['#', ';'])?);
    // A row of a map has no words.
    comment[1..].trim_start().starts_with(char::is_alphanumeric).then_some(())?;
    Statement::read(line.narrowed(before)).ok()?;
    Some(foreign_comment(line, comment))
}

fn step(line: Line<'_>, text: &str) -> Result<(Ticks, Buttons), Diagnostic> {
    let (count, names) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    if count.is_empty() || !count.bytes().all(|byte| byte.is_ascii_digit()) {
        let error = line.error(count, format!("{} is not a count of ticks", quoted(count)));
        return Err(error.suggest("a step is a whole number, a space and buttons: `30 right`"));
    }
    // Only a count far past the limit fails to parse.
    let ticks = Ticks(count.parse().unwrap_or(u32::MAX));
    let names = names.trim_start();
    if names.eq_ignore_ascii_case("wait") {
        return Ok((ticks, Buttons::NONE));
    }
    let held = names.split('+').try_fold(Buttons::NONE, |held, name| {
        let name = name.trim();
        button(name).map(|button| held | button).ok_or_else(|| unknown_button(line, name))
    })?;
    Ok((ticks, held))
}

fn button(name: &str) -> Option<Buttons> {
    let found = Buttons::NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
    found.map(|&(button, _)| button)
}

fn unknown_button(line: Line<'_>, name: &str) -> Diagnostic {
    if name.is_empty() {
        return line.error(name, "a button is missing").suggest("to hold none, write `wait`");
    }
    let suggestion = if name.eq_ignore_ascii_case("wait") {
        "`wait` stands alone".to_owned()
    } else if name.contains([' ', '\t', ',']) {
        "join buttons with `+`, as in `right+jump`".to_owned()
    } else {
        choices(name, Buttons::NAMES.iter().map(|&(_, name)| name).chain(["wait"]))
    };
    line.error(name, format!("unknown button {}", quoted(name))).suggest(suggestion)
}

fn rules<'a>(line: Line<'_>, value: &str) -> Result<Statement<'a>, Diagnostic> {
    let version = value.parse().ok().filter(|&version| version > 0);
    version.map(|version| Statement::Source(SourceLine::Rules(version))).ok_or_else(|| {
        let error = line.error(value, format!("{} is not a rules version", quoted(value)));
        error.suggest(format!("write `rules: {RULES}`"))
    })
}

fn at<'a>(line: Line<'_>, value: &str) -> Result<Statement<'a>, Diagnostic> {
    let at = column_and_row(value).map_err(|advice| {
        line.error(value, format!("{} is not a tile", quoted(value))).suggest(advice)
    })?;
    Ok(Statement::Source(SourceLine::At(at)))
}

/// Reads `COLUMN,ROW`. The error is advice.
pub fn column_and_row(text: &str) -> Result<TilePos, &'static str> {
    let number = |text: &str| text.trim().parse::<u16>().ok().map(i32::from);
    text.split_once(',')
        .and_then(|(column, row)| Some(TilePos::new(number(column)?, number(row)?)))
        .ok_or("give a column and a row, counted from 0, as in `40,3`")
}

fn unknown(line: Line<'_>, text: &str, word: &str) -> Diagnostic {
    let suggestion = if button(word).is_some() || word.eq_ignore_ascii_case("wait") {
        format!("a step begins with its count of ticks: `30 {word}`")
    } else if word.is_empty() {
        "a line of the map goes behind `| `, and a comment behind `//`".to_owned()
    } else {
        let of_bots = ["look", "reset", "skip", "save", "restore", "forget", "new"];
        choices(word, ["expect", "map:", "legend:", "rules:", "at:"].into_iter().chain(of_bots))
    };
    line.error(text, format!("{} is not a line of a replay", quoted(text))).suggest(suggestion)
}
