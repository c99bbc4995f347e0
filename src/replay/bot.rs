//! A replay that arrives line by line, each answered at once: how a bot plays.

use std::io::{self, BufRead, Write};
use std::path::Path;

use serde_json::json;

use super::source::{Prefer, Source};
use super::statement::{SourceLine, Statement, lengthen};
use super::trace::{Tracer, Value};
use crate::map::file::MOST_BYTES;
use crate::map::text::{Line, lines};
use crate::map::{Diagnostic, Legend, LoadError, Map, ParseError, Tile, TilePos};
use crate::sim::{Rect, State, Thing, step, things_near};

/// How many tiles `look` sees to each side, and up and down.
const SIGHT: TilePos = TilePos::new(12, 8);

/// Which ticks get a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Report {
    EveryTick,
    LastTick,
}

/// How a conversation went.
#[derive(Debug)]
pub(crate) enum Ending {
    Passed,
    FailedExpectation,
    /// There was never a map to play, or the replay is of newer rules or past a limit.
    Refused(LoadError),
}

/// Plays the lines of `input` as they come. Answers are flushed whenever it waits for more.
pub(crate) fn converse(
    mut input: impl BufRead,
    out: impl Write,
    legend: &Legend,
    report: Report,
) -> io::Result<Ending> {
    let mut session = Session {
        tracer: Tracer::new(out),
        legend,
        report,
        source: Source::default(),
        game: None,
        line: 0,
        ending: Ending::Passed,
    };
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let (mut pending, mut after_return) = (String::new(), false);
    loop {
        let bytes = input.fill_buf()?;
        let (length, old) = (bytes.len(), pending.len());
        pending.reserve(decoder.max_utf8_buffer_length(length).unwrap_or_default());
        let _ = decoder.decode_to_string(bytes, &mut pending, length == 0);
        input.consume(length);

        // A line is answered at its carriage return, since no line feed need follow.
        if pending.len() > old {
            let is_line_feed_late = after_return && pending.starts_with('\n');
            after_return = pending.ends_with('\r');
            pending.drain(..usize::from(is_line_feed_late));
        }
        let whole = match pending[old..].rfind(['\n', '\r']) {
            Some(last) => old + last + 1,
            None if length == 0 => pending.len(),
            None => 0,
        };
        let mut answered = lines(&pending[..whole]).try_for_each(|line| session.hear(line.text));
        pending.drain(..whole);
        if pending.len() + session.source.copy_size() > MOST_BYTES {
            let error = Diagnostic::of_file("a line or a map is larger than the limit of 16 MiB");
            answered = Err(Fault::Fatal(error));
        }
        if length == 0 || answered.is_err() {
            return session.end(answered);
        }
        session.tracer.flush()?;
    }
}

struct Session<'a, W> {
    tracer: Tracer<W>,
    legend: &'a Legend,
    report: Report,
    source: Source,
    /// It begins with the first line that needs it, when all about the map has been said.
    game: Option<(Map, State)>,
    line: u32,
    ending: Ending,
}

/// Why a line was not played.
enum Fault {
    /// Play goes on after this answer.
    Answer(String),
    Fatal(Diagnostic),
    Io(io::Error),
}

