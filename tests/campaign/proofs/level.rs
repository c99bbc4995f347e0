//! A level's file, and the files of its proofs.

use std::fs;
use std::path::{Path, PathBuf};

use skyhop::map::{Legend, Map, Tile, TilePos};
use skyhop::replay::Replay;
use skyhop::sim::{Events, State};
use skyhop::solver::pilot::Script;

pub struct Level {
    /// Such as `1-1-first-steps`.
    pub name: String,
    pub path: PathBuf,
    pub map: Map,
}

impl Level {
    /// The files in `maps/`, in order.
    pub fn paths() -> Vec<PathBuf> {
        let files = fs::read_dir("maps").expect("this is run from the project's top folder");
        let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
        paths.retain(|path| !path.file_name().unwrap().as_encoded_bytes().starts_with(b"."));
        paths.sort();
        paths
    }

    pub fn load(path: PathBuf) -> Result<Self, String> {
        let map = Map::load(&path, &Legend::default()).map_err(|error| error.to_string())?;
        Ok(Level { name: path.file_stem().unwrap().to_string_lossy().into_owned(), path, map })
    }

    /// Its world, and its place in that.
    pub fn number(&self) -> Option<(usize, usize)> {
        let mut numbers = self.name.split('-').map(|part| part.parse().ok());
        Some((numbers.next()??, numbers.next()??))
    }

    pub fn is_bonus(&self) -> bool {
        self.number().is_some_and(|(_, number)| number == 7)
    }

    pub fn proof(&self, extension: &str) -> PathBuf {
        Path::new("tests/campaign").join(format!("{}.{extension}", self.name))
    }

    pub fn script(&self) -> Result<Script, String> {
        self.stored_script("keys")
    }

    /// The script that a sloppy player follows, which must be a win with no death.
    pub fn wary_script(&self) -> Result<Script, String> {
        let script = self.stored_script("wary.keys")?;
        let end = script.play(&self.map, |_, _| {});
        let fault = format!("the wary script ends at {}", self.place(end.player.tile()));
        (end.is_won() && end.deaths == 0).then_some(script).ok_or(fault)
    }

    fn stored_script(&self, extension: &str) -> Result<Script, String> {
        let path = self.proof(extension);
        let text = fs::read_to_string(&path).map_err(|it| format!("{}: {it}", path.display()))?;
        text.parse::<Script>().map_err(|error| error.to_string())
    }

    /// Each tick of the script, up to the win.
    pub fn ticks(&self) -> Result<Vec<(State, Events)>, String> {
        let mut ticks = Vec::new();
        self.script()?.play(&self.map, |state, events| ticks.push((state.clone(), events)));
        Ok(ticks)
    }

    /// The end of a stored replay, which must be a win with no death.
    pub fn recorded_win(&self, extension: &str) -> Result<State, String> {
        let path = self.proof(extension);
        let replay = Replay::load(&path, &Legend::default()).map_err(|error| error.to_string())?;
        let end = replay.inputs.play(&self.map);
        match end.deaths {
            _ if replay.map.fingerprint() != self.map.fingerprint() => Err("is of another map"),
            _ if !end.is_won() => Err("does not win"),
            0 => Ok(end),
            _ => Err("has a death"),
        }
        .map_err(|fault| format!("{} {fault}", path.display()))
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        let row = |row| (0..self.map.width()).map(move |column| TilePos::new(column, row));
        (0..self.map.height()).flat_map(row).map(|at| self.map.tile(at))
    }

    /// Where `at` is in the level's file, for a message.
    pub fn place(&self, at: TilePos) -> String {
        format!("{}:{}:{}", self.path.display(), self.map.place(at).line, at.column + 1)
    }
}
