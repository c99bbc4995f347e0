//! The words that a client may send in place of a shell command. They go no further than here.

use crate::store::PublishedId;

/// Every command, for a client that has sent none of them.
pub const USAGE: &str = "race [ROOM], play ID, daily, levels [WORDS], get ID, publish, remove ID";
/// The characters of a SHA-256 hash in Base64, as `ssh-keygen -l` prints it.
const HASH_LENGTH: usize = 43;

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    /// Runs the game, which needs a terminal.
    Game(Destination),
    /// Prints an answer and ends.
    Errand(Errand),
}

/// Where a game starts.
#[derive(Debug, PartialEq, Eq)]
pub enum Destination {
    Title,
    Daily,
    /// The racing room of this name, or an open one.
    Race(Option<String>),
    Published(PublishedId),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Errand {
    Publish,
    /// Lists those that match this search.
    Levels(String),
    Get(PublishedId),
    Remove(PublishedId),
    /// Bars a key from publishing, or lets it again.
    Bar {
        suspect: Suspect,
        is_barred: bool,
    },
}

/// Whose key is to be barred.
#[derive(Debug, PartialEq, Eq)]
pub enum Suspect {
    AuthorOf(PublishedId),
    Fingerprint(String),
}

impl Command {
    pub fn parse(line: &str) -> Option<Command> {
        let words: Vec<&str> = line.split_whitespace().collect();
        Some(match words[..] {
            ["play", level] => Command::Game(Destination::Published(id(level)?)),
            ["race"] => Command::Game(Destination::Race(None)),
            ["race", room] => Command::Game(Destination::Race(Some(room.to_owned()))),
            ["daily"] => Command::Game(Destination::Daily),
            ["publish"] => Command::Errand(Errand::Publish),
            ["levels", ref search @ ..] => Command::Errand(Errand::Levels(search.join(" "))),
            ["get", level] => Command::Errand(Errand::Get(id(level)?)),
            ["remove", level] => Command::Errand(Errand::Remove(id(level)?)),
            [verb @ ("bar" | "unbar"), who] => {
                Command::Errand(Errand::Bar { suspect: suspect(who)?, is_barred: verb == "bar" })
            }
            _ => return None,
        })
    }
}

fn id(word: &str) -> Option<PublishedId> {
    word.parse().ok().map(PublishedId)
}

fn suspect(word: &str) -> Option<Suspect> {
    let is_hash = |hash: &str| {
        hash.len() == HASH_LENGTH
            && hash.chars().all(|it| it.is_ascii_alphanumeric() || "+/".contains(it))
    };
    match word.strip_prefix("SHA256:") {
        Some(hash) => is_hash(hash).then(|| Suspect::Fingerprint(word.to_owned())),
        None => id(word).map(Suspect::AuthorOf),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_exact_words_are_commands() {
        let get = Some(Command::Errand(Errand::Get(PublishedId(7))));
        assert_eq!(Command::parse(" get\t7\n"), get);
        for line in [
            "",
            "get",
            "get 7 8",
            "get 7;",
            "get ../7",
            "publish a.map",
            "play 99-9",
            "bar SHA256:x",
        ] {
            assert_eq!(Command::parse(line), None, "{line}");
        }
    }
}
