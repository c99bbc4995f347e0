use super::*;
use crate::frame::{Colour, Paint, Weight};
use crate::sim::{Buttons, Mood, step};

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
        r#"     ($)    (======)    [--]    (- -"#,
        r#"(\ /)       \.___,_/    \/\/   ~-\_/"#,
        r#" (oo[--+---]                |\/|    "#,
        r#"o<=>|__|___|     /\      |SAVE>|EXIT"#,
        r#"    |______|<00)[UP]/\/\ |      /''\"#,
        r#"    |__|___|/ww\_ZZ_/\/\_|_     | .|"#,
        r#"(','"''",^^"'^"'',^""'""","''"'"'"')"#,
        r#"|                                  |"#,
    ]);
}

#[test]
#[rustfmt::skip]
fn small_tiles_are_two_characters() {
    check_picture(SAMPLER, Scale::Small, &[
        r#"   $  ====  VV  --"#,
        r#"^^[+-]        [] v"#,
        r#"  |__|<<ZZ^^|>  []"#,
        r#"('""","''"'"''^^")"#,
    ]);
}

#[test]
fn water_has_an_edge_only_against_the_air() {
    let map: Map = "@D....\n.~.X~X\n.~.X~X\n...XXX".parse().unwrap();
    let mut frame = Buffer::empty(Rect::new(0, 0, 24, 8));
    poster::Poster::plain(&map, Depth::Full).draw(crate::map::TilePos::new(0, 0), &mut frame);
    let has_foam = |at: (u16, u16)| frame[at].bg == frame[(5, 2)].bg;
    assert_eq!([(4, 4), (7, 4), (5, 5), (5, 4)].map(has_foam), [true, true, true, false]);
    assert_eq!([(16, 4), (19, 4), (17, 5), (17, 2)].map(has_foam), [false, false, false, true]);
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

#[test]
fn in_a_fight_the_floor_and_the_boss_stay_in_view() {
    // One arena fits the window, and one does not.
    for width in [19, 30] {
        let (sky, floor) = (".\n".repeat(14), format!("{}\n", "#".repeat(width + 22)).repeat(9));
        let arena = format!("{}X.@.....M{}XD", ".".repeat(10), ".".repeat(width - 8));
        let mut film = Film::new(&format!("fight: toad\n{sky}{arena}\n{floor}"));
        for turn in 0..60 {
            film.play(10, if turn % 6 < 4 { Buttons::JUMP } else { Buttons::NONE });
            let boss = film.state.baddies.boss.unwrap().thing().rect;
            let middle = Scale::Large.of_point(boss.centre()).x - film.origin.x;
            assert!((4..76).contains(&middle), "{middle} at {:?}", film.state.tick);
            assert_eq!(15 * 2 - film.origin.y, 20);
        }
    }
}

#[test]
fn the_word_over_a_spent_boss_reads_forward_whichever_way_it_faces() {
    let map: Map = "fight: ram\n.\n.\n.\nXX@XX\n.XXX.\n.\nX.......M......XD\n#################"
        .parse()
        .unwrap();
    let (mut state, mut sides) = (State::new(&map), Vec::new());
    let mut frame = Buffer::empty(Rect::new(0, 0, 80, 24));
    for _ in 0..1200 {
        step(&map, &mut state, Buttons::NONE);
        let boss = state.baddies.boss.map(|boss| boss.thing());
        if let Some(boss) = boss.filter(|it| it.mood == Mood::Spent && !sides.contains(&it.facing))
        {
            sides.push(boss.facing);
            draw_moment(&map, &state, &mut frame);
            assert!(
                frame.content.iter().map(|it| it.symbol()).collect::<String>().contains("STOMP")
            );
        }
    }
    assert_eq!(sides.len(), 2);
}

#[test]
fn in_16_colours_no_glyph_of_the_scenery_touches_the_hero() {
    let (state, mut frame) = (State::new(&"..@.D\n#####".parse().unwrap()), Frame::default());
    frame.resize((20, 2).into());
    let mut viewport = Viewport {
        canvas: Canvas::new(&mut frame, 0..2, Depth::Basic),
        art: Art::of(Default::default()),
        scale: Scale::Large,
        origin: Spot::default(),
        decor: Decor::Full,
        idle_time: Ticks::ZERO,
    };
    let scenery = Paint::ink(Colour::BLACK).weighted(Weight::Faint);
    viewport.text(Spot::new(0, 1), &"%".repeat(20), scenery);
    hero::draw(&mut viewport, &state, &Default::default(), Look::default(), state.player.feet);
    let row: String = frame.to_buffer().content[20..].iter().map(|cell| cell.symbol()).collect();
    let between = row.trim_matches('%');
    assert!(between.starts_with(' ') && between.ends_with(' ') && between.len() < 8, "{row}");
}

#[test]
fn a_player_inside_earth_is_in_a_tunnel() {
    let mut film = Film::new("..########.D\n@.########..\n############");
    film.play(35, Buttons::RIGHT);
    let mut frame = Buffer::empty(Rect::new(0, 0, 80, 23));
    let scene = Scene { map: &film.map, state: &film.state, ghosts: &[], status: None };
    let origin = film.view.draw(&scene, Look::default(), &mut frame);
    let paper = |column| {
        let at = Scale::Large.of_tile(crate::map::TilePos::new(column, 1)) - origin;
        frame[(at.x as u16, at.y as u16)].bg
    };
    let dark = ratatui::style::Color::Indexed(234);
    assert_eq!([2, 3, 9].map(|column| paper(column) == dark), [true, true, false]);
}
