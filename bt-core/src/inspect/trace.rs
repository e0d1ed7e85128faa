//! What a tree tells a tracer.

use super::{NodeRef, TreeInfo};
use crate::Outcome;
use crate::exec::mask::{Mask, key_bit};

/// Receives a tree's events from `tick_traced`. A plain `tick` compiles none of this.
pub trait Tracer {
    /// Something happened.
    fn event(&mut self, event: Event);
}

impl<F: FnMut(Event)> Tracer for F {
    fn event(&mut self, event: Event) {
        self(event);
    }
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// A node was entered.
    Enter(NodeRef),
    /// A node was left.
    Exit(NodeRef, Outcome),
    /// A guard was false on entry.
    Refuse(NodeRef),
    /// An abort began. The aborted nodes' exits follow.
    Abort {
        /// The node that caused it.
        by: NodeRef,
        /// Why.
        reason: Reason,
    },
    /// A service ran.
    Service(NodeRef),
    /// Keys were written, or lent for writing.
    Write {
        /// The node that did so, or `None` for writes since the last tick.
        by: Option<NodeRef>,
        /// The keys.
        keys: KeySet,
    },
}

/// Why a branch is aborted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    /// A guard above it became false.
    Fell,
    /// An observer of higher priority rose.
    Rose,
    /// A key took another value, a message came, or another arm matches.
    Changed,
    /// Its time limit ended.
    TimedOut,
    /// A parallel or a decorator has its result.
    Decided,
    /// `stop`, `stop_now` or `reset`.
    Stopped,
}

/// Keys of a root tree's boards. With more than 61 in all, keys that are 61 apart are reported together.
#[derive(Clone, Copy)]
pub struct KeySet {
    pub(crate) root: &'static TreeInfo,
    pub(crate) mask: Mask,
}

impl KeySet {
    /// Each key, as its board's index among the root's boards and its own index there.
    pub fn iter(self) -> impl Iterator<Item = (usize, usize)> {
        let boards = self.root.boards.iter().enumerate();
        let keys = boards.flat_map(|(board, param)| (0..param.info.len()).map(move |key| (board, key)));
        keys.enumerate().filter(move |&(bit, _)| self.mask & key_bit(bit) != 0).map(|(_, key)| key)
    }
}

impl core::fmt::Debug for KeySet {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let names = self.iter().filter_map(|(board, key)| Some(self.root.boards.get(board)?.info.key(key)?.name));
        f.debug_set().entries(names).finish()
    }
}

/// The nodes' side of tracing. They test `ON` before they build an event.
#[doc(hidden)]
pub trait Listener {
    const ON: bool;

    fn event(&mut self, _: Event) {}

    /// A leaf gave `Running` in a walk. Leaves mostly differ in their number.
    #[inline(always)]
    fn running(&mut self, _leaf: u8) {}

    /// What the tree waits for may have changed in this tick.
    #[inline(always)]
    fn unsettled(&mut self) {}

    /// The observer that rose last, which is the cause of the next pre-emption.
    fn risen(&mut self) -> Option<&mut Option<NodeRef>> {
        None
    }
}

/// No tracer.
#[doc(hidden)]
pub struct Silent;

impl Listener for Silent {
    const ON: bool = false;
}

/// A tracer.
#[doc(hidden)]
pub struct Traced<'t, T: ?Sized> {
    tracer: &'t mut T,
    risen: Option<NodeRef>,
}

impl<'t, T: ?Sized> Traced<'t, T> {
    pub fn new(tracer: &'t mut T) -> Self {
        Self { tracer, risen: None }
    }
}

impl<T: Tracer + ?Sized> Listener for Traced<'_, T> {
    const ON: bool = true;

    fn event(&mut self, event: Event) {
        self.tracer.event(event);
    }

    fn risen(&mut self) -> Option<&mut Option<NodeRef>> {
        Some(&mut self.risen)
    }
}
