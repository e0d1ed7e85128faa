//! What nodes give.

use core::time::Duration;

/// What a tick of a node, or of a whole tree, gives.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! { struct Door(open: bool) { open } }
///
/// assert_eq!(Door::new().tick(Duration::ZERO, false), Status::Failure);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// The node did its job.
    Success,
    /// The node could not do its job.
    Failure,
    /// The node needs more ticks.
    Running,
}

impl From<bool> for Status {
    #[inline(always)]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// How a node was left. A `finish` or `exit` hook gets it by naming a parameter of this type.
///
/// ```
/// use bt_core::Outcome;
///
/// assert_eq!(Outcome::from(true), Outcome::Succeeded);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// It gave `Success`.
    Succeeded,
    /// It gave `Failure`.
    Failed,
    /// It was stopped before it gave a result.
    Aborted,
}

impl From<bool> for Outcome {
    #[inline(always)]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Succeeded } else { Self::Failed }
    }
}

/// What a task that can sleep gives: a [`Status`], or a request not to be ticked for a while.
///
/// A sleeping task is ticked again when a key among its arguments is written. Like a future, it may also be ticked
/// early, so it checks what it waits for. `K` is the tree's clock.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard, Default)]
/// struct Memory { open: bool }
///
/// #[derive(Default)]
/// struct AwaitDoor;
///
/// #[task]
/// impl AwaitDoor {
///     fn tick(&mut self, open: bool, ticks: &mut u32) -> Progress {
///         *ticks += 1;
///         if open { Progress::Success } else { Progress::Sleep }
///     }
/// }
///
/// tree! { struct Visitor(bb: &Board<Memory>, ticks: &mut u32) { AwaitDoor(bb.open, ticks) } }
///
/// let (mut visitor, mut bb, mut ticks) = (Visitor::new(), Board::new(Memory::default()), 0);
/// for _ in 0..10 {
///     visitor.tick(Duration::from_secs(1), &bb, &mut ticks);
/// }
/// bb.set(Memory::OPEN, true);
/// assert_eq!(visitor.tick(Duration::from_secs(1), &bb, &mut ticks), Status::Success);
/// assert_eq!(ticks, 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Progress<K = Duration> {
    /// As [`Status::Success`].
    Success,
    /// As [`Status::Failure`].
    Failure,
    /// As [`Status::Running`]: tick me on the next tick.
    Running,
    /// Running, and asleep until a key among my arguments is written.
    Sleep,
    /// As `Sleep`, but for this long at most.
    SleepFor(K),
}

impl<K> From<Status> for Progress<K> {
    #[inline(always)]
    fn from(status: Status) -> Self {
        match status {
            Status::Success => Self::Success,
            Status::Failure => Self::Failure,
            Status::Running => Self::Running,
        }
    }
}

/// A value that a leaf can give. Implement it for a result type of your own.
///
/// ```
/// use bt_core::{IntoStatus, prelude::*};
///
/// struct Metres(u32);
///
/// impl IntoStatus for Metres {
///     fn into_status(self) -> Status {
///         if self.0 == 0 { Status::Success } else { Status::Running }
///     }
/// }
///
/// fn left_to_go(x: u32) -> Metres { Metres(10 - x) }
///
/// tree! { struct Arrive(x: u32) { left_to_go(x) } }
///
/// assert_eq!(Arrive::new().tick(Duration::ZERO, 4), Status::Running);
/// assert_eq!(Err::<(), _>("jammed").into_status(), Status::Failure);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no status",
    note = "give `Status`, `bool`, `()`, `Option<()>` or `Result<(), E>`"
)]
pub trait IntoStatus {
    /// Converts the value.
    fn into_status(self) -> Status;
}

#[diagnostic::do_not_recommend]
impl IntoStatus for Status {
    #[inline(always)]
    fn into_status(self) -> Status {
        self
    }
}

#[diagnostic::do_not_recommend]
impl IntoStatus for bool {
    #[inline(always)]
    fn into_status(self) -> Status {
        self.into()
    }
}

#[diagnostic::do_not_recommend]
impl IntoStatus for () {
    #[inline(always)]
    fn into_status(self) -> Status {
        Status::Success
    }
}

#[diagnostic::do_not_recommend]
impl IntoStatus for Option<()> {
    #[inline(always)]
    fn into_status(self) -> Status {
        self.is_some().into()
    }
}

#[diagnostic::do_not_recommend]
impl<E> IntoStatus for Result<(), E> {
    #[inline(always)]
    fn into_status(self) -> Status {
        self.is_ok().into()
    }
}
