//! A mask while a tick works on it.

use super::mask::Mask;
use core::ops::{BitAnd, BitOrAssign};

/// The narrower of `u32` and `u64` that holds a root tree's masks.
pub trait Word: Copy + Into<Mask> {
    fn of(mask: Mask) -> Self;
}

impl Word for u32 {
    #[inline(always)]
    fn of(mask: Mask) -> Self {
        mask as Self
    }
}

impl Word for u64 {
    #[inline(always)]
    fn of(mask: Mask) -> Self {
        mask
    }
}

/// A [`Mask`] in a [`Word`]. The compiler would carry a `u64`'s empty half through a whole walk on a 32-bit core.
#[derive(Clone, Copy)]
pub(crate) struct Bits<M>(M);

impl<M: Word> Bits<M> {
    #[inline(always)]
    pub(crate) fn none() -> Self {
        Self(M::of(0))
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> Mask {
        self.0.into()
    }

    #[inline(always)]
    pub(crate) fn take(&mut self) -> Mask {
        core::mem::replace(self, Self::none()).get()
    }
}

impl<M: Word> BitOrAssign<Mask> for Bits<M> {
    #[inline(always)]
    fn bitor_assign(&mut self, mask: Mask) {
        self.0 = M::of(self.get() | mask);
    }
}

impl<M: Word> BitAnd<Mask> for Bits<M> {
    type Output = Mask;

    #[inline(always)]
    fn bitand(self, mask: Mask) -> Mask {
        self.get() & mask
    }
}
