//! One frame of a crowd, a block of agents at a time.

use super::prefetch::Prefetch;
use super::schedule::{Coarse, WORD, bits, rings, word};
use super::{Agent, Place, TicksOf, WatchedOf};
use crate::clock::{Clock, Ticks};
use crate::exec::mask::Mask;
use crate::exec::params::{Params, with_args};
use crate::exec::{Cursors, Shape, Watched};
use crate::inspect::Listener;
use crate::{Status, Tree};
use core::array;

/// How many agents are sorted and ticked together. They fit in the cache, and make groups long enough to predict.
pub(super) const BLOCK: usize = 2048;

/// So few agents are not worth sorting.
const FEW: usize = 16;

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
    /// The agents do not fit in the processor's cache.
    pub(super) large: bool,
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
    /// Links each due agent to the one before it in its group.
    pub(super) next: &'a mut [u16],
}

/// The due agents, in a linked list for each group.
struct Lists {
    firsts: [u16; 256],
    /// A bit for each list that is not empty.
    filled: [u64; 4],
}

impl Lists {
    /// Each list that is not empty, with its first agent.
    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (u8, usize)> {
        let (mut filled, mut quarter) = (self.filled[0], 0);
        core::iter::from_fn(move || {
            while filled == 0 {
                quarter += 1;
                filled = *self.filled.get(quarter)?;
            }
            let list = (quarter * 64 + filled.trailing_zeros() as usize) as u8;
            filled &= filled - 1;
            Some((list, self.firsts[usize::from(list)].into()))
        })
    }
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

with_args!(#[inline(always)] Serve<'a, T>(tree: &'a mut T, before: TicksOf<T>, frame: &'a Frame<T>, rang: bool, outcome: &'a mut Outcome) -> Status, |args, owned| {
    let engine = tree.engine_mut();
    // The crowd has checked the writes that the agent slept through.
    let shared = |board: usize| usize::from(T::INFO.boards[board].param) >= owned;
    let (mut dt, interrupted) = (frame.dt, rang && frame.interrupted);
    if interrupted && engine.is_overdue(before) {
        // A task panicked in an earlier frame, before this agent's turn.
        dt = dt.plus(before.minus(engine.now().ticks()));
    } else {
        engine.sleep_to(before, frame.cursors.slice(), |board| shared(board) && !interrupted);
    }
    // Another agent may have written a shared board in this frame.
    let only_busy = !rang && T::INFO.boards.last().is_none_or(|board| usize::from(board.param) < owned);
    engine.attend(dt, args, outcome, only_busy)
});

impl<T: Tree, A> Block<'_, T, A> {
    /// Ticks the agents that are due, group by group. Gives what they now watch.
    #[inline]
    pub(super) fn tick<S>(mut self, frame: &Frame<T>, shared: &mut S) -> Mask
    where
        for<'a> (&'a mut A, &'a mut S): Params<T>,
    {
        if self.places.len() <= FEW {
            return self.tick_few(frame, shared);
        }
        let (mut lists, mut watched) = (Lists { firsts: [END; 256], filled: [0; 4] }, 0);
        let due = self.sort(frame, &mut lists);
        let ahead = &mut if frame.large { self.fetch(&lists, due) } else { Prefetch::NOTHING };
        for (list, first) in lists.iter() {
            watched |= match list & BUSY {
                0 => self.serve_all::<true, S>(first, frame, shared, ahead),
                _ => self.serve_all::<false, S>(first, frame, shared, ahead),
            };
        }
        watched
    }

    /// The same, one agent after another.
    #[inline]
    fn tick_few<S>(&mut self, frame: &Frame<T>, shared: &mut S) -> Mask
    where
        for<'a> (&'a mut A, &'a mut S): Params<T>,
    {
        let (time, mut watched) = (frame.coarse.time(frame.before.plus(frame.dt)), 0);
        for index in 0..self.places.len() {
            let due = frame.everyone
                || self.alarms.get(index).is_some_and(|&alarm| rings(alarm, time))
                || self.groups.get(index).is_some_and(|group| group & BUSY != 0)
                || self.watched.get(index).is_some_and(|watched| watched.get() & frame.changed != 0);
            if let (true, Some(next)) = (due, self.next.get_mut(index)) {
                *next = END;
                watched |= self.serve_all::<true, S>(index, frame, shared, &mut { Prefetch::NOTHING });
            }
        }
        watched
    }

    /// Puts each due agent in a list: its group's, without `BUSY` if its alarm has rung. Gives how many.
    #[inline(never)]
    fn sort(&mut self, frame: &Frame<T>, lists: &mut Lists) -> usize {
        let (time, mut count) = (frame.coarse.time(frame.before.plus(frame.dt)), 0);
        let columns = self.next.chunks_mut(WORD).zip(self.alarms.chunks(WORD)).zip(self.groups.chunks(WORD));
        for (first, ((next, alarms), groups)) in (0..).step_by(WORD).zip(columns) {
            let (mut rung, groups) =
                (word(alarms, 0).map(|alarm| u8::from(rings(alarm, time) | frame.everyone)), word(groups, 0));
            if frame.changed != 0 {
                for (rung, watched) in rung.iter_mut().zip(self.watched.get(first..).unwrap_or(&[])) {
                    *rung |= u8::from(watched.get() & frame.changed != 0);
                }
            }
            let mut due = bits(&array::from_fn(|index| rung[index] | groups[index] >> 7));
            let keys: [u8; WORD] = array::from_fn(|index| groups[index] & !(rung[index] << 7));
            while due != 0 {
                let index = due.trailing_zeros() as usize % WORD;
                due &= due - 1;
                let (Some(next), list) = (next.get_mut(index), usize::from(keys[index])) else { break };
                *next = core::mem::replace(&mut lists.firsts[list], (first + index) as u16);
                lists.filled[list / 64] |= 1 << (list % 64);
                count += 1;
            }
        }
        count
    }

    /// If few agents are due, fetches those. Otherwise gives the next block, to be fetched while this one is ticked.
    #[inline(never)]
    fn fetch(&self, lists: &Lists, due: usize) -> Prefetch {
        if due > self.places.len() / 8 {
            return Prefetch::after(self.places, due);
        }
        for (_, mut index) in lists.iter() {
            while let (Some(place), Some(&next)) = (self.places.get(index), self.next.get(index)) {
                Prefetch::whole(place);
                index = next.into();
            }
        }
        Prefetch::NOTHING
    }

    /// Ticks a list of agents whose alarms have `RUNG`, or that are only busy.
    #[inline(never)]
    fn serve_all<const RUNG: bool, S>(
        &mut self,
        mut index: usize,
        frame: &Frame<T>,
        shared: &mut S,
        ahead: &mut Prefetch,
    ) -> Mask
    where
        for<'a> (&'a mut A, &'a mut S): Params<T>,
    {
        let mut watched = 0;
        while let Some(&next) = self.next.get(index) {
            ahead.step();
            watched |= self.serve(index, RUNG, frame, shared);
            index = next.into();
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
            if rang {
                self.set(index, frame.coarse.alarm(now, Ticks::MAX), 0, 0);
            }
            return 0;
        };
        let mut outcome = Outcome { settled: true, leaves: 0 };
        let result = (params, shared).with(Serve(tree, frame.before.plus(*lead), frame, rang, &mut outcome));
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
