use ratatui::layout::Rect;
use strum::IntoEnumIterator;

use super::art::sprites::*;
use super::art::{Footing, Sprite, ThemeArt};
use super::paint::{Colour, Weight, contrast, linear_rgb};
use super::*;
use crate::map::Theme;
use crate::sim::{Buttons, step};

fn players() -> Vec<Sprite> {
    [&[STAND, BLINK, RISE, FLOAT, FALL, WALL_SLIDE], &RUN[..], DIE.frames, WIN.frames].concat()
}

fn hazards() -> Vec<Sprite> {
    let crushers = [CRUSHER, CRUSHER_WARNING, CRUSHER_DROPPING, CRUSHER_SPENT];
    [&[SPIKES, FOLLOWER_ASLEEP, FOLLOWER_WAKING], &crushers[..], WALKER.frames, FOLLOWER.frames]
        .concat()
}

/// Every paper that a sprite can be seen against.
fn backgrounds(art: &ThemeArt) -> Vec<Colour> {
    let materials = [&art.earth, &art.crates, &art.island];
    let strips = materials.into_iter().flat_map(|it| [&it.top, &it.seam, &it.body, &it.underside]);
    let things =
        [DOOR, SPRING, LIFT].into_iter().flat_map(|sprite| sprite.large).map(|(_, paint)| paint);
    let paints = strips.map(|strip| strip.paint).chain(things);
    paints.filter_map(|paint| paint.paper).chain(backdrop(art)).collect()
}

/// Every paper of the sky and the scenery.
fn backdrop(art: &ThemeArt) -> Vec<Colour> {
    let mut papers = art.sky.to_vec();
    for layer in art.scenery {
        papers.extend(layer.paint.paper);
        if let Footing::Horizon(_, bands) = layer.footing {
            papers.extend(bands);
        }
    }
    papers
}

/// How unlike two colours look: their distance in CIELAB, where 2 can just be seen.
fn difference(one: u8, other: u8) -> f32 {
    let lab = |index| {
        let [r, g, b] = linear_rgb(index);
        let xyz = [
            0.434 * r + 0.376 * g + 0.190 * b,
            0.213 * r + 0.715 * g + 0.072 * b,
            0.018 * r + 0.109 * g + 0.873 * b,
        ];
        let [x, y, z] =
            xyz.map(|part| if part > 0.009 { part.cbrt() } else { 7.787 * part + 0.138 });
        [116.0 * y, 500.0 * (x - y), 200.0 * (y - z)]
    };
    lab(one).iter().zip(lab(other)).map(|(one, other)| (one - other).powi(2)).sum::<f32>().sqrt()
}

#[test]
fn the_player_and_every_hazard_stand_out_from_every_background() {
    let depths: [fn(Colour) -> u8; 2] = [|colour| colour.0, |colour| colour.1];
    for (theme, sprite) in Theme::iter()
        .flat_map(|theme| [players(), hazards()].concat().into_iter().map(move |it| (theme, it)))
    {
        let rows =
            sprite.large.into_iter().chain([sprite.small]).filter(|(text, _)| !text.is_empty());
        for (text, paint) in rows {
            for (behind, index) in backgrounds(art::of_theme(theme))
                .into_iter()
                .flat_map(|it| depths.map(|index| (it, index)))
            {
                let (ink, paper) =
                    (index(paint.ink_over(behind)), index(paint.paper.unwrap_or(behind)));
                let place = format!("{text} on colour {} in {theme}", index(behind));
                assert!(
                    contrast(ink, paper) >= 3.0,
                    "the glyphs of {place}: {}",
                    contrast(ink, paper)
                );
                let apart = difference(paper, index(behind));
                assert!(paint.paper.is_none() || apart >= 25.0, "the block of {place}: {apart}");
            }
        }
        assert_eq!(sprite.small.1.weight, Weight::Block, "without colour it must be reverse video");
    }
}

#[test]
fn whatever_can_be_stood_on_shows_its_top_against_the_sky() {
    for theme in Theme::iter() {
        let art = art::of_theme(theme);
        for behind in backdrop(art) {
            for top in [&art.earth, &art.crates, &art.island]
                .map(|material| material.top.paint.paper.unwrap())
            {
                let apart = difference(top.0, behind.0).min(difference(top.1, behind.1));
                assert!(apart >= 20.0, "{top:?} on {behind:?} in {theme}: {apart}");
            }
        }
    }
}

#[test]
fn scenery_is_rectangular_and_fits_its_period() {
    for layer in Theme::iter().flat_map(|theme| art::of_theme(theme).scenery) {
        for art::Placement(column, _, rows) in layer.shapes {
            assert!(
                rows.iter().all(|row| row.len() == rows[0].len() && row.is_ascii()),
                "{rows:#?}"
            );
            assert!(column + rows[0].len() as i32 <= layer.period, "{rows:#?}");
            assert!(matches!(layer.footing, Footing::Air) || layer.paint.paper.is_some());
        }
    }
}

