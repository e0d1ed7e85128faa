//! Stopping a tree.

use super::state::{STOPPING, TicksOf};
use super::{Engine, RootEnv};
use crate::clock::Ticks;
use crate::exec::mask::KEYS;
use crate::exec::{Boards, Body, Node, Shape};
use crate::inspect::{Listener, Reason, Silent};
use crate::state::{Blank, Flag, LaneOf, Lasting};
use crate::{Rng, Tree};
use core::task::Poll;

impl<S: Shape, T: Tree<Shape = S>> Engine<T> {
    /// Aborts the root. True once it has stopped.
    #[inline]
    pub(super) fn wind_down<A: Boards, L: Listener>(
        lane: &mut LaneOf<S>,
        data: &mut S::Data,
        env: &mut RootEnv<'_, S, A, L>,
    ) -> bool
    where
        S: Body<A>,
    {
        let stopped = lane.at() == 0 || S::Runs::abort(lane, data, env) || !S::Latent::ON;
        if stopped {
            (*lane, *data) = Blank::BLANK;
        } else {
            lane.leave_for(STOPPING);
        }
        stopped
    }

    /// Aborts the whole tree. If it is not to `wait`, each abort hook is called once.
    #[inline(always)]
    pub fn stop<A: Boards, L: Listener>(&mut self, args: A, listener: &mut L, wait: bool) -> Poll<()>
    where
        S: Body<A>,
    {
        self.stop_after(Ticks::ZERO, args, listener, wait)
    }

    /// The same, when the clock has just gone on by `dt`, which the hooks are given.
    pub(super) fn stop_after<A: Boards, L: Listener>(
        &mut self,
        dt: TicksOf<S>,
        mut args: A,
        listener: &mut L,
        wait: bool,
    ) -> Poll<()>
    where
        S: Body<A>,
    {
        let run = &mut self.run(Ticks::ZERO);
        run.unspent = dt;
        run.impatient = !wait;
        self.walk_next(run.now, KEYS);
        let spare = &mut Rng::seeded(0);
        let (lane, data, env) = &mut self.open(run, &mut args, listener, spare);
        if lane.at() != 0 && lane.leaving() != STOPPING {
            env.trace_abort(0, Reason::Stopped);
        }
        let stopped = Self::wind_down(lane, data, env);
        if stopped { Poll::Ready(()) } else { Poll::Pending }
    }

    pub fn reset<A: Boards>(&mut self, args: A)
    where
        S: Body<A>,
    {
        let _ = self.stop(args, &mut Silent, false);
        self.0.memory.forget();
    }
}
