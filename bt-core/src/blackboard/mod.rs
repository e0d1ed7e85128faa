//! Blackboards: typed keys, and the record of which ones were written.

mod board;
mod field;
#[allow(missing_docs)]
pub(crate) mod inbox;
#[allow(missing_docs)]
pub(crate) mod probe;
#[allow(missing_docs)]
pub(crate) mod record;
mod reply;
mod timer;
#[allow(missing_docs)]
pub(crate) mod view;
mod watcher;

pub use board::Board;
pub use field::{Field, Key};
pub use inbox::{Inbox, InboxFull};
pub use reply::{Reply, Ticket};
pub use timer::Timer;
pub use watcher::{Changes, Watcher};

use crate::inspect::BoardInfo;
use core::fmt::Debug;

/// A struct whose fields are typed, observable keys. Derive it.
///
/// | On a field | Meaning |
/// |---|---|
/// | `#[blackboard(base)]` | The field is a blackboard too, and its keys are inherited. |
/// | `#[blackboard(poll)]` | The value can change without a write, so conditions on it are polled. |
/// | `#[blackboard(observe)]` | The value changes only by a write, so conditions on it sleep. |
///
/// Without either, a key is observed if its type shows that it has no interior mutability: it is `Sync`, and either
/// `PartialEq` or a `Clone` type that owns nothing. Any other is polled, which is slower and always right.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard, Default)]
/// struct Pawn { health: u8 }
///
/// #[derive(Blackboard, Default)]
/// struct Archer {
///     #[blackboard(base)]
///     pawn: Pawn,
///     arrows: u8,
/// }
///
/// let mut bb = Board::new(Archer::default());
/// bb.set(Pawn::HEALTH, 100);
/// bb.set(Archer::ARROWS, 12);
/// assert_eq!((bb.health, bb.arrows), (100, 12));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a blackboard",
    note = "add `#[derive(Blackboard)]` to `{Self}`"
)]
pub trait Blackboard: Sized {
    /// The keys' names.
    const INFO: &'static BoardInfo;

    /// The value of the key with this index, if its type is `Debug`.
    fn debug(&self, key: usize) -> Option<&dyn Debug>;

    #[doc(hidden)]
    type Log: record::Log;

    /// The inherited blackboard, or `Self`.
    #[doc(hidden)]
    type Base: Blackboard;

    /// The value of the key with this index, if it is a plain number, by which a needless write is told from a change.
    #[doc(hidden)]
    fn bits(&self, key: usize) -> Option<u64>;

    /// Moves up the [`Timer`] keys that ran out long ago, before a wrapping clock can mistake them for running ones.
    #[doc(hidden)]
    fn age(&mut self, before: u64, dt: u64);
}

/// A blackboard that has all the keys of `Base`: `Base` itself, or an heir of it.
///
/// ```
/// use bt_core::{Extends, prelude::*};
///
/// #[derive(Blackboard, Default)]
/// struct Pawn { health: u8 }
///
/// fn heal(bb: &mut Board<impl Extends<Pawn>>) {
///     bb.set(Pawn::HEALTH, 100);
/// }
///
/// let mut bb = Board::new(Pawn::default());
/// heal(&mut bb);
/// assert_eq!(bb.health, 100);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not have the keys of `{Base}`",
    label = "this needs a `Board<{Base}>`",
    note = "to inherit them, give `{Self}` the field `#[blackboard(base)] base: {Base}`"
)]
pub trait Extends<Base>: Blackboard {
    #[doc(hidden)]
    fn base(&self) -> &Base;
    #[doc(hidden)]
    fn base_mut(&mut self) -> &mut Base;
}
