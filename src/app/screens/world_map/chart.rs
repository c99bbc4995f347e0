//! Draws the map itself: the night sky, the islands, the road and the levels on it.

use ratatui::layout::{Position, Rect};

use super::island::{Island, SIZE};
use crate::app::campaign::{Campaign, Lock, Role};
use crate::app::context::Context;
use crate::app::level::{Level, Medal};
use crate::app::screens::widgets::medal_paint;
use crate::app::story;
use crate::frame::{Colour, Frame, Paint, Weight};
use crate::map::LevelNumber;
use crate::view::{Depth, Spot};

const ISLANDS_A_ROW: i32 = 3;
/// From one island's corner to that of the next.
const PITCH: Spot = Spot::new(SIZE.x, SIZE.y + 2);

const SKY: Paint = Paint::on(Colour::indexed(17, 0), Colour::indexed(17, 0));
const STARS: [(&str, Paint); 6] = [
    (".", star(Colour::indexed(103, 8))),
    (".", star(Colour::indexed(146, 7))),
    ("'", star(Colour::indexed(110, 6))),
    (".", star(Colour::indexed(189, 15))),
    ("+", star(Colour::indexed(153, 14))),
    ("*", star(Colour::indexed(229, 11))),
];
/// Of every 1,000 cells, how many hold a star at first, and how many more by the end.
const FIRST_STARS: u32 = 3;
const WON_STARS: u32 = 55;

const TRODDEN: Paint =
    Paint::on(Colour::indexed(229, 11), Colour::indexed(137, 3)).weighted(Weight::Bold);
const UNTRODDEN: Paint = Paint::on(Colour::indexed(250, 7), Colour::indexed(239, 8));
const OPEN: Paint = sign(Colour::indexed(231, 15), Colour::indexed(26, 4));
const OPEN_BOSS: Paint = sign(Colour::indexed(231, 15), Colour::indexed(160, 1));
const LOCKED: Paint = Paint::on(Colour::indexed(247, 7), Colour::indexed(235, 0));
const DONE: Paint = sign(Colour::indexed(231, 15), Colour::indexed(28, 2));
const GEM: Paint = sign(Colour::indexed(213, 13), Colour::indexed(235, 0));
const HERO: Paint = sign(Paint::BLACK, Colour::indexed(231, 15));
const NAME: Paint = Paint::ink(Colour::indexed(146, 7));

const fn star(ink: Colour) -> Paint {
    Paint::ink(ink).weighted(Weight::Faint)
}

const fn sign(ink: Colour, paper: Colour) -> Paint {
    Paint::on(ink, paper).weighted(Weight::Block)
}

/// The part of the map that a part of the frame shows.
#[derive(Clone, Copy, Default)]
pub struct Chart {
    area: Rect,
    /// The spot of the map in the area's top-left corner.
    pub origin: Spot,
}

impl Chart {
    /// As much of the map as `area` holds: all of it, or the island of `at`, or the part round `at`.
    pub fn around(at: LevelNumber, campaign: Campaign, area: Rect) -> Self {
        let ends = campaign.worlds().into_iter().map(|world| corner(world) + SIZE);
        let whole = ends.fold(SIZE, |far, end| Spot::new(far.x.max(end.x), far.y.max(end.y)));
        let start = |axis: fn(Spot) -> i32, window: u16| {
            let (window, whole, size) = (i32::from(window), axis(whole), axis(SIZE));
            let island = axis(corner(at.world));
            if window >= whole {
                (whole - window) / 2
            } else if window >= size + size / 2 {
                (island + (size - window) / 2).clamp(0, whole - window)
            } else if window >= size {
                island + (size - window) / 2
            } else {
                (axis(stop(at)) - window / 2).clamp(island, island + size - window)
            }
        };
        let origin = Spot::new(start(|it| it.x, area.width), start(|it| it.y, area.height));
        Chart { area, origin }
    }

    /// The level whose sign is at or beside the cell `at` of the frame.
    pub fn level_at(self, at: Position, campaign: Campaign) -> Option<LevelNumber> {
        let spot = Spot::new(at.x.into(), at.y.into()) + self.shift();
        let mut numbers = campaign.numbered().map(|(number, _)| number);
        numbers.find(|&number| {
            let off = stop(number) - spot;
            self.area.contains(at) && off.x.abs() <= 4 && off.y.abs() <= 1
        })
    }

    /// Draws the map, with the hero at the level `hero` if there is one.
    pub fn draw(self, hero: Option<LevelNumber>, context: &Context, frame: &mut Frame) {
        let campaign = context.campaign();
        let mut brush = Brush { chart: self, depth: context.depth(), frame };
        brush.sky(campaign);
        for world in campaign.worlds() {
            for &(at, glyph, paint) in &Island::of(world).cells {
                brush.put(corner(world) + at, glyph, paint);
            }
            if i32::from(self.area.height) > PITCH.y + SIZE.y / 2 {
                let name = format!("{world}  {}", story::chapter(world).name);
                brush.text(corner(world).offset(2, SIZE.y - 1), &name, NAME);
            }
        }
        let road: Vec<&Level> = campaign.main_road().collect();
        for pair in road.windows(2) {
            if let (Some(from), Some(to)) = (pair[0].number(), pair[1].number()) {
                brush.road(from, to, campaign.is_finished(pair[0]));
            }
        }
        for (number, level) in campaign.numbered() {
            brush.sign(number, level, context);
        }
        if let Some(number) = hero {
            let paint = Paint { paper: Some(context.settings.outfit.colour.fur()), ..HERO };
            [-1, 2].into_iter().for_each(|ear| brush.put(stop(number).offset(ear, -2), '|', paint));
            brush.text(stop(number).offset(-1, -1), "(oo)", paint);
        }
    }

