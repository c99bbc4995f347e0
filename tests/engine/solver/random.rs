//! The proof against random play, on random maps of every tile.

use std::collections::HashSet;
use std::ops::Range;

use fastrand::Rng;
use skyhop::map::{Fight, Map, Tile};
use skyhop::sim::{Buttons, State, step};
use skyhop::solver::{Budget, Options, Reach, Verdict, solve};
use strum::IntoEnumIterator;

/// A small map with strokes of a few kinds of tile. Some are nearly empty, so that limits matter.
fn random_map(random: &mut Rng, size: usize) -> Map {
    let (width, height) = (random.usize(4..size), random.usize(3..size * 2 / 3));
    let mut grid = vec![vec![Tile::Sky; width]; height];
    let all: Vec<Tile> = Tile::iter().filter(|&tile| tile != Tile::Start).collect();
    let mut palette = vec![Tile::Crate; 3];
    palette.extend([Tile::Earth, Tile::Spikes].into_iter().filter(|_| random.bool()));
    palette.extend((0..random.usize(..6)).map(|_| all[random.usize(..all.len())]));
    for _ in 0..random.usize(..=width * height / 4) / random.usize(1..8) {
        let tile = palette[random.usize(..palette.len())];
        let (length, upright) = (random.usize(1..8) / random.usize(1..4) + 1, random.u8(..3) == 0);
        let (x, y) = (random.usize(..width), random.usize(..height));
        for along in 0..length {
            let (x, y) = if upright { (x, y + along) } else { (x + along, y) };
            grid[y.min(height - 1)][x.min(width - 1)] = tile;
        }
    }
    let (x, y) = (random.usize(..width), random.usize(1..height));
    (grid[y - 1][x], grid[y][x]) = (Tile::Start, Tile::Crate);
    let goal = ["top", "right", "left", "bottom", "coins"][random.usize(..5)];
    let fight = Fight::iter().nth(random.usize(..Fight::iter().len())).unwrap();
    let row = |tiles: &Vec<Tile>| tiles.iter().map(|tile| tile.glyph()).collect::<String>() + "\n";
    let rows: String = grid.iter().map(row).collect();
    let (boss, sign) = (Tile::Boss.glyph(), Tile::Sign.glyph());
    let rows = rows.replacen(boss, ".", rows.matches(boss).count().saturating_sub(1));
    let says = "say: Hello\n".repeat(rows.matches(sign).count());
    // A few are no map, such as one whose boss has no floor.
    let map = format!("name: random\ngoal: {goal}\nfight: {fight}\n{says}{rows}").parse();
    map.unwrap_or_else(|_| random_map(random, size))
}

/// Mostly a side and often jump, as those get furthest, and now and then any other button.
fn random_buttons(random: &mut Rng) -> Buttons {
    let odds = |button| if button == Buttons::JUMP { 66 } else { 8 };
    let others: Buttons = Buttons::all().iter().filter(|&it| random.u8(..100) < odds(it)).collect();
    others | *[Buttons::LEFT, Buttons::RIGHT].repeat(2).get(random.usize(..5)).unwrap_or(&others)
}

/// Plays at random from `start`, and checks each tick against `reach`. Each burst goes on from a
/// moment that broke new ground, which gets much further than starting over. Gives those moments.
fn explore(map: &Map, start: State, reach: &Reach, random: &mut Rng, bursts: usize) -> Vec<State> {
    let (mut moments, mut seen) = (vec![start.clone()], HashSet::new());
    for _ in 0..bursts {
        let first = if random.bool() { 0 } else { moments.len().saturating_sub(20) };
        let mut state = moments[random.usize(first..moments.len())].clone();
        let mut buttons = Buttons::NONE;
        let restlessness = random.u8(2..20);
        for tick in 0..60 {
            if tick == 0 || random.u8(..restlessness) == 0 {
                buttons = random_buttons(random);
            }
            step(map, &mut state, buttons);
            for at in state.player.rect().corners().map(|corner| corner.tile()) {
                let is_wrong = (0..map.height()).contains(&at.row) && reach.excludes(at);
                assert!(
                    !is_wrong || state.is_dead() && start.is_dead(),
                    "{at:?} is touched on\n{map}in {state:?}\nafter {start:?}"
                );
            }
            assert!(!(state.is_won() && reach.excludes_goal()), "called impossible:\n{map}");
            let player = &state.player;
            let place = (player.feet.x.0 / 1500, player.feet.y.0 / 1500);
            let rise = (player.velocity.y.0 / 600, player.footing, player.wall);
            let way = (state.progress(), state.checkpoint, state.is_dead(), player.is_boosted());
            if seen.insert((place, rise, way)) {
                moments.push(state.clone());
            }
        }
    }
    moments
}

type Proof = fn(&Map, &State) -> Reach;

fn covers_play(proof: Proof, size: usize, seeds: Range<u64>, bursts: usize) {
    let (mut impossible, mut won) = (0, 0);
    for seed in seeds.clone() {
        let random = &mut Rng::with_seed(seed);
        let map = random_map(random, size);
        let reach = proof(&map, &State::new(&map));
        let moments = explore(&map, State::new(&map), &reach, random, bursts);
        impossible += usize::from(reach.excludes_goal());
        won += usize::from(moments.iter().any(State::is_won));
        let later = random.choice(moments).unwrap();
        explore(&map, later.clone(), &proof(&map, &later), random, bursts / 4);
    }
    let maps = seeds.count();
    assert!(impossible >= maps / 40 && won > maps / 5, "{impossible} impossible and {won} won");
}

#[test]
fn play_touches_nothing_that_the_quick_proof_excludes() {
    covers_play(Reach::after, 32, 0..120, 250);
}

#[test]
fn play_touches_nothing_that_the_close_proof_excludes() {
    covers_play(Reach::closely_after, 12, 200..216, 300);
}

#[test]
#[ignore = "takes a minute or more"]
fn long_play_touches_nothing_that_either_proof_excludes() {
    covers_play(Reach::after, 40, 30_000..31_500, 600);
    covers_play(Reach::closely_after, 24, 40_000..40_060, 800);
}

#[test]
fn verdicts_hold_and_repeat() {
    for seed in 500..540 {
        let map = random_map(&mut Rng::with_seed(seed), 30);
        let options = Options { all_coins: seed % 2 == 0, budget: Budget(20_000) };
        let report = solve(&map, options);
        assert_eq!(report, solve(&map, options));
        // The search goes on even where the goal is ruled out, and owes nothing to the proof.
        let end = report.route().play(&map);
        assert!(!(end.is_won() && report.reach(&map).excludes_goal()), "called impossible:\n{map}");
        assert!(end.is_won() || !matches!(report.verdict, Verdict::Finishable(_)));
    }
}
