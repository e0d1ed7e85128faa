//! What every struct that `tree!` declares can do.

use crate::Status;
use crate::engine::Engine;
use crate::exec::{Pack, Shape};
use crate::inspect::{ActivePath, Node, NodeRef, Outline, Silent, Traced, Tracer, TreeInfo};
use core::task::Poll;

/// The clock of the tree `T`: `Duration`, or `u32`.
///
/// ```
/// use bt_core::{ClockOf, prelude::*};
///
/// tree! { #[clock(u32)] struct Blink() { wait(10) } }
///
/// fn alarm<T: Tree>(tree: &T) -> Option<ClockOf<T>> {
///     tree.next_wake()
/// }
///
/// let mut blink = Blink::new();
/// blink.tick_at(5);
/// assert_eq!(alarm(&blink), Some(15));
/// ```
pub type ClockOf<T> = <<T as Tree>::Shape as Shape>::Clock;

/// A struct that [`tree!`](crate::tree!) declares.
///
/// These are the methods that need no parameters. The struct's own (`new`, `seeded`, `tick`, `tick_at`, `tick_traced`,
/// `stop`, `stop_now`, `reset` and `is_due`) take the header's, and [`Tick`] has them for generic code.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! { struct Kettle() { wait(90s) } }
///
/// let mut kettle = Kettle::new();
/// kettle.tick(Duration::from_secs(1));
/// assert_eq!(kettle.now(), Duration::from_secs(1));
/// assert_eq!(kettle.next_wake(), Some(Duration::from_secs(91)));
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not a tree", note = "a tree is a struct that `tree!` declares")]
pub trait Tree: Sized {
    #[doc(hidden)]
    type Shape: Shape;
    #[doc(hidden)]
    fn engine(&self) -> &Engine<Self>;
    #[doc(hidden)]
    fn engine_mut(&mut self) -> &mut Engine<Self>;
    #[doc(hidden)]
    fn from_engine(engine: Engine<Self>) -> Self;

    /// Static data about the tree's nodes.
    const INFO: &'static TreeInfo = <Self::Shape as Shape>::INFO;

    /// The tree's clock.
    #[inline]
    fn now(&self) -> ClockOf<Self> {
        self.engine().now()
    }

    /// The first time at which a tick will do something, unless a key is written before then.
    ///
    /// It is [`now`](Self::now) if the tree wants every tick, and `None` if only a write will wake it.
    #[inline]
    fn next_wake(&self) -> Option<ClockOf<Self>> {
        self.engine().next_wake()
    }

    /// Stands in for the ticks up to `now` that were skipped as not due. Call it with the previous frame's time before
    /// ticking such a tree, and `cx.dt` is one frame instead of the whole sleep. The clock stops short of anything due.
    #[inline]
    fn sleep_until(&mut self, now: ClockOf<Self>) {
        self.engine_mut().sleep_until(now);
    }

    /// Makes the next tick check every condition that is watched, as it must after a `#[fixed]` parameter has changed.
    fn wake(&mut self) {
        self.engine_mut().wake();
    }

    /// Calls `visit` with each active node, in source order, subtrees included.
    fn visit_active(&self, mut visit: impl FnMut(NodeRef)) {
        self.engine().active(&mut visit);
    }

    /// Has this node been entered, and not yet left?
    fn is_active(&self, node: Node<'_>) -> bool {
        let mut found = false;
        self.visit_active(|active| found |= active == node);
        found
    }

    /// Prints the active nodes on one line.
    fn active_path(&self) -> ActivePath<'_, Self> {
        ActivePath(self)
    }

    /// Prints the whole tree, with the active nodes marked.
    fn outline(&self) -> Outline<'_, Self> {
        Outline(self)
    }
}

/// A tree that takes the tuple `P` as its parameters, and has the clock `K`. It can be used as `dyn Tick`.
///
/// ```
/// use bt_core::{Tick, prelude::*};
///
/// tree! { struct Count(total: &mut u32, by: u32) { *total += by } }
///
/// fn twice(tree: &mut impl for<'a> Tick<(&'a mut u32, u32)>, total: &mut u32) {
///     tree.tick(Duration::ZERO, (total, 1));
///     tree.tick(Duration::ZERO, (total, 2));
/// }
///
/// let mut total = 0;
/// twice(&mut Count::new(), &mut total);
/// assert_eq!(total, 3);
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not a tree that takes the parameters `{P}`")]
pub trait Tick<P, K = core::time::Duration> {
    /// Advances the clock by `dt`, and runs the tree.
    fn tick(&mut self, dt: K, params: P) -> Status;

    /// Sets the clock to `now`, and runs the tree. The clock never goes back.
    fn tick_at(&mut self, now: K, params: P) -> Status;

    /// As `tick`, and tells `tracer` what happens.
    fn tick_traced<R: Tracer + ?Sized>(&mut self, tracer: &mut R, dt: K, params: P) -> Status
    where
        Self: Sized;

    /// As `tick_at`, and tells `tracer` what happens.
    fn tick_at_traced<R: Tracer + ?Sized>(&mut self, tracer: &mut R, now: K, params: P) -> Status
    where
        Self: Sized;

    /// Aborts whatever is running. It is `Pending` while a task winds down.
    fn stop(&mut self, params: P) -> Poll<()>;

    /// As `stop`, and tells `tracer` what happens.
    fn stop_traced<R: Tracer + ?Sized>(&mut self, tracer: &mut R, params: P) -> Poll<()>
    where
        Self: Sized;

    /// Aborts whatever is running, and waits for nothing.
    fn stop_now(&mut self, params: P);

    /// As `stop_now`, and forgets what outlives a run.
    fn reset(&mut self, params: P);
}

impl<T: Tree<Shape: Pack<P, Clock = K>>, P, K> Tick<P, K> for T {
    #[inline(always)]
    fn tick(&mut self, dt: K, params: P) -> Status {
        self.engine_mut().tick(dt, T::Shape::pack(params), &mut Silent)
    }

    #[inline(always)]
    fn tick_at(&mut self, now: K, params: P) -> Status {
        self.engine_mut().tick_at(now, T::Shape::pack(params), &mut Silent)
    }

    fn tick_traced<R: Tracer + ?Sized>(&mut self, tracer: &mut R, dt: K, params: P) -> Status {
        self.engine_mut().tick(dt, T::Shape::pack(params), &mut Traced::new(tracer))
    }

    fn tick_at_traced<R: Tracer + ?Sized>(&mut self, tracer: &mut R, now: K, params: P) -> Status {
        self.engine_mut().tick_at(now, T::Shape::pack(params), &mut Traced::new(tracer))
    }

    fn stop(&mut self, params: P) -> Poll<()> {
        self.engine_mut().stop(T::Shape::pack(params), &mut Silent, true)
    }

    fn stop_traced<R: Tracer + ?Sized>(&mut self, tracer: &mut R, params: P) -> Poll<()> {
        self.engine_mut().stop(T::Shape::pack(params), &mut Traced::new(tracer), true)
    }

    fn stop_now(&mut self, params: P) {
        let _ = self.engine_mut().stop(T::Shape::pack(params), &mut Silent, false);
    }

    fn reset(&mut self, params: P) {
        self.engine_mut().reset(T::Shape::pack(params));
    }
}
