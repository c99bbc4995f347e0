//! Bosses. Each goes through a routine in its arena, which changes as it takes hits.

mod crab;
mod dynamo;
mod owl;
mod ram;
mod routine;
mod toad;
mod worm;

use smallvec::{SmallVec, smallvec};

pub(crate) use self::routine::HITS;
use self::routine::{Act, Character, HITS_A_PHASE, Volley};
use super::description::{Access, Actor, Behaviour, Description, Path, Scene, Touch};
use super::thing::{Kind, Mood, Thing};
use super::{bubble, rock, shot, wave};
use crate::map::{Fight, Map, ThingId};
use crate::sim::geometry::{Extent, Point, Rect, Velocity};
use crate::sim::tuning::CRUSHER_LONGEST_DROP;
use crate::sim::units::{Length, Side, Speed, Ticks};

/// A player this near to a boss, on both axes, starts the fight.
const NOTICES: Length = Length::tiles(8);
/// What a stalking boss leaves between itself and the player.
const PERSONAL_SPACE: Length = Length::tiles(3);
/// The highest that its feet go. A player can run beneath it, and it stays in a small window.
const CEILING: Length = Length::hundredths(450);
const CLIMB: Speed = Speed(700);
const DESCENT: Speed = Speed(1200);
const LONGEST_LEAP: Length = Length::tiles(10);
const BETWEEN_ROCKS: Length = Length::hundredths(350);
/// How long a boss that its own bubble has hit lies on its back.
const FLIPPED: Ticks = Ticks(200);

/// Its size is its character's.
pub(super) const DESCRIPTION: Description = Description {
    size: Extent::TILE,
    touch: Touch::Fights,
    access: Access::NotModelled,
    behaviour: Behaviour::NONE,
};

/// The boss of a map. The hits that it has taken outlast a death, so they are kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Boss {
    id: ThingId,
    fight: Fight,
    feet: Point,
    velocity: Velocity,
    facing: Side,
    /// What it is doing. With none, it is waiting for the player.
    pub act: Option<Act>,
    /// The place in its routine of the act after this one.
    pub next: u8,
    /// How long this act has gone on.
    pub elapsed: Ticks,
    /// Where this leap ends.
    target: Length,
    /// A boss that gets up does not hurt a player who is still inside its box.
    is_harmless: bool,
}

/// What comes of touching a boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum Clash {
    Nothing,
    Kills,
    Bounces,
    /// A bounce that is a hit.
    Hits,
}

fn character(fight: Fight) -> &'static Character {
    match fight {
        Fight::Ram => &ram::CHARACTER,
        Fight::Worm => &worm::CHARACTER,
        Fight::Toad => &toad::CHARACTER,
        Fight::Owl => &owl::CHARACTER,
        Fight::Crab => &crab::CHARACTER,
        Fight::Dynamo => &dynamo::CHARACTER,
    }
}

impl Fight {
    /// What the boss is called.
    pub fn title(self) -> &'static str {
        character(self).name
    }
}

/// The hits that a boss still has on it after the player's death: those of the phases that are over.
pub(in crate::sim) fn hits_kept(hits: u8) -> u8 {
    hits - hits % HITS_A_PHASE
}

/// Its missiles leave the arena, so it may matter anywhere once it is awake. The player wakes it by
/// coming near, or by setting off a crusher above it.
pub(super) fn path(map: &Map) -> Option<Path> {
    let has_crushers = map.things.actors.iter().any(|(spawn, _)| Kind::of(*spawn) == Kind::Crusher);
    let wakes = if has_crushers { CRUSHER_LONGEST_DROP + Length::tiles(2) } else { NOTICES };
    Some(Path { roams_from: Some(wakes), ..Path::of_still(Boss::waiting(map)?.thing()) })
}

fn room(map: &Map) -> Option<Rect> {
    let tiles = map.things.arena?.room;
    let (first, last) = (Rect::of_tile(tiles.first), Rect::of_tile(tiles.last));
    Some(Rect { right: last.right, bottom: last.bottom, ..first })
}

impl Boss {
    /// The boss of `map`, if it has one, before the fight.
    pub(super) fn waiting(map: &Map) -> Option<Self> {
        let (arena, fight) = (map.things.arena?, map.header().fight?);
        let is_left_of_start = arena.home.column < map.start.own.column;
        let mut boss = Boss {
            id: arena.id,
            fight,
            feet: Point::foot_of(arena.home),
            velocity: Velocity::default(),
            facing: if is_left_of_start { Side::Right } else { Side::Left },
            act: None,
            next: 0,
            elapsed: Ticks::ZERO,
            target: Length::ZERO,
            is_harmless: false,
        };
        boss.feet.x = boss.within(&room(map)?, boss.feet.x);
        Some(boss)
    }

