use super::Hooks;
use crate::exec::{Kind, TaskKind};
use crate::leaf::host::News;
use crate::state::{No, Yes};
use crate::{Outcome, Progress};
use core::{task::Poll, time::Duration};

/// A leaf with state. [`#[task]`](macro@crate::task) implements it, along with [`Hooks`] and [`Callee`].
///
/// ```
/// use bt_core::hooks::{Callee, Hooks, PlainTask, Task};
/// use bt_core::prelude::*;
///
/// #[derive(Default)]
/// struct Hop;
///
/// impl Hooks for Hop {}
///
/// impl Callee for Hop {
///     type Kind = PlainTask;
/// }
///
/// impl Task<(Option<&mut u8>,)> for Hop {
///     fn tick(&mut self, (hops,): (Option<&mut u8>,)) -> Progress {
///         let Some(hops) = hops else { return Progress::Failure };
///         *hops += 1;
///         Progress::Success
///     }
/// }
///
/// tree! { struct Hare(hops: &mut u8) { Hop(hops) } }
///
/// let mut hops = 0;
/// Hare::new().tick(Duration::ZERO, &mut hops);
/// assert_eq!(hops, 1);
/// ```
#[diagnostic::on_unimplemented(
    message = "these are not the arguments that the task `{Self}` takes",
    note = "pass those of its longest hook, then any further names in the order in which its other hooks have them"
)]
pub trait Task<A, K = Duration>: Hooks {
    /// On entry. If it gives `Running`, `tick` follows at once.
    fn start(&mut self, _args: A) -> Progress<K> {
        Progress::Running
    }

    /// On each tick, until it gives a result.
    fn tick(&mut self, _args: A) -> Progress<K> {
        Progress::Running
    }

    /// When the task is stopped early. While it is `Pending`, it is called at least once in each tick.
    fn abort(&mut self, _args: A) -> Poll<()> {
        Poll::Ready(())
    }

    /// Last of all, however the task ended.
    fn finish(&mut self, _outcome: Outcome, _args: A) {}

    /// Before each hook of a `RunSlot`, with the first argument alone.
    #[doc(hidden)]
    fn hear_from_host(&mut self, _news: News, _args: A) {}
}

/// A type that can be called as a leaf: a task or a tree.
///
/// ```
/// use bt_core::{hooks::Callee, prelude::*};
///
/// tree! { struct Nap() { wait(5s) } }
///
/// fn name<T: Callee + Tree>() -> &'static str {
///     T::INFO.name
/// }
///
/// assert_eq!(name::<Nap>(), "Nap");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a task nor a tree",
    label = "a called upper-case name is a task or a subtree",
    note = "put `#[task]` on an `impl {Self}` block"
)]
pub trait Callee: Hooks + Sized {
    /// For a task, what it needs room for: [`PlainTask`], [`LatentTask`], [`SleepingTask`] or [`SleepingLatentTask`].
    type Kind: Kind<Self>;
}

/// A task whose abort is never waited for, and that is ticked even if it asks to sleep.
///
/// ```
/// use bt_core::{hooks::*, prelude::*};
///
/// #[derive(Default)]
/// struct Roam;
///
/// impl Hooks for Roam {}
/// impl Callee for Roam { type Kind = PlainTask; }
/// impl Task<()> for Roam {}
///
/// tree! { struct Bear() { Roam() } }
///
/// let mut bear = Bear::new();
/// bear.tick(Duration::ZERO);
/// assert_eq!((bear.next_wake(), bear.stop()), (Some(bear.now()), Poll::Ready(())));
/// ```
pub type PlainTask = TaskKind<No, No>;
/// A task whose abort can take several ticks.
///
/// ```
/// use bt_core::{hooks::*, prelude::*};
///
/// #[derive(Default)]
/// struct Feast;
///
/// impl Hooks for Feast {}
/// impl Callee for Feast { type Kind = LatentTask; }
/// impl Task<()> for Feast {
///     fn abort(&mut self, (): ()) -> Poll<()> { Poll::Pending }
/// }
///
/// tree! { struct Bear() { Feast() } }
///
/// let mut bear = Bear::new();
/// bear.tick(Duration::ZERO);
/// assert_eq!(bear.stop(), Poll::Pending);
/// ```
pub type LatentTask = TaskKind<Yes, No>;
/// A task that can sleep.
///
/// ```
/// use bt_core::{hooks::*, prelude::*};
///
/// #[derive(Default)]
/// struct Doze;
///
/// impl Hooks for Doze {}
/// impl Callee for Doze { type Kind = SleepingTask; }
/// impl Task<()> for Doze {
///     fn tick(&mut self, (): ()) -> Progress { Progress::Sleep }
/// }
///
/// tree! { struct Bear() { Doze() } }
///
/// let mut bear = Bear::new();
/// bear.tick(Duration::ZERO);
/// assert_eq!(bear.next_wake(), None);
/// ```
pub type SleepingTask = TaskKind<No, Yes>;
/// A task that can do both.
///
/// ```
/// use bt_core::{hooks::*, prelude::*};
///
/// #[derive(Default)]
/// struct Hibernate;
///
/// impl Hooks for Hibernate {}
/// impl Callee for Hibernate { type Kind = SleepingLatentTask; }
/// impl Task<()> for Hibernate {
///     fn tick(&mut self, (): ()) -> Progress { Progress::Sleep }
///     fn abort(&mut self, (): ()) -> Poll<()> { Poll::Pending }
/// }
///
/// tree! { struct Bear() { Hibernate() } }
///
/// let mut bear = Bear::new();
/// bear.tick(Duration::ZERO);
/// assert_eq!((bear.next_wake(), bear.stop()), (None, Poll::Pending));
/// ```
pub type SleepingLatentTask = TaskKind<Yes, Yes>;

pub(crate) mod ops {
    use super::*;
    use crate::hooks::hook_op;

    hook_op!(Start[0] task: Task<A, K>, |task: &'a mut T; args| -> Progress<K> { task.start(args) });
    hook_op!(Tick[1] task: Task<A, K>, |task: &'a mut T; args| -> Progress<K> { task.tick(args) });
    hook_op!(Abort[2] task: Task<A, K>, |task: &'a mut T; args| -> Poll<()> { task.abort(args) });
    hook_op!(Finish[3] task: Task<A, K>, |task: &'a mut T, outcome: Outcome; args| -> () { task.finish(outcome, args) });
}
