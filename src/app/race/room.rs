//! The rules of a room: who races, when a race starts and ends, and who scores.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::course::{Course, Headway};
use super::cup::{Cup, POINTS};
use super::sight::{EMOTES, Leg, Outcome, Race, Racer, RacerId, Sight, Stage, ordinal};
use crate::app::level::LevelId;
use crate::sim::{State, Ticks};
use crate::view::Outfit;

pub const MOST_RACERS: usize = 8;
pub const COUNTDOWN: Duration = Duration::from_secs(3);
/// How long the others have, once one has finished.
pub const TIME_LIMIT: Duration = Duration::from_secs(30);
/// How long those who are ready wait for those who are not.
const GATHERING: Duration = Duration::from_secs(20);
const PREPARING: Duration = Duration::from_secs(10);
/// A race that nobody finishes lasts this long, and five times the solver's time.
const LEAST_RACE: Duration = Duration::from_secs(120);
/// Whoever has not moved this long after the start is not waited for.
const DAWDLING: Duration = Duration::from_secs(10);
const CHEERING: Duration = Duration::from_millis(1200);
const SCORES: Duration = Duration::from_secs(5);
const EMOTE_INTERVAL: Duration = Duration::from_secs(1);
const MOST_REMARKS: usize = 3;

/// Makes a racer's game look at the room again. It is called with the room locked.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub struct Room {
    sight: Sight,
    people: Vec<Person>,
    ids_given: u64,
    /// The racer for each ghost of the latest course. Two ghosts may have one name.
    ghosts: Vec<RacerId>,
    /// The levels of this cup so far.
    pub raced: Vec<LevelId>,
}

/// What the room knows of a racer who is no ghost, beyond what all can see.
struct Person {
    id: RacerId,
    wake: Wake,
    /// Whether they have looked since they were last woken. So wake-ups cannot pile up.
    has_looked: bool,
    /// Their game, for those who watch it.
    state: Option<State>,
    last_emote: Option<Instant>,
    /// Whether the race goes on for their sake.
    is_awaited: bool,
}

impl Room {
    pub fn new(name: Arc<str>, cup: Cup) -> Self {
        let (racers, remarks, stage) = (Vec::new(), Vec::new(), Stage::Gathering(None));
        let sight = Sight { name, cup, stage, round: 0, racers, remarks, podium: None };
        Room { sight, people: Vec::new(), ids_given: 0, ghosts: Vec::new(), raced: Vec::new() }
    }

    pub fn head_count(&self) -> usize {
        self.people.len()
    }

    pub fn enter(&mut self, name: Arc<str>, outfit: Outfit, wake: Wake) -> RacerId {
        let id = self.add(name, outfit, false);
        let (state, last_emote) = (None, None);
        self.people.push(Person {
            id,
            wake,
            has_looked: false,
            state,
            last_emote,
            is_awaited: false,
        });
        self.wake_all();
        id
    }

    pub fn leave(&mut self, id: RacerId) {
        self.people.retain(|person| person.id != id);
        self.sight.racers.retain(|racer| racer.id != id);
        self.wake_all();
    }

    /// How things stand at `now`, for the racer `id`.
    pub fn look(&mut self, id: RacerId, now: Instant) -> Sight {
        self.advance(now);
        self.person(id).has_looked = true;
        self.sight.clone()
    }

    /// The game of the racer `id`, as it last stood.
    pub fn state_of(&self, id: RacerId) -> Option<State> {
        self.people.iter().find(|person| person.id == id)?.state.clone()
    }

    pub fn set_ready(&mut self, id: RacerId, is_ready: bool) {
        let are_scores_shown = matches!(self.sight.stage, Stage::Scores(..));
        let racer = self.racer(id);
        racer.is_ready = is_ready;
        racer.leg.iter_mut().for_each(|leg| leg.is_done = are_scores_shown);
        self.wake_all();
    }

    pub fn set_away(&mut self, id: RacerId, is_away: bool) {
        self.racer(id).is_away = is_away;
        self.person(id).is_awaited |= !is_away;
        self.wake_all();
    }

