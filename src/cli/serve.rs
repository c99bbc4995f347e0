//! `skyhop serve`: the SSH server.

use std::fmt::Display;
use std::net::SocketAddr;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;

use super::options::{ColorOption, DataOption, LegendOption};
use super::output::print_line;
use super::served_maps::ServedMaps;
use super::{Outcome, terminal};
use crate::app::Level;
use crate::host::server::{self, Limits, MapFolder, Publishing};
use crate::host::ssh::{self, Listener};

/// Let others play over SSH
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop serve
  skyhop serve --listen 0.0.0.0:2222 --maps maps
  skyhop serve --listen 0.0.0.0:2222 --allow-publish --admin-keys me.pub
  skyhop serve --listen 0.0.0.0:2222 --authorized-keys friends.pub")]
pub struct Args {
    /// The address and port to listen on
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:2222")]
    listen: String,
    /// Offer the maps in DIR, after the campaign, as they come and change
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    maps: Option<PathBuf>,
    /// Serve only --maps and what is published
    #[arg(long)]
    no_campaign: bool,
    /// Let in only the public keys in FILE, and no guests
    #[arg(long, value_name = "FILE")]
    authorized_keys: Option<PathBuf>,
    /// Let players with a key keep drafts and publish levels
    #[arg(long)]
    allow_publish: bool,
    /// Let the public keys in FILE remove any level, and bar a key from publishing
    #[arg(long, value_name = "FILE")]
    admin_keys: Option<PathBuf>,
    /// What a racing room's invitation has after `ssh -t`, such as "-p 2222 example.org" [default: the address that the player reached]
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    invite_as: Option<String>,
    /// Let at most N play at once
    #[arg(long, value_name = "N", default_value = "200")]
    max_players: NonZero<usize>,
    /// Take at most N connections from one address, other than loopback
    #[arg(long, value_name = "N", default_value = "8")]
    max_per_address: NonZero<usize>,
    /// Drop a connection that has started no game after this long
    #[arg(long, value_name = "SECONDS", default_value = "60")]
    login_timeout: NonZero<u32>,
    /// Send away a player who has pressed no key for this long
    #[arg(long, value_name = "SECONDS", default_value = "600")]
    idle_timeout: NonZero<u32>,
    /// Keep nothing of new players once the database has this many MiB
    #[arg(long, value_name = "MIB", default_value = "1024")]
    max_data: NonZero<u32>,
    /// Hold at most N published levels
    #[arg(long, value_name = "N", default_value = "10000")]
    max_levels: u32,
    /// Let one key have at most N published levels, and as many drafts
    #[arg(long, value_name = "N", default_value = "100")]
    max_per_key: u32,
    /// Check at most N maps an hour from one address, other than loopback
    #[arg(long, value_name = "N", default_value = "60")]
    max_publishes: NonZero<u32>,
    #[command(flatten)]
    legend: LegendOption,
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    color: ColorOption,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    // A legend that cannot be read would leave out every map.
    args.legend.load()?;
    let campaign = if args.no_campaign { Vec::new() } else { Level::campaign() };
    let (levels, maps) = match args.maps {
        Some(folder) => follow(campaign, folder, args.legend.path)?,
        None => (campaign, None),
    };
    let seconds = |count: NonZero<u32>| Duration::from_secs(count.get().into());
    let server = server::Config {
        levels,
        maps,
        folder: args.data.folder()?,
        limits: Limits {
            players: args.max_players.get(),
            per_address: args.max_per_address.get(),
            login: seconds(args.login_timeout),
            idle: seconds(args.idle_timeout),
            data_bytes: u64::from(args.max_data.get()) << 20,
        },
        publishing: Publishing {
            is_allowed: args.allow_publish,
            admins: Default::default(),
            most_levels: args.max_levels,
            most_levels_each: args.max_per_key,
            most_drafts_each: args.max_per_key,
            most_an_hour: args.max_publishes,
        },
        forced_depth: Box::new(move |client| terminal::forced_depth(args.color, client)),
    };
    let Args { listen, authorized_keys, admin_keys, invite_as, .. } = args;
    let listener =
        Listener::bind(ssh::Config { listen, authorized_keys, admin_keys, invite_as, server })?;
    // A server goes on whether or not anyone reads this.
    _ = print_line(greeting(listener.address()?, listener.fingerprint()));
    Ok(if listener.run() { Outcome::Success } else { Outcome::No })
}

/// The `campaign` with the levels in the folder `path` after it, and the way to keep that list fresh.
fn follow(
    campaign: Vec<Level>,
    path: PathBuf,
    legend: Option<PathBuf>,
) -> anyhow::Result<(Vec<Level>, Option<MapFolder>)> {
    let list = move |maps: &ServedMaps| campaign.iter().cloned().chain(maps.levels()).collect();
    let mut maps = ServedMaps::load(path.clone(), legend)?;
    let levels = list(&maps);
    let reread = Box::new(move || maps.reread().then(|| list(&maps)));
    Ok((levels, Some(MapFolder { path, reread })))
}

fn greeting(address: SocketAddr, fingerprint: impl Display) -> String {
    let (ip, port) = (address.ip(), address.port());
    let host = if ip.is_unspecified() { "localhost".to_owned() } else { ip.to_string() };
    let option = if port == 22 { String::new() } else { format!("-p {port} ") };
    let mut lines = vec![
        format!("Listening on {address}, with the host key {fingerprint}"),
        format!("Play with: ssh {option}{host}"),
    ];
    if ip.is_loopback() {
        lines.push(format!("Only this machine can. To let others in: --listen 0.0.0.0:{port}"));
    } else if ip.is_unspecified() {
        lines.push("From another machine, put this one's name or address for localhost.".into());
    }
    lines.push("With OpenSSH 9.5 or later, -o ObscureKeystrokeTiming=no gives less lag.".into());
    lines.join("\n")
}
