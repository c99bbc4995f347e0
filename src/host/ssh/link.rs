//! One player's game, joined to their terminal, the store and the other players.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use ratatui::layout::Size;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::time::Sleep;

use super::Shared;
use super::conduct::Conduct;
use super::lobby::{News, Seat};
use super::reason::Reason;
use super::terminal::{Said, Terminal};
use super::visitor::Visitor;
use crate::app::{App, Environment, Notice, Online, Peer, Request, Setup, Start};
use crate::host::session::{self, Event, Link};
use crate::sim::State;
use crate::store::{Job, PlayerId, Profile, Reply, StoreError};

/// The most of a window that is drawn in. Memory and time grow with it.
const LARGEST_WINDOW: Size = Size::new(320, 100);
/// With this many jobs in the store's queue, a player's input waits, and so can ask for no more.
const MOST_JOBS: usize = 16;
/// After input that took this long, the thread's other games go first.
const LONGEST_TURN: Duration = Duration::from_millis(1);

/// Two windows of one person are never both in focus, so a paused game still shows the others.
const GLANCE_INTERVAL: Duration = Duration::from_millis(100);

/// Why a game ended.
#[derive(Clone, Copy, Debug, strum::Display)]
pub enum Ending {
    #[strum(to_string = "quit")]
    Quit,
    #[strum(to_string = "hung up")]
    HungUp,
    #[strum(to_string = "{0}")]
    SentAway(Reason),
}

pub struct Remote<'a> {
    shared: &'a Shared,
    visitor: &'a Visitor,
    terminal: &'a mut Terminal,
    seat: Seat<'a>,
    news: UnboundedReceiver<News>,
    post: UnboundedSender<News>,
    conduct: Conduct,
    timer: Pin<Box<Sleep>>,
    /// When work began on some input, or on the answer to something that input asked for.
    busy_since: Option<Instant>,
    is_running: bool,
    peers: Vec<Peer>,
    /// When a game that is not running should next look at the others in its level.
    next_glance: Option<Instant>,
    unanswered_jobs: usize,
    /// What the game was last told.
    online: Online,
    /// Whether the player has yet to hear that their window is larger than is drawn.
    has_large_window: bool,
    ending: Ending,
}

impl<'a> Remote<'a> {
    /// Takes a seat in the lobby, if there is one.
    pub fn join(
        shared: &'a Shared,
        visitor: &'a Visitor,
        terminal: &'a mut Terminal,
    ) -> Result<Self, Reason> {
        let (now, (post, news)) = (Instant::now(), mpsc::unbounded_channel());
        Ok(Remote {
            shared,
            visitor,
            terminal,
            seat: shared.lobby.join(visitor, post.clone())?,
            news,
            post,
            conduct: Conduct::new(now, shared.limits.idle),
            timer: Box::pin(tokio::time::sleep_until(now.into())),
            busy_since: None,
            is_running: false,
            peers: Vec::new(),
            next_glance: None,
            unanswered_jobs: 0,
            online: Online::default(),
            has_large_window: false,
            ending: Ending::Quit,
        })
    }

    /// Runs the game from its title screen until it ends.
    pub async fn play(mut self, window: Size, environment: Environment) -> Ending {
        let setup = Setup {
            player: self.visitor.player(),
            profile: self.load_profile().await,
            window,
            largest_window: LARGEST_WINDOW,
            depth: environment.depth(),
            forced_depth: (self.shared.forced_depth)(&environment),
            name: Some(self.seat.name()),
            ..Setup::new(Start::Title, self.shared.levels.clone())
        };
        let now = Instant::now();
        let mut app = App::new(now, setup);
        if let Some(notice) = self.read_roster() {
            app.notify(now, notice);
        }
        self.has_large_window = is_too_large(window);
        self.terminal.take_over();
        session::run(&mut app, &mut self).await.map_or(Ending::HungUp, |()| self.ending)
    }

    async fn load_profile(&self) -> Result<Profile, StoreError> {
        let Some(player) = self.visitor.player() else { return Ok(Profile::default()) };
        let (sender, answer) = tokio::sync::oneshot::channel();
        self.shared.store.load_profile(&player, |profile| _ = sender.send(profile));
        let profile = answer.await.expect("the store answers every job");
        profile.inspect_err(|error| self.shared.log.store_failed(error))
    }

    fn submit(&self, job: Job, mut reply: impl FnMut(Result<Reply, StoreError>) + Send + 'static) {
        // A guest's game only reads boards and replays, for which it matters not who asks.
        let player = self.visitor.player().unwrap_or(PlayerId::Key(String::new()));
        let (log, is_save) = (self.shared.log.clone(), job.is_save());
        self.shared.store.submit(&player, &self.visitor.name, job, move |answer| {
            match &answer {
                Ok(_) if is_save => log.store_saved(),
                Ok(_) => {}
                Err(error) => log.store_failed(error),
            }
            reply(answer);
        });
    }