    pub fn thing(&self) -> Thing {
        let Boss { id, velocity, facing, .. } = *self;
        Thing { id, kind: Kind::Boss, rect: self.rect(), velocity, facing, mood: self.mood() }
    }

    fn mood(&self) -> Mood {
        self.act.map_or(Mood::Calm, Act::mood)
    }

    fn rect(&self) -> Rect {
        Rect::standing(self.feet, (character(self.fight).size)(self.mood()))
    }

    /// One tick, after `hits`. Gives what it lets loose, or `None` once it is beaten and gone.
    pub(super) fn advance(&mut self, scene: &Scene, hits: u8) -> Option<SmallVec<[Actor; 3]>> {
        let (room, player) = (room(scene.world.map)?, &scene.player);
        let is_over = match self.act {
            None => player.overlaps(&self.rect().grown(NOTICES)),
            Some(act) => match act.length() {
                Some(length) => self.elapsed >= length,
                None => self.elapsed > Ticks::ZERO && self.velocity == Velocity::default(),
            },
        };
        let mut missiles = SmallVec::new();
        if is_over {
            let routine = character(self.fight).routines.get(usize::from(hits / HITS_A_PHASE))?;
            let act = routine[usize::from(self.next)];
            self.next = (self.next + 1) % routine.len() as u8;
            self.begin(act);
            missiles = self.aim(act, player, &room);
        }
        if let Some(act) = self.act {
            self.elapsed += Ticks::ONE;
            self.go(act, player, &room);
            self.is_harmless = matches!(act, Act::Rest(_) | Act::Reel)
                || (self.is_harmless
                    && act.mood() != Mood::Striking
                    && self.rect().overlaps(player));
        }
        Some(missiles)
    }

    fn begin(&mut self, act: Act) {
        (self.act, self.elapsed) = (Some(act), Ticks::ZERO);
    }

    /// Does what is done once, at the start of an act.
    fn aim(&mut self, act: Act, player: &Rect, room: &Rect) -> SmallVec<[Actor; 3]> {
        let way = player.feet().x - self.feet.x;
        self.target = self.within(room, self.feet.x + way.clamp(-LONGEST_LEAP, LONGEST_LEAP));
        if let Act::Warn(_) | Act::Leap(_) = act {
            self.face(way);
        }
        if let Act::Retreat(..) = act {
            self.face(room.feet().x - player.feet().x);
        }
        if let Act::Loose(volley) = act {
            self.loose(volley, player, room)
        } else {
            SmallVec::new()
        }
    }

    fn loose(&self, volley: Volley, player: &Rect, room: &Rect) -> SmallVec<[Actor; 3]> {
        let (id, facing) = (self.id, self.facing);
        let beside = |side: Side, height: Length| {
            Point::new(
                self.feet.x + self.rect().size().width / 2 * side.sign(),
                room.bottom - height,
            )
        };
        let shot = |side, height| shot::fired(id, beside(side, height), side);
        let (low, high) = (Length::hundredths(50), Length::hundredths(170));
        let both_sides = [Side::Left, Side::Right].into_iter();
        let rocks = |spread: i32| {
            let places = (-spread..=spread).map(|steps| player.feet().x + BETWEEN_ROCKS * steps);
            let inside = places.filter(|x| room.left < *x && *x < room.right);
            inside.map(|x| rock::loosened(id, x, room)).collect()
        };
        match volley {
            Volley::LowShot => smallvec![shot(facing, low)],
            Volley::HighShot => smallvec![shot(facing, high)],
            Volley::Spit => both_sides.map(|side| shot(side, low)).collect(),
            Volley::Waves => {
                both_sides.map(|side| wave::sent(id, beside(side, Length::ZERO), side)).collect()
            }
            Volley::Rock => rocks(0),
            Volley::Rocks => rocks(1),
            Volley::Bubble => smallvec![bubble::blown(id, beside(facing, Length::ZERO), facing)],
        }
    }

