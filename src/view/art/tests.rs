//! Checks every art file: that it can be read, that nothing is missing, and that all can be seen.

use strum::IntoEnumIterator;

use super::drawing::{Drawing, Source};
use super::lines::Mistake;
use super::read::read;
use super::*;
use crate::frame::{Depth, Paint, READABLE, Rgb, Weight, contrast, light};
use crate::map::{Fight, Terrain};
use crate::sim::{Events, Kind, Mood};
use crate::view::look::{HeroColour, Trail};
use crate::view::scale::Scale;
use crate::view::{effects, scenery, things};

const DEPTHS: [Depth; 3] = [Depth::True, Depth::Full, Depth::Basic];
/// The distance in CIELAB at which two colours are plainly different. 2 can just be seen.
const APART: f32 = 15.0;
/// The distance that the top of a floor keeps from the scenery.
const FLOOR: f32 = 20.0;
/// The distance that the hero and whatever kills keep from all that can be behind them.
const VITAL: f32 = 25.0;

/// Every picture of `files`, with its name and place.
fn pictures(files: &'static [File]) -> impl Iterator<Item = (String, &'static Picture<'static>)> {
    files.iter().flat_map(|file| {
        file.sheet().pictures.iter().flat_map(move |(name, pictures)| {
            let place =
                move |it: &Picture| format!("src/view/art/{}:{}: {name}", file.name, it.line);
            pictures.iter().map(move |picture| (place(picture), picture))
        })
    })
}

#[track_caller]
fn assert_none(mut faults: Vec<String>) {
    faults.sort();
    faults.dedup();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

fn first_mistake(text: &str) -> Option<Mistake> {
    read(text).map_or_else(Some, |sheet| {
        let drawings = sheet.pictures.values().flatten().flat_map(|picture| &picture.drawings);
        drawings.filter_map(|drawing| drawing.read().err()).min_by_key(|mistake| mistake.line)
    })
}

fn drawings<'a>(picture: &'a Picture) -> impl Iterator<Item = &'a Drawing> {
    picture.drawings.iter().map(Source::drawing)
}

#[test]
fn every_file_can_be_read() {
    let mistake =
        |file: &File| Some(format!("src/view/art/{}:{}", file.name, first_mistake(file.text)?));
    assert_none(SHARED.iter().chain(&THEMES).filter_map(mistake).collect());
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let drawing = |rows: &str| format!("pen a 1/1\npicture x\nsize 4x2\n+--+\n{rows}\n+--+");
    for (text, message) in [
        ("\n\npictrue x".into(), "3: no line starts with `pictrue`"),
        ("pen a 300/1".into(), "1: `300/1` is neither named above"),
        ("pen a 1/1 shiny".into(), "1: `shiny` is not `faint`"),
        ("ticks 3".into(), "1: this belongs in a `picture`"),
        ("picture x\nticks 0".into(), "2: `0` is under 1"),
        ("picture x".into(), "1: this picture has no drawing"),
        ("picture x\npicture x".into(), "2: line 1 has this picture already"),
        ("picture x\nsize 3x3".into(), "2: `3x3` is not 8x4, 4x2 or 2x1"),
        ("layer speed 2 period 9\nplace y 1,2".into(), "2: this file has no `picture y`"),
        (drawing("|abc| a"), "5: column 4 needs a `|`"),
        (drawing("|ab| z"), "5: there is no `pen z` above"),
        (drawing("|é| a"), "5: art is printable ASCII"),
        (drawing("|ab|\n+--+\n|a |"), "7: the `b` in this row has no pen"),
        (drawing("|ab|\n+--+"), "7: a row of pens is needed here"),
    ] {
        let found = first_mistake(&text).map(|mistake| mistake.to_string()).unwrap_or_default();
        assert!(found.starts_with(message), "{text:?} gave {found:?}");
    }
}

#[test]
fn every_picture_is_drawn_at_every_size() {
    let mut faults = Vec::new();
    for (place, picture) in pictures(&SHARED).chain(pictures(&THEMES)) {
        let is_missing =
            |scale: &Scale| !picture.drawings.iter().any(|it| it.scales.contains(scale));
        faults
            .extend(Scale::iter().filter(is_missing).map(|scale| format!("{place} lacks {scale}")));
    }
    assert_none(faults);
}

