//! The world map, what opens when, the shop and full runs, on a made-up campaign of six worlds.

use std::sync::Arc;

use skyhop::app::{Level, LevelId, Request, Setup, Start};
use skyhop::map::LevelNumber;
use skyhop::sim::Ticks;
use skyhop::store::{Job, PlayerId, Record};

use crate::player::*;
use crate::screens::{LONG, escape, win};

/// Holding right wins it, with its ten coins. Its width sets its records apart.
fn built_in(world: u8, level: u8) -> Level {
    let gem = if level < 6 { "*" } else { "." };
    let ground = "#".repeat(usize::from(15 + 7 * world + level));
    let map = format!("name: Place\nmedals: 2 5 9\nstar: 1\n@{gem}ooooooooooD\n{ground}");
    Level::with_id(LevelId::Campaign(LevelNumber { world, level }), map.parse().unwrap())
}

/// A player who has finished these levels, each in four seconds and with every coin.
fn having_finished(numbers: &str) -> Setup {
    let levels = (1..=6).flat_map(|world| (1..=7).map(move |level| built_in(world, level)));
    let mut setup = Setup::new(Start::Title, Arc::new(levels.collect()));
    for level in setup.levels.iter().filter(|level| numbers.contains(&level.title()[..3])) {
        let record = Record { time: Ticks(240), coins: 10, gems: 0 };
        setup.profile.as_mut().unwrap().records.insert(level.map().fingerprint(), record);
    }
    Setup { player: Some(PlayerId::Local), ..setup }
}

fn on_the_map(setup: Setup) -> Player {
    let mut player = Player::new(setup);
    player.send(ENTER);
    player
}

fn go_to<'a>(player: &'a mut Player, number: &str) -> &'a mut Player {
    for _ in 0..42 {
        if !player.screen().contains(&format!("> {number}")) {
            player.send(RIGHT);
        }
    }
    player.sees(&format!("> {number}"))
}

/// The levels that the map lets the player start.
fn open_after(finished: &str) -> String {
    let mut player = on_the_map(having_finished(finished));
    go_to(&mut player, "1-1").terminal = None;
    let mut open = Vec::new();
    for _ in 0..42 {
        if let Some((level, _)) = player.send(ENTER).app.playing() {
            open.push(level.title()[..3].to_owned());
            player.send("q");
        }
        player.send(RIGHT);
    }
    open.join(" ")
}

/// A new game with all that `player` has saved.
fn next_visit(player: &mut Player, mut setup: Setup) -> Player {
    let profile = setup.profile.as_mut().unwrap();
    for request in player.app.take_requests() {
        match request {
            Request::Store(Job::SaveFeat(name, feat)) => _ = profile.feats.insert(name, feat),
            Request::Store(Job::SaveSetting { name, value }) => {
                profile.settings.insert(name, value);
            }
            _ => {}
        }
    }
    on_the_map(setup)
}

#[test]
fn the_first_sixteen_levels_are_open_from_the_start() {
    assert_eq!(open_after(""), "1-1 1-2 1-3 1-4 2-1 2-2 2-3 2-4 3-1 3-2 3-3 3-4 4-1 4-2 4-3 4-4");
}

#[test]
fn one_level_of_a_world_can_be_skipped_on_the_way_to_its_boss() {
    assert!(open_after("2-1 2-2").contains("2-4 3-1"));
    assert!(open_after("2-1 2-2 2-4").contains("2-4 2-5 3-1"));
    assert!(open_after("2-1 2-2 2-4 2-5").contains("2-4 2-5 2-6 3-1"));
}

#[test]
fn a_new_world_waits_for_every_boss_before_it() {
    assert!(open_after("1-6 3-6 4-6").ends_with("4-6"));
    assert!(open_after("1-6 2-6 3-6 4-6").ends_with("4-6 5-1 5-2"));
    assert!(open_after("1-6 2-6 3-6 4-6 5-6").ends_with("5-6 6-1 6-2"));
}

