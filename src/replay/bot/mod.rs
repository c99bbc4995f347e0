//! A replay that arrives line by line, each answered at once: how a bot plays.

mod incoming;
mod look;
mod saves;

use std::io::{self, BufRead, Write};
use std::path::Path;

use incoming::Incoming;
use look::Surroundings;
use saves::Saves;
use serde::Serialize;

use super::source::{Prefer, Source};
use super::statement::{BotCommand, SourceLine, Statement, lengthen};
use super::trace::Tracer;
use crate::map::file::MOST_BYTES;
use crate::map::text::{Line, lines};
use crate::map::{Diagnostic, Legend, LoadError, Map, ParseError};
use crate::sim::{Buttons, State, Ticks, step};

/// Which ticks get a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Traced {
    EveryTick,
    LastTick,
}

/// How a bot's whole input went.
#[derive(Debug)]
pub(crate) enum BotResult {
    Passed,
    FailedExpectation,
    /// There was never a map to play, or the replay is of newer rules or past a limit.
    Refused(LoadError),
}

/// Plays the lines of `input` as they come. Answers are flushed whenever it waits for more.
pub(crate) fn serve_bot(
    input: impl BufRead,
    out: impl Write,
    legend: &Legend,
    traced: Traced,
) -> io::Result<BotResult> {
    let mut session = Session {
        tracer: Tracer::new(out),
        legend,
        traced,
        source: Source::default(),
        game: None,
        line: 0,
        has_played: false,
        has_failed: false,
        refusal: None,
    };
    let mut incoming = Incoming::new(input);
    loop {
        let mut answered =
            lines(incoming.next_lines()?).try_for_each(|line| session.hear(line.text));
        if incoming.unfinished() + session.source.copy_size() > MOST_BYTES {
            let error = Diagnostic::of_file("a line or a map is larger than the limit of 16 MiB");
            answered = Err(Fault::Fatal(error));
        }
        if incoming.has_ended() || answered.is_err() {
            return session.end(answered);
        }
        session.tracer.flush()?;
    }
}

struct Session<'a, W> {
    tracer: Tracer<W>,
    legend: &'a Legend,
    traced: Traced,
    source: Source,
    /// It begins with the first line that needs it, when all about the map has been said.
    game: Option<Game>,
    line: u32,
    has_played: bool,
    has_failed: bool,
    /// Why the first map that could not be read was refused.
    refusal: Option<LoadError>,
}

struct Game {
    map: Map,
    state: State,
    saves: Saves,
}

/// Why a line was not played.
enum Fault {
    /// Play goes on after this answer.
    Answer(String),
    Fatal(Diagnostic),
    Io(io::Error),
}

#[derive(Serialize)]
struct ErrorLine<'a> {
    error: &'a str,
    line: u32,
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
        let is_traced = self.traced == Traced::EveryTick;
        match Statement::parse(line)? {
            Statement::Nothing => {}
            Statement::New => (self.game, self.source) = Default::default(),
            Statement::Source(says) => {
                says.check_rules(line).map_err(Fault::Fatal)?;
                if self.game.is_none() {
                    self.source.add(line, says)?;
                } else if !matches!(says, SourceLine::Rules(_)) {
                    let error = line.error(line.text, "the map cannot change once play has begun");
                    Err(error.suggest("send `new` first"))?;
                }
            }
            Statement::Step(ticks, buttons) if is_traced => {
                let (Game { map, state, .. }, tracer) = self.game()?;
                lengthen(line, state.tick, ticks)?;
                tracer.play(map, state, ticks, buttons)?;
            }
            Statement::Step(ticks, buttons) => self.game()?.0.skip(line, ticks, buttons)?,
            Statement::Expect(expectation) => {
                let (Game { map, state, .. }, _) = self.game()?;
                let checked = expectation.check(map, state);
                self.has_failed |= checked.is_err();
                checked.map_err(Fault::Answer)?;
            }
            Statement::Look(sight) => {
                let (Game { map, state, .. }, tracer) = self.game()?;
                tracer.state_with(state, &Surroundings::of(map, state, sight))?;
            }
            Statement::Bot(command) => {
                let (game, tracer) = self.game()?;
                game.obey(line, command)?;
                if is_traced {
                    tracer.state(&game.state)?;
                }
            }
        }
        Ok(())
    }

    /// The game, begun if need be. A map that cannot be read is forgotten, so that another can be
    /// given.
    fn game(&mut self) -> Result<(&mut Game, &mut Tracer<W>), Fault> {
        let game = match &mut self.game {
            Some(game) => game,
            none => {
                let map =
                    std::mem::take(&mut self.source).map(Prefer::Copy, Path::new(""), self.legend);
                let map = map.map_err(|error| {
                    let message = error.to_string();
                    self.refusal.get_or_insert(error);
                    Fault::Answer(message)
                })?;
                self.has_played = true;
                none.insert(Game { state: State::new(&map), saves: Saves::new(&map), map })
            }
        };
        Ok((game, &mut self.tracer))
    }

    fn end(mut self, mut last: Result<(), Fault>) -> io::Result<BotResult> {
        // A map that no line has needed is still read, so that its errors are told.
        let is_unheard = !self.has_played && self.refusal.is_none();
        if last.is_ok() && (is_unheard || self.source.has_map()) {
            last = self.game().map(|_| ());
        }
        let mut refusal = self.refusal.take().filter(|_| !self.has_played);
        match last {
            Ok(()) => {}
            Err(Fault::Io(error)) => return Err(error),
            Err(Fault::Answer(message)) => self.error(&message)?,
            Err(Fault::Fatal(error)) => {
                self.error(&error.to_string())?;
                refusal = Some(ParseError::from(error).into());
            }
        }
        if let (Traced::LastTick, Some(game)) = (self.traced, &self.game) {
            self.tracer.state(&game.state)?;
        }
        self.tracer.flush()?;
        Ok(match refusal {
            Some(error) => BotResult::Refused(error),
            None if self.has_failed => BotResult::FailedExpectation,
            None => BotResult::Passed,
        })
    }

    fn error(&mut self, error: &str) -> io::Result<()> {
        self.tracer.json(&ErrorLine { error, line: self.line })
    }
}

impl Game {
    fn obey(&mut self, line: Line<'_>, command: BotCommand<'_>) -> Result<(), Diagnostic> {
        match command {
            BotCommand::Reset => self.state = State::new(&self.map),
            BotCommand::Skip(ticks, buttons) => self.skip(line, ticks, buttons)?,
            BotCommand::Save(name) => self.saves.keep(line, name, &self.state)?,
            BotCommand::Restore(name) => self.state.clone_from(self.saves.get(line, name)?),
            BotCommand::Forget(name) => self.saves.forget(line, name)?,
        }
        Ok(())
    }

    fn skip(&mut self, line: Line<'_>, ticks: Ticks, buttons: Buttons) -> Result<(), Diagnostic> {
        lengthen(line, self.state.tick, ticks)?;
        for _ in 0..ticks.0 {
            step(&self.map, &mut self.state, buttons);
        }
        Ok(())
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
