//! A subtree that is chosen at run time.

use crate::exec::params::{Params, with_args};
use crate::hooks::{Callee, Hooks, Task};
use crate::leaf::host::{HostKind, Journal, Missed, News};
use crate::state::Blank;
use crate::{ClockOf, Outcome, Progress, Status, Tree};
use core::{ops::DerefMut, task::Poll, time::Duration};

/// A tree that fits a [`Slot`] whose parameters are the tuple `P`. Every tree with such a header does.
///
/// ```
/// use bt_core::{Plug, prelude::*};
///
/// tree! { struct Nap(_energy: &mut u8) { wait(5s) } }
///
/// let plug: &mut dyn for<'a> Plug<(&'a mut u8,)> = &mut Nap::new();
/// assert_eq!(plug.name(), "Nap");
/// ```
pub trait Plug<P, K = Duration> {
    /// The tree's name.
    fn name(&self) -> &'static str;
    #[doc(hidden)]
    fn serve(&mut self, now: K, missed: Missed, params: &mut P) -> Status;
    #[doc(hidden)]
    fn halt(&mut self, now: Option<K>, missed: Missed, wait: bool, params: &mut P) -> Poll<()>;
}

with_args!(Serve<'a, T>(tree: &'a mut T, now: ClockOf<T>, missed: Missed) -> Status, |args, _| {
    tree.engine_mut().tick_hosted(now, missed, args)
});
with_args!(Halt<'a, T>(tree: &'a mut T, now: ClockOf<T>, missed: Missed, wait: bool) -> Poll<()>, |args, _| {
    tree.engine_mut().stop_hosted(now, missed, args, wait)
});

impl<T: Tree, P> Plug<P, ClockOf<T>> for T
where
    for<'a> (&'a mut (), &'a mut P): Params<T>,
{
    fn name(&self) -> &'static str {
        T::INFO.name
    }

    fn serve(&mut self, now: ClockOf<T>, missed: Missed, params: &mut P) -> Status {
        (&mut (), params).with(Serve(self, now, missed))
    }

    fn halt(&mut self, now: Option<ClockOf<T>>, missed: Missed, wait: bool, params: &mut P) -> Poll<()> {
        let now = now.unwrap_or(self.now());
        (&mut (), params).with(Halt(self, now, missed, wait))
    }
}

/// Holds a subtree that is chosen at run time, for the leaf [`RunSlot`]. For a closed set of subtrees, use `match`.
///
/// `B` points to a [`Plug`]: a `Box<dyn Plug<..>>`, or a `&mut dyn Plug<..>` where there is no heap.
///
/// ```
/// use bt_core::{Plug, RunSlot, Slot, prelude::*};
///
/// type Job = Slot<Box<dyn for<'a> Plug<(&'a mut Vec<char>,)>>>;
///
/// tree! { struct Dig(log: &mut Vec<char>) { sequence { log.push('d'), idle } } }
/// tree! { struct Haul(log: &mut Vec<char>) { log.push('h') } }
/// tree! { struct Worker(job: &mut Job, log: &mut Vec<char>) { RunSlot(job, cx.now, (log,)) } }
///
/// let (mut worker, mut job, mut log) = (Worker::new(), Job::new(), Vec::new());
/// job.set(Box::new(Dig::new()));
/// assert_eq!(worker.tick(Duration::ZERO, &mut job, &mut log), Status::Running);
/// job.set(Box::new(Haul::new()));
/// assert_eq!(worker.tick(Duration::ZERO, &mut job, &mut log), Status::Success);
/// assert_eq!(log, ['d', 'h']);
/// ```
#[derive(Clone, Debug)]
pub struct Slot<B> {
    tree: Option<B>,
    /// What takes its place once it has been aborted.
    next: Option<Option<B>>,
    running: bool,
    news: News,
    /// The host's journal when the tree last ran.
    seen: Option<Journal>,
}

impl<B> Slot<B> {
    /// An empty slot, on which [`RunSlot`] fails.
    pub const fn new() -> Self {
        Self { tree: None, next: None, running: false, news: News::BLANK, seen: None }
    }

    /// Puts a tree in the slot. One that is running there is aborted first, on the next tick.
    pub fn set(&mut self, tree: B) {
        self.next = Some(Some(tree));
        self.settle();
    }