impl<W: Write> Session<'_, W> {
    fn hear(&mut self, text: &str) -> Result<(), Fault> {
        self.line = self.line.saturating_add(1);
        match self.obey(Line::new(self.line, text)) {
            Err(Fault::Answer(message)) => Ok(self.error(&message)?),
            other => other,
        }
    }

    fn obey(&mut self, line: Line<'_>) -> Result<(), Fault> {
        let statement = match Statement::parse(line)? {
            Statement::Nothing => return Ok(()),
            Statement::Source(says)
                if self.game.is_none() || matches!(says, SourceLine::Rules(_)) =>
            {
                says.check_rules(line).map_err(Fault::Fatal)?;
                return Ok(self.source.add(line, says)?);
            }
            statement => statement,
        };
        let (map, state) = match &mut self.game {
            Some(game) => game,
            None => {
                let game = self.begin()?;
                self.game.insert(game)
            }
        };
        match statement {
            Statement::Step(ticks, buttons) => {
                lengthen(line, state.tick, ticks)?;
                match self.report {
                    Report::EveryTick => self.tracer.play(map, state, ticks, buttons)?,
                    Report::LastTick => (0..ticks.0).for_each(|_| {
                        step(map, state, buttons);
                    }),
                }
            }
            Statement::Expect(expectation) => expectation.check(map, state).map_err(|message| {
                self.ending = Ending::FailedExpectation;
                Fault::Answer(message)
            })?,
            Statement::Look => self.tracer.state_with(state, &surroundings(map, state))?,
            Statement::Reset => {
                *state = State::new(map);
                if self.report == Report::EveryTick {
                    self.tracer.state(state)?;
                }
            }
            _ => Err(line.error(line.text, "the map cannot change once play has begun"))?,
        }
        Ok(())
    }

    /// Reads the map. One that cannot be read is forgotten, so that another can be given.
    fn begin(&mut self) -> Result<(Map, State), Fault> {
        match std::mem::take(&mut self.source).map(Prefer::Copy, Path::new(""), self.legend) {
            Ok(map) => {
                self.ending = Ending::Passed;
                let state = State::new(&map);
                Ok((map, state))
            }
            Err(error) => {
                let message = error.to_string();
                if matches!(self.ending, Ending::Passed) {
                    self.ending = Ending::Refused(error);
                }
                Err(Fault::Answer(message))
            }
        }
    }

    fn end(mut self, mut last: Result<(), Fault>) -> io::Result<Ending> {
        if last.is_ok() && self.game.is_none() && matches!(self.ending, Ending::Passed) {
            last = self.begin().map(|game| self.game = Some(game));
        }
        match last {
            Ok(()) => {}
            Err(Fault::Io(error)) => return Err(error),
            Err(Fault::Answer(message)) => self.error(&message)?,
            Err(Fault::Fatal(error)) => {
                self.error(&error.to_string())?;
                self.ending = Ending::Refused(ParseError::from(error).into());
            }
        }
        if let (Report::LastTick, Some((_, state))) = (self.report, &self.game) {
            self.tracer.state(state)?;
        }
        self.tracer.flush()?;
        Ok(self.ending)
    }

    fn error(&mut self, message: &str) -> io::Result<()> {
        self.tracer.line(&json!({ "error": message, "line": self.line }).to_string())
    }
}

impl From<Diagnostic> for Fault {
    fn from(error: Diagnostic) -> Self {
        Fault::Answer(error.to_string())
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Fault::Io(error)
    }
}

/// The members that `look` adds to a trace line: the terrain and the things in sight.
fn surroundings(map: &Map, state: &State) -> String {
    let centre = state.player.tile();
    let first = centre.offset(-SIGHT.column, -SIGHT.row);
    let last = centre.offset(SIGHT.column, SIGHT.row);
    let terrain = |at| Some(map.tile(at)).filter(|tile| tile.is_floor()).unwrap_or(Tile::Sky);
    let row = |row| -> String {
        let columns = first.column..=last.column;
        columns.map(|column| terrain(TilePos::new(column, row)).glyph()).collect()
    };
    let tiles = json!({
        "left": first.column,
        "top": first.row,
        "rows": (first.row..=last.row).map(row).collect::<Vec<_>>(),
    });

    let Rect { right, bottom, .. } = Rect::of_tile(last);
    let mut things = things_near(map, state, Rect { right, bottom, ..Rect::of_tile(first) });
    things.sort_by_key(|thing| thing.id);
    let things: Vec<String> = things.iter().map(describe).collect();
    format!(r#","tiles":{tiles},"things":[{}]"#, things.join(","))
}

/// A thing's kind, box and speed, in the fields that a trace line has for the player.
fn describe(Thing { kind, rect, velocity, .. }: &Thing) -> String {
    let (feet, size) = (rect.feet(), rect.size());
    let [x, y, width, height] = [feet.x, feet.y, size.width, size.height].map(Value::from);
    let [vx, vy] = [velocity.x, velocity.y].map(Value::from);
    format!(
        r#"{{"kind":"{kind}","x":{x},"y":{y},"vx":{vx},"vy":{vy},"width":{width},"height":{height}}}"#
    )
}
