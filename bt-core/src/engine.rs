//! A root tree's tick.
//!
//! A tick takes the cheapest of three ways. If nothing that the tree watches has changed and no deadline has come, it
//! only advances the clock. If a leaf is running, it also goes straight to that leaf. Otherwise it walks.
//! A tree with polled conditions checks those first, and walks only if one of them calls for it.

mod hosted;
mod sleep;
pub(crate) mod state;
mod stop;
mod walk;

pub use state::{Engine, Seedless};

use crate::clock::{Clock, Ticks};
use crate::exec::mask::{Mask, POLL};
use crate::exec::writes::{catch_up, changes};
use crate::exec::{Boards, Body, Ctx, Cursors, Early, Env, Node, Plan, Root, Run, Shape, Site, Watched};
use crate::inspect::{Event, Listener, NodeRef, Silent, TreeInfo};
use crate::state::LaneOf;
use crate::{Rng, Status, Tree};
use state::{BUSY, TicksOf};

type RunOf<S> = Run<TicksOf<S>, <<S as Shape>::Watched as Watched>::Word>;
type RootEnv<'e, S, A, L> = Env<'e, Root<S, L>, Ctx<S, A, ()>>;

impl<S: Shape, T: Tree<Shape = S>> Engine<T> {
    /// Whether it can have a polled condition, and checks its conditions ahead of a walk. A microcontroller saves the flash.
    const POLLS: bool =
        !cfg!(target_os = "none") && S::Root::ACTIVE.at(<Root<S, Silent> as Site>::LINK, false) & POLL != 0;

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

    #[inline(always)]
    fn advance<A: Boards, L: Listener>(&mut self, dt: TicksOf<S>, args: A, listener: &mut L) -> Status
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
        self.attend(dt, args, listener, false)
    }

    /// If the caller knows that the tree is `only_busy`, with no key written and no deadline due, that is not checked.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn attend<A: Boards, L: Listener>(
        &mut self,
        dt: TicksOf<S>,
        mut args: A,
        listener: &mut L,
        only_busy: bool,
    ) -> Status
    where
        S: Body<A>,
    {
        let (mut changed, mut news, mut early) = (0, 0, Early::Nothing);
        let mut quiet = only_busy || dt < self.0.wake.minus(self.0.now);
        if !only_busy && !self.has_read(&args) {
            (changed, news) = changes::<Root<S, L>>(&self.0.cursors, |board| args.record(board));
            catch_up(&mut self.0.cursors, &args);
            quiet &= Self::POLLS || changed & self.0.watched.get() == 0;
            if L::ON && news != 0 {
                listener.event(Event::Write { by: None, keys: Root::<S, L>::keys(news) });
            }
        }
        if Self::POLLS && quiet && (changed | POLL) & self.0.watched.get() != 0 {
            if let Some(found) = self.reacts(dt, &mut args, listener, changed) {
                (early, changed, quiet) = (found, if found == Early::Nothing { changed } else { 0 }, false);
            }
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

    /// Checks the conditions alone. If a walk must follow, gives what came of the leaf.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reacts<A: Boards, L: Listener>(
        &mut self,
        dt: TicksOf<S>,
        args: &mut A,
        listener: &mut L,
        changed: Mask,
    ) -> Option<Early>
    where
        S: Body<A>,
    {
        let run = &mut self.run(dt);
        run.changed |= changed | POLL;
        let spare = &mut Rng::seeded(0);
        let (lane, data, env) = &mut self.open(run, args, listener, spare);
        // A cooldown that has come into view sets a wake time, which only a walk stores.
        (S::Runs::reacts(lane, data, env) || run.sleep != Ticks::MAX).then_some(run.early)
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
        let spare = &mut Rng::seeded(0);
        let (lane, data, env) = &mut self.open(run, args, listener, spare);
        let running = S::Runs::resume(lane, data, env);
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

    #[inline(always)]
    fn run(&self, dt: TicksOf<S>) -> RunOf<S> {
        Run::new(self.0.now.plus(dt), dt)
    }

    /// Lends the root node what it works with. A tree that stores no generator gets the `spare`.
    #[inline(always)]
    fn open<'e, A: Boards, L: Listener>(
        &'e mut self,
        run: &'e mut RunOf<S>,
        args: &'e mut A,
        listener: &'e mut L,
        spare: &'e mut Rng,
    ) -> (&'e mut LaneOf<S>, &'e mut S::Data, RootEnv<'e, S, A, L>) {
        let state = &mut self.0;
        let rng = if let [rng] = state.rng.as_mut() { rng } else { spare };
        (&mut state.lane, &mut state.data, Env { run, listener, rng, memory: &mut state.memory, args, vars: () })
    }

    pub(crate) fn active(&self, visit: &mut impl FnMut(NodeRef)) {
        if self.0.lane.at() != 0 {
            S::Root::active::<Root<S, Silent>>(&self.0.lane, &self.0.data, visit);
        }
    }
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
