//! The charts of one map, and the layers of costs that lead from one situation to the next.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::errands::{Deed, Errand, Errands, Situation};
use super::graph::{Costs, Graph};
use super::hops::Hops;
use super::layer::{Chart, Layer, distance};
use super::place::Place;
use crate::map::{Goal, Map, TilePos};
use crate::sim::{Length, Point, Rect};
use crate::solver::cost::{Cost, DEATH_PENALTY};
use crate::solver::fight;
use crate::solver::plane::Plane;
use crate::solver::survey::{Setting, Survey};

/// What doing an errand is worth beyond the way to it, so that a search moves on once it has.
const ERRAND_BONUS: Cost = Cost::ticks(20);
/// A way through spikes is the last resort, as the guide does not know how long a shield lasts.
pub(super) const SHIELD_PENALTY: Cost = Cost::ticks(6000);
/// Past this many layers, a field takes the nearest errand that leads to its target, not the best.
const CHOOSY_LAYERS: usize = 64;
/// A field plans no more errands once it has this many layers, or this many costs in all.
const MOST_LAYERS: usize = 600;
const MOST_COSTS: usize = 2_000_000;
/// The most throws of a switch that a way is planned with, between two other errands.
const MOST_THROWS: usize = 64;

/// Makes charts and layers as they are asked for.
#[derive(Debug)]
pub(super) struct Atlas<'a> {
    pub map: &'a Map,
    pub errands: Errands,
    /// The tiles that are places to touch.
    items: Plane,
    most_hops: usize,
    charts: RefCell<FxHashMap<Setting, Arc<Chart<'a>>>>,
    /// The size of all the charts, in hops.
    charted: Cell<usize>,
}

/// The cost of getting to one target, from each place and in each situation.
#[derive(Debug)]
pub(in crate::solver) struct Field<'a> {
    target: Place,
    /// Where the target is, to steer by when no way to it is known.
    pub(super) areas: Vec<Rect>,
    layers: RefCell<FxHashMap<Situation, Arc<Layer<'a>>>>,
    /// How many layers have been begun, and the costs that they hold.
    begun: Cell<(usize, usize)>,
}

impl Field<'_> {
    pub(super) fn new(target: Place, areas: Vec<Rect>) -> Self {
        Field { target, areas, layers: RefCell::default(), begun: Cell::default() }
    }

    /// How many costs it holds.
    pub fn size(&self) -> usize {
        self.begun.get().1
    }

    fn count(&self, costs: usize) {
        let (layers, size) = self.begun.get();
        self.begun.set((layers + 1, size + costs));
    }

    fn is_full(&self) -> bool {
        let (layers, size) = self.begun.get();
        layers > MOST_LAYERS || (layers > 2 && size > MOST_COSTS)
    }
}

impl<'a> Atlas<'a> {
    /// Its charts lead to `items` as well as to every errand, and have up to `most_hops` each.
    pub fn new(map: &'a Map, items: impl Iterator<Item = TilePos>, most_hops: usize) -> Self {
        let (errands, mut plane) = (Errands::of(map), Plane::new(map));
        items.chain(errands.all.iter().map(|errand| errand.at)).for_each(|at| plane.insert(at));
        Atlas {
            map,
            errands,
            items: plane,
            most_hops,
            charts: RefCell::default(),
            charted: Cell::new(0),
        }
    }

