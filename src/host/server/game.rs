//! One player's game, joined to their terminal, the store and the other players.

use std::future::poll_fn;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use ratatui::layout::Size;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::sync::oneshot;
use tokio::time::Sleep;

use super::community::{self, Member, PlayCounter};
use super::limits::{MenuTurn, Watchdog};
use super::lobby::Seat;
use super::news::{Mailbox, News};
use super::parking::Parked;
use super::portions::Portions;
use super::reason::Reason;
use super::shared::Server;
use super::terminal::{ClientInput, Terminal};
use super::visitor::Visitor;
use crate::app::{
    App, DeskRequest, Entrant, Environment, Notice, Online, Peer, Request, Setup, Start,
};
use crate::host::pool;
use crate::host::session::{self, Event, Host};
use crate::sim::State;
use crate::store::Job;
use crate::term::PROBE;

/// The most of a window that is drawn in. Memory and time grow with it.
const LARGEST_WINDOW: Size = Size::new(320, 100);
/// After input that took this long, the thread's other games go first.
const LONGEST_TURN: Duration = Duration::from_millis(1);

/// Two windows of one person are never both in focus, so a paused game still shows the others.
const GLANCE_INTERVAL: Duration = Duration::from_millis(100);

/// Why a game ended.
#[derive(Clone, Copy, Debug, strum::Display)]
pub enum Departure {
    #[strum(to_string = "quit")]
    Quit,
    #[strum(to_string = "hung up")]
    HungUp,
    #[strum(to_string = "{0}")]
    SentAway(Reason),
}

/// How a game begins.
pub struct Opening<'a> {
    pub start: Start,
    pub window: Size,
    pub environment: &'a Environment,
    /// What to tell a player who has no records yet.
    pub advice: Option<&'static str>,
    pub invitation: &'a str,
}

pub struct RemoteGame<'a> {
    server: &'a Server,
    visitor: &'a Visitor,
    member: &'a Member,
    terminal: &'a mut Terminal,
    seat: Seat<'a>,
    plays: PlayCounter,
    news: UnboundedReceiver<News>,
    mailbox: Mailbox,
    /// Present while the game runs.
    desk: Option<UnboundedSender<DeskRequest>>,
    /// Present once the player has been to Make.
    portions: Option<Portions>,
    watchdog: Watchdog,
    timer: Pin<Box<Sleep>>,
    /// When work began on some input, or on the answer to something that input asked for.
    busy_since: Option<Instant>,
    is_running: bool,
    is_in_level: bool,
    is_worth_keeping: bool,
    /// Whether the terminal has been asked something since it was last heard from.
    is_asked: bool,
    /// Whether it has failed to answer in time, and the game has been told.
    is_silent: bool,
    /// That of a newer connection, until it is known whether this one has dropped.
    claim: Option<oneshot::Sender<()>>,
    /// Held from an event in a menu until it has been dealt with.
    turn: Option<MenuTurn>,
    peers: Vec<Peer>,
    /// When a game that is not running should next look at the others in its level.
    next_glance: Option<Instant>,
    /// What the game was last told.
    online: Online,
    /// Whether the player has yet to hear that their window is larger than is drawn.
    has_large_window: bool,
    departure: Departure,
}

impl<'a> RemoteGame<'a> {
    /// Takes a seat in the lobby, if there is one.
    pub fn join(
        server: &'a Server,
        visitor: &'a Visitor,
        member: &'a Member,
        terminal: &'a mut Terminal,
    ) -> Result<Self, Reason> {
        let (now, (mailbox, news)) = (Instant::now(), mpsc::unbounded_channel());
        Ok(RemoteGame {
            server,
            visitor,
            member,
            plays: PlayCounter::default(),
            terminal,
            seat: server.lobby.join(visitor, mailbox.clone())?,
            news,
            mailbox,
            desk: None,
            portions: None,
            watchdog: Watchdog::new(now, server.limits.idle),
            timer: Box::pin(tokio::time::sleep_until(now.into())),
            busy_since: None,
            is_running: false,
            is_in_level: false,
            is_worth_keeping: false,
            is_asked: false,
            is_silent: false,
            claim: None,
            turn: None,
            peers: Vec::new(),
            next_glance: None,
            online: Online::default(),
            has_large_window: false,
            departure: Departure::Quit,
        })
    }

    /// Runs the game until it ends.
    pub async fn play(mut self, opening: Opening<'_>) -> Departure {
        let window = opening.window;
        let mut app = self.open(opening).await;
        self.has_large_window = is_too_large(window);
        self.terminal.take_over();
        let (desk, requests) = mpsc::unbounded_channel();
        let drafts = community::keep_drafts(self.member, requests, self.mailbox.clone());
        self.desk = Some(desk);
        let game = async {
            let played = session::run(&mut app, &mut self).await;
            self.desk = None;
            played.map_or(Departure::HungUp, |()| self.departure)
        };
        let departure = tokio::join!(game, drafts).0;
        if let Some(player) = self.visitor.player().filter(|_| self.keeps_game()) {
            self.server
                .parking
                .park(player, Parked { app, news: self.news, mailbox: self.mailbox });
        }
        departure
    }

