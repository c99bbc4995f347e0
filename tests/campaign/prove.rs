//! Records the proofs of some levels, checks them, and says how hard each level is.
//!
//! It reads `maps/` as it runs, so a changed level needs no new build.

#[allow(dead_code, reason = "the tests use the rest")]
mod proofs;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;
use std::{fs, io};

use clap::Parser;
use proofs::{Level, Verdict, require, require_none, seconds, with_every_proof};
use skyhop::map::Medals;
use skyhop::replay::{self, Inputs, Paths};
use skyhop::solver::lint::{star_for, suggested_medals};
use skyhop::solver::pilot::{Furthest, Pilot};
use skyhop::solver::{Budget, Options, RouteFinder, Target, solve};

/// Record the proofs of campaign levels in tests/campaign, and check them
#[derive(Parser)]
struct Args {
    /// A file in maps/, or the start of the names of some, such as 2-3 or 5 [default: all]
    levels: Vec<String>,
    /// Record nothing, and check what is stored
    #[arg(long)]
    check: bool,
    /// Record only the scripts of plain keys
    #[arg(long)]
    keys: bool,
    /// Write the suggested medals and star time into the map's header
    #[arg(long)]
    set_times: bool,
    /// Write only the star time
    #[arg(long, conflicts_with = "set_times")]
    set_star: bool,
}

/// So many of a level's hardest strokes are named.
const HARDEST: usize = 3;

fn main() -> ExitCode {
    let args = Args::parse();
    let is_named = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_it = |word: &String| name.starts_with(word.rsplit('/').next().unwrap_or(word));
        args.levels.is_empty() || args.levels.iter().any(is_it)
    };
    let paths: Vec<_> = Level::paths().into_iter().filter(is_named).collect();
    let mut all_hold = !paths.is_empty();
    if paths.is_empty() {
        eprintln!("no file in maps/ starts with {}", args.levels.join(" or "));
    }
    for path in paths {
        println!("{}", path.display());
        if let Err(faults) = prove(path, &args) {
            println!("  FAILS\n    {faults}");
            all_hold = false;
        }
    }
    ExitCode::from(u8::from(!all_hold))
}

fn prove(path: PathBuf, args: &Args) -> Verdict {
    let mut level = Level::load(path)?;
    if !args.check {
        let recorders = [record_script, record_wary, record_everything, record_expert];
        let recorders = &recorders[..if args.keys { 2 } else { 4 }];
        require_none(recorders.iter().filter_map(|record| record(&level).err()))?;
    }
    let times = describe(&level)?;
    if args.set_times || args.set_star {
        set_header(&level, &times[usize::from(args.set_star)..])
            .map_err(|error| error.to_string())?;
        level = Level::load(level.path)?;
    }
    macro_rules! faults {
        ($($module:ident::$proof:ident,)*) => {[$(
            proofs::$module::$proof(&level)
                .map_err(|fault| format!("{}:\n    {fault}", stringify!($proof).replace('_', " "))),
        )*]};
    }
    require_none(with_every_proof!(faults).into_iter().filter_map(Result::err))
}

fn record_everything(level: &Level) -> Verdict {
    let report = solve(&level.map, Options { all_coins: true, ..Options::default() });
    let furthest = level.place(report.furthest);
    require(report.end.is_won(), format!("the solver gets no further than {furthest}"))?;
    let missed = |&at| format!("the solver does not get what is at {}", level.place(at));
    require_none(report.missed_coins.iter().map(missed))?;
    let mut state = skyhop::sim::State::new(&level.map);
    let route = RouteFinder::new(&level.map).route(&state, Target::Everything, Budget::default());
    let route = route.ok_or("the solver gets every coin, but not every gem")?;
    for buttons in route.ticks() {
        if skyhop::sim::step(&level.map, &mut state, buttons).died {
            let place = level.place(state.player.tile());
            return Err(format!("to take everything, the solver has to die at {place}"));
        }
    }
    save(level, "replay", &route)
}

