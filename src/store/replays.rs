//! Stored replays. Each holds a copy of its map, which is cut out and kept once, compressed.

use std::io::Read;
use std::ops::Range;

use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use rusqlite::{Connection, Error, OptionalExtension, Result};
use sha2::{Digest, Sha256};

/// Replays are numbered as they arrive, so their numbers settle ties on a board.
pub type ReplayNumber = i64;

/// Stores `text` under a number higher than any in use. An empty text only takes the number.
pub fn add(tables: &Connection, text: &str) -> Result<ReplayNumber> {
    tables.execute("INSERT INTO replays (text) VALUES ('')", ())?;
    let number = tables.last_insert_rowid();
    write(tables, number, text)?;
    Ok(number)
}

/// The text as it was given, unless that was empty.
pub fn load(tables: &Connection, number: ReplayNumber) -> Result<Option<String>> {
    let mut text = stored_text(tables, number)?;
    let query = "SELECT position, deflated FROM replay_maps JOIN maps USING (map) WHERE replay = ?";
    let cut: Option<(u32, Vec<u8>)> =
        tables.query_one(query, [number], |row| row.try_into()).optional()?;
    if let Some((position, deflated)) = cut {
        let mut map = String::new();
        ZlibDecoder::new(&deflated[..]).read_to_string(&mut map).map_err(|_| DAMAGED)?;
        let (before, after) = text.split_at_checked(position as usize).ok_or(DAMAGED)?;
        text = [before, &map, after].concat();
    }
    Ok(Some(text).filter(|text| !text.is_empty()))
}

/// Any error that is not SQLite's own is reported as damage.
const DAMAGED: Error = Error::InvalidQuery;

/// Removes a replay, and its map if no other needs that.
pub fn remove(tables: &Connection, number: ReplayNumber) -> Result<()> {
    tables.execute("DELETE FROM replays WHERE replay = ?", [number])?;
    let unlink = "DELETE FROM replay_maps WHERE replay = ? RETURNING map";
    let map: Option<i64> = tables.query_one(unlink, [number], |row| row.get(0)).optional()?;
    let if_unused = "DELETE FROM maps WHERE map = ?1
        AND NOT EXISTS (SELECT 1 FROM replay_maps WHERE map = ?1)";
    tables.execute(if_unused, [map]).map(drop)
}

/// Takes the maps out of replays that were stored whole, as version 1 did.
pub fn cut_out_maps(tables: &Connection) -> Result<()> {
    let mut all = tables.prepare("SELECT replay FROM replays")?;
    let numbers: Vec<ReplayNumber> = all.query_map((), |row| row.get(0))?.collect::<Result<_>>()?;
    numbers.into_iter().try_for_each(|number| write(tables, number, &stored_text(tables, number)?))
}

fn stored_text(tables: &Connection, number: ReplayNumber) -> Result<String> {
    tables.query_one("SELECT text FROM replays WHERE replay = ?", [number], |row| row.get(0))
}

fn write(tables: &Connection, number: ReplayNumber, text: &str) -> Result<()> {
    let map = map_within(text);
    let rest = [&text[..map.start], &text[map.end..]].concat();
    tables.execute("UPDATE replays SET text = ? WHERE replay = ?", (rest, number))?;
    if !map.is_empty() {
        let row = (number, keep_map(tables, &text[map.clone()])?, map.start as i64);
        tables.execute("INSERT INTO replay_maps VALUES (?, ?, ?)", row)?;
    }
    Ok(())
}

/// Where the first run of lines that start with `|` is.
fn map_within(text: &str) -> Range<usize> {
    let length = |text: &str, of_map: bool| -> usize {
        let lines = text.split_inclusive('\n');
        lines.take_while(|line| line.starts_with('|') == of_map).map(str::len).sum()
    };
    let start = length(text, false);
    start..start + length(&text[start..], true)
}

/// Stores `map` unless it is there already, and gives its number.
fn keep_map(tables: &Connection, map: &str) -> Result<i64> {
    let digest: [u8; 32] = Sha256::digest(map).into();
    let known =
        tables.query_one("SELECT map FROM maps WHERE digest = ?", [digest], |row| row.get(0));
    if let Some(number) = known.optional()? {
        return Ok(number);
    }
    let mut deflated = Vec::new();
    ZlibEncoder::new(map.as_bytes(), Compression::default())
        .read_to_end(&mut deflated)
        .expect("memory can be read");
    tables.execute("INSERT INTO maps (digest, deflated) VALUES (?, ?)", (digest, deflated))?;
    Ok(tables.last_insert_rowid())
}