    /// The game that the player's connection dropped out of, if they want that, or else a new one.
    async fn open(&mut self, opening: Opening<'_>) -> App {
        let Opening { start, window, environment, advice, invitation } = opening;
        self.server.levels.refresh();
        self.seat.claim_games().await;
        let parked = self.visitor.player().and_then(|player| self.server.parking.take(&player));
        let parked = parked.filter(|parked| parked.app.answers_to(&start));
        let profile = self.member.account.load_profile().await;
        let is_new = profile.as_ref().is_ok_and(|profile| profile.records.is_empty());
        let beaten = self.member.beaten_records(&self.server.levels.current()).await;
        let mailbox = self.mailbox.clone();
        let setup = Setup {
            player: self.visitor.player(),
            profile,
            window,
            largest_window: LARGEST_WINDOW,
            depth: environment.depth(),
            forced_depth: (self.server.forced_depth)(environment),
            name: Some(self.seat.name()),
            rights: self.member.rights(),
            key_kind: self.visitor.key.as_ref().map(|key| key.kind),
            entrant: Some(Entrant {
                venue: self.server.venue.clone(),
                wake: Arc::new(move || _ = mailbox.send(News::RoomChanged)),
                invitation: invitation.into(),
                seed: RandomState::new().hash_one(()),
            }),
            ..Setup::new(start, self.server.levels.current())
        };
        let now = Instant::now();
        let (mut app, remark) = match parked {
            Some(Parked { mut app, news, mailbox }) => {
                self.seat.redirect(mailbox.clone());
                (self.news, self.mailbox) = (news, mailbox);
                app.reconnect(now, setup);
                (app, Some("Welcome back. This is where you were.".to_owned()))
            }
            None => (App::new(now, setup), advice.filter(|_| is_new).map(str::to_owned)),
        };
        self.online = self.seat.read_roster();
        app.notify(now, Notice::Online(self.online.clone()));
        beaten.or(remark).into_iter().for_each(|remark| app.notify(now, Notice::Say(remark)));
        app
    }

    /// What the game should hear of its connection just now, if anything.
    fn check_connection(&mut self, now: Instant) -> Option<Event> {
        let is_silent = self.watchdog.silence_deadline().is_some_and(|deadline| deadline <= now);
        if is_silent && self.claim.is_some() {
            return Some(self.end(Departure::SentAway(Reason::Replaced)));
        }
        let has_changed = std::mem::replace(&mut self.is_silent, is_silent) != is_silent;
        has_changed.then_some(Event::Notice(Notice::Connected(!is_silent)))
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
        if !is_resting && let Poll::Ready(Some(news)) = self.news.poll_recv(context) {
            return Poll::Ready(self.take_news(news));
        }
        if self.terminal.is_backlogged() && self.terminal.poll_sent(context).is_ready() {
            return Poll::Ready(Event::Nothing);
        }
        let takes_input = !is_resting && !self.member.account.is_busy();
        if takes_input && let Some(bytes) = self.portions.as_mut().and_then(Portions::take) {
            self.busy_since = Some(Instant::now());
            return Poll::Ready(Event::Bytes(bytes));
        }
        if takes_input && let Poll::Ready(input) = self.terminal.poll_input(context) {
            return Poll::Ready(self.take_input(input));
        }
        self.timer.as_mut().poll(context).map(|()| Event::Nothing)
    }

    fn take_news(&mut self, news: News) -> Event {
        match news {
            // Even if the list is the same, someone may have come into this player's level.
            News::RosterChanged => self.read_roster().map_or(Event::Nothing, Event::Notice),
            News::LevelsChanged => Event::Notice(Notice::Levels(self.server.levels.current())),
            News::RoomChanged => Event::Notice(Notice::Computed),
            // A repaint asks the terminal whether it is there.
            News::Claim(claim) if self.is_worth_keeping && self.watchdog.terminal_answers() => {
                self.claim = Some(claim);
                Event::Notice(Notice::Connected(true))
            }
            News::Claim(_) => Event::Nothing,
            News::Closing => self.end(Departure::SentAway(Reason::Closing)),
            News::Answer(notice) => {
                self.busy_since = Some(Instant::now());
                Event::Notice(notice)
            }
        }
    }