/// Every name and state that the game asks for.
fn wanted() -> Vec<(&'static str, &'static str)> {
    let mut wanted = Vec::new();
    for (kind, fight) in Kind::iter().flat_map(|kind| Fight::iter().map(move |it| (kind, it))) {
        let may_hide =
            |mood: &Mood| *mood != Mood::Hidden || kind != Kind::Boss || fight == Fight::Worm;
        wanted.extend(
            Mood::iter()
                .filter(may_hide)
                .map(|mood| (things::name(kind, Some(fight)), mood.into())),
        );
    }
    let borrowed = [Terrain::Sky, Terrain::SlopeUp, Terrain::SlopeDown];
    for terrain in Terrain::iter().filter(|terrain| !borrowed.contains(terrain)) {
        wanted.push((terrain.into(), if terrain.can_change() { "open" } else { "" }));
    }
    let poses = "stand doze run skid rise float fall land wall dash swim die win";
    wanted.extend(poses.split(' ').map(|pose| ("hero", pose)));
    wanted.extend(Trail::iter().skip(1).map(|trail| ("trail", trail.into())));
    wanted.extend(effects::causes(Events::default()).map(|(name, _)| ("burst", name)));
    let taken = [Kind::Key, Kind::Gem, Kind::Boots, Kind::Shield];
    wanted.extend(taken.map(|kind| ("burst", kind.into())));
    let others = "aura crusher_path door_sign finish growth path side slope tunnel unknown";
    wanted.extend(others.split(' ').map(|name| (name, "")));
    wanted
}

#[test]
fn every_theme_has_a_picture_of_everything() {
    let mut faults = Vec::new();
    for (theme, file) in Theme::iter().zip(&THEMES) {
        assert_eq!(file.name, format!("themes/{theme}.art"));
        let missing =
            wanted().into_iter().filter(|(name, state)| Art::of(theme).find(name, state).is_none());
        faults.extend(
            missing.map(|(name, state)| format!("{theme} has no `picture {name} {state}`")),
        );
    }
    assert_none(faults);
}

#[test]
fn no_wall_has_a_hole() {
    let mut faults = Vec::new();
    for (place, picture) in pictures(&THEMES)
        .filter(|(place, _)| place.ends_with(" earth") || place.ends_with(" crate"))
    {
        let has_hole =
            |it: &Drawing| it.marks.iter().any(|mark| usize::from(mark.pen) >= it.pens.len());
        faults.extend(drawings(picture).any(has_hole).then_some(place));
    }
    assert_none(faults);
}

#[test]
fn every_theme_has_depth_and_life() {
    for file in &THEMES {
        let layers = &file.sheet().layers;
        let mut speeds: Vec<i32> = layers.iter().map(|layer| layer.speed).collect();
        speeds.sort_unstable();
        speeds.dedup();
        assert!(speeds.len() >= 3, "{}", file.name);
        assert!(layers.iter().any(|layer| layer.drift != Default::default()), "{}", file.name);
    }
}

