//! The close proof: it follows every flight tick by tick, for all places across at once.
//!
//! Heights follow the rules exactly, to within a tenth of a tile at each launch. Across, the
//! player may change speed at once, except after a wall jump. So this settles a jump that falls
//! short by a fraction of a tile, at a hundred times the cost of [`by_tiles`](super::by_tiles).
//! Its steps are those of `Player::advance`, in the same order.

mod agenda;
mod span;
mod swarm;
mod tiles;

use agenda::Agenda;
use smallvec::SmallVec;
use span::Span;
use swarm::{Grace, HALF_WIDTH, Kick, Motion, Swarm};
use tiles::{clear_of, clear_of_spikes, columns, contacts, over};

use super::touched::{Origin, Touched};
use crate::map::TilePos;
use crate::sim::tuning::*;
use crate::sim::{Access, Launch, Length, Path, Player, Point, Side, Speed, Timer};
use crate::solver::plane::Strip;
use crate::solver::survey::{Survey, access, lowest_top};

type Swarms = SmallVec<[Swarm; 4]>;

/// All that can be touched from `origin`. It gives up after so many `steps`, or once what has been
/// touched `is_too_much` for a proof.
pub(super) fn flood(
    survey: &Survey,
    origin: Origin,
    steps: &mut usize,
    is_too_much: impl Fn(&Touched) -> bool,
) -> Option<Touched> {
    // These are beyond this flood, and so are boots and a baddy that can be led about.
    let irregular = [&survey.water, &survey.slopes, &survey.belts];
    let is_vain = |touched: &Touched| {
        is_too_much(touched)
            || survey.has_boots
            || irregular.iter().any(|plane| touched.tiles.meets(plane))
            || survey.roamers.iter().any(|roamer| origin.is_hunted || touched.may_wake(roamer))
    };
    let touched = Touched::new(survey.map);
    let mut flood = Flood { survey, origin, agenda: Agenda::default(), touched, next: Vec::new() };
    origin.player.inspect(|player| flood.begin_as(player));
    origin.checkpoint.inspect(|&flag| flood.come_back_at(flag));
    let (mut now, first_steps, mut next_look) = (Vec::new(), *steps, 0);
    while let Some(swarms) = flood.agenda.take() {
        if first_steps - *steps >= next_look {
            if is_vain(&flood.touched) {
                return None;
            }
            next_look += next_look / 4 + 1000;
        }
        for swarm in swarms {
            flood.next.push(swarm);
            while !flood.next.is_empty() {
                *steps = steps.checked_sub(flood.next.len())?;
                std::mem::swap(&mut now, &mut flood.next);
                now.drain(..).for_each(|swarm| flood.step(swarm));
            }
        }
    }
    Some(flood.touched).filter(|touched| !is_vain(touched))
}

struct Flood<'a> {
    survey: &'a Survey<'a>,
    origin: Origin<'a>,
    agenda: Agenda,
    touched: Touched,
    /// The swarms of the flight that is being followed, a tick on.
    next: Vec<Swarm>,
}

