//! Why a save does not load.

use core::{error::Error, fmt};

/// Why the library turns a save down.
///
/// ```
/// use bt_core::{prelude::*, save::{Attempt, Refusal}};
///
/// tree! { struct Sleeper() { idle } }
///
/// let Attempt::<Sleeper>(loaded) = serde_json::from_str("[9, 0]")?;
/// assert_eq!(loaded.err(), Some(Refusal::UnknownFormat { found: 9 }));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// A later release wrote it, or it is no save.
    UnknownFormat {
        /// The save's format version.
        found: u64,
    },
    /// It was made by another tree, or by this one before its shape changed.
    OtherTree {
        /// The name of the tree that it was to be loaded into.
        tree: &'static str,
        /// That tree's [`fingerprint`](super::fingerprint).
        expected: u32,
        /// The save's.
        found: u32,
    },
    /// It was changed after it was written.
    Damaged {
        /// What gave that away.
        sign: &'static str,
    },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownFormat { found } => {
                write!(f, "the save has format {found}, and this release of bt-core reads format {}", super::FORMAT)
            }
            Self::OtherTree { tree, expected, found } => write!(
                f,
                "the save is of another tree, or of another version of `{tree}`: its fingerprint is {found}, not {expected}"
            ),
            Self::Damaged { sign } => write!(f, "the save is damaged: {sign}"),
        }
    }
}

impl Error for Refusal {}

/// Why [`load`](super::load) fails. `E` is the format's error.
///
/// ```
/// use bt_core::{prelude::*, save::{self, LoadError}};
///
/// tree! { struct Sleeper() { idle } }
///
/// let loaded = save::load::<Sleeper, _>(&mut serde_json::Deserializer::from_str("[1,"));
/// assert!(matches!(loaded, Err(LoadError::Unreadable(error)) if error.is_eof()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoadError<E> {
    /// The library turned it down.
    Refused(Refusal),
    /// The format could not read it, or one of the game's own values in it.
    Unreadable(E),
}

impl<E> LoadError<E> {
    pub(super) fn damaged(sign: &'static str) -> Self {
        Self::Refused(Refusal::Damaged { sign })
    }
}

impl<E: fmt::Display> fmt::Display for LoadError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(refusal) => refusal.fmt(f),
            Self::Unreadable(error) => write!(f, "the save cannot be read: {error}"),
        }
    }
}

impl<E: Error> Error for LoadError<E> {}

/// Refuses a format that this release cannot read.
pub(super) fn check_format(found: u64) -> Result<(), Refusal> {
    if found == u64::from(super::FORMAT) { Ok(()) } else { Err(Refusal::UnknownFormat { found }) }
}

pub(super) const WRONG_CHECKSUM: &str = "its checksum is wrong";