    /// Who else is online, if that is not what the game was last told.
    fn read_roster(&mut self) -> Option<Notice> {
        let online = self.seat.read_roster();
        (online != self.online).then(|| {
            self.online = online.clone();
            Notice::Online(online)
        })
    }

    /// Nothing here touches what another player does, unless there is news.
    fn poll_event(&mut self, context: &mut Context, is_resting: bool) -> Poll<Event> {
        while !is_resting && let Poll::Ready(Some(news)) = self.news.poll_recv(context) {
            if let Some(event) = self.take_news(news) {
                return Poll::Ready(event);
            }
        }
        if self.terminal.is_backlogged() && self.terminal.poll_sent(context).is_ready() {
            return Poll::Ready(Event::Nothing);
        }
        let takes_input = !is_resting && self.unanswered_jobs < MOST_JOBS;
        if takes_input && let Poll::Ready(said) = self.terminal.poll_input(context) {
            return Poll::Ready(self.take_input(said));
        }
        self.timer.as_mut().poll(context).map(|()| Event::Nothing)
    }

    fn take_news(&mut self, news: News) -> Option<Event> {
        match news {
            // Even if the list is the same, someone may have come into this player's level.
            News::RosterChanged => Some(self.read_roster().map_or(Event::Nothing, Event::Notice)),
            News::Closing => Some(self.end(Ending::SentAway(Reason::Closing))),
            News::Stored(answer) => {
                self.unanswered_jobs = self.unanswered_jobs.saturating_sub(1);
                self.busy_since = Some(Instant::now());
                Some(Event::Notice(Notice::Stored(answer)))
            }
        }
    }

    fn take_input(&mut self, said: Option<Said>) -> Event {
        let now = Instant::now();
        self.busy_since = Some(now);
        match said {
            Some(Said::Bytes(bytes)) => match self.conduct.hear(now, &bytes) {
                Ok(()) => Event::Bytes(bytes),
                Err(reason) => self.end(Ending::SentAway(reason)),
            },
            Some(Said::Resized(window)) => {
                self.has_large_window = is_too_large(window);
                Event::Resized(window)
            }
            None => self.end(Ending::HungUp),
        }
    }

    fn end(&mut self, ending: Ending) -> Event {
        self.ending = ending;
        Event::Stop
    }
}

impl Link for Remote<'_> {
    async fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Event> {
        if std::mem::take(&mut self.has_large_window) {
            let Size { width, height } = LARGEST_WINDOW;
            let message = format!("This server draws at most {width}x{height}.");
            return Ok(Event::Notice(Notice::Say(message)));
        }
        let now = Instant::now();
        if let Some(since) = self.busy_since.take() {
            self.conduct.charge(now, now - since);
            if now - since > LONGEST_TURN {
                tokio::task::yield_now().await;
            }
        }
        self.conduct.observe(now, self.is_running, self.terminal.is_backlogged());
        let (expiry, reason) = self.conduct.expiry();
        if expiry <= now {
            return Ok(self.end(Ending::SentAway(reason)));
        }

        let rest = self.conduct.resting_until(now);
        let wake = deadline
            .into_iter()
            .chain(rest)
            .chain(self.next_glance)
            .fold(expiry, Instant::min)
            .into();
        if wake != self.timer.deadline() {
            self.timer.as_mut().reset(wake);
        }
        Ok(poll_fn(|context| self.poll_event(context, rest.is_some())).await)
    }

    async fn send(&mut self, frame: &[u8]) -> io::Result<()> {
        self.terminal.send(frame.to_vec());
        Ok(())
    }

    fn is_backlogged(&self) -> bool {
        self.terminal.is_backlogged()
    }

    fn serve(&mut self, request: Request) {
        // No player may write a file or stop the process.
        let Request::Store(job) = request else { return };
        let post = self.post.clone();
        self.unanswered_jobs += 1;
        self.submit(job, move |answer| _ = post.send(News::Stored(answer)));
    }

    fn mingle(&mut self, app: &mut App) {
        let playing = app.playing();
        self.is_running = playing.is_some() && app.is_running();
        // Someone reading their results would stand in the door for ever.
        let is_seen = |state: &State| !state.is_dead() && (self.is_running || !state.is_won());
        let player = playing.filter(|(_, state)| is_seen(state)).map(|(_, state)| state.player);
        self.next_glance = None;
        if let Some(visit) = self.seat.move_to(playing.map(|(level, _)| level)) {
            let now = Instant::now();
            visit.show(player);
            visit.look_around(now, &mut self.peers);
            app.see(&self.peers);
            self.next_glance =
                (!self.is_running && visit.has_company()).then(|| now + GLANCE_INTERVAL);
        }
    }
}

fn is_too_large(window: Size) -> bool {
    window.width > LARGEST_WINDOW.width || window.height > LARGEST_WINDOW.height
}