    /// The map as it is in `setting`. Once the charts take too much room, an old one has to do.
    pub fn chart(&self, setting: &Setting) -> Arc<Chart<'a>> {
        let mut charts = self.charts.borrow_mut();
        let is_full = self.charted.get() > 2 * self.most_hops;
        if let Some(chart) = charts.get(setting).or_else(|| charts.values().find(|_| is_full)) {
            return chart.clone();
        }
        let hops = Hops::new(Survey::new(self.map, setting), self.items.clone());
        // The player may be wherever an errand was done that led to this setting.
        let led_here = |errand: &&Errand| match errand.deed {
            Deed::Unlock(locks) => setting.opened_locks.contains(locks),
            Deed::ThrowSwitch => true,
            Deed::TakeBoots => setting.has_boots,
            Deed::TakeShield => setting.is_shielded,
            Deed::TakeKey(_) | Deed::BeatBoss => false,
        };
        let origins = self.errands.all.iter().filter(led_here).map(|errand| errand.at);
        let graph =
            Graph::new(&hops, [self.map.start()].into_iter().chain(origins), self.most_hops);
        let tiles = self.map.width() as usize * self.map.height() as usize;
        self.charted.set(self.charted.get() + graph.hops() + tiles);
        charts.entry(setting.clone()).or_insert(Arc::new(Chart { hops, graph })).clone()
    }

    /// The layer of `field` in `situation`, which the player comes into at `feet`.
    #[inline]
    pub fn layer(
        &self,
        field: &Field<'a>,
        mut situation: Situation,
        feet: Point,
    ) -> Arc<Layer<'a>> {
        situation.has_boss &= field.target == Place::Goal;
        if let Some(layer) = field.layers.borrow().get(&situation) {
            return layer.clone();
        }
        let layers = match self.near_item(field, &situation, feet) {
            Some(layer) => vec![(situation.clone(), layer)],
            None => self.whole_layers(field, situation.clone(), feet),
        };
        let mut known = field.layers.borrow_mut();
        if field.size() > 2 * MOST_COSTS && known.len() > 8 {
            // A search has wandered through more situations than there is room for.
            known.clear();
            field.begun.set((MOST_LAYERS + 1, 0));
        }
        known.extend(layers.into_iter().map(|(situation, layer)| (situation, Arc::new(layer))));
        known[&situation].clone()
    }

    /// For an item that needs no errand, a layer over just enough places to lead there from `feet`.
    fn near_item(&self, field: &Field, situation: &Situation, feet: Point) -> Option<Layer<'a>> {
        const FEWEST: usize = 2000;
        let Place::Item(_) = field.target else { return None };
        let chart = self.chart(&situation.setting);
        let sizes = std::iter::successors(Some(FEWEST), |most| Some(most * 4));
        let layer = sizes
            .take_while(|&most| most < chart.graph.places())
            .map(|most| Layer::near(chart.clone(), field.target, most))
            .find(|layer| layer.cost_from(feet).is_some())?;
        field.count(layer.costs.size());
        Some(layer)
    }

    /// The layer of `situation` and, if there is a switch, that of its twin after a throw. Each of
    /// the two may lead to the other, so they are worked out together.
    fn whole_layers(
        &self,
        field: &Field<'a>,
        situation: Situation,
        feet: Point,
    ) -> Vec<(Situation, Layer<'a>)> {
        let has_twin = self.errands.has_switch && field.target != Place::Death;
        let twin = self.errands.after(&situation, Deed::ThrowSwitch).filter(|_| has_twin);
        let mut layers: Vec<_> = ([situation].into_iter().chain(twin))
            .map(|situation| {
                let layer = self.without_switches(field, &situation, feet);
                (situation, layer)
            })
            .collect();
        if let [(_, one), (_, other)] = &mut layers[..] {
            for _ in 0..MOST_THROWS / 2 {
                if !(self.throw_switches(one, other) | self.throw_switches(other, one)) {
                    break;
                }
            }
        }
        for (situation, layer) in &mut layers {
            // With no way known, it is progress to get nearer to the target or to a key.
            let is_untaken = |it: &&Errand| {
                matches!(it.deed, Deed::TakeKey(_))
                    && self.errands.after(situation, it.deed).is_some()
            };
            let keys = self.errands.all.iter().filter(is_untaken).map(|key| Rect::of_tile(key.at));
            let keys: Vec<Rect> = keys.take(16).collect();
            let detour = Length::tiles(self.map.width().min(1000)) * keys.len() as i32;
            if !field.areas.is_empty() {
                layer.add_dead_ends(|feet| {
                    let ways = field.areas.iter().chain(&keys).map(|area| distance(area, feet));
                    ways.min().unwrap_or_default() + detour
                });
            }
        }
        layers
    }

    fn without_switches(&self, field: &Field<'a>, situation: &Situation, feet: Point) -> Layer<'a> {
        let chart = self.chart(&situation.setting);
        field.count(chart.graph.places());
        let costs = Costs::All(vec![None; chart.graph.places()]);
        let mut layer =
            Layer { target: Some(field.target).filter(|_| !situation.has_boss), costs, chart };
        layer.settle(layer.target.map(|target| (target, Cost::ZERO)));
        let is_near = || matches!(field.target, Place::Item(_)) && layer.cost_from(feet).is_some();
        let is_done = self.errands.all.is_empty() || field.target == Place::Death || is_near();
        let is_open = |errand: &&Errand| {
            !is_done
                && errand.deed != Deed::ThrowSwitch
                && layer.chart.graph.is_in_reach(Place::Item(errand.at))
        };
        let mut errands: Vec<&Errand> = self.errands.all.iter().filter(is_open).collect();
        errands.sort_by_key(|errand| distance(&Rect::of_tile(errand.at), feet));
        let mut seeds: Vec<(Place, Cost)> = Vec::new();
        for &Errand { at, deed } in errands {
            let has_way = seeds.iter().any(|&(_, cost)| cost < Cost::NO_WAY);
            if field.is_full() || (has_way && field.begun.get().0 > CHOOSY_LAYERS) {
                break;
            }
            let is_useless = deed == Deed::TakeShield && !layer.chart.hops.survey.has_spikes;
            let Some(next) = self.errands.after(situation, deed).filter(|_| !is_useless) else {
                continue;
            };
            let onward = self.layer(field, next, Point::foot_of(at));
            let is_won = deed == Deed::BeatBoss && self.map.goal() == Goal::Coins;
            let from_here = if is_won { Some(Cost::ZERO) } else { onward.cost_after(at) };
            let from_start = || onward.cost_after(self.map.start());
            let cost = match deed {
                // These outlast a death, which may be the only way on.
                Deed::TakeKey(_) | Deed::TakeBoots | Deed::Unlock(_) => (from_here.into_iter())
                    .chain(from_start().map(|cost| cost + DEATH_PENALTY * 4))
                    .min(),
                Deed::TakeShield => from_here.map(|cost| cost + SHIELD_PENALTY),
                Deed::BeatBoss => from_here.or_else(from_start).map(|cost| cost + fight::WHOLE),
                Deed::ThrowSwitch => from_here,
            };
            seeds.extend(cost.map(|cost| (Place::Item(at), cost + ERRAND_BONUS)));
        }
        layer.settle(seeds);
        layer
    }

    /// Lets `layer` go on in its `twin` from each switch. Tells whether that made any way cheaper.
    fn throw_switches(&self, layer: &mut Layer, twin: &Layer) -> bool {
        let switches = self.errands.all.iter().filter(|errand| errand.deed == Deed::ThrowSwitch);
        layer.settle(switches.filter_map(|switch| {
            Some((Place::Item(switch.at), twin.cost_after(switch.at)? + ERRAND_BONUS))
        }))
    }
}
