//! A folder that the binary works in, and that goes when it is dropped.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::SKYHOP;

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    /// One that holds `files`, each a name and a text.
    pub fn with(files: &[(&str, &str)]) -> Scratch {
        let scratch = Scratch::new();
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = super::command(program, self.0.path());
        command.args(arguments);
        command
    }

    pub fn skyhop(&self, arguments: &[&str]) -> Command {
        self.command(SKYHOP, arguments)
    }

    /// The binary, with its data in `data`.
    pub fn game(&self, arguments: &[&str]) -> Command {
        self.skyhop(&[arguments, &["--data-dir", "data"]].concat())
    }

    /// A shell script, in which `$0` is the binary.
    pub fn shell(&self, script: &str) -> Command {
        self.command("sh", &["-c", script, SKYHOP])
    }
}
