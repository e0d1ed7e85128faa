//! One tick's bookkeeping.

use super::mask::{Mask, POLL, STIR, TIME};
use super::word::{Bits, Word};
use crate::clock::Ticks;

/// How many pre-emptions and restarts a tick may make.
const BACKWARD_MOVES: u8 = 4;

/// What came of a leaf that was ticked ahead of the walk.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Early {
    Nothing,
    Succeeded,
    Failed,
    /// It still runs, but has gone to sleep, or has written something that a later lane must see.
    Runs,
    /// It is an `until`, whose condition holds.
    Holds,
}

impl Early {
    /// Whether it succeeded, if it finished.
    #[inline(always)]
    pub(crate) fn result(self) -> Option<bool> {
        match self {
            Self::Succeeded => Some(true),
            Self::Failed => Some(false),
            Self::Nothing | Self::Runs | Self::Holds => None,
        }
    }
}

/// What a tick has done so far, and what the next one must know.
pub struct Run<W, M> {
    pub(crate) now: W,
    pub(crate) dt: W,
    /// `cx.dt`.
    pub(crate) unspent: W,
    /// How long the tree can sleep.
    pub(crate) sleep: W,
    /// What conditions must take for changed. It only grows.
    pub(crate) changed: Bits<M>,
    /// What wakes a sleeping task. It leaves out what that task itself wrote on the last tick.
    pub(crate) news: Bits<M>,
    /// Written in the current step.
    pub(crate) fresh: Bits<M>,
    /// Written in this tick, or in the subtree call under way.
    pub(crate) written: Bits<M>,
    /// What the conditions of the nodes that gave `Running` read.
    pub(crate) watch: Bits<M>,
    /// What the sleeping tasks that had their turn wait for.
    pub(crate) sleepers: Bits<M>,
    /// What the next tick must take for changed. Anything here forces a walk.
    pub(crate) pending: Bits<M>,
    pub(crate) moves: u8,
    /// The leaf that last gave `Running` wants the next tick.
    pub(crate) busy: bool,
    /// A leaf was entered, inside the cooldown that last cleared this.
    pub(crate) started: bool,
    /// Aborts are not waited for.
    pub(crate) impatient: bool,
    pub(crate) early: Early,
}

impl<W: Ticks, M: Word> Run<W, M> {
    #[inline(always)]
    pub(crate) fn new(now: W, dt: W) -> Self {
        Self {
            now,
            dt,
            unspent: dt,
            sleep: W::MAX,
            changed: Bits::none(),
            news: Bits::none(),
            fresh: Bits::none(),
            written: Bits::none(),
            watch: Bits::none(),
            sleepers: Bits::none(),
            pending: Bits::none(),
            moves: BACKWARD_MOVES,
            busy: false,
            started: false,
            impatient: false,
            early: Early::Nothing,
        }
    }

    #[inline(always)]
    pub(crate) fn wrote(&mut self, keys: Mask) {
        self.fresh |= keys;
        self.news |= keys;
        self.written |= keys;
        if self.sleepers & keys != 0 {
            self.pending |= STIR;
        }
    }

    /// Ends a step. True if the walk must start again from the root, because the step wrote something in `above`,
    /// which is what the ancestors watch. Otherwise that walk would come straight back here.
    #[inline(always)]
    #[must_use]
    pub(crate) fn step(&mut self, above: Mask) -> bool {
        let fresh = self.fresh.take();
        self.pending |= self.watch & fresh;
        self.changed |= fresh | POLL | TIME;
        (fresh | POLL) & above != 0
    }

    /// Takes a backward move. If none is left, makes the next tick look at `reads` again.
    #[inline(always)]
    pub(crate) fn take_move(&mut self, reads: Mask) -> bool {
        if self.moves == 0 {
            self.pending |= reads | TIME;
            return false;
        }
        self.moves -= 1;
        true
    }

    #[inline(always)]
    pub(crate) fn take_early(&mut self) -> Early {
        let early = self.early;
        self.early = Early::Nothing;
        early
    }

    #[inline(always)]
    pub(crate) fn walk_next_tick(&mut self) {
        self.pending |= TIME;
    }

    /// `time` is in the future.
    #[inline(always)]
    pub(crate) fn wake_at(&mut self, time: W) {
        let left = time.minus(self.now);
        if left < self.sleep {
            self.sleep = left;
        }
    }
}
