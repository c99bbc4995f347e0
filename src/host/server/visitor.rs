//! Who a client is, and what to call them.

use std::fmt::{self, Display};

use crate::app::{LONGEST_NAME, plain_name};
use crate::store::PlayerId;

/// No name has a space or brackets, so nobody can put this on or take it off.
const GUEST_MARK: &str = " (guest)";
/// Characters of a key's fingerprint that tell apart two players of one name.
const TAG_LENGTH: usize = 4;

/// Someone who has logged in.
#[derive(Clone, Debug)]
pub struct Visitor {
    /// Printable ASCII.
    pub name: String,
    /// A guest has none.
    pub key: Option<Key>,
}

/// A public key whose signature was verified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    /// As `ssh-keygen -l` prints it.
    pub fingerprint: String,
    /// Such as `Ed25519`.
    pub kind: &'static str,
}

impl Visitor {
    pub fn with_key(user: &str, key: Key) -> Self {
        Visitor { name: plain(user, LONGEST_NAME), key: Some(key) }
    }

    pub fn guest(user: &str) -> Self {
        let name = plain(user, LONGEST_NAME - GUEST_MARK.len()) + GUEST_MARK;
        Visitor { name, key: None }
    }

    pub fn player(&self) -> Option<PlayerId> {
        self.key.as_ref().map(|key| PlayerId::Key(key.fingerprint.clone()))
    }

    /// What to call them while the `others` are online: a name that another key has gets a tag.
    pub fn name_among<'a>(&self, mut others: impl Iterator<Item = &'a Visitor>) -> String {
        let is_namesake =
            |other: &Visitor| other.name.eq_ignore_ascii_case(&self.name) && other.key != self.key;
        match self.player() {
            Some(player) if others.any(is_namesake) => {
                let room = LONGEST_NAME - TAG_LENGTH - 1;
                format!("{:.room$}#{}", self.name, player.tag(TAG_LENGTH))
            }
            _ => self.name.clone(),
        }
    }
}

impl Display for Visitor {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.name)?;
        self.key.iter().try_for_each(|key| write!(out, " {}", key.fingerprint))
    }
}

fn plain(user: &str, longest: usize) -> String {
    plain_name(user, longest).unwrap_or_else(|| "player".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(user: &str, with_key: &str, as_guest: &str) {
        assert_eq!(plain(user, LONGEST_NAME), with_key);
        assert_eq!(Visitor::guest(user).name, as_guest);
    }

    #[test]
    fn names_are_cleaned() {
        check("ann", "ann", "ann (guest)");
        check("ann.b-c_9", "ann.b-c_9", "ann.b-c_ (guest)");
        check("\x1b[2Jann\r\n", "2Jann", "2Jann (guest)");
        check("a\u{202e}n\u{200b}n\u{301}", "ann", "ann (guest)");
        check("\u{430}nn", "nn", "nn (guest)");
        check("ann (guest)", "annguest", "annguest (guest)");
        check("ann#AbCd", "annAbCd", "annAbCd (guest)");
        check("", "player", "player (guest)");
        check(&"x".repeat(9999), &"x".repeat(16), "xxxxxxxx (guest)");
    }

    #[test]
    fn a_name_that_another_key_has_gets_a_tag() {
        let visitor = |name: &str, hash: &str| Visitor {
            name: name.to_owned(),
            key: Some(Key { fingerprint: format!("SHA256:{hash}"), kind: "Ed25519" }),
        };
        let online = [visitor("ann", "AAAAAA"), visitor("a-very-long-name", "AAAAAA")];
        let name = |name, hash| visitor(name, hash).name_among(online.iter());
        assert_eq!(name("ann", "AAAAAA"), "ann");
        assert_eq!(name("bob", "BBBBBB"), "bob");
        assert_eq!(name("Ann", "BBBBBB"), "Ann#BBBB");
        assert_eq!(name("a-very-long-name", "BBBBBB"), "a-very-long#BBBB");
    }
}
