//! The commands that print an answer and end.

use std::time::Duration;

use tokio::time::timeout;

use super::command::{Errand, Suspect};
use super::community::{FILE_NAME, Member, Refusal, Submission};
use super::terminal::Terminal;
use crate::app::{LONGEST_NAME, MOST_MAP_BYTES};
use crate::map::{LoadError, Place};
use crate::store::{Listing, PlayerId, Query};

/// How long a map may take to arrive.
const SENDING_TIME: Duration = Duration::from_secs(60);
/// How many levels are loaded at a time, so that others' jobs get their turn in the store.
const PAGE: u32 = 500;

/// Lines for standard error.
pub struct Failure(pub Vec<String>);

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let point_at = |(Place { line, column }, what): &(Place, String)| {
            format!("  {FILE_NAME}:{line}:{column}: {what}")
        };
        Failure(match &refusal {
            Refusal::Invalid(LoadError::Invalid(error)) => {
                let verdict = format!("{FILE_NAME}: invalid");
                error.render(false).lines().map(str::to_owned).chain([verdict]).collect()
            }
            Refusal::Impossible { remarks } | Refusal::Unknown { remarks, .. } => {
                let verdict = format!("{FILE_NAME}: {refusal}");
                [verdict].into_iter().chain(remarks.iter().map(point_at)).collect()
            }
            _ => vec![format!("skyhop: {refusal}")],
        })
    }
}

/// Runs `errand`, and gives its standard output.
pub async fn run(
    errand: Errand,
    member: &Member,
    terminal: &mut Terminal,
) -> Result<Vec<u8>, Failure> {
    let text = match errand {
        Errand::Get(id) => return Ok(member.load(id).await?.1),
        Errand::Publish => publish(member, terminal).await?,
        Errand::Levels(search) => list(member, search).await?,
        Errand::Remove(id) => member.remove(id).await.map(|()| format!("Removed level {id}\n"))?,
        Errand::Bar { suspect, is_barred } => {
            let fingerprint = match suspect {
                Suspect::Fingerprint(fingerprint) => fingerprint,
                Suspect::AuthorOf(id) => match member.load(id).await?.0.author {
                    PlayerId::Key(fingerprint) => fingerprint,
                    PlayerId::Local => return Err(Refusal::Guest.into()),
                },
            };
            member.bar(&fingerprint, is_barred).await?;
            format!("{} {fingerprint}\n", if is_barred { "Barred" } else { "Unbarred" })
        }
    };
    Ok(text.into())
}

async fn publish(member: &Member, terminal: &mut Terminal) -> Result<String, Failure> {
    member.may_publish()?;
    let Ok(Some(bytes)) = timeout(SENDING_TIME, terminal.read_to_end(MOST_MAP_BYTES)).await else {
        let advice = "skyhop: no whole map came within a minute; run: ssh HOST publish < FILE";
        return Err(Failure(vec![advice.to_owned()]));
    };
    let refusal = match member.publish(Submission { bytes: bytes.clone(), proof: None }).await {
        Ok(id) => return Ok(format!("Published as level {id}\n")),
        Err(refusal) => refusal,
    };
    // Only in the editor can its author show that it can be finished.
    let draft = match &refusal {
        Refusal::Unknown { title, .. } => member.keep_as_draft(title, &bytes).await.ok(),
        _ => None,
    };
    let mut failure = Failure::from(refusal);
    failure.0.extend(draft.map(|name| format!("It is kept as your draft \"{name}\", under Make.")));
    Err(failure)
}

async fn list(member: &Member, search: String) -> Result<String, Refusal> {
    let mut listings: Vec<Listing> = Vec::new();
    for first in (0..).step_by(PAGE as usize) {
        let query = Query { search: search.clone(), first, count: PAGE, ..Query::default() };
        let page = member.browse(query).await?;
        // One that is published meanwhile pushes those that were seen onto the next page.
        let last = listings.last().map(|listing| listing.id);
        listings
            .extend(page.listings.into_iter().filter(|it| last.is_none_or(|last| it.id < last)));
        if first + PAGE >= page.total {
            break;
        }
    }
    let mut table = line("ID", "Author", ["Plays", "Clear", "Record", "Likes"], "Title");
    for some in listings.chunks(PAGE as usize) {
        table.extend(some.iter().map(|level| {
            let figures = level.figures();
            line(
                &level.id.to_string(),
                &level.author_name,
                figures.each_ref().map(String::as_str),
                &level.title,
            )
        }));
        tokio::task::yield_now().await;
    }
    Ok(table)
}

/// The title comes last, since only it can hold a space.
fn line(id: &str, author: &str, [plays, clear, record, likes]: [&str; 4], title: &str) -> String {
    format!(
        "{id:<6} {author:<LONGEST_NAME$} {plays:>6} {clear:>5} {record:>8} {likes:>5}  {title}\n"
    )
}
