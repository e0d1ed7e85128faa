//! A walk from the root, and what the tree then waits for.

use super::Engine;
use super::state::{BUSY, CLOCK_BITS, ENDLESS, EPOCH, STARTED, STOPPING, TicksOf, WALKS};
use crate::clock::Ticks;
use crate::exec::mask::{KEYS, Mask, POLL, STIR, TIME};
use crate::exec::{Boards, Body, Cursors, Early, Flow, Node, Plan, Shape, Watched};
use crate::inspect::Listener;
use crate::state::{Blank, Lasting};
use crate::{Rng, Status, Tree};

impl<S: Shape, T: Tree<Shape = S>> Engine<T> {
    const WIDE: bool = size_of::<TicksOf<S>>() == 8;

    /// `changed` and `news` are what was written since the last tick, as conditions and as sleeping tasks must take it.
    /// If the leaf was ticked `early`, `changed` is what that wrote instead.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn walk<A: Boards, L: Listener>(
        &mut self,
        dt: TicksOf<S>,
        mut args: A,
        listener: &mut L,
        changed: Mask,
        news: Mask,
        early: Early,
    ) -> Status
    where
        S: Body<A>,
    {
        let run = &mut self.run(dt);
        if early == Early::Nothing {
            let pending = if self.0.mode & WALKS != 0 { self.0.watched.get() } else { 0 };
            run.changed |= changed | pending | POLL | TIME;
            run.news |= news | pending & STIR | POLL;
        } else {
            // The leaf's ancestors come before it in this tick, and so must not see its writes. They look at their
            // cooldowns after the step instead.
            run.early = early;
            run.fresh |= changed | TIME;
            run.news |= news | changed | POLL;
        }
        if self.must_age(dt) {
            self.age(dt, &mut args);
        }
        // Should a task panic, this makes the next tick look at everything.
        self.0.now = run.now;
        self.0.mode = self.clock_bits();
        self.walk_next(run.now, KEYS);

        let spare = &mut Rng::seeded(0);
        let (lane, data, env) = &mut self.open(run, &mut args, listener, spare);
        let flow = if lane.leaving() == STOPPING && !Self::wind_down(lane, data, env) {
            env.run.walk_next_tick();
            Flow::Running
        } else {
            if lane.at() == 0 {
                lane.go(S::Root::START);
            }
            loop {
                match S::Runs::walk(lane, data, env, 0) {
                    Flow::Again => {}
                    flow => break flow,
                }
            }
        };
        self.skip_own_writes(&args);
        if let Some(succeeded) = flow.result() {
            self.0.lane = Blank::BLANK;
            self.0.watched = Blank::BLANK;
            return succeeded.into();
        }

        let pending = run.pending.get() | run.fresh & run.watch.get();
        let watched = run.watch.get() | run.sleepers.get();
        if pending != 0 || !Self::POLLS && watched & POLL != 0 {
            self.walk_next(run.now, pending);
        } else {
            self.0.wake = run.now.plus(run.sleep.min(Ticks::EIGHTH));
            self.0.watched = Watched::of(watched);
            let endless = if run.sleep == Ticks::MAX { ENDLESS } else { 0 };
            self.0.mode = self.clock_bits() | endless | if run.busy { BUSY } else { 0 };
        }
        Status::Running
    }

    /// Leaves it to the compiler whether each call of `tick` gets its own copy of the walk.
    #[inline]
    pub(super) fn walk_apart<A: Boards, L: Listener>(
        &mut self,
        dt: TicksOf<S>,
        args: A,
        listener: &mut L,
        changed: Mask,
        news: Mask,
        early: Early,
    ) -> Status
    where
        S: Body<A>,
    {
        self.walk(dt, args, listener, changed, news, early)
    }

    /// The bits of `mode` that are about the clock, once it has been set.
    #[inline(always)]
    fn clock_bits(&self) -> u8 {
        if Self::WIDE { STARTED } else { self.0.mode & CLOCK_BITS }
    }

    #[inline(always)]
    pub(super) fn walk_next(&mut self, now: TicksOf<S>, changed: Mask) {
        self.0.wake = now;
        self.0.watched = Watched::of(changed);
        self.0.mode = self.0.mode & CLOCK_BITS | WALKS;
    }

    #[inline(always)]
    pub(super) fn skip_own_writes(&mut self, args: &impl Boards) {
        for (board, cursor) in self.0.cursors.slice_mut().iter_mut().enumerate() {
            if let Some(record) = args.record(board) {
                record.skip(cursor);
            }
        }
    }

    /// Must the timers be aged before the clock goes on by `dt`?
    #[inline(always)]
    pub(super) fn must_age(&self, dt: TicksOf<S>) -> bool {
        let epoch = self.0.now.plus(dt).epoch();
        // A 64-bit clock takes 73 years to leave its first epoch, so it ages its timers on every walk after that.
        let aged = if Self::WIDE { epoch == 0 } else { self.0.mode & CLOCK_BITS == STARTED | epoch << EPOCH };
        !aged || dt >= Ticks::EIGHTH
    }

    /// Keeps the timers that outlive a run within the range in which they can be compared.
    #[inline(always)]
    fn age(&mut self, dt: TicksOf<S>, args: &mut impl Boards) {
        if self.0.mode & STARTED != 0 {
            age(&mut self.0.memory, self.0.now, dt);
            args.age(self.0.now.widen(), dt.widen());
        }
        self.note_epoch(dt);
    }

    /// Notes that the timers have been aged for the clock's going on by `dt`.
    #[inline(always)]
    pub(super) fn note_epoch(&mut self, dt: TicksOf<S>) {
        self.0.mode = self.0.mode & !CLOCK_BITS | STARTED | self.0.now.plus(dt).epoch() << EPOCH;
    }
}

#[cold]
pub(super) fn age<W: Ticks>(memory: &mut impl Lasting, before: W, dt: W) {
    memory.age(before.widen(), dt.widen());
}
