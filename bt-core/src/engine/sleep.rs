//! What a tree waits for, and ways to pass its time without a tick.

use super::Engine;
use super::state::{BUSY, ENDLESS, STARTED, TicksOf, WALKS};
use crate::Tree;
use crate::blackboard::record::{Cursor, Record};
use crate::clock::{Clock, Ticks};
use crate::exec::mask::{KEYS, Mask, POLL, STIR};
use crate::exec::writes::changes;
use crate::exec::{Cursors, Root, Shape, Watched};
use crate::inspect::Silent;

impl<S: Shape, T: Tree<Shape = S>> Engine<T> {
    #[inline]
    pub(crate) fn now(&self) -> S::Clock {
        Clock::from_ticks(self.0.now)
    }

    #[inline]
    pub(crate) fn next_wake(&self) -> Option<S::Clock> {
        if self.is_restless() {
            Some(self.now())
        } else {
            (self.0.mode & ENDLESS == 0).then(|| Clock::from_ticks(self.0.wake))
        }
    }

    /// Would a tick at `now` do anything? `boards` has the records of the tree's boards.
    #[inline]
    pub fn is_due(&self, now: S::Clock, boards: &[&Record]) -> bool {
        self.is_restless()
            || now.since(self.0.now) >= self.0.wake.minus(self.0.now)
            || changes::<Root<S, Silent>>(&self.0.cursors, |board| boards.get(board).copied()).0 & self.0.watched.get()
                != 0
    }

    /// Should the tree have walked before `now`?
    #[inline(always)]
    pub(crate) fn is_overdue(&self, now: TicksOf<S>) -> bool {
        now.minus(self.0.now) > self.0.wake.minus(self.0.now)
    }

    /// Does it want the ticks before its next walk?
    #[inline(always)]
    fn is_restless(&self) -> bool {
        self.0.mode & BUSY != 0 || Self::POLLS && self.0.watched.get() & POLL != 0
    }

    /// How long until the next walk, whether a leaf wants the ticks before it, and what keys bring it on.
    #[inline(always)]
    pub(crate) fn rest(&self) -> (TicksOf<S>, bool, Mask) {
        (self.0.wake.minus(self.0.now), self.is_restless(), self.0.watched.get())
    }

    pub(crate) fn wake(&mut self) {
        let stir = if self.0.mode & WALKS != 0 { self.0.watched.get() & STIR } else { 0 };
        self.walk_next(self.0.now, KEYS | stir);
    }

    /// Sets the clock of a tree that has never been ticked, which must not take the whole time so far for its `dt`.
    #[inline(always)]
    pub(crate) fn join(&mut self, now: S::Clock) {
        if self.0.mode & STARTED == 0 {
            (self.0.now, self.0.wake) = (now.ticks(), now.ticks());
        }
    }

    #[inline]
    pub(crate) fn sleep_until(&mut self, now: S::Clock) {
        self.join(now);
        if !self.is_restless() {
            self.0.now = self.0.now.plus(now.since(self.0.now).min(self.0.wake.minus(self.0.now)));
        }
    }

    /// Stands in for the ticks up to `now`, none of which would have done anything. Up to `cursors`, nothing that the
    /// tree watches was written on the `shared` boards.
    #[inline(always)]
    pub(crate) fn sleep_to(&mut self, now: TicksOf<S>, cursors: &[Cursor], shared: impl Fn(usize) -> bool) {
        for (board, (own, read)) in self.0.cursors.slice_mut().iter_mut().zip(cursors).enumerate() {
            if shared(board) && self.0.now != now {
                *own = read.duplicate();
            }
        }
        self.0.now = now;
    }
}
