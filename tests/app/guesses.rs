//! What plain keys do after a jump, when nothing tells whether the direction is still held.

use skyhop::map::{Map, Tile};
use skyhop::sim::{Buttons, Kind, Length, Side, State, step, things_near};
use strum::IntoEnumIterator;

use crate::plain_keys::{check, check_on_floor, drift, floor, is_full_jump, within};
use crate::player::*;

/// A floor 20 tiles long, and then `beyond` on the player's row and on the floor's.
fn ledge(beyond: [&str; 2]) -> String {
    format!("@{}{}\n{}{}", ".".repeat(19), beyond[0], "#".repeat(20), beyond[1])
}

/// Runs, jumps, and lets go of every key. It returns at the landing.
fn run_on_a_guess(player: &mut Player) -> &mut Player {
    player.hold(RIGHT).wait(1000).tap(JUMP).flight();
    player
}

fn stop(player: &mut Player) -> &mut Player {
    player.until(|state| Side::of(state.player.velocity.x).is_none())
}

#[test]
fn a_guess_runs_on_for_a_second_and_a_half() {
    check_on_floor(|player| {
        let landed = run_on_a_guess(player).clock;
        let ran = stop(player).clock - landed;
        within(player, ran as f64, 1400.0..=1500.0);
        let slid = drift(player, 2000);
        within(player, slid, 0.0..=0.0);
    });
}

#[test]
fn a_guess_stops_short_of_a_pit_and_of_spikes() {
    for beyond in [["", "......#########"], ["^^", "###############"]] {
        check(&ledge(beyond), |player| {
            run_on_a_guess(player).wait(3000);
            assert_eq!(player.state().deaths, 0);
            within(player, player.x(), 19.3..=20.2);
        });
    }
}

#[test]
fn a_guess_takes_a_step_down_of_2_tiles_but_not_of_3_nor_one_that_it_would_overshoot() {
    for (depth, length, y) in [(2, 22, 3.0), (3, 22, 1.0), (2, 2, 1.0)] {
        let below = format!("{}{}", ".".repeat(20), "#".repeat(length));
        let map = ledge(["", &".".repeat(30)]) + &"\n.".repeat(depth - 1) + "\n" + &below;
        check(&map, |player| {
            run_on_a_guess(player).wait(3000);
            assert_eq!((player.y(), player.state().deaths), (y, 0), "{depth} deep");
        });
    }
}

#[test]
fn a_guess_stops_2_tiles_short_of_a_baddy() {
    for walker in [19, 22, 25, 28] {
        let text = format!("@{}W......X\n{}", ".".repeat(walker), "#".repeat(walker + 9));
        let map: Map = text.parse().unwrap();
        check(&text, |player| {
            let landed = run_on_a_guess(player).x();
            let state = stop(player).state();
            let body = state.player.rect();
            let near = things_near(&map, state, body.grown(Length::tiles(30)));
            let baddy = near.iter().find(|thing| thing.kind == Kind::Walker).unwrap();
            if player.x() > landed + 0.2 {
                within(player, tiles(baddy.rect.left - body.right), 2.0..=30.0);
                assert_eq!(player.wait(950).state().deaths, 0);
            }
        });
    }
}

#[test]
fn a_guess_knows_ice_belts_crumbles_water_switches_and_locks() {
    let gap = ".".repeat(20);
    for (above, floor, furthest) in [
        ("", "_____", 25.3),
        ("", ">>>>>>", 22.5),
        ("", "%%%%%", 20.3),
        ("", "~~~~~~~~~~~~", 20.3),
        ("..Y", "############", 22.0),
        ("K.L", "############", 21.7),
        ("+....^", "############", 25.0),
        (".........U", "############", 25.0),
    ] {
        check(&format!("{}\n{gap}{gap}", ledge([above, floor])), |player| {
            let state = stop(run_on_a_guess(player)).wait(950).state();
            assert!(state.deaths == 0 && state.player.is_grounded(), "{above} {floor}");
            within(
                player,
                player.x(),
                17.0..=furthest + if floor.starts_with('>') { 4.0 } else { 0.0 },
            );
        });
    }
}

#[test]
fn a_guess_runs_on_over_crumbles_to_firm_ground() {
    check(&format!("@\n{}{}###..............", "#".repeat(9), "%".repeat(12)), |player| {
        assert_eq!(run_on_a_guess(player).wait(3000).state().deaths, 0);
        within(player, player.x(), 21.0..=24.3);
    });
}

#[test]
fn holding_a_direction_and_tapping_jump_swims_across_and_gets_out() {
    let pool = format!("XXXX{}XXXXXXXXXXXXXXXXXXXXXXXX\n", "~".repeat(25));
    let map = format!(".\n.\n@\n{}{}", pool.repeat(5), "X".repeat(53));
    for beat in [300, 450, 700] {
        check(&map, |player| {
            player.hold(RIGHT).until(|state| state.player.is_swimming).wait(100);
            for strokes in 0.. {
                assert!(strokes * beat < 9000, "{beat}: {} {}", player.x(), player.y());
                if player.tap(JUMP).wait(beat).x() > 29.0 {
                    break;
                }
            }
        });
    }
}