    /// Empties the slot, in the same way.
    pub fn clear(&mut self) {
        self.next = Some(None);
        self.settle();
    }

    /// The tree that was put in last.
    pub fn get(&self) -> Option<&B> {
        self.next.as_ref().unwrap_or(&self.tree).as_ref()
    }

    fn settle(&mut self) {
        if let Some(next) = self.next.take_if(|_| !self.running) {
            (self.tree, self.seen) = (next, None);
        }
    }

    /// What the tree has missed, which the caller must pass on to it.
    fn take_missed(&mut self) -> Missed {
        let journal = self.news.journal;
        self.seen.replace(journal).map_or_else(Missed::default, |seen| journal.since(seen))
    }

    fn halt<P, K>(&mut self, now: Option<K>, wait: bool, params: &mut P) -> Poll<()>
    where
        B: DerefMut<Target: Plug<P, K>>,
    {
        if self.running {
            let missed = self.take_missed();
            self.running = self.tree.as_mut().is_some_and(|tree| tree.halt(now, missed, wait, params).is_pending());
        }
        self.settle();
        if self.running { Poll::Pending } else { Poll::Ready(()) }
    }
}

impl<B> Default for Slot<B> {
    fn default() -> Self {
        Self::new()
    }
}

/// The leaf that runs a [`Slot`]'s tree: `RunSlot(slot, cx.now, (bb, body))`. See there for an example.
///
/// To its own tree it is one task, ticked on every tick. So the guards above it are checked between its ticks, and the
/// observers in it do not reach outside. The first argument is evaluated more than once in a tick, so it should have no
/// effects.
///
/// The host's `stop`, `stop_now` and `reset` reach the slot's tree as they do a subtree. What `reset` forgets is
/// dropped when that tree next runs. Give each host its own slot: a tree may take a change of host for a `reset`.
///
/// ```
/// use bt_core::{Plug, RunSlot, Slot, prelude::*};
///
/// type Job<'t> = Slot<&'t mut dyn Plug<()>>;
///
/// tree! { struct Rest() { wait(5s) } }
/// tree! { struct Worker(job: &mut Job<'_>) { RunSlot(job, cx.now, ()) } }
///
/// let (mut worker, mut rest, mut job) = (Worker::new(), Rest::new(), Job::new());
/// job.set(&mut rest);
/// assert_eq!(worker.tick(Duration::ZERO, &mut job), Status::Running);
/// assert_eq!(worker.tick(Duration::from_secs(5), &mut job), Status::Success);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RunSlot;

impl Hooks for RunSlot {
    const NAMED: [Option<u32>; 4] = [None, Some(0b111), Some(0b111), Some(0b111)];
}

impl Callee for RunSlot {
    type Kind = HostKind;
}

type Args<'a, B, K, P> = (Option<&'a mut Slot<B>>, Option<K>, Option<P>);

impl<B: DerefMut<Target: Plug<P, K>>, K: Copy, P> Task<Args<'_, B, K, P>, K> for RunSlot {
    fn tick(&mut self, args: Args<'_, B, K, P>) -> Progress<K> {
        let (Some(slot), Some(now), Some(mut params)) = args else { return Progress::Failure };
        if slot.next.is_some() && slot.halt(Some(now), true, &mut params).is_pending() {
            return Progress::Running;
        }
        // Should a task panic, the tree is still there to be stopped.
        slot.running = true;
        let missed = slot.take_missed();
        let status = slot.tree.as_mut().map_or(Status::Failure, |tree| tree.serve(now, missed, &mut params));
        slot.running = status == Status::Running;
        status.into()
    }

    fn abort(&mut self, args: Args<'_, B, K, P>) -> Poll<()> {
        let (Some(slot), now, Some(mut params)) = args else { return Poll::Ready(()) };
        slot.halt(now, !slot.news.impatient, &mut params)
    }

    /// The slot's tree still runs only if a task that wraps this one did not wait for its abort.
    fn finish(&mut self, _: Outcome, args: Args<'_, B, K, P>) {
        if let (Some(slot), now, Some(mut params)) = args {
            let _ = slot.halt(now, false, &mut params);
        }
    }

    fn hear_from_host(&mut self, news: News, args: Args<'_, B, K, P>) {
        if let (Some(slot), ..) = args {
            slot.news = news;
        }
    }
}