    /// Changes the cup, unless someone else has already agreed to it. Gives whether it has.
    pub fn choose(&mut self, id: RacerId, cup: Cup) -> bool {
        let is_free = matches!(self.sight.stage, Stage::Gathering(_))
            && !self.present().any(|racer| racer.id != id && racer.is_ready);
        if is_free {
            self.sight.cup = cup;
            self.wake_all();
        }
        is_free
    }

    pub fn emote(&mut self, id: RacerId, emote: usize, now: Instant) {
        let last = &mut self.person(id).last_emote;
        if let Some(words) = EMOTES.get(emote)
            && last.is_none_or(|last| now >= last + EMOTE_INTERVAL)
        {
            *last = Some(now);
            let remark = format!("{}: {words}", self.racer(id).name);
            self.remark(remark, now);
        }
    }

    /// Starts the countdown, if it is still for `id` to say on what. With no course, the cup ends.
    pub fn begin(&mut self, id: RacerId, course: Result<Arc<Course>, String>, now: Instant) {
        if !matches!(self.sight.stage, Stage::Preparing(Some((by, _))) if by == id) {
            return;
        }
        let course = match course {
            Ok(course) => course,
            Err(why) => {
                self.remark(why, now);
                return self.end_cup();
            }
        };
        for racer in &mut self.sight.racers {
            racer.leg = (racer.is_ready && !racer.is_ghost).then(Leg::default);
        }
        self.ghosts.clear();
        for ghost in &course.ghosts {
            // One of the same name keeps its points from the races before.
            let is_it = |it: &&Racer| it.is_ghost && it.leg.is_none() && it.name == ghost.name;
            let known = self.sight.racers.iter().find(is_it).map(|racer| racer.id);
            let id = known.unwrap_or_else(|| self.add(ghost.name.clone(), Outfit::default(), true));
            self.racer(id).leg = Some(Leg::default());
            self.ghosts.push(id);
        }
        for person in &mut self.people {
            let is_here = self.sight.racer(person.id).is_some_and(|racer| !racer.is_away);
            (person.state, person.is_awaited) = (None, is_here);
        }
        self.raced.push(course.level.id.clone());
        self.sight.round += 1;
        let start = now + COUNTDOWN;
        let end = start + LEAST_RACE + course.par.duration() * 5;
        self.go_to(Stage::Racing(Race { course, start, end }));
    }

    /// Takes a tick of the game of `id` in the race that began at `start`.
    pub fn report(&mut self, id: RacerId, start: Instant, state: &State, has_moved: bool) {
        let Some((race, leg)) = self.running_leg(id, start) else { return };
        leg.player = (!state.is_dead()).then_some(state.player);
        leg.has_moved |= has_moved;
        if is_measured(state.tick) {
            leg.headway = race.course.headway(state.player.feet, leg.headway);
        }
        self.person(id).state = Some(state.clone());
    }

    /// Ends the part of `id` in the race that began at `start`.
    pub fn conclude(&mut self, id: RacerId, start: Instant, outcome: Outcome, now: Instant) {
        let Some((race, _)) = self.running_leg(id, start) else { return };
        if let Outcome::Finished(_) = outcome {
            race.end = race.end.min(now + TIME_LIMIT);
        }
        self.settle(id, outcome, now);
    }

    fn running_leg(&mut self, id: RacerId, start: Instant) -> Option<(&mut Race, &mut Leg)> {
        let Stage::Racing(race) = &mut self.sight.stage else { return None };
        let racer = self.sight.racers.iter_mut().find(|it| it.id == id && it.is_running())?;
        (race.start == start).then_some((race, racer.leg.as_mut()?))
    }

    fn settle(&mut self, id: RacerId, outcome: Outcome, now: Instant) {
        let Racer { name, leg: Some(leg), .. } = self.racer(id) else { return };
        (leg.outcome, leg.player) = (outcome, None);
        if let Outcome::Finished(_) = outcome {
            leg.headway = Headway::WHOLE;
        }
        let (name, leg) = (name.clone(), *leg);
        let remark = match outcome {
            Outcome::Finished(time) => {
                format!("{name} finishes {} in {time}", ordinal(self.sight.place(leg)))
            }
            Outcome::Running | Outcome::GaveUp => format!("{name} gives up"),
        };
        self.remark(remark, now);
    }

