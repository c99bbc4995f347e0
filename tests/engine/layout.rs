//! Holds the shape that `docs/architecture.md` describes.

mod imports;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A module imports only from those before it.
const MODULES: [&str; 13] = [
    "frame", "map", "sim", "plain", "view", "replay", "solver", "generate", "store", "term", "app",
    "host", "cli",
];

/// Each line of code under `src/module`, with where it is. Comments may point anywhere.
fn code(module: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module);
    let files = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let lines = |file: PathBuf| {
        let text = std::fs::read_to_string(&file).unwrap();
        let lines = text.lines().zip(1..).take_while(|(line, _)| *line != "mod tests {");
        let code = lines.filter(|(line, _)| !line.trim_start().starts_with("//"));
        code.map(|(line, number)| (format!("{}:{number}", file.display()), line.to_owned()))
            .collect::<Vec<_>>()
    };
    files
        .filter(|file| file.extension().is_some_and(|extension| extension == "rs"))
        .flat_map(lines)
        .collect()
}

#[track_caller]
fn check_never_names(module: &str, forbidden: &[impl AsRef<str>]) {
    for (place, line) in code(module) {
        for name in forbidden.iter().map(AsRef::as_ref) {
            assert!(!line.contains(name), "{place}: `{module}` must not use `{name}`");
        }
    }
}

fn paths(modules: &[&str]) -> Vec<String> {
    modules.iter().map(|module| format!("crate::{module}")).collect()
}

#[test]
fn every_module_has_its_place_in_the_order() {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap();
    for name in entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        assert!(MODULES.contains(&&*name) || name == "lib.rs" || name == "main.rs", "src/{name}");
    }
}

#[test]
fn imports_go_one_way() {
    for (place, module) in MODULES.iter().enumerate() {
        check_never_names(module, &paths(&MODULES[place + 1..]));
        // Either of these would hide an import from this test.
        check_never_names(module, &["crate::{", "super::super"]);
    }
}

#[test]
fn files_do_not_import_each_other_in_a_circle() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files: BTreeMap<PathBuf, String> = BTreeMap::new();
    for (place, line) in MODULES.into_iter().flat_map(code) {
        let file = Path::new(place.rsplit_once(':').unwrap().0).strip_prefix(&source).unwrap();
        files.entry(file.to_owned()).or_default().extend([&line, "\n"]);
    }
    let sources = imports::Sources::new(files);
    let circles: Vec<String> =
        MODULES.into_iter().filter_map(|module| sources.circle(module)).collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn term_knows_nothing_of_the_game() {
    check_never_names("term", &paths(&MODULES[1..9]));
}

#[test]
fn the_simulation_and_the_generator_have_no_floats() {
    check_never_names("generate", &["f32", "f64", "HashMap", "HashSet"]);
    check_never_names("sim", &["f32", "f64", "HashMap", "HashSet", "ratatui"]);
}

#[test]
fn what_a_player_runs_reads_no_clock_and_does_no_io() {
    for module in ["frame", "sim", "plain", "view", "solver", "generate", "term", "app"] {
        check_never_names(
            module,
            &[
                "Instant::now",
                "SystemTime",
                "std::fs",
                "std::io",
                "std::env",
                "std::thread",
                "anyhow",
            ],
        );
    }
}
