//! A root tree's tick.
//!
//! A tick takes the cheapest of three ways. If nothing that the tree watches has changed and no deadline has come, it
//! only advances the clock. If a leaf is running, it also goes straight to that leaf. Otherwise it walks.
//! A tree with polled conditions checks those first, and walks only if one of them calls for it.

pub(crate) mod state;

pub use state::{Engine, Seedless};

use crate::blackboard::record::{Cursor, Record};
use crate::clock::{Clock, Ticks};
use crate::exec::mask::{KEYS, Mask, POLL, STIR, TIME};
use crate::exec::writes::{catch_up, changes};
use crate::exec::{Boards, Body, Ctx, Cursors, Early, Env, Flow, Node, Plan, Root, Run, Shape, Site, Watched};
use crate::inspect::{Event, KeySet, Listener, NodeRef, Reason, Silent, TreeInfo};
use crate::state::{Blank, Flag, Lasting};
use crate::{Rng, Status, Tree};
use core::task::Poll;
use state::{BUSY, CLOCK_BITS, ENDLESS, EPOCH, STARTED, STOPPING, TicksOf, WALKS};

type RunOf<S> = Run<TicksOf<S>, <<S as Shape>::Watched as Watched>::Word>;

impl<S: Shape, T: Tree<Shape = S>> Engine<T> {
    #[inline(always)]
    pub fn tick<A: Boards, L: Listener>(&mut self, dt: S::Clock, args: A, listener: &mut L) -> Status
    where
        S: Body<A>,
    {
        self.advance(dt.ticks(), args, listener)
    }

    #[inline(always)]
    pub fn tick_at<A: Boards, L: Listener>(&mut self, now: S::Clock, args: A, listener: &mut L) -> Status
    where
        S: Body<A>,
    {
        self.join(now);
        self.advance(now.since(self.0.now), args, listener)
    }

    /// Sets the clock of a tree that has never been ticked, which must not take the whole time so far for its `dt`.
    #[inline(always)]
    pub(crate) fn join(&mut self, now: S::Clock) {
        if self.0.mode & STARTED == 0 {
            (self.0.now, self.0.wake) = (now.ticks(), now.ticks());
        }
    }

