//! The part of the state that the baddies have.

use super::boss::{self, Boss};
use super::description::{Actor, Remains, Scene};
use super::patrol;
use super::placed::posed;
use super::thing::{Kind, Thing};
use crate::map::things::{ACTOR_STRAYS, Placed};
use crate::map::{Map, Near, ThingId, TilePos};
use crate::sim::geometry::Rect;
use crate::sim::id_set::IdSet;
use crate::sim::units::{Length, Ticks};

/// How the baddies differ from where the map and the clock put them. A death forgets nearly all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Baddies {
    /// The baddies stomped and the shields taken.
    pub gone: IdSet,
    /// By id, then by kind.
    pub awake: Vec<Actor>,
    /// The boss, until it is beaten and gone.
    pub boss: Option<Boss>,
    pub boss_hits: u8,
}

impl Baddies {
    /// Those of `map` at the start of a game.
    pub fn new(map: &Map) -> Self {
        Baddies { boss: Boss::waiting(map), ..Baddies::default() }
    }

    pub fn respawn(&mut self, map: &Map) {
        let boss_hits = boss::hits_kept(self.boss_hits);
        let boss = Boss::waiting(map).filter(|_| boss_hits < boss::HITS);
        *self = Baddies { boss, boss_hits, ..Baddies::default() };
    }

    /// Whether a death now would take back none of the boss's hits.
    pub fn would_keep_every_hit(&self) -> bool {
        boss::hits_kept(self.boss_hits) == self.boss_hits
    }

    /// Whether any is away from where the map and the clock put it.
    #[inline]
    pub fn are_any_astir(&self) -> bool {
        !self.awake.is_empty() || self.boss.is_some()
    }

    /// Those of one `kind` that are awake.
    pub fn awake_of(&self, kind: Kind) -> impl Iterator<Item = &Thing> {
        self.awake.iter().map(|actor| &actor.thing).filter(move |thing| thing.kind == kind)
    }

    /// One tick of every baddy that reacts to the player.
    #[inline(always)]
    pub fn advance(&mut self, scene: &Scene) {
        if !self.awake.is_empty() {
            self.awake
                .retain_mut(|actor| (actor.thing.kind.description().behaviour.act)(actor, scene));
        }
        self.wake(scene);
        if self.boss.is_some() {
            self.advance_boss(scene);
        }
    }

    #[inline(always)]
    fn wake(&mut self, scene: &Scene) {
        let map = scene.world.map;
        for (spawn, grid) in &map.things.actors {
            let behaviour = &Kind::of(*spawn).description().behaviour;
            let Some(area) = (behaviour.watch)(scene) else { continue };
            grid.near(area.tiles(), |placed| {
                if self.is_asleep(placed)
                    && let Some(actor) = (behaviour.wake)(posed(placed, map, scene.clock), scene)
                {
                    self.add(actor);
                }
            });
        }
    }

    #[inline(never)]
    fn advance_boss(&mut self, scene: &Scene) {
        let Some(boss) = &mut self.boss else { return };
        let Some(missiles) = boss.advance(scene, self.boss_hits) else {
            self.boss = None;
            return;
        };
        self.awake.retain(|actor| !boss.flip(&actor.thing));
        let is_crushed = self.awake.iter().any(|actor| boss.is_crushed_by(&actor.thing));
        missiles.into_iter().for_each(|missile| self.add(missile));
        if is_crushed {
            self.hit_boss();
        }
    }

    /// Gives the boss a hit, which also clears the arena of its missiles.
    pub fn hit_boss(&mut self) {
        let Some(boss) = &mut self.boss else { return };
        boss.reel();
        self.boss_hits += 1;
        let id = boss.thing().id;
        self.awake.retain(|actor| actor.thing.id != id);
    }

    /// Visits the baddies whose box overlaps `area`. Of those that the map places, it looks only
    /// for what is `near`.
    #[inline(always)]
    pub fn visit(
        &self,
        map: &Map,
        clock: Ticks,
        area: &Rect,
        near: Near,
        visit: &mut impl FnMut(Thing),
    ) {
        let mut offer = |thing: Thing| {
            if thing.rect.overlaps(area) && !self.gone.contains(thing.id) {
                visit(thing);
            }
        };
        if near.contains(Near::PATROL) {
            let patrols = &map.things.patrols;
            patrols.near(area.tiles(), |floor| patrol::near(floor, clock, area, &mut offer));
        }
        if near.contains(Near::ACTOR) {
            for (_, grid) in &map.things.actors {
                grid.near(area.tiles().grown(ACTOR_STRAYS), |placed| {
                    if self.is_asleep(placed) {
                        offer(posed(placed, map, clock));
                    }
                });
            }
        }
        let awake = self.awake.iter().filter(|actor| actor.thing.rect.overlaps(area));
        awake.for_each(|actor| offer(actor.thing));
        self.boss.iter().for_each(|boss| offer(boss.thing()));
    }

    pub fn stomp(&mut self, baddy: &Thing) {
        self.awake.retain(|actor| actor.thing != *baddy);
        match (baddy.kind.description().behaviour.stomped)(*baddy) {
            Remains::Gone => self.gone.insert(baddy.id),
            Remains::Popped => {}
            Remains::Actor(actor) => self.add(actor),
        }
    }

    /// Loses the walkers whose middle is over `hole`, a floor that has fallen away.
    pub fn drop_into(&mut self, map: &Map, clock: Ticks, hole: TilePos) {
        let above = Rect::of_tile(hole.offset(0, -1));
        if !map.vicinity.at(hole.offset(0, -1)).contains(Near::PATROL) {
            return;
        }
        map.things.patrols.near(above.tiles(), |floor| {
            patrol::near(floor, clock, &above, &mut |walker| {
                if (walker.rect.feet().x - above.feet().x).abs() <= Length::TILE / 2 {
                    self.gone.insert(walker.id);
                }
            });
        });
    }

    #[inline]
    fn is_asleep(&self, placed: &Placed) -> bool {
        self.find(placed.id, Kind::of(placed.spawn)).is_err() && !self.gone.contains(placed.id)
    }

    fn add(&mut self, actor: Actor) {
        let (Ok(index) | Err(index)) = self.find(actor.thing.id, actor.thing.kind);
        self.awake.insert(index, actor);
    }

    fn find(&self, id: ThingId, kind: Kind) -> Result<usize, usize> {
        self.awake.binary_search_by_key(&(id, kind), |actor| (actor.thing.id, actor.thing.kind))
    }
}