    fn take_input(&mut self, input: Option<ClientInput>) -> Event {
        self.busy_since = Some(Instant::now());
        match input {
            Some(ClientInput::Bytes(bytes)) => {
                self.watchdog.heard();
                (self.is_asked, self.claim) = (false, None);
                let Some(portions) = &mut self.portions else { return Event::Bytes(bytes) };
                portions.add(bytes);
                Event::Nothing
            }
            Some(ClientInput::Resized(window)) => {
                self.has_large_window = is_too_large(window);
                Event::Resized(window)
            }
            Some(ClientInput::End) | None => self.end(Departure::HungUp),
        }
    }

    fn end(&mut self, departure: Departure) -> Event {
        self.departure = departure;
        Event::Stop
    }
}

impl Host for RemoteGame<'_> {
    async fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Event> {
        if std::mem::take(&mut self.has_large_window) {
            let Size { width, height } = LARGEST_WINDOW;
            let message = format!("This server draws at most {width}x{height}.");
            return Ok(Event::Notice(Notice::Say(message)));
        }
        let now = Instant::now();
        if let Some(since) = self.busy_since.take() {
            self.watchdog.charge(now, now - since);
            if now - since > LONGEST_TURN {
                tokio::task::yield_now().await;
            }
        }
        if let Some(turn) = self.turn.take() {
            turn.pass_on().await;
        }
        let awaits_answer =
            self.is_asked && (self.is_running || self.is_silent || self.claim.is_some());
        self.watchdog.observe(now, awaits_answer, self.terminal.is_backlogged());
        if let Some(event) = self.check_connection(now) {
            return Ok(event);
        }
        let (expiry, reason) = self.watchdog.expiry(now);
        if expiry <= now {
            return Ok(self.end(Departure::SentAway(reason)));
        }

        let rest = self.watchdog.resting_until(now);
        let wake = deadline
            .into_iter()
            .chain(rest)
            .chain(self.next_glance)
            .chain(self.watchdog.silence_deadline().filter(|_| !self.is_silent))
            .fold(expiry, Instant::min)
            .into();
        if wake != self.timer.deadline() {
            self.timer.as_mut().reset(wake);
        }
        let event = poll_fn(|context| self.poll_event(context, rest.is_some())).await;
        if !self.is_in_level {
            self.turn = Some(MenuTurn::take().await);
            self.busy_since = self.busy_since.map(|_| Instant::now());
        }
        Ok(event)
    }

    async fn send(&mut self, frame: &[u8]) -> io::Result<()> {
        self.is_asked |= frame.windows(PROBE.len()).rev().any(|bytes| bytes == PROBE);
        self.terminal.send(frame.to_vec());
        Ok(())
    }

    fn is_backlogged(&self) -> bool {
        self.terminal.is_backlogged()
    }

    fn serve(&mut self, request: Request) {
        let mailbox = self.mailbox.clone();
        match request {
            Request::Store(job) => {
                let tell = move |answer| _ = mailbox.send(News::Answer(Notice::Stored(answer)));
                self.member.account.submit(job, tell);
            }
            Request::Community(request) => community::answer(self.member.clone(), request, mailbox),
            Request::Desk(request) => {
                self.portions.get_or_insert_default();
                _ = self.desk.as_ref().map(|desk| desk.send(request));
            }
            Request::Compute(work) => {
                pool::compute(work, move |notice| _ = mailbox.send(News::Answer(notice)));
            }
            // No player may write a file or stop the process.
            Request::Record(_) | Request::Suspend => {}
        }
    }

    fn keeps_game(&self) -> bool {
        use Reason::{Replaced, Stalled};
        matches!(self.departure, Departure::HungUp | Departure::SentAway(Stalled(_) | Replaced))
            && self.is_worth_keeping
            && self.visitor.key.is_some()
    }

    fn share_position(&mut self, app: &mut App) {
        let now = Instant::now();
        self.watchdog.count_input(now, app.activity());
        // A key between two ticks has moved nobody.
        if self.is_running && app.is_running() && !app.is_stale() {
            return;
        }
        app.show_to_others();
        self.is_worth_keeping = app.is_worth_keeping();
        let playing = app.playing();
        if let Some(count) = playing.and_then(|(level, state)| self.plays.observe(level, state)) {
            self.member.account.submit(Job::Community(count), drop);
        }
        self.is_in_level = playing.is_some();
        self.is_running = self.is_in_level && app.is_running();
        // Someone reading their results would stand in the door for ever.
        let is_seen = |state: &State| !state.is_dead() && (self.is_running || !state.is_won());
        let player = playing.filter(|(_, state)| is_seen(state)).map(|(_, state)| state.player);
        self.next_glance = None;
        if let Some(visit) = self.seat.move_to(playing.map(|(level, _)| level)) {
            visit.show(player.map(|player| (player, app.outfit())));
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