#[track_caller]
fn check_picture(map: &str, scale: Scale, expected: &[&str]) {
    let map: Map = map.parse().unwrap();
    let size = scale.of_tile(crate::map::TilePos::new(map.width(), map.height()));
    let mut frame = Buffer::empty(Rect::new(0, 0, size.x as u16, size.y as u16));
    let poster = poster::Poster { scale, ..poster::Poster::plain(&map, Depth::Mono) };
    poster.draw(crate::map::TilePos::new(0, 0), &mut frame);
    let rows = frame
        .content
        .chunks(size.x as usize)
        .map(|row| row.iter().map(|cell| cell.symbol()).collect());
    let rows: Vec<String> = rows.collect();
    assert!(rows == expected, "drawn:\n{}", rows.join("\n"));
}

const SAMPLER: &str = ".o.==.C.F\n@XX....X.\n.XXWS^!.D\n#########";

#[test]
#[rustfmt::skip]
fn large_tiles_join_up() {
    check_picture(SAMPLER, Scale::Large, &[
        r#"     ($)    ========    [--]     -.-"#,
        r#"            \.___,_/    VVVV     vvv"#,
        r#" (oo[--+---]                |\/|    "#,
        r#" < >|__|___|                |/\|EXIT"#,
        r#"    |______| <<}         |>>    /''\"#,
        r#"    |__|___| \/\[ZZ]/\/\ |__    | .|"#,
        r#"(""'^"'"""^"'"""'""^"""'"^""'""""'^)"#,
        r#": ,    .       .    ,   '     .  : :"#,
    ]);
}

#[test]
#[rustfmt::skip]
fn small_tiles_are_two_characters() {
    check_picture(SAMPLER, Scale::Small, &[
        r#"   $  ====  VV  --"#,
        r#"^^[+-]        []  "#,
        r#"  ||_|<<ZZ^^|>  []"#,
        r#"(""'^"'"""^"'"""')"#,
    ]);
}

/// A game drawn after every tick at 80x24.
struct Film {
    map: Map,
    state: State,
    view: View,
    origin: Spot,
}

impl Film {
    fn new(map: &str) -> Self {
        let map: Map = map.parse().unwrap();
        let mut film =
            Film { state: State::new(&map), map, view: View::default(), origin: Spot::default() };
        film.play(1, Buttons::NONE);
        film
    }

    /// Gives the player's place in the window. The player must never leave it.
    fn play(&mut self, ticks: u32, buttons: Buttons) -> Spot {
        let mut frame = Buffer::empty(Rect::new(0, 0, 80, 23));
        let mut at = Spot::default();
        for _ in 0..ticks {
            step(&self.map, &mut self.state, buttons);
            let scene = Scene { map: &self.map, state: &self.state, ghosts: &[], status: None };
            self.origin = self.view.draw(&scene, Look::default(), &mut frame);
            at = Scale::Large.standing(self.state.player.feet, 3) - self.origin;
            assert!(
                (0..78).contains(&at.x) && (1..23).contains(&at.y),
                "{at:?} at {:?}",
                self.state.tick
            );
        }
        at
    }
}

fn plain(rows_above: usize, rows_below: usize) -> String {
    let floor = "#".repeat(100) + "\n";
    format!("D\n{}@\n{}", ".\n".repeat(rows_above), floor.repeat(rows_below))
}

#[test]
fn the_camera_looks_ahead_and_stops_at_the_edges() {
    let mut film = Film::new(&plain(10, 1));
    assert_eq!(film.origin, Spot::new(0, 3));
    assert_eq!(film.play(300, Buttons::RIGHT).x, 28);
    assert_eq!(film.play(150, Buttons::LEFT).x, 52);
    film.play(700, Buttons::RIGHT);
    assert_eq!(film.origin, Spot::new(320, 3));
}

#[test]
fn neither_a_step_back_nor_a_jump_moves_the_camera() {
    let mut film = Film::new(&plain(20, 20));
    film.play(200, Buttons::RIGHT);
    film.play(10, Buttons::NONE);
    let origin = film.origin;
    for (ticks, buttons) in [(15, Buttons::LEFT), (60, Buttons::JUMP), (12, Buttons::RIGHT)] {
        for _ in 0..ticks {
            film.play(1, buttons);
            assert_eq!(film.origin, origin);
        }
    }
}

#[test]
fn a_long_fall_shows_more_below_than_above() {
    let mut film = Film::new(&format!("@D\n{}##", ".\n".repeat(60)));
    assert!(film.play(90, Buttons::NONE).y <= 10);
    assert!(film.play(200, Buttons::NONE).y >= 12);
}

#[test]
fn the_camera_follows_a_spring_above_the_map() {
    let mut film = Film::new(&format!("@S..D\n{}", "#####\n".repeat(20)));
    film.play(4, Buttons::RIGHT);
    film.play(37, Buttons::NONE);
    assert!(film.origin.y < -10);
}
