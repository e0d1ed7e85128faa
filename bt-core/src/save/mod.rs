//! Saving and loading running trees, with any serde format.
//!
//! Derive `Serialize` and `Deserialize` on a tree, on the types whose state it holds, and on its blackboard. A loaded
//! agent goes on exactly as the original would. This module is for telling why a save was refused.
//!
//! ```
//! use bt_core::prelude::*;
//! use serde::{Deserialize, Serialize};
//!
//! tree! {
//!     #[derive(Serialize, Deserialize)]
//!     struct Kettle() { wait(90s) }
//! }
//!
//! let mut kettle = Kettle::new();
//! kettle.tick(Duration::ZERO);
//! kettle.tick(Duration::from_secs(60));
//! let mut loaded: Kettle = serde_json::from_str(&serde_json::to_string(&kettle)?)?;
//! assert_eq!(loaded.tick(Duration::from_secs(29)), Status::Running);
//! assert_eq!(loaded.tick(Duration::from_secs(1)), Status::Success);
//! # Ok::<(), serde_json::Error>(())
//! ```

mod board;
mod engine;
mod error;
mod held;
mod keys;
mod memory;
mod run;
mod spot;
mod stream;

pub use error::{LoadError, Refusal};

use crate::Tree;
use crate::engine::Engine;
use crate::exec::Shape;
use crate::inspect::TreeInfo;
use crate::state::Flag;
use engine::Restore;
use serde::{Deserialize, Deserializer};
use stream::{CRC, Checksum};

/// The version of the format that this release writes.
pub const FORMAT: u32 = 1;

/// The number by which a save knows its tree. It follows from the tree's shape and names, and not from its tuning.
///
/// ```
/// use bt_core::{prelude::*, save::fingerprint};
///
/// mod first { bt_core::tree! { pub struct Nap() { wait(1s) } } }
/// mod tuned { bt_core::tree! { pub struct Nap() { wait(2s) } } }
/// mod grown { bt_core::tree! { pub struct Nap() { sequence { wait(1s), idle } } } }
///
/// assert_eq!(fingerprint::<first::Nap>(), fingerprint::<tuned::Nap>());
/// assert_ne!(fingerprint::<first::Nap>(), fingerprint::<grown::Nap>());
/// ```
pub const fn fingerprint<T: Tree>() -> u32 {
    const fn add(sum: &mut Checksum, tree: &TreeInfo) {
        sum.update(&tree.outline.to_le_bytes());
        let mut nodes = tree.nodes;
        while let [node, rest @ ..] = nodes {
            if let Some(callee) = node.callee {
                add(sum, callee);
            }
            nodes = rest;
        }
    }
    const {
        let mut sum = CRC.digest();
        add(&mut sum, T::INFO);
        sum.update(&[<T::Shape as Shape>::Draws::ON as u8]);
        sum.finalize()
    }
}

/// Loads a tree as `Deserialize` does, and gives a refusal as a value. Some formats, such as postcard, drop messages.
///
/// ```
/// use bt_core::prelude::*;
/// use bt_core::save::{self, LoadError, Refusal};
///
/// tree! { #[derive(serde::Serialize)] struct Sleeper() { idle } }
/// tree! { struct Waiter() { wait(1s) } }
///
/// let bytes = postcard::to_allocvec(&Sleeper::new())?;
/// let loaded = save::load::<Waiter, _>(&mut postcard::Deserializer::from_bytes(&bytes));
/// assert!(matches!(loaded, Err(LoadError::Refused(Refusal::OtherTree { .. }))));
/// # Ok::<(), postcard::Error>(())
/// ```
///
/// # Errors
///
/// If the save is refused, or the deserializer fails.
pub fn load<'de, T: Tree, D: Deserializer<'de>>(deserializer: D) -> Result<T, LoadError<D::Error>>
where
    Engine<T>: Restore<'de>,
{
    Engine::restore(deserializer, false).map(T::from_engine)
}

/// A tree inside a larger save, whose refusal does not stop the rest from loading.
///
/// It skips a refused tree, which only a self-describing format such as JSON can do. In any other it gives an error.
///
/// ```
/// use bt_core::{prelude::*, save::Attempt};
///
/// tree! { #[derive(serde::Serialize)] struct Old() { idle } }
/// tree! { struct Patched() { wait(1s) } }
///
/// let saved = serde_json::to_string(&(Old::new(), "the rest"))?;
/// let (Attempt(tree), rest): (Attempt<Patched>, &str) = serde_json::from_str(&saved)?;
/// assert!(tree.is_err());
/// assert_eq!(rest, "the rest");
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Attempt<T>(pub Result<T, Refusal>);

impl<'de, T: Tree> Deserialize<'de> for Attempt<T>
where
    Engine<T>: Restore<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Engine::restore(deserializer, true) {
            Ok(engine) => Ok(Self(Ok(T::from_engine(engine)))),
            Err(LoadError::Refused(refusal)) => Ok(Self(Err(refusal))),
            Err(LoadError::Unreadable(error)) => Err(error),
        }
    }
}
