//! Lists the files in `maps/` for `src/map/campaign.rs`, so that a new one joins the campaign.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=maps");
    let mut entries = Vec::new();
    for entry in fs::read_dir("maps")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        // Editors keep hidden files beside the one that is open.
        if name.ends_with(".map") && !name.starts_with('.') {
            let (world, level) = number(&name)
                .ok_or_else(|| format!("maps/{name} must be named as 1-5-its-name.map is"))?;
            entries.push((world, level, name));
        }
    }
    entries.sort();
    if let Some([(.., one), (.., other)]) =
        entries.windows(2).find(|pair| (pair[0].0, pair[0].1) == (pair[1].0, pair[1].1))
    {
        return Err(format!("maps/{one} and maps/{other} have the same number").into());
    }
    let line = |(world, level, name): &(u8, u8, String)| {
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/maps/\", {name:?})");
        format!("(LevelNumber {{ world: {world}, level: {level} }}, include_str!({path})),\n")
    };
    let list = format!("&[\n{}]", entries.iter().map(line).collect::<String>());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("campaign.rs"), list)?)
}

fn number(name: &str) -> Option<(u8, u8)> {
    let mut numbers = name.split('-').map(|part| part.parse().ok());
    Some((numbers.next()??, numbers.next()??))
}
