//! Published levels, as SQL.

use rusqlite::{Connection, OptionalExtension, Params, Result, Row};

use super::jobs::{CommunityReply, Denial, Listing, NewLevel, Page, PublishedId, Query, Ranking};
use crate::map::Fingerprint;
use crate::sim::Ticks;
use crate::store::player::PlayerId;

/// The columns of a [`Listing`] for the player `?1`.
const LISTING: &str = "id, title, author, author_name, level, likes,
    EXISTS (SELECT 1 FROM likes WHERE likes.id = published.id AND player = ?1), plays, clears,
    (SELECT min(ticks) FROM records WHERE records.level = published.level)";

/// The levels of a list, for the player `?1` and the search `?2`, and their order. Each order has
/// an index, so that no page needs a sort.
fn selection(ranking: Ranking) -> (String, &'static str) {
    let (owned, order) = match ranking {
        Ranking::New => ("", "id DESC"),
        Ranking::Liked => ("", "likes DESC, id DESC"),
        Ranking::Hard => ("", "(plays - clears + 1.0) / (plays + 2) * (plays > 0) DESC, id DESC"),
        Ranking::Yours => ("author = ?1 AND", "id DESC"),
    };
    (format!("FROM published WHERE {owned} (?2 = '' OR instr(words, ?2) OR id = ?2)"), order)
}

fn page_query(ranking: Ranking) -> String {
    let (levels, order) = selection(ranking);
    format!("SELECT {LISTING} {levels} ORDER BY {order} LIMIT ?3 OFFSET ?4")
}

pub fn page(tables: &Connection, player: &PlayerId, query: &Query) -> Result<CommunityReply> {
    let search = query.search.trim().to_lowercase();
    let count = format!("SELECT count(*) {}", selection(query.ranking).0);
    let listings = tables
        .prepare(&page_query(query.ranking))?
        .query_map((player, &search, query.count, query.first), listing)?
        .collect::<Result<_>>()?;
    Ok(CommunityReply::Page(Page { total: number(tables, &count, (player, &search))?, listings }))
}

pub fn load(tables: &Connection, player: &PlayerId, id: PublishedId) -> Result<CommunityReply> {
    let query = format!(
        "SELECT {LISTING}, bytes FROM published JOIN published_files USING (id) WHERE id = ?2"
    );
    let level = |row: &Row| Ok(CommunityReply::Level(listing(row)?, row.get("bytes")?));
    let found = tables.query_one(&query, (player, id.0), level).optional()?;
    Ok(found.unwrap_or(CommunityReply::Denied(Denial::NoSuchLevel(id))))
}

fn listing(row: &Row) -> Result<Listing> {
    Ok(Listing {
        id: PublishedId(row.get(0)?),
        title: row.get(1)?,
        author: row.get(2)?,
        author_name: row.get(3)?,
        fingerprint: Fingerprint(row.get(4)?),
        likes: row.get(5)?,
        is_liked: row.get(6)?,
        plays: row.get(7)?,
        clears: row.get(8)?,
        record: row.get::<_, Option<u32>>(9)?.map(Ticks),
    })
}

/// Why `player` may publish nothing more, if that is so.
pub fn denial(
    tables: &Connection,
    player: &PlayerId,
    most_each: u32,
    most_in_all: u32,
) -> Result<Option<Denial>> {
    Ok(if number(tables, "SELECT count(*) FROM barred WHERE player = ?", [player])? > 0 {
        Some(Denial::Barred)
    } else if number(tables, "SELECT count(*) FROM published WHERE author = ?", [player])?
        >= most_each
    {
        Some(Denial::TooManyOwn(most_each))
    } else if number(tables, "SELECT count(*) FROM published", ())? >= most_in_all {
        Some(Denial::TooManyInAll(most_in_all))
    } else {
        None
    })
}