#[test]
fn a_jump_within_a_second_of_the_end_of_a_guess_leaps_at_full_speed() {
    for wait in [100, 500, 960] {
        check(&ledge(["", ".......#########"]), |player| {
            is_full_jump(stop(run_on_a_guess(player)).wait(wait).tap(JUMP), 7.5);
            assert_eq!(player.state().deaths, 0);
        });
    }
}

#[test]
fn a_later_jump_or_one_after_another_key_goes_straight_up() {
    let straight_up = |player: &mut Player| {
        let (length, _) = player.tap(JUMP).flight();
        within(player, length, 0.0..=0.0);
    };
    check(&floor(), |player| {
        straight_up(stop(run_on_a_guess(player)).wait(1100));
        straight_up(stop(run_on_a_guess(player)).tap(DOWN).wait(300));
        // A brake in the air ends the leap too.
        player.hold(RIGHT).wait(1000).tap(JUMP).wait(300).tap(LEFT).flight();
        straight_up(player.wait(200));
    });
}

#[test]
fn holding_a_direction_and_tapping_jump_always_makes_way() {
    for first_jump in [100, 450, 1000] {
        for pause in [30, 900] {
            check(&floor(), |player| {
                player.hold(RIGHT).wait(first_jump);
                for _ in 0..3 {
                    is_full_jump(player.tap(JUMP), 7.5);
                    player.wait(pause);
                }
            });
        }
    }
}

#[test]
fn the_status_line_shows_a_guess() {
    let mut player = Player::new(playing(&floor()));
    player.hold(RIGHT).wait(1000).does_not_see("auto-run");
    player.tap(JUMP).wait(1500).sees("auto-run >>");
    player.tap(DOWN).wait(100).does_not_see("auto-run");
}

/// A runway, and then stretches of every kind of tile at random heights.
fn random_map(random: &mut fastrand::Rng) -> Option<(String, Map)> {
    let glyphs: Vec<char> = Tile::iter().map(Tile::glyph).filter(|&glyph| glyph != '@').collect();
    let mut rows = vec![vec!['.'; 50]; 11];
    rows[4][0] = '@';
    let (mut column, mut height) = (random.usize(11..17), 5);
    rows[5][..column].fill('#');
    while column < 45 {
        let stretch = column..column + random.usize(1..6);
        let ground = if random.bool() { '#' } else { *random.choice(&glyphs)? };
        rows[height][stretch.clone()].fill(ground);
        if random.bool() {
            let above = height.saturating_sub(*random.choice(&[1, 1, 1, 2, 4])?);
            rows[above][random.usize(stretch.clone())] = *random.choice(&glyphs)?;
        }
        column = stretch.end;
        height = height.saturating_add_signed(*random.choice(&[0, 0, 0, 1, 2, 3, -1])?).min(10);
        height = height.max(2);
    }
    let text = rows.iter().map(String::from_iter).collect::<Vec<_>>().join("\n");
    let map = text.parse().ok()?;
    Some((text, map))
}

/// Watches for a death, or a drop of 3 tiles.
struct Harm {
    floor: Length,
    deaths: u32,
}

impl Harm {
    fn from(state: &State) -> Harm {
        Harm { floor: state.player.feet.y, deaths: state.deaths }
    }

    fn has_come(&mut self, state: &State) -> bool {
        let dropped = state.player.feet.y - self.floor >= Length::tiles(3);
        if state.player.is_grounded() {
            self.floor = state.player.feet.y;
        }
        dropped || state.deaths > self.deaths
    }
}

/// Whether a player who lets go now comes to rest, and is still unharmed a second later.
fn is_safe_to_stop(map: &Map, mut state: State) -> bool {
    let (mut harm, mut rested) = (Harm::from(&state), 0);
    for _ in 0..150 {
        step(map, &mut state, Buttons::NONE);
        if harm.has_come(&state) {
            return false;
        }
        rested += u32::from(rested > 0 || Side::of(state.player.velocity.x).is_none());
        if rested > 60 && state.player.is_grounded() {
            return true;
        }
    }
    false
}

#[test]
fn where_stopping_was_safe_a_guess_costs_no_death_and_no_drop() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut guesses = 0;
    for seed in 0..1200 {
        let Some((text, map)) = random_map(&mut random) else { continue };
        let player = &mut Player::typing(&text, REPEATS[seed % 4], seed as u64);
        player.hold(RIGHT).wait(900).tap(JUMP).wait(100);
        let limit = player.clock + 3000;
        while !player.state().player.is_grounded() && player.clock < limit {
            player.wait(1);
        }
        let landing = player.state().clone();
        if landing.deaths > 0 || landing.is_won() || !is_safe_to_stop(&map, landing.clone()) {
            continue;
        }
        // The guess, and then a second at rest.
        let (mut harm, mut last_moved) = (Harm::from(&landing), player.clock);
        while player.clock < last_moved + 950 && !player.state().is_won() {
            assert!(!harm.has_come(player.wait(4).state()), "{seed}:\n{text}");
            if player.speed() != 0.0 {
                last_moved = player.clock;
            }
        }
        guesses += u32::from(player.x() > tiles(landing.player.feet.x) + 1.0);
    }
    assert!(guesses > 200, "only {guesses} guesses ran on");
}