#[test]
fn the_last_gem_of_a_world_opens_its_bonus_level() {
    let mut setup = having_finished("1-1 1-2 1-3 1-4");
    setup.profile.as_mut().unwrap().records.values_mut().for_each(|record| record.gems = 1);
    let mut player = on_the_map(setup);
    go_to(player.sees("[1 S]<>").sees("<> 4/30"), "1-7").sees("You have 4 of 5.");
    win(player.send(LEFT).send(LEFT).send(ENTER)).sees("You found the gem!").send("q");
    let has_gem = |request| matches!(request, Request::Store(Job::SaveRun(run)) if run.gems == 1);
    assert!(player.app.take_requests().any(has_gem));
    win(go_to(&mut player, "1-7").sees("[?]").send(ENTER)).sees("> Play again");
}

#[test]
fn the_star_is_offered_once_gold_is_won() {
    let mut player = Player::new(playing(&format!("star: 5\nmedals: 7 8 9\n{LONG}")));
    win(player.sees("gold 0:07.00").tap(LEFT).wait(1500)).sees("gold; star at 0:05.00");
    win(player.send("r").sees("star 0:05.00")).sees("Medal  star");
}

#[test]
fn a_locked_level_says_what_opens_it_on_the_map_and_in_the_list() {
    let mut player = on_the_map(having_finished("1-1 1-6"));
    go_to(&mut player, "1-5").sees("#5#").sees("Finish 2 more of the levels before it");
    go_to(&mut player, "5-1").sees("Beat the boss of world 2").send("\t").sees("locked");
    assert!(player.send(ENTER).sees("Not yet!").app.playing().is_none());
}

#[test]
fn the_map_shows_progress_and_opens_at_the_level_to_play_next() {
    let mut player = on_the_map(having_finished("1-1 1-2"));
    player.sees("World 1: The Meadow").sees("2/42 levels").sees("[1 S]").sees("[3]").sees("> 1-3");
    player.send(LEFT).sees("best 0:04.00 silver").sees("$ 10/10").sees("gold 0:02.00");
    player.send(DOWN).sees("World 2: The Dunes").sees("> 2-1").send(UP).send(UP).sees("> 6-1");
    assert_eq!(player.wait(5000).app.deadline(), None);
}

#[test]
fn a_click_selects_a_level_and_another_plays_it() {
    let mut player = on_the_map(having_finished(""));
    let screen = player.screen();
    let mut rows = screen.lines().zip(1..);
    let (x, y) = rows.find_map(|(row, y)| Some((row.find("[3]")? + 2, y))).unwrap();
    let click = format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m");
    player.send(&click).sees("> 1-3").send(&click);
    assert_eq!(player.app.playing().unwrap().0.title(), "1-3 Place");
}

#[test]
fn a_boss_tells_its_line_and_leads_to_the_next_world() {
    let mut player = on_the_map(having_finished("1-1 1-2 1-3 1-4 1-5"));
    win(player.sees("The stars have gone out").send(ENTER)).sees("Bramble was only cross");
    player.sees("> Go on").send(ENTER).sees("> 2-1").sees("runs on under the sand");
    player.send(UP).sees("Bramble was only cross");
}

#[test]
fn a_win_before_a_locked_level_leads_to_the_map() {
    let mut player = on_the_map(having_finished(""));
    win(go_to(&mut player, "4-4").send(ENTER)).send(ENTER).sees("> 4-5").sees("Locked.");
}

#[test]
fn the_ending_follows_the_last_boss() {
    let mut player = on_the_map(having_finished("1-6 2-6 3-6 4-6 5-6 6-1 6-2 6-3 6-4"));
    win(go_to(&mut player, "6-6").send(ENTER)).sees("> Go on").send(ENTER);
    player.wait(15_000).sees("The end").sees("10 of 42 levels").sees("1 gold  9 silver");
    assert_eq!(player.app.deadline(), None);
    player.send(ENTER).sees("up the chimney go the stars");
}

#[test]
fn the_map_fits_every_window_with_any_levels_missing() {
    for (window, seed) in [(24, 8), (40, 13), (80, 24), (120, 40), (200, 50)].into_iter().zip(0..) {
        let (mut setup, mut random) = (having_finished("1-1 2-6"), fastrand::Rng::with_seed(seed));
        Arc::make_mut(&mut setup.levels).retain(|_| random.u64(0..5) <= seed);
        let mut player = on_the_map(Setup { window: window.into(), ..setup });
        for key in [RIGHT, DOWN, DOWN, LEFT, UP, "\x1b[F", "\x1b[H"] {
            assert!(player.send(key).sees("(oo)").screen().is_ascii());
        }
        player.send("fq").send("cjq").send("\tq").sees("(oo)");
    }
}

