//! Answers the editor's requests, one after another.

use super::shelf::{Edition, Shelf};
use crate::app::{DeskReply, DeskRequest, Listed, Opened};
use crate::host::digest::hex_digest;
use crate::map::{Document, Legend, LoadError, Map, clean};

/// A new level, which fills a window of 80x24 but for a margin.
const NEW_LEVEL: &str = include_str!("new.map");
pub const FIRST_STEPS: &str =
    "Click a tile below and draw, or use the arrows and type its glyph. Tab plays.";
/// The first line of unsaved work, which goes on with a [`Version`].
const BEGUN_FROM: &str = "// Unsaved work, begun from ";

pub struct Desk<S> {
    pub shelf: S,
    open: Option<OpenLevel>,
}

/// A stored text, once it is read.
pub enum Reading {
    /// It is in skyhop's own form, and so can be saved over.
    Own(Document),
    /// It is in another tool's.
    Foreign(Box<Map>),
}

struct OpenLevel {
    name: String,
    /// The editor's idea of what is saved.
    saved: Document,
    /// The stored text that the author's work began from, and so may replace.
    version: Version,
    has_unsaved: bool,
}

/// Tells one stored text from another, and from none.
#[derive(Clone, PartialEq, Eq)]
struct Version(String);

impl<S: Shelf> Desk<S> {
    pub fn new(shelf: S) -> Self {
        Desk { shelf, open: None }
    }

    pub async fn serve(&mut self, request: DeskRequest) -> DeskReply {
        match request {
            DeskRequest::List => DeskReply::Listed(self.list().await),
            DeskRequest::Delete(name) => DeskReply::Listed(self.delete(&name).await),
            DeskRequest::Create => DeskReply::Opened(self.create().await.map(Box::new)),
            DeskRequest::Open(name) => DeskReply::Opened(self.open(name).await.map(Box::new)),
            DeskRequest::Keep(document) => DeskReply::Kept(self.keep(&document).await),
            DeskRequest::Save(document) if self.is_changed().await => {
                _ = self.keep(&document).await;
                DeskReply::Conflict
            }
            DeskRequest::Save(document) | DeskRequest::Overwrite(document) => {
                let saved = self.save(&document).await;
                _ = self.keep(&document).await;
                DeskReply::Saved(saved.map(|()| document))
            }
        }
    }

    /// Whether someone else has changed the open level. If it cannot be read, they may have. If it
    /// is gone, there is nothing of theirs to lose.
    pub async fn is_changed(&self) -> bool {
        let Some(open) = &self.open else { return false };
        match self.shelf.read(&open.name, Edition::Saved).await {
            Ok(text) => text.is_some() && Version::of(text.as_deref()) != open.version,
            Err(_) => true,
        }
    }

    /// The name of the open level, if it has work that is kept but not saved.
    pub fn unsaved(&self) -> Option<&str> {
        self.open.as_ref().filter(|open| open.has_unsaved).map(|open| &*open.name)
    }

    /// Opens `saved` as the level `name`, whose stored text is `stored`.
    pub async fn begin(
        &mut self,
        name: String,
        saved: Document,
        stored: Option<&str>,
    ) -> Result<Opened, String> {
        let legend = self.shelf.legend(&name).map_err(first_line)?;
        let copy = self.shelf.read(&name, Edition::Unsaved).await?;
        let recovered = copy.as_deref().and_then(|copy| {
            let (version, text) = copy.strip_prefix(BEGUN_FROM)?.split_once('\n')?;
            Some((Version(version.to_owned()), Document::read(text, &legend)?))
        });
        let (version, unsaved) = recovered.filter(|(_, unsaved)| *unsaved != saved).unzip();
        let (version, has_unsaved) = (version.unwrap_or(Version::of(stored)), unsaved.is_some());
        self.open =
            Some(OpenLevel { name: name.clone(), saved: saved.clone(), version, has_unsaved });
        Ok(Opened { name, saved, unsaved, note: None })
    }

    /// What the editor can make of `text`, which is stored as `name`.
    pub fn read(&self, name: &str, text: &str) -> Result<Reading, LoadError> {
        let legend = self.shelf.legend(name)?;
        match (Document::read(text, &legend), self.shelf.parse(name, text)) {
            _ if text.trim().is_empty() => Ok(Reading::Own(new_level(name, &legend))),
            (Some(document), Ok(map)) if document.holds(&map) => Ok(Reading::Own(document)),
            (_, Ok(map)) => Ok(Reading::Foreign(map.into())),
            // The editor can put right what is wrong with the tiles, but not a doubt that they are tiles.
            (Some(document), Err(LoadError::Invalid(_))) if document.write().1.is_err() => {
                Ok(Reading::Own(document))
            }
            (_, Err(error)) => Err(error),
        }
    }

