//! The one writer of replays: recordings, found routes and best runs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::folder_of;
use super::inputs::Inputs;
use super::trace::{Field, Value};
use crate::map::{Map, StartRule, clean};
use crate::sim::RULES;

/// The fields that a written replay expects at its end.
const ENDING: [Field; 6] =
    [Field::X, Field::Y, Field::Coins, Field::Stomps, Field::Deaths, Field::Won];

/// The files that a map was read from. The default is none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paths<'a> {
    /// The map's file.
    pub map: Option<&'a Path>,
    /// The legend file that it was read with.
    pub legend: Option<&'a Path>,
}

/// The replay of `inputs` on `map`, with a copy of the map and the ending to expect. `paths` are
/// written as they are given, so they should be relative to where the text will be kept.
///
/// ```
/// use skyhop::replay::{Inputs, Paths, write};
/// use skyhop::sim::{Buttons, Ticks};
///
/// let mut inputs = Inputs::default();
/// inputs.push(Ticks(25), Buttons::RIGHT);
/// let text = write(&".@..D\n#####".parse()?, &inputs, Paths::default());
/// assert!(text.contains("\n| .@..D\n| #####\n25 right\n"));
/// assert!(text.ends_with("expect won\n"));
/// # Ok::<(), skyhop::map::ParseError>(())
/// ```
pub fn write(map: &Map, inputs: &Inputs, paths: Paths<'_>) -> String {
    let rules = if map.start.depends_on == Some(StartRule::Leftmost) { 1 } else { RULES };
    let mut text = format!("rules: {rules}\n");
    text.extend(path_lines(paths));
    text.extend(map.start.asked.map(|at| format!("at: {},{}\n", at.column, at.row)));
    text.extend(map.to_string().lines().flat_map(|line| ["| ", line, "\n"]));
    text.extend(inputs.runs().iter().map(|(ticks, buttons)| format!("{} {buttons}\n", ticks.0)));
    let state = inputs.play(map);
    text.extend(ENDING.map(|field| match field.value(&state) {
        Value::Flag(true) => format!("expect {field}\n"),
        Value::Flag(false) => format!("expect not {field}\n"),
        value => format!("expect {field} == {value}\n"),
    }));
    text
}

/// Writes that replay to `file`, whole or not at all, making its folder if need be. `paths` are as
/// they were opened, and are made relative to `file`.
pub fn save(file: &Path, map: &Map, inputs: &Inputs, paths: Paths<'_>) -> io::Result<()> {
    let is_file =
        |path: &Path| path.canonicalize().is_ok_and(|path| file.canonicalize().ok() == Some(path));
    if [paths.map, paths.legend].into_iter().flatten().any(is_file) {
        return Err(io::Error::other("the replay would overwrite its own map or legend"));
    }
    let folder = Path::new(".").join(folder_of(file));
    std::fs::create_dir_all(&folder)?;
    let folder = folder.canonicalize()?;
    let [map_path, legend] = [paths.map, paths.legend].map(|path| relative(path?, &folder));
    let complete = legend.is_some() == paths.legend.is_some();
    let paths = Paths { map: map_path.as_deref().filter(|_| complete), legend: legend.as_deref() };
    replace(file, &folder, &write(map, inputs, paths))
}

fn replace(file: &Path, folder: &Path, text: &str) -> io::Result<()> {
    // Renaming over a device or a pipe, such as /dev/stdout, would remove it.
    if file.metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(file, text);
    }
    let mut draft =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    draft.write_all(text.as_bytes())?;
    draft.persist(file)?;
    Ok(())
}

/// The way to the file `path` from `folder`, which is canonical. The file itself may be a link.
fn relative(path: &Path, folder: &Path) -> Option<PathBuf> {
    let home = Path::new(".").join(folder_of(path)).canonicalize().ok()?;
    pathdiff::diff_paths(home.join(path.file_name()?), folder)
}

/// The `map:` and `legend:` lines, or neither if one would not read back as the same path.
fn path_lines(paths: Paths<'_>) -> Option<String> {
    let line = |key: &str, path: &Path| {
        let path = path.to_str().filter(|path| clean(path) == *path && !path.contains('\\'))?;
        let is_bare = path.trim() == path && !path.starts_with('"') && !path.contains("//");
        let quote = if is_bare { "" } else { "\"" };
        Some(format!("{key}: {quote}{path}{quote}\n"))
    };
    let legend = paths.legend.map_or(Some(String::new()), |path| line("legend", path))?;
    Some(line("map", paths.map?)? + &legend)
}
