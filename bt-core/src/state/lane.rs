//! Where a lane is.

use super::{Blank, Flag};
use crate::exec::Shape;

/// A place in a tree. Nodes have three each, in source order, so a node's descendants have the ones just after its own.
///
/// A lane at a node's first place is about to enter it. At any later place up to the node's end, the node is active.
pub type Pos = u16;

/// How a [`Pos`] is stored.
pub trait Place: Copy {
    const ZERO: Self;
    fn get(self) -> Pos;
    fn of(pos: Pos) -> Self;
}

impl Place for () {
    const ZERO: Self = ();

    #[inline(always)]
    fn get(self) -> Pos {
        0
    }

    #[inline(always)]
    fn of(_: Pos) {}
}

impl Place for u8 {
    const ZERO: Self = 0;

    #[inline(always)]
    fn get(self) -> Pos {
        self as Pos
    }

    #[inline(always)]
    fn of(pos: Pos) -> Self {
        pos as Self
    }
}

impl Place for u16 {
    const ZERO: Self = 0;

    #[inline(always)]
    fn get(self) -> Pos {
        self
    }

    #[inline(always)]
    fn of(pos: Pos) -> Self {
        pos
    }
}

/// One chain of active nodes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lane<P, L> {
    /// Zero before the lane begins.
    at: P,
    /// During a latent abort, a place that tells which node began it and what follows. Otherwise zero. An abort from
    /// further up overwrites it, and so takes over.
    leaving: L,
}

/// A lane of the tree `T`. Without latent aborts it stores no `leaving`.
pub type LaneOf<T> = Lane<<T as Shape>::Pos, <<T as Shape>::Latent as Flag>::Place<<T as Shape>::Pos>>;

impl<P: Place, L: Place> Blank for Lane<P, L> {
    const BLANK: Self = Self { at: P::ZERO, leaving: L::ZERO };
}

impl<P: Place, L: Place> Lane<P, L> {
    #[inline(always)]
    pub(crate) fn at(&self) -> Pos {
        self.at.get()
    }

    #[inline(always)]
    pub(crate) fn go(&mut self, to: Pos) {
        self.at = P::of(to);
    }

    #[inline(always)]
    pub(crate) fn leaving(&self) -> Pos {
        self.leaving.get()
    }

    #[inline(always)]
    pub(crate) fn leave_for(&mut self, to: Pos) {
        self.leaving = L::of(to);
    }
}