fn difference(one: Rgb, other: Rgb) -> f32 {
    let lab = |rgb| {
        let [r, g, b] = light(rgb);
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

fn papers(picture: &Picture) -> Vec<Colour> {
    let pens = drawings(picture).flat_map(|drawing| &drawing.pens);
    pens.filter(|pen| pen.cover == Paint::OPAQUE).filter_map(|pen| pen.paper).collect()
}

/// Every paper of the pictures that have these `names`, in any state.
fn papers_of(art: Art, names: &str) -> Vec<Colour> {
    let states = |name| art.sheets().find_map(|sheet| sheet.pictures.get(name)).unwrap();
    names.split(' ').flat_map(states).flat_map(papers).collect()
}

/// Every paper of the sky and the scenery.
fn backdrop(art: Art) -> Vec<Colour> {
    let mut all: Vec<Colour> = (0..60).map(|height| scenery::sky(&art.theme.sky, height)).collect();
    for layer in &art.theme.layers {
        all.extend(layer.floors.iter().map(|floor| floor.colour));
        all.extend(layer.places.iter().flat_map(|place| papers(art.picture(place.name, ""))));
    }
    all.sort_by_key(|colour| (colour.exact, colour.full, colour.basic));
    all.dedup();
    all
}

/// The block pen that most of a drawing is in, if it has any.
fn main_pen(drawing: &Drawing) -> Option<Paint> {
    let count =
        |pen: usize| drawing.marks.iter().filter(|mark| usize::from(mark.pen) == pen).count();
    let blocks = drawing.pens.iter().enumerate().filter(|(_, pen)| pen.weight == Weight::Block);
    blocks.max_by_key(|&(index, _)| count(index)).map(|(_, &pen)| pen)
}

/// A fault for each depth at which two thirds of `papers` are lost on one of `backgrounds`.
fn compare(place: &str, papers: &[Colour], backgrounds: &[Colour], least: f32) -> Vec<String> {
    let fault = |depth: Depth| {
        let is_lost = |behind: &&Colour| {
            let is_seen = |it: &&Colour| difference(it.rgb(depth), behind.rgb(depth)) >= least;
            papers.iter().filter(is_seen).count() * 3 < papers.len()
        };
        let behind = depth.colour(*backgrounds.iter().find(is_lost)?);
        Some(format!("{place} is lost on {behind:?} at {depth:?}"))
    };
    DEPTHS.into_iter().filter_map(fault).collect()
}

/// The paper of some cells from all over a drawing.
fn sample(drawing: &Drawing) -> Vec<Colour> {
    let paper = |mark: &Mark| drawing.pens.get(usize::from(mark.pen))?.paper;
    let all: Vec<Colour> = drawing.marks.iter().filter_map(paper).collect();
    all.iter().copied().step_by(all.len() / 16 + 1).collect()
}

#[test]
fn the_hero_and_every_thing_stand_out_from_every_background() {
    let mut faults = Vec::new();
    for theme in Theme::iter() {
        let art = Art::of(theme);
        let behind = [backdrop(art), papers_of(art, "water tunnel")].concat();
        let level = papers_of(art, "earth crate sky_island door spring lift");
        let around = [behind.clone(), level].concat();
        let rule = |is_vital| if is_vital { (&around, VITAL) } else { (&behind, APART) };
        for colour in HeroColour::iter() {
            let (place, (others, least)) =
                (format!("{theme}: the {colour} hero"), rule(colour == HeroColour::default()));
            faults.extend(compare(&place, &[colour.fur()], others, least));
        }
        let is_thing =
            |place: &str| ["things", "baddies", "bosses"].iter().any(|file| place.contains(file));
        for (place, picture) in pictures(&SHARED).filter(|(place, _)| is_thing(place)) {
            let (place, (others, least)) = (format!("{theme}: {place}"), rule(picture.kills));
            faults.extend(
                drawings(picture).flat_map(|it| compare(&place, &sample(it), others, least)),
            );
        }
    }
    assert_none(faults);
}

#[test]
fn the_hero_and_what_kills_are_blocks_with_readable_glyphs() {
    let mut faults = Vec::new();
    for (place, picture) in
        pictures(&SHARED).filter(|(place, it)| it.kills || place.ends_with(" hero"))
    {
        for drawing in drawings(picture) {
            // Without colour, only reverse video sets a thing apart.
            let Some(Paint { ink, paper: Some(paper), .. }) = main_pen(drawing) else {
                faults.push(format!("{place} has no block"));
                continue;
            };
            let is_faint = |depth: &Depth| contrast(ink.rgb(*depth), paper.rgb(*depth)) < READABLE;
            faults.extend(
                DEPTHS.into_iter().filter(is_faint).map(|it| format!("{place} is faint at {it:?}")),
            );
        }
    }
    assert_none(faults);
}

#[test]
fn whatever_can_be_stood_on_shows_its_top_against_the_scenery() {
    let mut faults = Vec::new();
    let floors = "earth crate sky_island lift lock block_on block_off crumble ice turret \
                  belt_left belt_right";
    for theme in Theme::iter() {
        let (art, backdrop) = (Art::of(theme), backdrop(Art::of(theme)));
        for name in floors.split(' ') {
            let place = format!("{theme}: the top of {name}");
            let pictures = ["", "alone"].map(|state| art.picture(name, state));
            for drawing in pictures.into_iter().flat_map(drawings) {
                let row = &drawing.marks[..drawing.width as usize * drawing.frames];
                let paper = |mark: &Mark| drawing.pens[usize::from(mark.pen)].paper.unwrap();
                let top: Vec<Colour> = row.iter().map(paper).collect();
                for part in [&top[..1], &top] {
                    faults.extend(compare(&place, part, &backdrop, FLOOR));
                }
            }
        }
    }
    assert_none(faults);
}
