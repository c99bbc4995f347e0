//! Opens the file that `skyhop edit` is given, whatever form it has and whether or not it is there.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::files::Files;
use super::shelf::Shelf;
use super::work::{Desk, FIRST_STEPS, Reading, new_level};
use crate::app::Opened;
use crate::map::text::shown;
use crate::map::{Document, Map, file};

impl Desk<Files> {
    /// Opens the file `path`, or a new level to save there. With no such file, `built_in` is the
    /// text of the level that `path` names, if it names one.
    pub fn open_file(&mut self, path: &Path, built_in: Option<&str>) -> anyhow::Result<Opened> {
        let name =
            path.to_str().with_context(|| format!("the name {} is not UTF-8", shown(path)))?;
        ensure!(!path.exists() || path.is_file() || path.is_dir(), "{} is not a file", shown(path));
        let stored = path.exists().then(|| file::read(path)).transpose()?;
        let (target, document, note) = match (&stored, built_in) {
            (None, None) => (
                name.to_owned(),
                new_level(name, &self.shelf.legend(name)?),
                Some(FIRST_STEPS.to_owned()),
            ),
            (None, Some(text)) => self.import(path, &text.parse()?, Some(text))?,
            (Some(text), _) => match self.read(name, text)? {
                Reading::Own(document) => (name.to_owned(), document, None),
                Reading::Foreign(map) => self.import(path, &map, None)?,
            },
        };
        let stored = stored.as_deref().filter(|_| target == name);
        let opened =
            pollster::block_on(self.begin(target, document, stored)).map_err(|why| anyhow!(why))?;
        Ok(Opened { note, ..opened })
    }

    /// Gives the name of a new file beside `path`, `map` as it would be written there, and a note.
    fn import(
        &mut self,
        path: &Path,
        map: &Map,
        text: Option<&str>,
    ) -> anyhow::Result<(String, Document, Option<String>)> {
        let stem = path.with_extension("").to_string_lossy().into_owned();
        let mut names =
            [format!("{stem}.map")].into_iter().chain((2..).map(|n| format!("{stem}-{n}.map")));
        let name =
            names.find(|name| Path::new(name).symlink_metadata().is_err()).unwrap_or_default();
        // The new file must read rightly with no option.
        self.shelf.legend = None;
        let legend = self.shelf.legend(&name)?;
        let own = text.and_then(|text| Document::read(text, &legend)).filter(|own| own.holds(map));
        let note = format!(
            "This is a copy of {}. It will be saved as {}.",
            shown(path),
            shown(name.as_ref())
        );
        Ok((name, own.unwrap_or_else(|| Document::of_map(map, &legend)), Some(note)))
    }
}