    /// Sets the clock of a tree that is not running, so that the time since its last run is no task's `dt`.
    pub(crate) fn pass_idle_time(&mut self, now: S::Clock, args: &mut impl Boards) {
        if self.0.lane.at() == 0 && self.0.mode & STARTED != 0 {
            let idle = now.since(self.0.now);
            self.age(idle, args);
            self.0.now = self.0.now.plus(idle);
            self.0.wake = self.0.now;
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

    /// Should the tree have walked before `now`?
    #[inline(always)]
    pub(crate) fn is_overdue(&self, now: TicksOf<S>) -> bool {
        now.minus(self.0.now) > self.0.wake.minus(self.0.now)
    }

    /// How long until the next walk, whether a leaf wants the ticks before it, and what keys bring it on.
    #[inline(always)]
    pub(crate) fn rest(&self) -> (TicksOf<S>, bool, Mask) {
        (self.0.wake.minus(self.0.now), self.is_restless(), self.0.watched.get())
    }

    #[inline(always)]
    pub(crate) fn advance<A: Boards, L: Listener>(&mut self, dt: TicksOf<S>, args: A, listener: &mut L) -> Status
    where
        S: Body<A>,
    {
        // A microcontroller has few registers and little flash, so there only this test is inlined into the caller.
        if cfg!(target_os = "none")
            && dt < self.0.wake.minus(self.0.now)
            && self.0.mode & BUSY == 0
            && self.has_read(&args)
        {
            self.0.now = self.0.now.plus(dt);
            return Status::Running;
        }
        self.attend(dt, args, listener)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn attend<A: Boards, L: Listener>(&mut self, dt: TicksOf<S>, mut args: A, listener: &mut L) -> Status
    where
        S: Body<A>,
    {
        let (mut changed, mut news, mut early) = (0, 0, Early::Nothing);
        let mut quiet = dt < self.0.wake.minus(self.0.now);
        if !self.has_read(&args) {
            (changed, news) = changes::<Root<S, L>>(&self.0.cursors, |board| args.record(board));
            catch_up(&mut self.0.cursors, &args);
            quiet &= Self::POLLS || changed & self.0.watched.get() == 0;
            if L::ON && news != 0 {
                listener.event(Event::Write { by: None, keys: KeySet { root: S::INFO, mask: news } });
            }
        }
        if Self::POLLS && quiet && (changed | POLL) & self.0.watched.get() != 0 {
            quiet = !self.reacts(dt, &mut args, listener, changed);
        }
        if quiet && S::Root::RESUMES && self.0.mode & BUSY != 0 {
            if let Some(stop) = self.resume(dt, &mut args, listener) {
                (early, changed, quiet) = (stop.0, stop.1, false);
            }
        }
        if quiet {
            self.0.now = self.0.now.plus(dt);
            return Status::Running;
        }
        listener.unsettled();
        if const { is_small(S::INFO) } {
            self.walk(dt, args, listener, changed, news, early)
        } else {
            self.walk_apart(dt, args, listener, changed, news, early)
        }
    }

    /// Leaves it to the compiler whether each call of `tick` gets its own copy of the walk.
    #[inline]
    fn walk_apart<A: Boards, L: Listener>(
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

    #[inline(always)]
    fn has_read(&self, args: &impl Boards) -> bool {
        let (cursors, mut board) = (self.0.cursors.slice(), 0);
        while board < S::Cursors::LEN {
            if let (Some(record), Some(cursor)) = (args.record(board), cursors.get(board)) {
                if !record.is_read_by(cursor) {
                    return false;
                }
            }
            board += 1;
        }
        true
    }

    /// Whether it can have a polled condition, and checks its conditions ahead of a walk. A microcontroller saves the flash.
    const POLLS: bool =
        !cfg!(target_os = "none") && S::Root::ACTIVE.at(<Root<S, Silent> as Site>::LINK, false) & POLL != 0;

    /// Checks the conditions alone. False if a walk would change nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reacts<A: Boards, L: Listener>(&mut self, dt: TicksOf<S>, args: &mut A, listener: &mut L, changed: Mask) -> bool
    where
        S: Body<A>,
    {
        let run = &mut self.run(dt);
        run.changed |= changed | POLL;
        let state = &mut self.0;
        let env = &mut Env::<Root<S, L>, Ctx<S, A, ()>> { run, listener, memory: &mut state.memory, args, vars: () };
        // A cooldown that has come into view sets a wake time, which only a walk stores.
        S::Root::reacts(&state.lane, &mut state.data, env) || run.sleep != Ticks::MAX
    }

    /// Does it want the ticks before its next walk?
    #[inline(always)]
    fn is_restless(&self) -> bool {
        self.0.mode & BUSY != 0 || Self::POLLS && self.0.watched.get() & POLL != 0
    }

    /// Ticks the running leaf alone. If a walk must follow, gives what came of the leaf, and what it wrote.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume<A: Boards, L: Listener>(
        &mut self,
        dt: TicksOf<S>,
        args: &mut A,
        listener: &mut L,
    ) -> Option<(Early, Mask)>
    where
        S: Body<A>,
    {
        let run = &mut self.run(dt);
        run.watch |= self.0.watched.get();
        let state = &mut self.0;
        let env = &mut Env::<Root<S, L>, Ctx<S, A, ()>> { run, listener, memory: &mut state.memory, args, vars: () };
        let running = S::Root::resume(&mut state.lane, &mut state.data, env);
        self.keep_rng(run);
        if !running {
            return Some((run.early, run.fresh.get()));
        }
        if run.fresh.get() != 0 {
            self.skip_own_writes(args);
            let pending = run.fresh & self.0.watched.get();
            if pending != 0 {
                self.walk_next(run.now, pending);
                listener.unsettled();
            }
        }
        None
    }

    /// `changed` and `news` are what was written since the last tick, as conditions and as sleeping tasks must take it.
    /// If the leaf was ticked `early`, `changed` is what that wrote instead.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk<A: Boards, L: Listener>(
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
        // A 64-bit clock takes 73 years to leave its first epoch, so it ages its timers on every walk after that.
        let aged = if Self::WIDE {
            run.now.epoch() == 0
        } else {
            self.0.mode & CLOCK_BITS == STARTED | run.now.epoch() << EPOCH
        };
        if !aged || dt >= Ticks::EIGHTH {
            self.age(dt, &mut args);
        }
        // Should a task panic, this makes the next tick look at everything.
        self.0.now = run.now;
        self.0.mode = self.clock_bits();
        self.walk_next(run.now, KEYS);

        let state = &mut self.0;
        let (lane, data) = (&mut state.lane, &mut state.data);
        let env = &mut Env::<Root<S, L>, Ctx<S, A, ()>> {
            run,
            listener,
            memory: &mut state.memory,
            args: &mut args,
            vars: (),
        };
        let flow = if lane.leaving() == STOPPING && !Self::wind_down(lane, data, env) {
            env.run.walk_next_tick();
            Flow::Running
        } else {
            if lane.at() == 0 {
                lane.go(S::Root::START);
            }
            loop {
                match S::Root::walk(lane, data, env, 0) {
                    Flow::Again => {}
                    flow => break flow,
                }
            }
        };
        self.keep_rng(run);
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

    const WIDE: bool = size_of::<TicksOf<S>>() == 8;

    /// The bits of `mode` that are about the clock, once it has been set.
    #[inline(always)]
    fn clock_bits(&self) -> u8 {
        if Self::WIDE { STARTED } else { self.0.mode & CLOCK_BITS }
    }

    #[inline(always)]
    fn run(&mut self, dt: TicksOf<S>) -> RunOf<S> {
        let rng = if let [rng] = self.0.rng.as_mut() { rng.clone() } else { Rng::seeded(0) };
        Run::new(self.0.now.plus(dt), dt, rng)
    }

    #[inline(always)]
    fn keep_rng(&mut self, run: &RunOf<S>) {
        if let [rng] = self.0.rng.as_mut() {
            *rng = run.rng.clone();
        }
    }

    #[inline(always)]
    fn walk_next(&mut self, now: TicksOf<S>, changed: Mask) {
        self.0.wake = now;
        self.0.watched = Watched::of(changed);
        self.0.mode = self.0.mode & CLOCK_BITS | WALKS;
    }

    #[inline(always)]
    fn skip_own_writes(&mut self, args: &impl Boards) {
        for (board, cursor) in self.0.cursors.slice_mut().iter_mut().enumerate() {
            if let Some(record) = args.record(board) {
                record.skip(cursor);
            }
        }
    }

    /// Keeps the timers that outlive a run within the range in which they can be compared.
    #[inline(always)]
    fn age(&mut self, dt: TicksOf<S>, args: &mut impl Boards) {
        if self.0.mode & STARTED != 0 {
            age(&mut self.0.memory, self.0.now, dt);
            args.age(self.0.now.widen(), dt.widen());
        }
        self.0.mode = self.0.mode & !CLOCK_BITS | STARTED | self.0.now.plus(dt).epoch() << EPOCH;
    }

    /// Aborts the root. True once it has stopped.
    #[inline]
    fn wind_down<A: Boards, L: Listener>(
        lane: &mut crate::state::LaneOf<S>,
        data: &mut S::Data,
        env: &mut Env<'_, Root<S, L>, Ctx<S, A, ()>>,
    ) -> bool
    where
        S: Body<A>,
    {
        let stopped = lane.at() == 0 || S::Root::abort(lane, data, env) || !S::Latent::ON;
        if stopped {
            (*lane, *data) = Blank::BLANK;
        } else {
            lane.leave_for(STOPPING);
        }
        stopped
    }

    /// Aborts the whole tree. If it is not to `wait`, each abort hook is called once.
    pub fn stop<A: Boards, L: Listener>(&mut self, mut args: A, listener: &mut L, wait: bool) -> Poll<()>
    where
        S: Body<A>,
    {
        let run = &mut self.run(Ticks::ZERO);
        run.impatient = !wait;
        self.walk_next(run.now, KEYS);
        let state = &mut self.0;
        let env = &mut Env { run, listener, memory: &mut state.memory, args: &mut args, vars: () };
        if state.lane.at() != 0 && state.lane.leaving() != STOPPING {
            env.trace_abort(0, Reason::Stopped);
        }
        let stopped = Self::wind_down(&mut state.lane, &mut state.data, env);
        self.keep_rng(run);
        if stopped { Poll::Ready(()) } else { Poll::Pending }
    }

    pub fn reset<A: Boards>(&mut self, args: A)
    where
        S: Body<A>,
    {
        let _ = self.stop(args, &mut Silent, false);
        self.0.memory = Blank::BLANK;
    }

    /// Would a tick at `now` do anything? `boards` has the records of the tree's boards.
    #[inline]
    pub fn is_due(&self, now: S::Clock, boards: &[&Record]) -> bool {
        self.is_restless()
            || now.since(self.0.now) >= self.0.wake.minus(self.0.now)
            || changes::<Root<S, Silent>>(&self.0.cursors, |board| boards.get(board).copied()).0 & self.0.watched.get()
                != 0
    }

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

    pub(crate) fn wake(&mut self) {
        let stir = if self.0.mode & WALKS != 0 { self.0.watched.get() & STIR } else { 0 };
        self.walk_next(self.0.now, KEYS | stir);
    }

    pub(crate) fn active(&self, visit: &mut impl FnMut(NodeRef)) {
        if self.0.lane.at() != 0 {
            S::Root::active::<Root<S, Silent>>(&self.0.lane, &self.0.data, visit);
        }
    }
}

#[cold]
fn age<W: Ticks>(memory: &mut impl Lasting, before: W, dt: W) {
    memory.age(before.widen(), dt.widen());
}

/// Is the walk short enough for a call to be much of its cost?
const fn is_small(tree: &TreeInfo) -> bool {
    let (mut small, mut id) = (tree.nodes.len() <= 40, 0);
    while small && id < tree.nodes.len() {
        small = tree.nodes[id].callee.is_none();
        id += 1;
    }
    small
}
