//! Who a player is, and how the database writes that.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Result, ToSql};

/// Whose progress it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PlayerId {
    /// Whoever plays in this machine's own terminal.
    Local,
    /// The holder of the SSH public key with this SHA256 fingerprint.
    Key(String),
}

impl PlayerId {
    /// Up to `length` characters that tell this player from others of the same name.
    pub fn tag(&self, length: usize) -> String {
        let whole = match self {
            PlayerId::Local => "(local)",
            PlayerId::Key(fingerprint) => fingerprint.trim_start_matches("SHA256:"),
        };
        whole.chars().take(length).collect()
    }
}

const LOCAL: &str = "local";
const KEY_PREFIX: &str = "key ";

impl ToSql for PlayerId {
    fn to_sql(&self, parameter: Assign) -> Result<()> {
        match self {
            PlayerId::Local => LOCAL.to_sql(parameter),
            PlayerId::Key(key) => format!("{KEY_PREFIX}{key}").to_sql(parameter),
        }
    }
}

impl FromSql for PlayerId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let text = value.as_str()?;
        match text.strip_prefix(KEY_PREFIX) {
            Some(key) => Ok(PlayerId::Key(key.to_owned())),
            None if text == LOCAL => Ok(PlayerId::Local),
            None => Err(FromSqlError::InvalidType),
        }
    }
}
