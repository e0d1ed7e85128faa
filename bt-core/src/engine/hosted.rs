//! A tree in a slot, which follows its host's clock.

use super::Engine;
use super::state::{STARTED, TicksOf};
use super::walk::age;
use crate::clock::{Clock, Ticks};
use crate::exec::{Boards, Body, Shape};
use crate::inspect::Silent;
use crate::leaf::host::Missed;
use crate::state::Lasting;
use crate::{Status, Tree};
use core::task::Poll;

impl<S: Shape, T: Tree<Shape = S>> Engine<T> {
    pub(crate) fn tick_hosted<A: Boards>(&mut self, now: S::Clock, missed: Missed, mut args: A) -> Status
    where
        S: Body<A>,
    {
        let mut dt = self.follow(now, missed, &mut args);
        // The time between two runs is no task's `dt`.
        if self.0.lane.at() == 0 {
            self.jump(core::mem::take(&mut dt));
        }
        self.tick(Clock::from_ticks(dt), args, &mut Silent)
    }

    pub(crate) fn stop_hosted<A: Boards>(&mut self, now: S::Clock, missed: Missed, mut args: A, wait: bool) -> Poll<()>
    where
        S: Body<A>,
    {
        let dt = self.follow(now, missed, &mut args);
        self.jump(dt);
        self.stop_after(dt, args, &mut Silent, wait)
    }

    /// Brings the memory up to `now`, and gives the time until then. A tick or a `jump` by that time must follow.
    fn follow(&mut self, now: S::Clock, missed: Missed, args: &mut impl Boards) -> TicksOf<S> {
        self.join(now);
        let (before, rests) = (self.0.now, self.0.lane.at() == 0);
        if missed.reset && rests {
            self.0.memory.forget();
        }
        // `since` takes more than half the clock's range for a step back, which a rest or the host's own step is not.
        let half = TicksOf::<S>::HALF;
        let dt = if rests || missed.time > half.widen() { now.ticks().minus(before) } else { now.since(before) };
        // The clock has gone all the way round, which `dt` does not show.
        if missed.time.saturating_sub(dt.widen()) > half.widen() {
            let half_lap = half.plus(Ticks::ONE);
            age(&mut self.0.memory, before, half_lap);
            age(&mut self.0.memory, before.plus(half_lap), half_lap);
        }
        if self.0.mode & STARTED != 0 && self.must_age(dt) {
            age(&mut self.0.memory, before, dt);
            // The host got here first, and may have started a board's timer that is too far from `before` to compare.
            args.age(before.plus(dt).widen(), 0);
            // The next tick then walks, and notes the epoch without ageing anything again.
            self.0.mode &= !STARTED;
            self.0.wake = before;
        }
        dt
    }

    /// Moves the clock on without a tick.
    fn jump(&mut self, dt: TicksOf<S>) {
        self.note_epoch(dt);
        self.0.now = self.0.now.plus(dt);
        self.0.wake = self.0.now;
    }
}
