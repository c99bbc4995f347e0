//! Walls and shafts, on a terminal that reports no key releases.

use crate::plain_keys::{check, within};
use crate::player::*;

/// A shaft `width` wide and 12 high. On each side its top is a ledge of that many tiles, with
/// spikes beyond; or with 0, the wall goes on up.
fn shaft(width: usize, ledges: [usize; 2]) -> String {
    let row = |side: &dyn Fn(usize) -> String, inside: String| {
        let left: String = side(ledges[0]).chars().rev().collect();
        format!("{left}{inside}{}\n", side(ledges[1]))
    };
    let air = ".".repeat(width);
    let over = |beyond: &'static str| {
        move |ledge: usize| match ledge {
            0 => "X".repeat(12),
            _ => ".".repeat(ledge) + &beyond.repeat(12 - ledge),
        }
    };
    let wall = |_| "X".repeat(12);
    row(&over("."), air.clone()).repeat(9)
        + &row(&over("^"), air.clone())
        + &row(&wall, air.clone()).repeat(11)
        + &row(&wall, air[1..].to_owned() + "@")
        + &"X".repeat(24 + width)
}

/// Taps jump to a steady beat until the player stands no lower than `ledge`, and then stops.
#[track_caller]
fn check_climb(player: &mut Player, beat: u64, ledge: f64, what: &str) {
    let (start, deaths) = (player.clock, player.state().deaths);
    while !(player.state().player.is_grounded() && player.y() <= ledge) {
        let time = player.clock - start;
        assert!(time < 15_000, "{what}, every {beat} ms, {:?}: {}", player.repeat, player.y());
        if time.is_multiple_of(beat) {
            player.tap(JUMP);
        }
        player.wait(10);
    }
    let (y, now_deaths) = (player.wait(1500).y(), player.state().deaths);
    assert_eq!((y, now_deaths), (ledge, deaths), "{what}, every {beat} ms, {:?}", player.repeat);
}

#[test]
fn tapping_jump_climbs_a_shaft_and_lands_on_its_ledge() {
    let mut seed = 0;
    for width in 1..=5 {
        for ledges in [[0, 12], [12, 0], [12, 12], [0, 2], [2, 2]] {
            for (beat, repeat) in (250..=600).step_by(50).zip(REPEATS.iter().cycle().skip(width)) {
                seed += 1;
                let player = &mut Player::typing(&shaft(width, ledges), *repeat, seed);
                if seed % 3 > 0 {
                    player.tap(RIGHT).wait(100);
                }
                check_climb(player, beat, 10.0, &format!("{width} wide, {ledges:?}, {seed}"));
            }
        }
    }
}

#[test]
fn a_shaft_that_is_run_into_is_climbed_at_any_beat() {
    let map = [
        "......X...............\n".repeat(7),
        "......X...X###########\n".repeat(4),
        "..........X###########\n".repeat(2),
        "@.........X###########\n######################".to_owned(),
    ];
    for beat in (250..=600).step_by(70) {
        check(&map.concat(), |player| check_climb(player.hold(RIGHT).wait(2000), beat, 7.0, ""));
    }
}

#[test]
fn tapping_jump_at_a_step_goes_over_it() {
    for beat in [250, 350, 450] {
        check(&step_of(4), |player| {
            player.hold(RIGHT).wait(900).tap(JUMP).wait(beat).tap(JUMP).wait(800);
            within(player, player.x(), 9.0..=18.0);
        });
    }
}

#[test]
fn a_shaft_is_climbed_with_one_direction_and_then_jump_alone() {
    for width in 1..=4 {
        for reaction in [150, 250, 400] {
            let (walls, inside) = (format!("X{}X\n", ".".repeat(width)), ".".repeat(width - 1));
            check(&format!("goal: top\n{}X{inside}@X\nXXXXXX", walls.repeat(20)), |player| {
                player.tap(RIGHT).wait(100).tap(JUMP).wait(100);
                for jumps in 0.. {
                    assert!(
                        jumps < 30,
                        "{:?}: stuck in a shaft of {width}, at {}",
                        player.repeat,
                        player.y()
                    );
                    player.until(|state| state.player.wall.is_some() || state.is_won());
                    if player.wait(reaction).state().is_won() {
                        break;
                    }
                    player.tap(JUMP).wait(if width == 1 { 30 } else { 140 });
                }
            });
        }
    }
}

/// A pit, a floor, and a step of crates `height` high.
fn step_of(height: usize) -> String {
    format!("{}........@X........\n....##############", ".........X........\n".repeat(height - 1))
}

#[test]
fn a_double_tap_of_jump_at_a_step_goes_over_it() {
    for gap in [150, 190, 220] {
        check(&step_of(3), |player| {
            player.hold(RIGHT).wait(900).tap(JUMP).wait(gap).tap(JUMP).wait(800);
            within(player, player.x(), 9.0..=18.0);
        });
    }
}

#[test]
fn a_wall_jump_with_no_other_wall_is_only_a_short_kick() {
    check(&step_of(12), |player| {
        player.tap(RIGHT).wait(100).tap(JUMP).wait(800).tap(JUMP).wait(2000);
        within(player, player.x(), 6.0..=7.0);
    });
}