    fn advance(&mut self, now: Instant) {
        let count_ready = |is_ready| self.present().filter(|it| it.is_ready == is_ready).count();
        let (ready, unready) = (count_ready(true), count_ready(false));
        let is_reading = |racer: &Racer| racer.leg.is_some_and(|leg| !leg.is_done);
        match &self.sight.stage {
            Stage::Gathering(Some(_)) if ready == 0 => self.go_to(Stage::Gathering(None)),
            Stage::Gathering(_) if ready == 0 => {}
            Stage::Gathering(None) if unready > 0 => {
                self.go_to(Stage::Gathering(Some(now + GATHERING)))
            }
            Stage::Gathering(Some(until)) if unready > 0 && now < *until => {}
            Stage::Gathering(_) => self.begin_cup(),
            Stage::Preparing(_) if ready == 0 => self.end_cup(),
            Stage::Preparing(by) => self.assign_preparing(*by, now),
            Stage::Racing(race) => self.run_race(race.clone(), now),
            Stage::Scores(_, until) if now < *until && self.present().any(is_reading) => {}
            Stage::Scores(..) if self.sight.round >= self.sight.cup.races() => self.end_cup(),
            Stage::Scores(..) => self.go_to(Stage::Preparing(None)),
        }
    }

    fn begin_cup(&mut self) {
        self.sight.racers.retain(|racer| !racer.is_ghost);
        self.sight.racers.iter_mut().for_each(|racer| (racer.points, racer.leg) = (None, None));
        (self.sight.round, self.sight.podium) = (0, None);
        self.raced.clear();
        self.go_to(Stage::Preparing(None));
    }

    /// Gives the job to the first who is ready, or to the next if that one has gone or is slow.
    fn assign_preparing(&mut self, by: Option<(RacerId, Instant)>, now: Instant) {
        let ready: Vec<RacerId> = self.present().filter(|it| it.is_ready).map(|it| it.id).collect();
        let place = by.and_then(|(id, _)| ready.iter().position(|other| *other == id));
        if place.is_none() || by.is_some_and(|(_, until)| now >= until) {
            let next = ready[place.map_or(0, |place| (place + 1) % ready.len())];
            self.go_to(Stage::Preparing(Some((next, now + PREPARING))));
        }
    }

    fn run_race(&mut self, mut race: Race, now: Instant) {
        let is_over = now >= race.end;
        // A ghost's time is known, so it need not be waited for.
        self.move_ghosts(&race, if is_over { Ticks(u32::MAX) } else { race.elapsed(now) }, now);
        if is_over {
            self.score();
            return self.go_to(Stage::Scores(race, now + SCORES));
        }
        let is_awaited = |person: &Person| {
            let racer = self.sight.racer(person.id).filter(|racer| racer.is_running());
            let is_trying = |leg: Leg| leg.has_moved || now < race.start + DAWDLING;
            person.is_awaited && racer.and_then(|racer| racer.leg).is_some_and(is_trying)
        };
        let has_result =
            |racer: &Racer| !racer.is_ghost && racer.leg.is_some() && !racer.is_running();
        let is_deserted = !self.sight.racers.iter().any(|it| !it.is_ghost && it.leg.is_some());
        if !self.people.iter().any(is_awaited)
            && (is_deserted || self.sight.racers.iter().any(has_result))
        {
            race.end = race.end.min(now + CHEERING);
            self.sight.stage = Stage::Racing(race);
        }
    }

    fn move_ghosts(&mut self, race: &Race, elapsed: Ticks, now: Instant) {
        for (place, ghost) in race.course.ghosts.iter().enumerate() {
            let id = self.ghosts[place];
            let Some(leg) = self.racer(id).leg.as_mut().filter(|it| it.outcome == Outcome::Running)
            else {
                continue;
            };
            leg.player = ghost.at(elapsed);
            match leg.player {
                Some(player) if is_measured(elapsed) => {
                    leg.headway = race.course.headway(player.feet, leg.headway);
                }
                Some(_) => {}
                None => self.settle(id, Outcome::Finished(ghost.time), now),
            }
        }
    }

