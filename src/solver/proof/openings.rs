//! Floods again for each thing that the last flood may have opened.

use rustc_hash::FxHashSet;

use super::touched::{Origin, Touched};
use crate::map::{Goal, Map, RegionId, Spawn, Terrain, TilePos};
use crate::sim::{Access, Item, Launch, Length, Point, Rect, State, Touch, all_paths};
use crate::solver::fight;
use crate::solver::survey::{Blocks, Setting, Survey, access, is_roamer, tiles_between};

/// After this many floods, a key that is in reach is taken to open every lock.
const MOST_FLOODS: usize = 24;

/// What one flood grants the player.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Grant {
    setting: Setting,
    /// The keys that opening its locks has used, since the state that the proof begins at.
    keys_used: u32,
    can_die: bool,
}

/// All that `flood` touches from `state` on, with any use of keys, and whether that may win. It is
/// none if a flood gives up, or gets to something that the proof has no model of.
pub(super) fn flood_all(
    map: &Map,
    state: &State,
    mut flood: impl FnMut(&Survey, Origin) -> Option<Touched>,
) -> Option<(Touched, bool)> {
    let mut setting = Setting { is_generous: true, ..Setting::of(state) };
    if !state.changes.are_blocks_settled() {
        setting.blocks = Blocks::Either;
    }
    let can_die = state.is_dead() || state.player.feet == Point::foot_of(state.checkpoint);
    let mut pending = vec![Grant { setting, keys_used: 0, can_die }];
    let mut seen = FxHashSet::default();
    let (mut all, mut is_won) = (Touched::new(map), false);
    while let Some(grant) = pending.pop() {
        let origin = Origin {
            player: (!state.is_dead()).then_some(&state.player),
            checkpoint: grant.can_die.then_some(state.checkpoint),
            is_hunted: state.baddies.awake.iter().any(|actor| is_roamer(map, &actor.thing)),
        };
        let survey = Survey::new(map, &grant.setting);
        let touched = flood(&survey, origin)?;
        let more = widened(&survey, state, &grant, &touched)?;
        let next = if more != grant {
            vec![more]
        } else {
            unlocked(map, state, &grant, &touched, seen.len() > MOST_FLOODS)
        };
        pending.extend(next.into_iter().filter(|next| seen.insert(next.clone())));
        is_won |= may_win(&survey, state, &touched);
        all.tiles.join(&touched.tiles);
    }
    Some((all, is_won))
}

/// Whether touching all of `touched` after `state` may win, with no fight.
pub(super) fn may_win(survey: &Survey, state: &State, touched: &Touched) -> bool {
    let map = survey.map;
    let mut coins = map.things.fixtures.all().iter().filter(|thing| thing.spawn == Spawn::Coin);
    (map.goal() == Goal::Coins || touched.goal_edge || touched.tiles.meets(&survey.doors))
        && !fight::is_pending(state)
        && (!map.header().needs_coins
            || coins.all(|coin| state.has_collected(coin.id) || touched.tiles.contains(coin.at)))
}

/// `grant` with all but the locks that `touched` adds to it, unless that is not modelled.
fn widened(survey: &Survey, state: &State, grant: &Grant, touched: &Touched) -> Option<Grant> {
    let (map, mut grant) = (survey.map, grant.clone());
    let (right, top) = (Length::tiles(map.width()), Length::tiles(map.height()));
    let pit = Rect { left: Length::ZERO, top, right, bottom: top + Length::TILE };
    grant.can_die |= touched.meets(&pit) || !state.baddies.awake.is_empty();
    let is_fighting = state.baddies.boss.is_some_and(|boss| boss.act.is_some());
    let mut is_modelled = !is_fighting && !touched.tiles.meets(&survey.unknown);
    all_paths(map, |path| {
        let touch = path.kind.description().touch;
        if !touched.may_wake(&path) {
            return;
        }
        // What lets loose something to stomp can kill with it too.
        grant.can_die |= path.kind.is_deadly() || access(&path) == Access::Launch(Launch::Stomp);
        match access(&path) {
            Access::Nothing | Access::Launch(_) | Access::Floor => {}
            Access::MayOpen if touch == Touch::Gives(Item::Key) => {}
            Access::MayOpen if touch == Touch::Gives(Item::Boots) => grant.setting.has_boots = true,
            Access::MayOpen if touch == Touch::Gives(Item::Shield) => {
                grant.setting.is_shielded = true
            }
            Access::MayOpen if touch == Touch::SwapsBlocks => grant.setting.blocks = Blocks::Either,
            Access::MayOpen | Access::NotModelled => is_modelled = false,
        }
    });
    is_modelled.then_some(grant)
}

/// `grant` with one more group of locks open, for each that a spare key could be used on. If the
/// order no longer matters or `is_hurried`, just one grant with them all open.
fn unlocked(
    map: &Map,
    state: &State,
    grant: &Grant,
    touched: &Touched,
    is_hurried: bool,
) -> Vec<Grant> {
    let keys = map.things.fixtures.all().iter().filter(|thing| thing.spawn == Spawn::Key);
    let found = keys.filter(|key| !state.has_collected(key.id) && touched.tiles.contains(key.at));
    let spare = (state.keys as usize + found.count()).saturating_sub(grant.keys_used as usize);
    if spare == 0 || !map.regions.has(Terrain::Lock) {
        return Vec::new();
    }
    let (mut shut, mut in_reach) = (FxHashSet::<RegionId>::default(), Vec::new());
    for at in tiles_between(TilePos::new(0, 0), TilePos::new(map.width() - 1, map.height() - 1)) {
        let group = map.region(at).filter(|_| map.tile(at).terrain() == Terrain::Lock);
        let Some(group) = group.filter(|&it| !grant.setting.opened_locks.contains(it)) else {
            continue;
        };
        shut.insert(group);
        if in_reach.len() <= MOST_FLOODS
            && !in_reach.contains(&group)
            && touched.meets(&Rect::of_tile(at).grown(Length::STEP))
        {
            in_reach.push(group);
        }
    }
    let opening = |groups: &mut dyn Iterator<Item = RegionId>| {
        let mut next = grant.clone();
        for group in groups {
            next.setting.opened_locks.insert(group);
            next.keys_used += 1;
        }
        next
    };
    if !in_reach.is_empty() && (is_hurried || spare >= shut.len() || in_reach.len() > MOST_FLOODS) {
        return vec![opening(&mut shut.into_iter())];
    }
    in_reach.into_iter().map(|group| opening(&mut [group].into_iter())).collect()
}