    async fn list(&self) -> Result<Vec<Listed>, String> {
        let mut names = self.shelf.names().await?;
        names.sort_by(|one, other| natord::compare(one, other));
        let mut levels = Vec::new();
        for name in names {
            let unsaved = self.shelf.read(&name, Edition::Unsaved).await.ok().flatten();
            let has_unsaved = unsaved.is_some();
            let text = match unsaved {
                None => self.shelf.read(&name, Edition::Saved).await.ok().flatten(),
                unsaved => unsaved,
            };
            levels.push(Listed { name, title: text.as_deref().and_then(title), has_unsaved });
        }
        Ok(levels)
    }

    async fn delete(&self, name: &str) -> Result<Vec<Listed>, String> {
        self.shelf.remove(name, Edition::Unsaved).await?;
        self.shelf.remove(name, Edition::Saved).await?;
        self.list().await
    }

    async fn create(&mut self) -> Result<Opened, String> {
        let names = self.shelf.names().await?;
        // Some file systems take a capital for the same name.
        let is_taken = |name: String| names.iter().any(|known| known.eq_ignore_ascii_case(&name));
        let number = (1..).find(|&number| !is_taken(self.shelf.new_name(number))).unwrap_or(0);
        let name = self.shelf.new_name(number);
        let legend = self.shelf.legend(&name).map_err(first_line)?;
        let text = new_level(&format!("My Level {number}"), &legend).write().0;
        self.shelf.remove(&name, Edition::Unsaved).await?;
        self.shelf.write(&name, Edition::Saved, text).await?;
        Ok(Opened { note: Some(FIRST_STEPS.to_owned()), ..self.open(name).await? })
    }

    async fn open(&mut self, name: String) -> Result<Opened, String> {
        let text = self.shelf.read(&name, Edition::Saved).await?;
        let text = text.ok_or_else(|| format!("{} is no longer there.", clean(&name)))?;
        match self.read(&name, &text).map_err(first_line)? {
            Reading::Own(document) => self.begin(name, document, Some(&text)).await,
            // Saving then asks first, as it does over any text that the editor was not given.
            Reading::Foreign(map) => {
                let legend = self.shelf.legend(&name).map_err(first_line)?;
                self.begin(name, Document::of_map(&map, &legend), None).await
            }
        }
    }

    async fn save(&mut self, document: &Document) -> Result<(), String> {
        let Some(open) = &mut self.open else { return Ok(()) };
        let text = document.write().0;
        let version = Version::of(Some(&text));
        self.shelf.write(&open.name, Edition::Saved, text).await?;
        (open.saved, open.version) = (document.clone(), version);
        Ok(())
    }

    async fn keep(&mut self, document: &Document) -> Result<(), String> {
        let Some(open) = &mut self.open else { return Ok(()) };
        let is_unsaved = *document != open.saved;
        if is_unsaved {
            let text = format!("{BEGUN_FROM}{}\n{}", open.version.0, document.write().0);
            self.shelf.write(&open.name, Edition::Unsaved, text).await?;
        } else {
            self.shelf.remove(&open.name, Edition::Unsaved).await?;
        }
        open.has_unsaved = is_unsaved;
        Ok(())
    }
}

impl Version {
    fn of(text: Option<&str>) -> Self {
        Version(text.map_or_else(|| "nothing".to_owned(), hex_digest))
    }
}

/// A level to start from, named after `name`.
pub fn new_level(name: &str, legend: &Legend) -> Document {
    let mut document =
        Document::of_map(&NEW_LEVEL.parse().expect("the new level is a map"), legend);
    let stem = std::path::Path::new(name).file_stem().unwrap_or_default();
    // Any text will do for a name.
    _ = document.set_value("name", &stem.to_string_lossy());
    document
}

/// It is only for a list, so the rest of the text is not read.
fn title(text: &str) -> Option<String> {
    let mut entries = text.lines().filter_map(|line| line.split_once(':'));
    let (_, title) = entries.find(|(key, _)| key.trim().eq_ignore_ascii_case("name"))?;
    Some(clean(title.trim()))
}

fn first_line(error: LoadError) -> String {
    error.lines().swap_remove(0)
}