pub fn add(
    tables: &Connection,
    player: &PlayerId,
    name: &str,
    level: &NewLevel,
    most_each: u32,
    most_in_all: u32,
) -> Result<CommunityReply> {
    let NewLevel { title, fingerprint, bytes } = level;
    let same = "SELECT id FROM published JOIN published_files USING (id)
        WHERE author = ? AND level = ? AND bytes = ?";
    if let Some(id) = number(tables, same, (player, fingerprint.0, bytes)).optional()? {
        return Ok(CommunityReply::Published(PublishedId(id)));
    } else if let Some(denial) = denial(tables, player, most_each, most_in_all)? {
        return Ok(CommunityReply::Denied(denial));
    }
    let insert = "INSERT INTO published (author, author_name, title, words, level)
        VALUES (?, ?, ?, ?, ?) RETURNING id";
    let words = format!("{title}\n{name}").to_lowercase();
    let id = number(tables, insert, (player, name, title, words, fingerprint.0))?;
    tables.execute("INSERT INTO published_files VALUES (?, ?)", (id, bytes))?;
    Ok(CommunityReply::Published(PublishedId(id)))
}

pub fn remove(
    tables: &Connection,
    player: &PlayerId,
    id: PublishedId,
    is_admin: bool,
) -> Result<CommunityReply> {
    match author(tables, id)? {
        None => return Ok(CommunityReply::Denied(Denial::NoSuchLevel(id))),
        Some(author) if author != *player && !is_admin => {
            return Ok(CommunityReply::Denied(Denial::NotOwn(id)));
        }
        Some(_) => {}
    }
    tables.execute("DELETE FROM published WHERE id = ?", [id.0])?;
    tables.execute("DELETE FROM published_files WHERE id = ?", [id.0])?;
    tables.execute("DELETE FROM likes WHERE id = ?", [id.0])?;
    Ok(CommunityReply::Done)
}

pub fn like(
    tables: &Connection,
    player: &PlayerId,
    id: PublishedId,
    is_liked: bool,
) -> Result<CommunityReply> {
    if author(tables, id)?.is_none() {
        return Ok(CommunityReply::Denied(Denial::NoSuchLevel(id)));
    }
    let (change, gain) = match is_liked {
        true => ("INSERT OR IGNORE INTO likes VALUES (?, ?)", 1),
        false => ("DELETE FROM likes WHERE id = ? AND player = ?", -1),
    };
    if tables.execute(change, (id.0, player))? > 0 {
        tables.execute("UPDATE published SET likes = likes + ? WHERE id = ?", (gain, id.0))?;
    }
    Ok(CommunityReply::Done)
}

pub fn count(
    tables: &Connection,
    player: &PlayerId,
    id: PublishedId,
    plays: u32,
    clears: u32,
) -> Result<CommunityReply> {
    // The play that a clear belongs to may have been lost to an outage.
    let update = "UPDATE published SET plays = max(plays + ?1, clears + ?2), clears = clears + ?2
        WHERE id = ?3 AND author != ?4";
    tables.execute(update, (plays, clears, id.0, player))?;
    Ok(CommunityReply::Done)
}

pub fn bar(tables: &Connection, player: &PlayerId, is_barred: bool) -> Result<CommunityReply> {
    let change = match is_barred {
        true => "INSERT OR IGNORE INTO barred VALUES (?)",
        false => "DELETE FROM barred WHERE player = ?",
    };
    tables.execute(change, [player])?;
    Ok(CommunityReply::Done)
}

fn author(tables: &Connection, id: PublishedId) -> Result<Option<PlayerId>> {
    let query = "SELECT author FROM published WHERE id = ?";
    tables.query_one(query, [id.0], |row| row.get(0)).optional()
}

fn number(tables: &Connection, query: &str, parameters: impl Params) -> Result<u32> {
    tables.query_one(query, parameters, |row| row.get(0))
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::store::schema;

    #[test]
    fn no_page_needs_a_sort() {
        let tables = Connection::open_in_memory().unwrap();
        schema::create(&tables, schema::MIGRATIONS).unwrap();
        for &ranking in Ranking::VARIANTS {
            let explain = format!("EXPLAIN QUERY PLAN {}", page_query(ranking));
            let mut explain = tables.prepare(&explain).unwrap();
            let steps = explain.query_map(("", "", 1, 1), |row| row.get(3)).unwrap();
            let plan: Vec<String> = steps.map(Result::unwrap).collect();
            assert!(plan.iter().all(|step| !step.contains("B-TREE")), "{ranking}: {plan:?}");
        }
    }
}
