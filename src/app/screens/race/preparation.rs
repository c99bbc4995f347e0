//! Choosing a cup's next level and making it ready, as one racer's game does for the room.

use std::sync::Arc;

use crate::app::campaign::Role;
use crate::app::community::{Answer, CommunityRequest};
use crate::app::compute::Pending;
use crate::app::context::Context;
use crate::app::daily;
use crate::app::level::{Level, LevelId};
use crate::app::progress::Fetched;
use crate::app::race::course::{Course, Rivals};
use crate::app::race::cup::Source;
use crate::generate;
use crate::store::{Job, Page, Query, Ranking, Standing};

/// A cup of published levels is drawn from this many of the best liked.
const BEST_LIKED: u32 = 50;
/// How many ghosts come from the board. The solver makes up the rest.
const BOARD_GHOSTS: usize = 2;

/// What a room can choose from on this server. There is always something.
pub fn sources(context: &Context) -> Vec<Source> {
    let campaign = context.campaign();
    let mut sources: Vec<Source> = campaign.worlds().into_iter().map(Source::World).collect();
    let offered = [
        (Source::Campaign, sources.len() > 1),
        (Source::Folder, context.levels.len() > campaign.levels.len()),
        (Source::Published, context.rights.is_some()),
        (Source::Fresh, true),
        (Source::Daily, context.today().is_some()),
    ];
    sources.extend(offered.into_iter().filter_map(|(source, offered)| offered.then_some(source)));
    sources
}

pub struct Preparation {
    order: Order,
    step: Step,
}

/// What is wanted.
pub struct Order {
    pub source: Source,
    /// Levels to keep clear of, while there are others.
    pub raced: Vec<LevelId>,
    pub needs_ghosts: bool,
    /// Any number, and another each time.
    pub chance: u64,
}

enum Step {
    Browsing(Pending<Answer<Page>>),
    Opening(Pending<Answer<Level>>),
    ReadingBoard(Level),
    /// With those whose runs have yet to come.
    FetchingRuns(Level, Vec<Standing>, Rivals),
    Surveying(Pending<Arc<Course>>),
    Failed(String),
}

impl Preparation {
    pub fn new(order: Order, context: &mut Context) -> Self {
        let step = match order.source {
            Source::Published => {
                let query =
                    Query { ranking: Ranking::Liked, count: BEST_LIKED, ..Query::default() };
                Step::Browsing(context.ask(|promise| CommunityRequest::Browse(query, promise)))
            }
            Source::Daily => match context.today() {
                Some(today) => Step::Opening(context.compute(move || Ok(daily::level(today)))),
                None => Step::none_in(order.source),
            },
            Source::Fresh => Step::Opening(context.compute(fresh_level(&order))),
            Source::World(_) | Source::Campaign | Source::Folder => {
                let listed: Vec<&Level> =
                    context.levels.iter().filter(|level| is_from(order.source, level)).collect();
                match order.pick(&listed, |level| level.id.clone()) {
                    Some(&level) => order.with_level(level.clone(), context),
                    None => Step::none_in(order.source),
                }
            }
        };
        Preparation { order, step }
    }

    /// Goes on as far as it can. At last it gives the course, or why there is none.
    pub fn update(&mut self, context: &mut Context) -> Option<Result<Arc<Course>, String>> {
        self.step = match &self.step {
            Step::Browsing(page) => match page.get()?.as_ref().map(|page| &page.listings) {
                Ok(listings) => match self.order.pick(listings, |it| LevelId::Published(it.id)) {
                    Some(found) => {
                        Step::Opening(context.ask(|it| CommunityRequest::Open(found.id, it)))
                    }
                    None => Step::none_in(self.order.source),
                },
                Err(why) => return Some(Err(why.clone())),
            },
            Step::Opening(level) => match level.get()?.clone() {
                Ok(level) => self.order.with_level(level, context),
                Err(why) => return Some(Err(why)),
            },
            Step::ReadingBoard(_) | Step::FetchingRuns(..) => return None,
            Step::Surveying(course) => return course.get().cloned().map(Ok),
            Step::Failed(why) => return Some(Err(why.clone())),
        };
        None
    }

    /// Takes a board or a run that the store has sent.
    pub fn hear(&mut self, fetched: &Fetched, context: &mut Context) {
        match (&mut self.step, fetched) {
            (Step::ReadingBoard(level), Fetched::Board(of, board))
                if *of == level.fingerprint() =>
            {
                let own_time = context.progress.record(level).map(|record| record.time);
                let mut others = board.clone().unwrap_or_default();
                others.retain(|other| Some(&other.player) != context.progress.owner.as_ref());
                // One with no record yet meets the slowest.
                others.sort_by_key(|other| {
                    other.time.0.abs_diff(own_time.map_or(u32::MAX, |it| it.0))
                });
                others.truncate(BOARD_GHOSTS);
                for other in &others {
                    context
                        .progress
                        .fetch(Job::LoadReplay { level: *of, player: other.player.clone() });
                }
                let rivals = Rivals { own_time, runs: Vec::new() };
                self.step = Step::FetchingRuns(level.clone(), others, rivals);
            }
            (Step::FetchingRuns(level, awaited, rivals), Fetched::Run(of, player, run))
                if *of == level.fingerprint() =>
            {
                let come = awaited.extract_if(.., |other| other.player == *player);
                rivals.runs.extend(come.filter_map(|other| Some((other.name, run.clone()?))));
            }
            _ => {}
        }
        if let Step::FetchingRuns(level, awaited, rivals) = &mut self.step
            && awaited.is_empty()
        {
            let rivals = Rivals { runs: std::mem::take(&mut rivals.runs), ..*rivals };
            self.step = Step::survey(level.clone(), Some(rivals), context);
        }
    }
}

impl Order {
    fn pick<'a, T>(&self, all: &'a [T], id: impl Fn(&T) -> LevelId) -> Option<&'a T> {
        let unraced: Vec<&T> = all.iter().filter(|it| !self.raced.contains(&id(it))).collect();
        let choices = if unraced.is_empty() { all.iter().collect() } else { unraced };
        Some(choices[self.chance.checked_rem(choices.len() as u64)? as usize])
    }

    fn with_level(&self, level: Level, context: &mut Context) -> Step {
        if !self.needs_ghosts {
            return Step::survey(level, None, context);
        }
        context.progress.fetch(Job::LoadBoard(level.fingerprint()));
        Step::ReadingBoard(level)
    }
}

impl Step {
    fn survey(level: Level, rivals: Option<Rivals>, context: &mut Context) -> Step {
        Step::Surveying(context.compute(move || Arc::new(Course::new(level, rivals))))
    }

    fn none_in(source: Source) -> Step {
        Step::Failed(format!("There is nothing to race in {source}."))
    }
}

/// A fight is no race, and a bonus level is a secret.
fn is_from(source: Source, level: &Level) -> bool {
    match level.number() {
        Some(number) if Role::of(number) != Role::Ordinary => false,
        Some(number) => source == Source::Campaign || source == Source::World(number.world),
        None => source == Source::Folder,
    }
}

/// They get harder as the cup goes on, as those of an endless run do.
fn fresh_level(order: &Order) -> impl FnOnce() -> Answer<Level> + use<> {
    let (name, won) = (format!("race {:x}", order.chance), order.raced.len() as u32);
    move || {
        let seed = name.parse().expect("it is a short line of text");
        let map = generate::generate(&generate::Options::endless(&seed, won + 1));
        Ok(Level::with_id(LevelId::Named(name.into()), map))
    }
}