    fn score(&mut self) {
        let before = self.sight.clone();
        for racer in &mut self.sight.racers {
            let Some(leg) = &mut racer.leg else { continue };
            if let Outcome::Finished(_) = leg.outcome {
                leg.points = POINTS.get(before.place(*leg) - 1).copied().unwrap_or(0);
            }
            *racer.points.get_or_insert(0) += leg.points;
            // One who has slept through a race watches the next, until they say that they are ready.
            racer.is_ready &= leg.has_moved || racer.is_away || leg.outcome != Outcome::Running;
        }
    }

    fn end_cup(&mut self) {
        self.sight.podium = (self.sight.round > 0).then(|| self.sight.standings().into());
        self.sight.racers.retain(|racer| !racer.is_ghost);
        self.sight.racers.iter_mut().for_each(|racer| racer.is_ready = false);
        self.go_to(Stage::Gathering(None));
    }

    fn go_to(&mut self, stage: Stage) {
        self.sight.stage = stage;
        self.wake_all();
    }

    fn remark(&mut self, remark: String, now: Instant) {
        let remarks = &mut self.sight.remarks;
        remarks.push((remark.into(), now));
        remarks.drain(..remarks.len().saturating_sub(MOST_REMARKS));
        self.wake_all();
    }

    fn wake_all(&mut self) {
        for person in &mut self.people {
            if std::mem::take(&mut person.has_looked) {
                (person.wake)();
            }
        }
    }

    fn add(&mut self, name: Arc<str>, outfit: Outfit, is_ghost: bool) -> RacerId {
        self.ids_given += 1;
        let (id, points, leg) = (RacerId(self.ids_given), None, None);
        let racer =
            Racer { id, name, outfit, is_ghost, is_ready: false, is_away: false, points, leg };
        self.sight.racers.push(racer);
        id
    }

    fn present(&self) -> impl Iterator<Item = &Racer> {
        self.sight.racers.iter().filter(|racer| !racer.is_ghost && !racer.is_away)
    }

    fn racer(&mut self, id: RacerId) -> &mut Racer {
        self.sight.racers.iter_mut().find(|racer| racer.id == id).expect("a seat has its racer")
    }

    fn person(&mut self, id: RacerId) -> &mut Person {
        self.people.iter_mut().find(|person| person.id == id).expect("a seat has its person")
    }
}

/// Headway is measured ten times a second, which is as often as a strip can show a change.
fn is_measured(tick: Ticks) -> bool {
    tick.0.is_multiple_of(6)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::level::Level;
    use crate::app::race::course::Rivals;
    use crate::app::race::cup::Source;
    use crate::replay::Inputs;
    use crate::sim::Buttons;

    #[test]
    fn ghosts_of_one_name_each_keep_their_own_time() {
        let run = |ticks| {
            let mut inputs = Inputs::default();
            inputs.push(Ticks(ticks), Buttons::RIGHT);
            ("root".to_owned(), Arc::new(inputs))
        };
        let level = Level::with_id(LevelId::Named("flat".into()), "@..D\n####".parse().unwrap());
        let course =
            Course::new(level, Some(Rivals { own_time: None, runs: vec![run(60), run(120)] }));

        let (mut room, now) =
            (Room::new("room".into(), Cup { source: Source::Folder, length: 1 }), Instant::now());
        let ann = room.enter("ann".into(), Outfit::default(), Arc::new(|| ()));
        room.set_ready(ann, true);
        // The first look begins the cup, and the second gives ann the course to prepare.
        (0..2).for_each(|_| _ = room.look(ann, now));
        room.begin(ann, Ok(Arc::new(course)), now);
        for tenths in 0..30 {
            room.look(ann, now + COUNTDOWN + Duration::from_millis(100 * tenths));
        }
        let namesakes = room.sight.racers.iter().filter(|racer| racer.name.starts_with("root"));
        let outcomes: Vec<_> = namesakes.map(|racer| racer.leg.unwrap().outcome).collect();
        assert_eq!(outcomes, [60, 120].map(|ticks| Outcome::Finished(Ticks(ticks))));
    }
}
