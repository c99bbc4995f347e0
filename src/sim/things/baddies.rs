//! The part of the state that the baddies have.

use super::description::{Actor, Scene};
use super::patrol;
use super::placed::posed;
use super::thing::{Kind, Thing};
use crate::map::{Map, ThingId};
use crate::sim::geometry::Rect;
use crate::sim::id_set::IdSet;
use crate::sim::units::Ticks;

/// How the baddies differ from where the map and the clock put them. A death forgets it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Baddies {
    pub stomped: IdSet,
    /// By id, then by kind.
    pub awake: Vec<Actor>,
    absent: bool,
}

impl Baddies {
    /// None at all, whatever the map has.
    pub fn absent() -> Self {
        Baddies { absent: true, ..Baddies::default() }
    }

    pub fn reset(&mut self) {
        *self = Baddies { absent: self.absent, ..Baddies::default() };
    }

    /// Those of one `kind` that are awake.
    pub fn awake_of(&self, kind: Kind) -> impl Iterator<Item = &Thing> {
        self.awake.iter().map(|actor| &actor.thing).filter(move |thing| thing.kind == kind)
    }

    /// One tick of every baddy that reacts to the player.
    #[inline]
    pub fn advance(&mut self, scene: &Scene) {
        let map = scene.world.map;
        if self.absent || map.things.actors.is_empty() {
            return;
        }
        self.awake.retain_mut(|actor| (actor.thing.kind.description().behaviour.act)(actor, scene));
        for (spawn, grid) in &map.things.actors {
            let behaviour = &Kind::of(*spawn).description().behaviour;
            let Some(area) = (behaviour.watch)(scene) else { continue };
            grid.near(area.tiles(), |placed| {
                let thing = posed(placed, map, scene.clock);
                if self.is_asleep(&thing)
                    && let Some(actor) = (behaviour.wake)(thing, scene)
                {
                    self.add(actor);
                }
            });
        }
    }

    /// Visits the baddies whose box overlaps `area`.
    #[inline]
    pub fn visit(&self, map: &Map, clock: Ticks, area: &Rect, visit: &mut impl FnMut(Thing)) {
        if self.absent {
            return;
        }
        let tiles = area.tiles();
        let mut offer = |thing: Thing| {
            if thing.rect.overlaps(area) && !self.stomped.contains(thing.id) {
                visit(thing);
            }
        };
        map.things.patrols.near(tiles, |floor| patrol::near(floor, clock, area, &mut offer));
        for (_, grid) in &map.things.actors {
            grid.near(tiles, |placed| {
                let thing = posed(placed, map, clock);
                if self.is_asleep(&thing) {
                    offer(thing);
                }
            });
        }
        self.awake.iter().for_each(|actor| offer(actor.thing));
    }

    pub fn stomp(&mut self, id: ThingId) {
        self.stomped.insert(id);
        self.awake.retain(|actor| actor.thing.id != id);
    }

    fn is_asleep(&self, thing: &Thing) -> bool {
        self.find(thing).is_err() && !self.stomped.contains(thing.id)
    }

    fn add(&mut self, actor: Actor) {
        let (Ok(index) | Err(index)) = self.find(&actor.thing);
        self.awake.insert(index, actor);
    }

    fn find(&self, thing: &Thing) -> Result<usize, usize> {
        let key = |thing: &Thing| (thing.id, thing.kind);
        self.awake.binary_search_by_key(&key(thing), |actor| key(&actor.thing))
    }
}
