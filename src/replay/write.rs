//! The one writer of replays: recordings, found routes and best runs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::inputs::Inputs;
use super::script::Script;
use super::source::Prefer;
use super::trace::{Field, Value};
use crate::map::file::{self, MOST_BYTES, folder_of, full_path};
use crate::map::{Legend, Map, StartRule, clean};
use crate::sim::RULES;

/// The fields that a written replay expects at its end.
const ENDING: [Field; 6] =
    [Field::X, Field::Y, Field::Coins, Field::Stomps, Field::Deaths, Field::Won];

/// The longest text that can still be read back once a command has added its checksum.
const LONGEST: usize = MOST_BYTES - 64;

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
    let mut text = without_ending(map, inputs, paths);
    let state = inputs.play(map);
    text.extend(ENDING.map(|field| match field.value(&state) {
        Value::Flag(true) => format!("expect {field}\n"),
        Value::Flag(false) => format!("expect not {field}\n"),
        value => format!("expect {field} == {value}\n"),
    }));
    text
}

/// The replay of a game that is known to be won. It is not played again, which could hold up a
/// server's other games, and so the win is all that it expects.
pub(crate) fn write_win(map: &Map, inputs: &Inputs) -> String {
    without_ending(map, inputs, Paths::default()) + "expect won\n"
}

fn without_ending(map: &Map, inputs: &Inputs, paths: Paths<'_>) -> String {
    let rules = if map.start.depends_on == Some(StartRule::Leftmost) { 1 } else { RULES };
    let mut text = format!("rules: {rules}\n");
    text.extend(path_lines(paths));
    text.extend(map.start.asked.map(|at| format!("at: {},{}\n", at.column, at.row)));
    text.extend(map.to_string().lines().flat_map(|line| ["| ", line, "\n"]));
    text.extend(inputs.runs().iter().map(|(ticks, buttons)| format!("{} {buttons}\n", ticks.0)));
    text
}

/// Writes the replay of [`write()`] to `file`, whole or not at all, making its folder if need be.
/// `paths` are as they were opened, and are made relative to `file`.
///
/// It replaces only a replay that it wrote, and that nobody has edited. For any other file the
/// error is [`io::ErrorKind::AlreadyExists`].
pub fn save(file: &Path, map: &Map, inputs: &Inputs, paths: Paths<'_>) -> io::Result<()> {
    let is_file =
        |path: &Path| path.canonicalize().is_ok_and(|path| file.canonicalize().ok() == Some(path));
    if [paths.map, paths.legend].into_iter().flatten().any(is_file) {
        return Err(io::Error::other("the replay would overwrite its own map or legend"));
    }
    let text = text_for(file, map, inputs, paths)?;
    let holds_something = file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    if holds_something && !(1..=RULES).any(|rules| is_as_written(file, rules)) {
        let why = "the file exists, and is not a replay that skyhop wrote and nobody has edited";
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, why));
    }
    file::write_whole(file, |mut file| file.write_all(text.as_bytes()))
}

/// What [`save`] writes. It is never too long to be read back.
pub(crate) fn text_for(
    file: &Path,
    map: &Map,
    inputs: &Inputs,
    paths: Paths<'_>,
) -> io::Result<String> {
    std::fs::create_dir_all(folder_of(file))?;
    let folder = folder_of(file).canonicalize()?;
    let [map_path, legend] = [paths.map, paths.legend].map(|path| relative(path?, &folder));
    let complete = legend.is_some() == paths.legend.is_some();
    let paths = Paths { map: map_path.as_deref().filter(|_| complete), legend: legend.as_deref() };

    let mut text = write(map, inputs, paths);
    if text.len() > LONGEST && path_lines(paths).is_some() {
        text = text.split_inclusive('\n').filter(|line| !line.starts_with('|')).collect();
    }
    match text.len() <= LONGEST {
        true => Ok(text),
        false => Err(io::Error::other("the replay would be larger than the limit of 16 MiB")),
    }
}

/// Whether `file` is, line for line, what skyhop wrote before replays had a checksum.
pub(crate) fn is_unedited_from_first_release(file: &Path) -> bool {
    is_as_written(file, 1)
}

/// Whether `file` is, line for line, what [`save`] writes under these `rules`.
fn is_as_written(file: &Path, rules: u32) -> bool {
    let Ok(text) = file::read(file) else { return false };
    let rewritten = || {
        let script = Script::parse(&text).ok()?;
        let map = script.source.map(Prefer::Copy, folder_of(file), &Legend::default()).ok()?;
        Some(write(&map, &script.inputs(), Paths::default()))
    };
    let mut lines = text.lines();
    let is_path = |line: &&str| line.starts_with("map: ") || line.starts_with("legend: ");
    lines.next() == Some(&format!("rules: {rules}"))
        && rewritten().is_some_and(|again| lines.skip_while(is_path).eq(again.lines().skip(1)))
}

/// The way to the file `path` from `folder`, which is canonical. The file itself may be a link.
fn relative(path: &Path, folder: &Path) -> Option<PathBuf> {
    let real = folder_of(path).canonicalize().ok()?.join(path.file_name()?);
    // The way through a linked folder is kept only if a folder's legend depends on it.
    let is_same = Legend::files_for(&real) == Legend::files_for(path);
    let way = if is_same { real } else { full_path(path).ok()? };
    pathdiff::diff_paths(way, folder).filter(|_| path.is_file())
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