    /// One tick of the movement that `act` makes.
    fn go(&mut self, act: Act, player: &Rect, room: &Rect) {
        let (Point { x, y }, size) = (self.feet, self.rect().size());
        let toward = |from: Length, to: Length, speed: Speed| {
            to.clamp(from - speed.per_tick(), from + speed.per_tick())
        };
        let highest = (room.size().height - size.height).clamp(Length::ZERO, CEILING);
        let (up, down) = (toward(y, room.bottom - highest, CLIMB), toward(y, room.bottom, DESCENT));
        let chasing = |speed| toward(x, player.feet().x, speed);
        let ahead = |speed: Speed| x + speed.per_tick() * self.facing.sign();
        let gap = (player.feet().x - x).abs() - size.width / 2;
        let (to_x, to_y) = match act {
            Act::Stalk(_, speed) if gap > PERSONAL_SPACE => (chasing(speed), down),
            Act::Burrow(_, speed) => (chasing(speed), down),
            Act::Soar(_, speed) => (chasing(speed), up),
            Act::Retreat(_, speed) => (ahead(speed), up),
            Act::Charge(speed) => (ahead(speed), down),
            Act::Leap(length) => {
                let (gone, all) = (self.elapsed.0 as i32, length.0 as i32);
                let height = highest * (4 * gone * (all - gone)) / (all * all);
                (x + (self.target - x) / (all - gone + 1), room.bottom - height)
            }
            Act::Warn(_) | Act::Loose(_) => (x, y),
            Act::Stalk(..) | Act::Erupt(_) | Act::Rest(_) | Act::Reel => (x, down),
        };
        self.feet = Point::new(self.within(room, to_x), to_y);
        self.velocity = Velocity { x: Speed((self.feet.x - x).0), y: Speed((to_y - y).0) };
        self.face(self.feet.x - x);
    }

    fn face(&mut self, way: Length) {
        self.facing = Side::of(Speed(way.0)).unwrap_or(self.facing);
    }

    /// The place nearest to `x` at which it fits in its arena.
    fn within(&self, room: &Rect, x: Length) -> Length {
        let width = (character(self.fight).size)(Mood::Calm).width.min(room.size().width);
        x.clamp(room.left + width / 2, room.right - width / 2)
    }

    /// What a touch does, by a player who is coming down on it or not.
    pub(in crate::sim) fn clash(&self, is_from_above: bool) -> Clash {
        let is_buried = self.rect().size().height < Length::hundredths(60);
        match self.mood() {
            Mood::Spent if is_from_above => Clash::Hits,
            Mood::Spent | Mood::Hurt | Mood::Hidden => Clash::Nothing,
            Mood::Calm | Mood::Warning | Mood::Striking if is_buried || self.is_harmless => {
                Clash::Nothing
            }
            Mood::Calm | Mood::Warning | Mood::Striking => {
                let is_safe = is_from_above && !character(self.fight).is_spiked;
                if is_safe { Clash::Bounces } else { Clash::Kills }
            }
        }
    }

    /// About how long it will spend charging before it is next open to a hit, after `hits`. The
    /// player chooses the way of the next charge, and any others are taken to cross the arena.
    pub fn charging_left(&self, map: &Map, hits: u8, player: Point) -> Option<Ticks> {
        let routine = character(self.fight).routines.get(usize::from(hits / HITS_A_PHASE))?;
        let (room, act) = (room(map)?, self.act?);
        let has_aimed = matches!(act, Act::Warn(_) | Act::Charge(_));
        let toward_player = Side::of(Speed((player.x - self.feet.x).0));
        let side = toward_player.filter(|_| !has_aimed).unwrap_or(self.facing);
        let [left, right] = [room.left, room.right].map(|wall| self.within(&room, wall));
        let first = if side == Side::Left { self.feet.x - left } else { right - self.feet.x };
        let acts = std::iter::once(&act).chain(&routine[usize::from(self.next)..]);
        let speed = |act: &Act| if let Act::Charge(speed) = *act { Some(speed) } else { None };
        let speeds = acts.take_while(|act| act.mood() != Mood::Spent).filter_map(speed);
        let ways = std::iter::once(first).chain(std::iter::repeat(right - left));
        Some(Ticks(speeds.zip(ways).map(|(speed, way)| (way.0 / speed.0) as u32).sum()))
    }

    /// Whether a switch thrown now would be a hit.
    pub(in crate::sim) fn fears_switch(&self) -> bool {
        character(self.fight).fears_switches && self.mood() == Mood::Spent
    }

    /// Whether `thing` is a crusher that is dropping on it.
    pub(super) fn is_crushed_by(&self, thing: &Thing) -> bool {
        (thing.kind, thing.mood) == (Kind::Crusher, Mood::Striking) && self.is_exposed_to(thing)
    }

    /// Falls on its back if `thing` is its own bubble, sent back into it. Tells whether it did.
    pub(super) fn flip(&mut self, thing: &Thing) -> bool {
        let is_flipped = bubble::is_sent_back(thing) && self.is_exposed_to(thing);
        if is_flipped {
            self.next = 0;
            self.begin(Act::Rest(FLIPPED));
        }
        is_flipped
    }

    fn is_exposed_to(&self, thing: &Thing) -> bool {
        !matches!(self.mood(), Mood::Hurt | Mood::Hidden) && self.rect().overlaps(&thing.rect)
    }

    /// Takes a hit, after which its routine starts over.
    pub(super) fn reel(&mut self) {
        self.next = 0;
        self.begin(Act::Reel);
    }
}
