//! Which file of `src/` imports from which, read from the text of the code.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The parts of a path in the crate, such as `["app", "screens", "title"]`.
type Parts = Vec<String>;

/// Each file's code, by its module's path.
pub struct Sources(BTreeMap<Parts, Source>);

struct Source {
    /// What each `use` brings in, by the name that it has here.
    names: BTreeMap<String, Parts>,
    /// Every path that the code needs. A name that is only passed on with `pub use` is not one.
    needs: Vec<Parts>,
}

impl Sources {
    /// Takes each file's path under `src/`, and its code with no comments.
    pub fn new(files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<str>)>) -> Self {
        let module = |file: &Path| -> Parts {
            let file = file.with_extension("");
            let parts = file.iter().map(|part| part.to_str().unwrap().to_owned());
            parts.filter(|part| part != "mod").collect()
        };
        let files = files.into_iter();
        Sources(files.map(|(file, code)| (module(file.as_ref()), read(code.as_ref()))).collect())
    }

    /// One circle of imports among the files of `module`, if there is any.
    pub fn circle(&self, module: &str) -> Option<String> {
        let mut imports: BTreeMap<&Parts, BTreeSet<&Parts>> = (self.0.iter())
            .filter(|(file, _)| file[0] == module)
            .map(|(file, source)| {
                let homes = source.needs.iter().filter_map(|path| self.home(file, path));
                (file, homes.filter(|&home| home != file).collect())
            })
            .collect();
        // Files that import nothing are peeled off, until every one that is left leads to another.
        while let Some(leaf) = (imports.iter())
            .find(|(_, homes)| homes.iter().all(|home| !imports.contains_key(home)))
            .map(|(&file, _)| file)
        {
            imports.remove(leaf);
        }
        let mut walk = vec![*imports.keys().next()?];
        loop {
            let next = *imports[walk.last()?].iter().find(|home| imports.contains_key(*home))?;
            let seen = walk.iter().position(|&file| file == next);
            walk.push(next);
            if let Some(start) = seen {
                let names: Vec<String> = walk[start..].iter().map(|file| file.join("/")).collect();
                return Some(names.join(" -> "));
            }
        }
    }

    /// The file that defines what `path` means in `file`, if it is in this crate.
    fn home(&self, file: &Parts, path: &[String]) -> Option<&Parts> {
        let mut at = file.clone();
        for (index, part) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                _ if index == 0 => return None,
                _ => match self.0.get(&at)?.names.get(part) {
                    Some(passed_on) => return self.home(&at, passed_on),
                    None => break,
                },
            }
        }
        self.0.get_key_value(&at).map(|(home, _)| home)
    }
}

fn read(code: &str) -> Source {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut names, mut rest) = (BTreeMap::new(), String::new());
    let mut needs = Vec::new();
    // A path in `pub(in ...)` says who may use an item, and imports nothing.
    let code =
        code.replace("pub(in crate::", "pub(in_crate_").replace("pub(in super::", "pub(in_super_");
    let mut lines = code.lines().map(str::trim);
    while let Some(line) = lines.next() {
        match line.split_once("use ").filter(|(before, _)| {
            before.is_empty() || (before.starts_with("pub") && before.matches(' ').count() == 1)
        }) {
            Some((visibility, tree)) => {
                let mut tree = tree.to_owned();
                while !tree.ends_with(';') {
                    tree.push_str(lines.next().unwrap_or(";"));
                }
                for (name, path) in leaves(&tree) {
                    needs.extend(visibility.is_empty().then(|| path.clone()));
                    names.insert(name, path);
                }
            }
            None if line.ends_with(';') && line.split(' ').any(|word| word == "mod") => {}
            None => rest.extend([line, "\n"]),
        }
    }
    for path in rest.split(|letter| !is_word(letter) && letter != ':') {
        let parts: Parts = path.trim_matches(':').split("::").map(str::to_owned).collect();
        needs.extend(names.get(&parts[0]).cloned());
        needs.extend((parts.len() > 1).then_some(parts));
    }
    Source { names, needs }
}

/// Each name in the tree of a `use`, with its whole path.
fn leaves(tree: &str) -> Vec<(String, Parts)> {
    let (mut stems, mut leaves) = (vec![String::new()], Vec::new());
    for piece in tree.split_inclusive(['{', '}', ',', ';']) {
        let (text, mark) = piece.split_at(piece.len() - 1);
        let path = format!("{}{}", stems.last().unwrap(), text.trim());
        if mark == "{" {
            stems.push(path);
            continue;
        } else if !text.trim().is_empty() {
            let (path, alias) = path.split_once(" as ").unwrap_or((&path, ""));
            let parts: Parts =
                path.trim_end_matches("::self").split("::").map(Into::into).collect();
            let name = if alias.is_empty() { parts.last().unwrap() } else { alias };
            leaves.push((name.to_owned(), parts));
        }
        stems.truncate(stems.len() - usize::from(mark == "}"));
    }
    leaves
}

#[test]
fn circles_are_found_however_they_are_written() {
    let circle = |top: &str, a: &str, b: &str| {
        Sources::new([("m/mod.rs", top), ("m/a.rs", a), ("m/b.rs", b)]).circle("m")
    };
    let both = Some("m/a -> m/b -> m/a".to_owned());
    assert_eq!(circle("", "use super::b::B;", "use crate::m::{\na::{self, A},\n};"), both);
    assert_eq!(circle("pub use a::A;", "fn f() { super::b::g() }", "use super::A;"), both);
    assert_eq!(circle("pub use a::A;\nstruct M;", "use super::M;", "use super::A;"), None);
    let through_the_top = Some("m -> m/a -> m".to_owned());
    assert_eq!(circle("pub use a::A;\nstruct M(A);", "use super::M;", ""), through_the_top);
    assert_eq!(circle("mod a;\nfn f() { a::g() }", "use super::f;", ""), through_the_top);
}