fn record_script(level: &Level) -> Verdict {
    let pilot = Pilot::new(&level.map);
    let script = pilot.careful().map_err(|Furthest(at)| {
        let why = match pilot.hasty() {
            Ok(_) => "what follows needs exact timing, or is a drop of over 3 with no coin in it",
            Err(_) => "even with exact timing they do not win",
        };
        format!("careful plain keys get no further than {}: {why}", level.place(at))
    })?;
    fs::write(level.proof("keys"), script.to_string()).map_err(|error| error.to_string())
}

/// The safest of a new wary script, the careful one and the one that is stored.
fn record_wary(level: &Level) -> Verdict {
    let new = Pilot::new(&level.map).wary().ok();
    let scripts = level.wary_script().into_iter().chain(new).chain(level.script());
    let judged = scripts
        .filter(|script| script.play(&level.map, |_, _| {}).is_won())
        .map(|script| (script.sloppily(&level.map).deaths, script));
    let (_, script) = judged.min_by(|one, other| one.0.total_cmp(&other.0)).ok_or("no script")?;
    fs::write(level.proof("wary.keys"), script.to_string()).map_err(|error| error.to_string())
}

/// The quickest of the expert's route, the solver's, the script's and the one that is stored.
fn record_expert(level: &Level) -> Verdict {
    let report = solve(&level.map, Options::default());
    let solved =
        Some(report.route().clone()).filter(|_| report.end.is_won() && report.end.deaths == 0);
    let typed = level.script().ok().map(|script| script.inputs(&level.map));
    let typed = typed.filter(|route| route.play(&level.map).is_won());
    let routes = Pilot::new(&level.map).expert().into_iter().chain(solved).chain(typed);
    let route = routes.min_by_key(Inputs::length).ok_or("no expert's route was found")?;
    match level.recorded_win("star.replay") {
        Ok(stored) if stored.tick <= route.length() => Ok(()),
        _ => save(level, "star.replay", &route),
    }
}

fn save(level: &Level, extension: &str, route: &Inputs) -> Verdict {
    let paths = Paths { map: Some(&level.path), legend: None };
    replay::save(&level.proof(extension), &level.map, route, paths).map_err(|it| it.to_string())
}

/// Prints the level's times and its difficulty. Gives the lines of header that suit it.
fn describe(level: &Level) -> Result<Vec<String>, String> {
    let script = level.script()?;
    let end = script.play(&level.map, |_, _| {});
    require(end.is_won(), format!("the script ends at {}", level.place(end.player.tile())))?;
    let Medals { gold, silver, bronze } = suggested_medals(end.tick);
    let expert = level.recorded_win("star.replay")?.tick;
    let star = star_for(expert).min(gold - Duration::from_millis(500)).as_secs_f64();
    let [gold, silver, bronze] = [gold, silver, bronze].map(|time| time.as_secs());
    let times = vec![format!("medals: {gold} {silver} {bronze}"), format!("star: {star}")];
    let (time, strokes) = (seconds(end.tick), script.strokes.len());
    println!(
        "  plain keys take {time:.2} s in {strokes} strokes, an expert {:.2} s",
        seconds(expert)
    );
    println!("  suggested: {}", times.join(", "));

    let mut sloppy = level.wary_script()?.sloppily(&level.map);
    println!("  a sloppy player dies {:.2} times", sloppy.deaths);
    sloppy.hazards.sort_by_key(|hazard| hazard.window);
    for hazard in sloppy.hazards.iter().take(HARDEST) {
        let (place, window) = (level.place(hazard.at), hazard.window.as_millis());
        println!("    {place}: {window} ms in which to {}", hazard.stroke);
    }
    Ok(times)
}

/// Puts `lines` after the level's name, in place of any that have the same keys.
fn set_header(level: &Level, lines: &[String]) -> io::Result<()> {
    let key = |line: &str| line.split_once(':').map(|(key, _)| key.to_owned());
    let text = fs::read_to_string(&level.path)?;
    let is_kept = |line: &&str| lines.iter().all(|new| key(new) != key(line));
    let mut kept: Vec<&str> = text.lines().filter(is_kept).collect();
    let after = |name| kept.iter().position(|line| key(line).as_deref() == Some(name));
    let place = after("medals").or(after("theme")).or(after("name")).map_or(0, |line| line + 1);
    kept.splice(place..place, lines.iter().map(String::as_str));
    fs::write(&level.path, kept.join("\n") + "\n")
}