#[test]
fn other_maps_are_listed_apart_from_the_campaign() {
    let mut setup = having_finished("");
    Player::new(having_finished("")).does_not_see("More levels");
    Arc::make_mut(&mut setup.levels).push(level(LONG));
    let mut player = Player::new(setup);
    while !player.screen().contains("> More levels") {
        player.sees("More levels").send(DOWN);
    }
    win(player.send(ENTER).sees("> Long").send(ENTER)).sees("> Play again");
}

#[test]
fn coins_buy_a_colour_once_and_it_stays_on() {
    let setup = || having_finished("1-1 1-2 1-3");
    let mut player = on_the_map(setup());
    player.sees("$ 30 to spend").send("cjj\r").wait(20).sees("takes $ 20 more").send("k\r");
    player.wait(20).sees("$ 5 to spend").send("k\rj\r").wait(20).sees("$ 5 to spend");
    assert_eq!(player.wait(5000).app.deadline(), None);
    next_visit(&mut player, setup()).send("c").sees("$ 5 to spend").sees("mint       worn");
}

#[test]
fn the_status_line_names_the_medal_to_go_for() {
    let mut player = on_the_map(having_finished(""));
    player.send(ENTER).send(LEFT).sees("gold 0:02.00").wait(2100).sees("silver 0:05.00");
    let mut player = on_the_map(having_finished("1-1"));
    player.send(LEFT).send(ENTER).send(LEFT).sees("gold 0:02.00").wait(2100).sees("best 0:04.00");
}

#[test]
fn a_checkpoint_shows_the_gap_to_the_best_run() {
    let mut player = Player::new(playing(&LONG.replace("@......", "@.....!")));
    let to_the_flag = |player: &mut Player, pause| {
        player.tap(LEFT).wait(pause).hold(RIGHT).until(|state| state.checkpoint.column == 6);
    };
    to_the_flag(&mut player, 1000);
    win(player.does_not_see("on your best")).send("r");
    to_the_flag(&mut player, 2000);
    player.sees(" +1.0").sees("on your best").release().wait(3000).does_not_see("on your best");
    to_the_flag(player.send("r"), 700);
    player.sees(" -0.");
}

/// Plays the levels of a full run from the present one, and gives the time that they took.
fn run_through(player: &mut Player, levels: usize) -> Ticks {
    (0..levels).fold(Ticks::ZERO, |sum, _| {
        let won = player.hold(RIGHT).until(|state| state.is_won()).state().won_at().unwrap();
        player.release().wait(200).send(ENTER);
        sum + won
    })
}

#[test]
fn a_full_run_has_one_clock_and_a_record_with_splits() {
    let setup = || having_finished("1-1 1-2 1-3 1-4");
    let mut player = on_the_map(setup());
    player.send("fj\r").sees("Open all of its levels first").wait(5000).send("k\r");
    let wasted = player.sees("6 levels on one clock").send(LEFT).wait(3000).state().tick;
    let first = wasted + run_through(player.send("r"), 6);
    player.sees(&format!("The Meadow in {first}")).sees("Your first").sees("1-6 Place");

    let mut player = next_visit(&mut player, setup());
    player.send("f").sees(&first.to_string()).send(ENTER);
    let second = run_through(&mut player, 1);
    let second = second + run_through(player.sees("1 of 6").sees(" -"), 5);
    player.sees(&format!("A new best, by {}", first - second));
    escape(player.wait(500)).sees("Full run").sees(&second.to_string());
}

#[test]
fn a_full_run_that_was_single_stepped_sets_no_record() {
    let mut player = on_the_map(having_finished("1-1 1-2 1-3 1-4"));
    run_through(player.send("f\ro.por"), 6);
    escape(player.sees("no record").wait(500)).sees("6 levels         -");
}
