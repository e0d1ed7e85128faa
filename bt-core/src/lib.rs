//! Unreal Engine's event-driven behaviour trees, compiled.
//!
//! [`#[derive(Blackboard)]`](derive@Blackboard) makes a struct's fields typed, observable keys. [`tree!`] expands a
//! tree into a state machine that never allocates, and that sleeps until a key it watches is written or a deadline
//! comes.
//!
//! ```
//! use bt_core::prelude::*;
//!
//! #[derive(Blackboard, Default)]
//! struct Memory { enemy: Option<u32> }
//!
//! tree! {
//!     struct Sentry(bb: &mut Board<Memory>, shots: &mut Vec<u32>) {
//!         #[forever]
//!         selector {
//!             #[when(let Some(enemy) = bb.enemy, abort = both)]
//!             sequence { shots.push(enemy), wait(500ms) },
//!             idle,
//!         }
//!     }
//! }
//!
//! let (mut sentry, mut bb, mut shots) = (Sentry::new(), Board::new(Memory::default()), Vec::new());
//! sentry.tick(Duration::from_millis(16), &mut bb, &mut shots);
//! bb.set(Memory::ENEMY, Some(7));
//! sentry.tick(Duration::from_millis(16), &mut bb, &mut shots);
//! assert_eq!(shots, [7]);
//! ```
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// The macros' output names this crate, inside it too.
extern crate self as bt_core;

mod blackboard;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod check;
mod clock;
#[allow(missing_docs)]
mod composite;
pub mod crowd;
mod cx;
#[allow(missing_docs)]
mod decorator;
pub mod draw;
#[allow(missing_docs)]
mod engine;
#[allow(missing_docs)]
mod exec;
pub mod hooks;
pub mod inspect;
#[allow(missing_docs)]
mod leaf;
#[cfg(feature = "navmesh")]
pub mod navmesh;
#[cfg(feature = "record")]
pub mod record;
mod rng;
#[cfg(feature = "serde")]
pub mod save;
mod slot;
#[cfg(feature = "spatial")]
pub mod spatial;
#[allow(missing_docs)]
mod state;
mod status;
#[cfg(feature = "alloc")]
pub mod testing;
mod tree;

#[doc(hidden)]
#[path = "private.rs"]
#[allow(missing_docs)]
pub mod __private;

pub use blackboard::view::Fits;
pub use blackboard::{
    Blackboard, Board, Changes, Extends, Field, Inbox, InboxFull, Key, Reply, Ticket, Timer, Watcher,
};
pub use bt_macros::{Blackboard, composite, decorator, service, task, tree};
pub use clock::Clock;
pub use crowd::{Crowd, FixedCrowd, Handle};
pub use cx::Cx;
pub use hooks::{Next, Turn};
pub use rng::Rng;
pub use slot::{Plug, RunSlot, Slot};
pub use status::{IntoStatus, Outcome, Progress, Status};
pub use tree::{ClockOf, Tick, Tree};

/// What a file that declares trees needs.
pub mod prelude {
    pub use crate::{
        Blackboard, Board, Cx, Inbox, Key, Next, Outcome, Progress, Reply, Status, Ticket, Timer, Tree, Turn, Watcher,
    };
    pub use bt_macros::{composite, decorator, service, task, tree};
    // By this name the macros' output finds the crate, whatever the dependency is called.
    #[doc(hidden)]
    pub use crate as bt_core;
    pub use core::{task::Poll, time::Duration};
}