impl Flood<'_> {
    fn begin_as(&mut self, player: &Player) {
        let motion = Motion::flying(Span::point(player.feet.y), player.velocity.y);
        let swarm = Swarm { across: Span::point(player.feet.x), motion };
        self.touch(swarm);
        self.agenda.offer(swarm);
        for (wall, left) in
            [(None, player.ledge_grace), (Some(player.last_wall), player.wall_grace)]
        {
            if left.is_running() {
                self.agenda
                    .offer(swarm.with(Motion { grace: Some(Grace { wall, left }), ..motion }));
            }
        }
    }

    fn come_back_at(&mut self, flag: TilePos) {
        let feet = Point::foot_of(flag);
        let motion = Motion::flying(Span::point(feet.y), Speed::ZERO);
        self.agenda.offer(Swarm { across: Span::point(feet.x), motion });
    }

    /// One tick of `swarm`.
    fn step(&mut self, swarm: Swarm) {
        let Some(fall) = swarm.motion.fall else { return self.stand(swarm) };
        let motion = swarm.motion;

        for (x, side) in contacts(&self.survey.walls, motion.hull(), swarm.across) {
            let against = swarm.at(Span::point(x));
            if fall + FALL_GRAVITY > WALL_SLIDE
                && motion.grace.is_none_or(|it| it.wall != Some(side))
            {
                let fall = Some(WALL_SLIDE - FALL_GRAVITY);
                self.agenda.offer(against.with(Motion { fall, kick: None, ..motion }));
            }
            if motion.grace.is_none() && motion.spent_wall != Some(side) {
                let grace = Some(Grace { wall: Some(side), left: Launch::WallJump.grace() });
                self.agenda.offer(against.with(Motion {
                    grace,
                    kick: None,
                    spent_wall: None,
                    ..motion
                }));
            }
        }
        self.fly(swarm, fall);
    }

    fn stand(&mut self, swarm: Swarm) {
        let (survey, feet) = (self.survey, swarm.motion.feet);
        self.launch(swarm, Launch::Jump);
        let row = feet.first.tile();
        let is_on_tiles = feet == Span::point(Length::tiles(row));
        for moved in self.go_across(swarm) {
            self.ride(moved);
            let mut unsupported = SmallVec::from_slice(&[moved.across]);
            if is_on_tiles {
                for part in over(&survey.footholds, row, moved.across) {
                    self.begin_anew(feet, moved.at(part));
                }
                for part in over(&survey.islands, row, moved.across) {
                    let below = Motion::flying(feet.moved(Length::STEP), Speed::ZERO);
                    for across in part.without(columns(&survey.ground, row, part)) {
                        self.agenda.offer(Swarm { across, motion: below });
                    }
                }
                unsupported = moved.across.without(columns(&survey.floors, row, moved.across));
            }
            let late = Grace { wall: None, left: Timer(Launch::Jump.grace().0 - 1) };
            for across in unsupported {
                for grace in [None, Some(late)] {
                    let motion = Motion { grace, ..Motion::flying(feet, Speed::ZERO) };
                    self.begin_anew(feet, Swarm { across, motion });
                }
            }
        }
    }

    /// Keeps those of a standing swarm who are on a lift, and takes them up and down with it.
    fn ride(&mut self, swarm: Swarm) {
        let feet = swarm.motion.feet;
        for lift in self.aids_near(swarm).into_iter().filter(|path| access(path) == Access::Floor) {
            let Some(rider) = swarm.beside(&lift.swept) else { continue };
            let way = upright_speed(&lift).per_tick();
            let mut carried = Swarms::from_slice(&[rider]);
            if way > Length::ZERO && feet.and(tops(&lift)).is_some() {
                carried.extend(self.go_up(rider, -way).into_iter().chain(self.go_down(rider, way)));
            }
            for rider in carried.into_iter().filter_map(|rider| rider.within(tops(&lift))) {
                self.begin_anew(feet, rider);
            }
        }
    }

    fn fly(&mut self, swarm: Swarm, fall: Speed) {
        let motion = swarm.motion;
        match motion.grace.map(|grace| grace.wall) {
            None => {}
            Some(None) => self.launch(swarm, Launch::Jump),
            Some(Some(side)) => self.agenda.offer(swarm.with(Motion {
                kick: Some(Kick { toward: side.opposite(), age: 0 }),
                spent_wall: Some(side),
                ..Motion::flying(motion.feet, -Launch::WallJump.speed())
            })),
        }
        if fall < -CUT_JUMP {
            self.agenda.offer(swarm.with(Motion { fall: Some(-CUT_JUMP), ..motion }));
        }
        let gravity = if fall < Speed::ZERO { RISE_GRAVITY } else { FALL_GRAVITY };
        let fall = (fall + gravity).min(FASTEST_FALL);
        for moved in self.go_across(swarm) {
            let Some(aged) = moved.motion.aged() else { return };
            let moved = moved.with(Motion { fall: Some(fall), ..aged });
            let way = fall.per_tick();
            let is_rising = fall < Speed::ZERO;
            for moved in if is_rising { self.go_up(moved, way) } else { self.go_down(moved, way) } {
                self.land_on_lifts(motion.feet, moved);
                for alive in self.arrive(motion.feet, moved) {
                    self.carry_on(alive);
                }
            }
        }
    }

    /// Where steering takes `swarm` in a tick.
    fn go_across(&self, swarm: Swarm) -> Swarms {
        let (motion, steering) = (swarm.motion, swarm.motion.steering());
        let within_map = Span::new(HALF_WIDTH, Length::tiles(self.survey.map.width()) - HALF_WIDTH);
        let mut moved = Swarms::new();
        let Some(around) = swarm.across.grown(RUN.per_tick()).and(within_map) else { return moved };
        for room in clear_of(&self.survey.solid, motion.core(), around) {
            let Some(from) = swarm.across.and(room) else { continue };
            let [first, last] = [from.first + steering.first, from.last + steering.last]
                .map(|x| x.clamp(room.first, room.last));
            moved.push(swarm.at(Span::new(first, last)));
            if motion.kick.is_some() {
                // A wall ends the kick, and so does a side of the map.
                let passed = Span::new(first.min(from.first), last.max(from.last));
                let away = Span::new(from.first + steering.first, from.last + steering.last);
                let is_hit = |&(x, side): &(Length, Side)| match side {
                    Side::Left => away.first < x,
                    Side::Right => away.last > x,
                };
                let sides = [(within_map.first, Side::Left), (within_map.last, Side::Right)];
                let walls = contacts(&self.survey.walls, motion.hull(), passed).chain(sides);
                let stopped = |(x, _)| Swarm {
                    across: Span::point(x),
                    motion: Motion { kick: None, ..motion },
                };
                moved
                    .extend(walls.filter(|&(x, _)| passed.contains(x)).filter(is_hit).map(stopped));
            }
        }
        moved
    }

    /// Those of `swarm` who go `way` down without landing. The rest are offered as standing.
    fn go_down(&mut self, swarm: Swarm, way: Length) -> Swarms {
        let (survey, feet) = (self.survey, swarm.motion.feet);
        let row = (feet.first - Length::STEP).tile() + 1;
        let top = Length::tiles(row);
        if feet.last + way < top {
            return Swarms::from_slice(&[swarm.lowered(way)]);
        }
        for across in over(&survey.footholds, row, swarm.across) {
            let landed = Swarm { across, motion: Motion::standing(Span::point(top)) };
            self.land_on_lifts(feet, landed);
            self.begin_anew(feet, landed);
        }
        let parts =
            pass(swarm, Span::new(top - way, top), columns(&survey.floors, row, swarm.across));
        parts.into_iter().map(|part| part.lowered(way)).collect()
    }

    /// Those of `swarm` who go `way`, which is upward, without a bump. The rest are offered as
    /// falling.
    fn go_up(&mut self, swarm: Swarm, way: Length) -> Swarms {
        let (survey, motion) = (self.survey, swarm.motion);
        let row = (motion.feet.last - PLAYER.height).tile() - 1;
        let under = Length::tiles(row + 1) + PLAYER.height;
        let meeting = Span::new(under, under - way - Length::STEP);
        let Some(risers) = swarm.within(meeting) else {
            return Swarms::from_slice(&[swarm.lowered(way)]);
        };
        for across in over(&survey.walls, row, swarm.across) {
            let motion = Motion { feet: Span::point(under), fall: Some(Speed::ZERO), ..motion };
            self.begin_anew(swarm.motion.feet, Swarm { across, motion });
        }
        let mut parts = pass(swarm, meeting, columns(&survey.solid, row, swarm.across));
        // A head that only clips a corner slides past it.
        let ceiling = Span::point(Length::tiles(row));
        for (x, side) in contacts(&survey.walls, ceiling, swarm.across.grown(CORNER_SLIDE)) {
            let clipped = match side {
                Side::Left => Span::between(x - CORNER_SLIDE, x),
                Side::Right => Span::between(x, x + CORNER_SLIDE),
            };
            if swarm.across.and(clipped).is_some() && !swarm.across.contains(x) {
                parts.extend(
                    clear_of(&survey.solid, ceiling, Span::point(x))
                        .into_iter()
                        .map(|at| risers.at(at)),
                );
            }
        }
        parts.into_iter().map(|part| part.lowered(way)).collect()
    }

    fn land_on_lifts(&mut self, before: Span, swarm: Swarm) {
        for lift in self.aids_near(swarm).into_iter().filter(|path| access(path) == Access::Floor) {
            let speed = upright_speed(&lift);
            let crossed = Span::new(before.first - speed.per_tick(), swarm.motion.feet.last);
            if swarm.motion.fall.is_none_or(|fall| fall >= -speed)
                && let Some(rider) = swarm.beside(&lift.swept)
                && let Some(feet) = crossed.and(tops(&lift))
            {
                for motion in Motion::standing(feet).rounded() {
                    self.begin_anew(before, rider.with(motion));
                }
            }
        }
    }

    /// Answers what `swarm` touches, with its feet come from `before`. Gives those who live on.
    fn arrive(&mut self, before: Span, swarm: Swarm) -> Swarms {
        self.touch(swarm);
        let motion = swarm.motion;
        let mut alive = Swarms::new();
        if motion.core().first < Length::tiles(self.survey.map.height()) {
            let parts = clear_of_spikes(&self.survey.spikes, swarm);
            alive.extend(parts.into_iter().map(|part| swarm.at(part)));
        }
        for path in self.aids_near(swarm) {
            let Access::Launch(launch) = access(&path) else { continue };
            if launch == Launch::Stomp {
                // A stomp lifts the feet to the baddy's top, clear of any spikes.
                let rise = upright_speed(&path).per_tick();
                let crossed = Span::new(before.first - rise, motion.feet.last - Length::STEP);
                let heights =
                    if rise > Length::ZERO { Span::from(path.swept.top) } else { tops(&path) };
                if let Some(above) = swarm.beside(&path.swept)
                    && before.first <= tops(&path).last
                    && let Some(feet) = crossed.and(heights)
                {
                    let stomper = above.with(Motion::standing(feet));
                    self.touch(stomper);
                    self.launch(stomper, launch);
                }
            } else if motion.fall.is_none_or(|fall| fall >= -Launch::Jump.speed()) {
                let heights = Span::between(path.swept.top, path.swept.bottom + PLAYER.height);
                for part in alive.iter().filter_map(|it| it.beside(&path.swept)?.within(heights)) {
                    self.launch(part, launch);
                }
            }
        }
        alive
    }

    fn touch(&mut self, swarm: Swarm) {
        let area = swarm.area();
        self.touched.goal_edge |= self.survey.meets_goal_edge(&area);
        let tiles = area.tiles();
        for row in tiles.first.row..=tiles.last.row {
            for strip in Strip::covering(row, tiles.first.column, tiles.last.column) {
                let flags = self.touched.tiles.add(strip).within(&self.survey.checkpoints);
                if self.origin.checkpoint.is_some() {
                    flags.tiles().for_each(|flag| self.come_back_at(flag));
                }
            }
        }
    }

    fn launch(&mut self, swarm: Swarm, launch: Launch) {
        self.agenda.offer(swarm.with(Motion::flying(swarm.motion.feet, -launch.speed())));
    }

    /// Ends the tick of a swarm whose flight ends with it.
    fn begin_anew(&mut self, before: Span, swarm: Swarm) {
        for alive in self.arrive(before, swarm) {
            self.agenda.offer(alive);
        }
    }

    /// Keeps a swarm for the next tick of its flight.
    fn carry_on(&mut self, swarm: Swarm) {
        /// How many of the latest swarms are looked through for one to join.
        const RECENT: usize = 24;
        let motion = swarm.motion;
        // All long falls are alike, so they are better followed together.
        if motion.fall == Some(FASTEST_FALL) && motion.grace.is_none() {
            return self.agenda.offer(swarm);
        }
        for other in self.next.iter_mut().rev().take(RECENT).filter(|it| it.motion == motion) {
            if let Some(both) = other.across.joined(swarm.across) {
                return other.across = both;
            }
        }
        self.next.push(swarm);
    }

    fn aids_near(&self, swarm: Swarm) -> SmallVec<[Path; 2]> {
        self.survey.aids_in(&swarm.area().grown(Length::TILE / 2))
    }
}

/// Those of `swarm` who are not stopped, given that `barriers` stop feet at the heights `meeting`.
fn pass(swarm: Swarm, meeting: Span, barriers: impl Iterator<Item = Span>) -> Swarms {
    let free = swarm.across.without(barriers);
    let mut parts: Swarms = free.iter().map(|&part| swarm.at(part)).collect();
    if free[..] != [swarm.across] {
        for heights in swarm.motion.feet.without([meeting]) {
            let barred = swarm.across.without(free.iter().copied());
            parts.extend(barred.into_iter().filter_map(|part| swarm.at(part).within(heights)));
        }
    }
    parts
}

fn upright_speed(path: &Path) -> Speed {
    if tops(path).first == tops(path).last { Speed::ZERO } else { path.speed }
}

/// The heights that the top of a thing on `path` can have.
fn tops(path: &Path) -> Span {
    Span::new(path.swept.top, lowest_top(path))
}
