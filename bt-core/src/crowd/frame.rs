//! One frame of a crowd, a block of agents at a time.

use super::schedule::{Coarse, WORD, bits, rings};
use super::{Agent, Place, TicksOf, WatchedOf};
use crate::clock::{Clock, Ticks};
use crate::exec::mask::Mask;
use crate::exec::params::{Params, with_args};
use crate::exec::{Cursors, Shape, Watched};
use crate::inspect::Listener;
use crate::{Status, Tree};

/// How many agents are sorted and ticked together. They fit in the cache, and make groups long enough to predict.
pub(super) const BLOCK: usize = 1024;

/// In an agent's group: a leaf wants every tick. The other bits stand for its running leaves.
const BUSY: u8 = 0x80;

/// Ends a list of agents.
const END: u16 = u16::MAX;

/// What is the same for all agents in a frame.
pub(super) struct Frame<T: Tree> {
    pub(super) before: TicksOf<T>,
    pub(super) dt: TicksOf<T>,
    pub(super) coarse: Coarse,
    /// Every alarm is to be taken for rung.
    pub(super) everyone: bool,
    /// The last frame did not reach its end.
    pub(super) interrupted: bool,
    /// What was written on the shared boards since the last frame began, if some agent watches it.
    pub(super) changed: Mask,
    /// The shared boards' records as they were then.
    pub(super) cursors: <T::Shape as Shape>::Cursors,
}

/// Up to [`BLOCK`] agents.
pub(super) struct Block<'a, T: Tree, A> {
    pub(super) places: &'a mut [Place<T, A>],
    pub(super) alarms: &'a mut [u16],
    pub(super) groups: &'a mut [u8],
    pub(super) watched: &'a mut [WatchedOf<T>],
    /// Links each due agent to the next of its group.
    pub(super) next: &'a mut [u16],
}

/// Learns from a tick whether the agent's alarm must be set again, and its group.
struct Outcome {
    settled: bool,
    leaves: u8,
}

impl Listener for Outcome {
    const ON: bool = false;

    #[inline(always)]
    fn running(&mut self, leaf: u8) {
        self.leaves = self.leaves.wrapping_mul(13).wrapping_add(leaf);
    }

    #[inline(always)]
    fn unsettled(&mut self) {
        self.settled = false;
    }
}

with_args!(#[inline(always)] Serve<'a, T>(tree: &'a mut T, before: TicksOf<T>, frame: &'a Frame<T>, outcome: &'a mut Outcome) -> Status, |args, owned| {
    let engine = tree.engine_mut();
    // The crowd has checked the writes that the agent slept through.
    let shared = |board: usize| usize::from(T::INFO.boards[board].param) >= owned;
    let mut dt = frame.dt;
    if frame.interrupted && engine.is_overdue(before) {
        // A task panicked in an earlier frame, before this agent's turn.
        dt = dt.plus(before.minus(engine.now().ticks()));
    } else {
        engine.sleep_to(before, frame.cursors.slice(), |board| shared(board) && !frame.interrupted);
    }
    engine.advance(dt, args, outcome)
});

impl<T: Tree, A> Block<'_, T, A> {
    /// Ticks the agents that are due, group by group. Gives what they now watch.
    #[inline]
    pub(super) fn tick<S>(mut self, frame: &Frame<T>, shared: &mut S) -> Mask
    where
        for<'a> (&'a mut A, &'a mut S): Params<T>,
    {
        let (mut firsts, mut filled, mut watched) = ([END; 256], [0_u64; 4], 0);
        let time = frame.coarse.time(frame.before.plus(frame.dt));
        // The lists are built from the back, so that each is in the agents' order.
        for word in (0..self.places.len().div_ceil(WORD)).rev() {
            let range = word * WORD..self.places.len().min(word * WORD + WORD);
            let (Some(alarms), Some(groups)) = (self.alarms.get(range.clone()), self.groups.get(range.clone())) else {
                continue;
            };
            let mut rung = bits(alarms, |alarm| rings(alarm, time));
            if frame.everyone {
                rung = u64::MAX >> (WORD - alarms.len());
            } else if frame.changed != 0 {
                rung |= bits(self.watched.get(range).unwrap_or(&[]), |watched| watched.get() & frame.changed != 0);
            }
            let mut due = rung | bits(groups, |group| group & BUSY != 0);
            while due != 0 {
                let bit = due.ilog2() as usize;
                due ^= 1 << bit;
                let index = word * WORD + bit;
                if let (Some(&group), Some(next)) = (groups.get(bit), self.next.get_mut(index)) {
                    // Those whose alarm rang go another way through the tree than those that are only busy.
                    let list = usize::from(group ^ ((rung >> bit) as u8) << 7 & group & BUSY);
                    *next = core::mem::replace(&mut firsts[list], index as u16);
                    filled[list / 64] |= 1 << (list % 64);
                }
            }
        }

        for (word, mut lists) in filled.into_iter().enumerate() {
            while lists != 0 {
                let list = word * 64 + lists.trailing_zeros() as usize;
                lists &= lists - 1;
                let mut index = usize::from(firsts[list % 256]);
                while let Some(&next) = self.next.get(index) {
                    watched |= self.serve(index, list & usize::from(BUSY) == 0, frame, shared);
                    index = next.into();
                }
            }
        }
        watched
    }

    /// Ticks one agent, and sets its alarm again if that `rang` or has changed. Gives what it now watches, if that has.
    #[inline(always)]
    fn serve<S>(&mut self, index: usize, rang: bool, frame: &Frame<T>, shared: &mut S) -> Mask
    where
        for<'a> (&'a mut A, &'a mut S): Params<T>,
    {
        let now = frame.before.plus(frame.dt);
        let Some(Place::Taken(Agent { tree, params, lead, status })) = self.places.get_mut(index) else {
            self.set(index, frame.coarse.alarm(now, Ticks::MAX), 0, 0);
            return 0;
        };
        let mut outcome = Outcome { settled: true, leaves: 0 };
        let result = (params, shared).with(Serve(tree, frame.before.plus(*lead), frame, &mut outcome));
        if outcome.settled && !rang {
            return 0;
        }
        *status = result;
        let (sleep, busy, watched) = tree.engine().rest();
        let leaves = if outcome.settled { self.groups.get(index).copied().unwrap_or(0) } else { outcome.leaves };
        let group = leaves & !BUSY | if busy { BUSY } else { 0 };
        self.set(index, frame.coarse.alarm(now, sleep), group, watched);
        watched
    }

    #[inline(always)]
    fn set(&mut self, index: usize, alarm: u16, group: u8, watched: Mask) {
        if let Some(stored) = self.alarms.get_mut(index) {
            *stored = alarm;
        }
        if let Some(stored) = self.groups.get_mut(index) {
            *stored = group;
        }
        if let Some(stored) = self.watched.get_mut(index) {
            *stored = Watched::of(watched);
        }
    }
}
