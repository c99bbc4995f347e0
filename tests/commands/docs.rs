//! Runs the examples in the README and in `docs/`. A fence's first word says what it holds, and a
//! second word is the name of the file that the page's sessions find it in.

use std::path::{Path, PathBuf};

use skyhop::map::{Legend, Map};
use skyhop::replay::Replay;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([root.join("README.md")]);
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// What `script` prints, errors included.
fn shell(script: &str, folder: &Path) -> String {
    let binaries = Path::new(crate::common::SKYHOP).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let output = crate::common::command("sh", folder)
        .env("PATH", path)
        .args(["-c", &format!("exec 2>&1; {script}")])
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

fn run_examples(page: &Path, text: &str, with_python: bool) {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, page) = (scratch.path(), page.display());
    std::fs::write(folder.join("skyhop_env.py"), include_str!("../../docs/skyhop_env.py")).unwrap();
    for block in text.split("```").skip(1).step_by(2) {
        let (fence, body) = block.split_once('\n').unwrap();
        let (language, name) = fence.split_once(' ').unwrap_or((fence, "example"));
        let file = folder.join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(&file, body).unwrap();
        let legend = Legend::default();
        match language {
            "map" => {
                _ = Map::load(&file, &legend).unwrap_or_else(|error| panic!("{page}: {error}"))
            }
            "legend" => _ = Legend::load(&file).unwrap_or_else(|error| panic!("{page}: {error}")),
            "replay" => {
                _ = Replay::load(&file, &legend).unwrap_or_else(|error| panic!("{page}: {error}"))
            }
            "console" => {
                for exchange in format!("\n{body}").split("\n$ ").skip(1) {
                    let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
                    if with_python || !command.starts_with("python3") {
                        assert_eq!(
                            shell(command, folder).trim_end(),
                            expected.trim_end(),
                            "{page}: {command}"
                        );
                    }
                }
            }
            // These wait for a player, so only their commands and options can be tried here.
            "sh" => {
                let commands =
                    body.lines().flat_map(|line| line.split(" #").next().unwrap().split("&& "));
                for command in commands.filter(|command| command.starts_with("skyhop")) {
                    if cfg!(feature = "ssh") || !command.starts_with("skyhop serve") {
                        let call = command.split(['>', '|']).next().unwrap();
                        let help = shell(&format!("{call} --help"), folder);
                        assert!(
                            help.contains("Usage:") && !help.starts_with("error"),
                            "{page}: {command}\n{help}"
                        );
                    }
                }
            }
            _ => {}
        }
    }
}

#[test]
fn examples_do_what_they_say() {
    pages().iter().for_each(|(page, text)| run_examples(page, text, false));
}

#[test]
#[ignore = "needs python3 and gymnasium"]
fn python_examples_do_what_they_say() {
    let with_python = pages().into_iter().filter(|(_, text)| text.contains("$ python3"));
    with_python.for_each(|(page, text)| run_examples(&page, &text, true));
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let Some((file, section)) = link.split_once('#') else {
        return page.with_file_name(link).exists();
    };
    let file = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|mark: char| !mark.is_alphanumeric() && mark != '-', "")
    };
    let text = std::fs::read_to_string(file).unwrap_or_default();
    text.lines().any(|line| line.starts_with('#') && anchor(line) == section)
}

#[test]
fn links_lead_somewhere_and_the_readme_lists_every_page() {
    let pages = pages();
    let readme = &pages.last().unwrap().1;
    for (page, text) in &pages {
        for link in text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            assert!(link.contains("://") || leads_somewhere(page, link), "{page:?}: {link}");
        }
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || readme.contains(&format!("(docs/{name})")), "{name}");
    }
}