    /// What to add to a cell of the frame to get its spot of the map.
    fn shift(self) -> Spot {
        self.origin - Spot::new(self.area.x.into(), self.area.y.into())
    }
}

fn corner(world: u8) -> Spot {
    let place = i32::from(world) - 1;
    Spot::new(place % ISLANDS_A_ROW * PITCH.x, place / ISLANDS_A_ROW * PITCH.y)
}

fn stop(number: LevelNumber) -> Spot {
    corner(number.world) + Island::of(number.world).stop(number.level)
}

/// Paints at spots of the map, within a chart.
struct Brush<'a> {
    chart: Chart,
    depth: Depth,
    frame: &'a mut Frame,
}

impl Brush<'_> {
    /// The stars come back as levels are finished.
    fn sky(&mut self, campaign: Campaign) {
        let (Chart { area, origin }, done) = (self.chart, campaign.totals().levels);
        let lit = FIRST_STARS + WON_STARS * done.got / done.of.max(1);
        for (x, y) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
            let at = origin.offset(x.into(), y.into());
            self.put(at, ' ', SKY);
            let luck = scatter(at);
            if luck % 1000 < lit {
                let (glyph, paint) = STARS[(luck / 1000) as usize % STARS.len()];
                self.text(at, glyph, paint);
            }
        }
    }

    /// From the end of one row of islands, it goes off the edge and comes back on the next.
    fn road(&mut self, from: LevelNumber, to: LevelNumber, is_trodden: bool) {
        let (start, end) = (stop(from), stop(to));
        let legs = if corner(from.world).y == corner(to.world).y {
            vec![(start, end)]
        } else {
            let edge = Spot::new(corner(from.world).x + SIZE.x, start.y);
            vec![(start, edge), (Spot::new(corner(to.world).x, end.y), end)]
        };
        for (start, end) in legs {
            let way = end - start;
            for step in 0..way.x {
                let at = start.offset(step, (2 * way.y * step + way.x).div_euclid(2 * way.x));
                let (glyph, paint) = if is_trodden { ('=', TRODDEN) } else { ('-', UNTRODDEN) };
                self.put(at, glyph, paint);
            }
        }
    }

    fn sign(&mut self, number: LevelNumber, level: &Level, context: &Context) {
        let (record, role) = (context.progress.record(level), Role::of(number));
        let name = match role {
            Role::Ordinary => number.level.to_string(),
            Role::Boss => "boss".to_owned(),
            Role::Bonus => "?".to_owned(),
        };
        let medal = record.map(|record| level.medal(record.time));
        let (text, paint) = match (medal, context.campaign().lock(level)) {
            (Some(Some(medal)), _) => (format!("[{name} {}]", mark(medal)), medal_sign(medal)),
            (Some(None), _) => (format!("[{name} +]"), DONE),
            (None, Some(Lock::Gems(gems))) => (format!("#<> {gems}#"), LOCKED),
            (None, Some(_)) => (format!("#{name}#"), LOCKED),
            (None, None) => {
                (format!("[{name}]"), if role == Role::Boss { OPEN_BOSS } else { OPEN })
            }
        };
        let start = stop(number).offset(-(text.len() as i32 - 1) / 2, 0);
        self.text(start, &text, paint);
        if record.is_some_and(|record| level.map.gems() > 0 && record.gems >= level.map.gems()) {
            self.text(start.offset(text.len() as i32, 0), "<>", GEM);
        }
    }

    fn text(&mut self, start: Spot, text: &str, paint: Paint) {
        text.chars().zip(0..).for_each(|(glyph, x)| self.put(start.offset(x, 0), glyph, paint));
    }

    fn put(&mut self, at: Spot, glyph: char, paint: Paint) {
        let at = at - self.chart.shift();
        if let (Ok(x), Ok(y)) = (u16::try_from(at.x), u16::try_from(at.y))
            && self.chart.area.contains(Position::new(x, y))
        {
            let cell = &mut self.frame.cells(Rect::new(x, y, 1, 1))[(x, y)];
            let behind = cell.bg;
            cell.set_char(glyph).set_style(paint.style(self.depth));
            if paint.paper.is_none() {
                cell.bg = behind;
            }
        }
    }
}

fn mark(medal: Medal) -> char {
    match medal {
        Medal::Star => '*',
        Medal::Gold => 'G',
        Medal::Silver => 'S',
        Medal::Bronze => 'B',
    }
}

fn medal_sign(medal: Medal) -> Paint {
    sign(Paint::BLACK, medal_paint(medal).ink)
}

/// A number that looks random, and is always the same for one spot.
fn scatter(at: Spot) -> u32 {
    let mixed = (at.x as u32).wrapping_mul(0x9e37_79b1) ^ (at.y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 8
}
