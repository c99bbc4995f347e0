//! The fields of a trace line, and how they are printed. No floating point is involved, so what is
//! printed is exact and is what `expect` compares.

use std::fmt;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::map::Map;
use crate::sim::tuning::PLAYER;
use crate::sim::{Buttons, Length, Speed, State, Ticks, step};

/// Lines are passed on in batches of about this many bytes.
const BATCH: usize = 60_000;

/// A field of a trace line, in the order printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub(super) enum Field {
    Tick,
    X,
    Y,
    Vx,
    Vy,
    Width,
    Height,
    Grounded,
    Coins,
    Stomps,
    Deaths,
    Won,
    Dead,
    Gems,
    Keys,
    Shield,
    Wall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Count(u32),
    /// -1, 0 or 1.
    Sign(i32),
    /// Tiles, or tiles a second.
    Thousandths(i32),
    Flag(bool),
}

/// Writes JSON lines. Nothing is sure to be out before [`Tracer::flush`].
pub(crate) struct Tracer<W> {
    out: W,
    batch: Vec<u8>,
}

impl Field {
    #[inline]
    pub fn value(self, state: &State) -> Value {
        let player = &state.player;
        match self {
            Field::Tick => Value::Count(state.tick.0),
            Field::X => player.feet.x.into(),
            Field::Y => player.feet.y.into(),
            Field::Vx => player.velocity.x.into(),
            Field::Vy => player.velocity.y.into(),
            Field::Width => PLAYER.width.into(),
            Field::Height => PLAYER.height.into(),
            Field::Grounded => Value::Flag(player.is_grounded()),
            Field::Coins => Value::Count(state.coins),
            Field::Stomps => Value::Count(state.stomps),
            Field::Deaths => Value::Count(state.deaths),
            Field::Won => Value::Flag(state.is_won()),
            Field::Dead => Value::Flag(state.is_dead()),
            Field::Gems => Value::Count(state.gems),
            Field::Keys => Value::Count(state.keys),
            Field::Shield => Value::Flag(state.has_shield),
            Field::Wall => Value::Sign(player.wall.map_or(0, |side| side.sign())),
        }
    }
}

impl From<Length> for Value {
    /// Rounds to the nearest thousandth of a tile.
    fn from(length: Length) -> Self {
        let unit = Length::TILE.0 / 1000;
        Value::Thousandths((length.0 + unit / 2).div_euclid(unit))
    }
}

impl From<Speed> for Value {
    fn from(speed: Speed) -> Self {
        Value::Thousandths(speed.0 * 10)
    }
}

impl Value {
    /// The number printed, or 0 or 1 for a flag. Since division rounds as parsing does, it equals
    /// the parsed value of the same decimal.
    pub fn number(self) -> f64 {
        match self {
            Value::Count(count) => count.into(),
            Value::Sign(sign) => sign.into(),
            Value::Thousandths(thousandths) => f64::from(thousandths) / 1000.0,
            Value::Flag(flag) => flag.into(),
        }
    }

    #[inline]
    fn print(self, out: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        match self {
            Value::Count(count) => out.extend_from_slice(digits.format(count).as_bytes()),
            Value::Sign(sign) => out.extend_from_slice(digits.format(sign).as_bytes()),
            Value::Flag(true) => out.extend_from_slice(b"true"),
            Value::Flag(false) => out.extend_from_slice(b"false"),
            Value::Thousandths(signed) => {
                if signed < 0 {
                    out.push(b'-');
                }
                let (whole, part) = (signed.unsigned_abs() / 1000, signed.unsigned_abs() % 1000);
                out.extend_from_slice(digits.format(whole).as_bytes());
                let digit = |place: u32| b'0' + (part / place % 10) as u8;
                out.extend_from_slice(&[b'.', digit(100), digit(10), digit(1)]);
                let zeros = usize::from(part % 10 == 0) + usize::from(part % 100 == 0);
                out.truncate(out.len() - zeros);
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.print(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Value::Count(count) => count.serialize(serializer),
            Value::Thousandths(_) => self.number().serialize(serializer),
            Value::Flag(flag) => flag.serialize(serializer),
            Value::Sign(sign) => sign.serialize(serializer),
        }
    }
}

impl<W: Write> Tracer<W> {
    pub fn new(out: W) -> Self {
        Tracer { out, batch: Vec::new() }
    }

    /// Holds `buttons` for `ticks`, with a line after each.
    pub fn play(
        &mut self,
        map: &Map,
        state: &mut State,
        ticks: Ticks,
        buttons: Buttons,
    ) -> io::Result<()> {
        (0..ticks.0).try_for_each(|_| {
            step(map, state, buttons);
            self.state(state)
        })
    }

    /// Writes the line for `state`.
    pub fn state(&mut self, state: &State) -> io::Result<()> {
        self.fields(state);
        self.batch.push(b'}');
        self.end_line()
    }

    /// Writes the line for `state`, with the members of the struct `more` after its own.
    pub(super) fn state_with(&mut self, state: &State, more: &impl Serialize) -> io::Result<()> {
        self.fields(state);
        let brace = self.batch.len();
        serde_json::to_writer(&mut self.batch, more)?;
        self.batch[brace] = b',';
        self.end_line()
    }

    /// Writes any other line.
    pub(super) fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.batch, value)?;
        self.end_line()
    }

    /// Begins the line for `state`. This is most of what a trace costs, so it goes without serde.
    #[inline]
    fn fields(&mut self, state: &State) {
        let batch = &mut self.batch;
        for (index, &field) in Field::VARIANTS.iter().enumerate() {
            batch.extend_from_slice(if index == 0 { b"{\"" } else { b",\"" });
            batch.extend_from_slice(<&str>::from(field).as_bytes());
            batch.extend_from_slice(b"\":");
            field.value(state).print(batch);
        }
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.batch.push(b'\n');
        if self.batch.len() < BATCH { Ok(()) } else { self.flush() }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.batch)?;
        self.batch.clear();
        self.out.flush()
    }
}
