//! What outlives a run.

use super::Blank;
use crate::clock::Ticks;
use core::marker::PhantomData;

/// A tree's flags and timers, its `#[keep]` variables and last-seen values, and its subtrees' memories.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Memory<W: Ticks, const FLAG_BYTES: usize, const TIMERS: usize, Kept, Called> {
    pub(crate) flags: Many<u8, FLAG_BYTES>,
    pub(crate) timers: Many<W::Stamp, TIMERS>,
    pub(crate) kept: Kept,
    pub(crate) called: Called,
}

/// An array of any length.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Many<T, const N: usize>(pub(crate) [T; N]);

impl<T: Blank, const N: usize> Blank for Many<T, N> {
    const BLANK: Self = Self(Blank::BLANK);
}

/// State that may hold timers.
pub trait Lasting: Blank {
    /// Applies `Ticks::aged` to each.
    fn age(&mut self, before: u64, dt: u64);
    /// Takes over from the `old` what a reset does not forget, which is the slots' journals alone.
    fn succeed(&mut self, old: &Self);

    /// Does what `reset` does to it. Blanking it in one piece takes less flash than field by field.
    #[inline(always)]
    fn forget(&mut self) {
        let old = core::mem::replace(self, Self::BLANK);
        self.succeed(&old);
    }
}

impl Lasting for () {
    #[inline(always)]
    fn age(&mut self, _: u64, _: u64) {}

    #[inline(always)]
    fn succeed(&mut self, (): &()) {}
}

impl<L: Lasting, R: Lasting> Lasting for (L, R) {
    #[inline]
    fn age(&mut self, before: u64, dt: u64) {
        self.0.age(before, dt);
        self.1.age(before, dt);
    }

    #[inline]
    fn succeed(&mut self, old: &Self) {
        self.0.succeed(&old.0);
        self.1.succeed(&old.1);
    }
}

impl<T: Lasting, const N: usize> Lasting for Many<T, N> {
    #[inline]
    fn age(&mut self, before: u64, dt: u64) {
        self.0.iter_mut().for_each(|memory| memory.age(before, dt));
    }

    #[inline]
    fn succeed(&mut self, old: &Self) {
        self.0.iter_mut().zip(&old.0).for_each(|(memory, old)| memory.succeed(old));
    }
}

/// A [`Memory`] of any size. Indices are constants of the tree, so the bounds checks cost nothing.
pub trait Store<W>: Lasting {
    type Kept;
    type Called;
    fn flag(&self, index: u16) -> bool;
    fn set_flag(&mut self, index: u16, on: bool);
    fn timer(&self, index: u16) -> W;
    fn set_timer(&mut self, index: u16, to: W);
    fn split(&mut self) -> (&mut Self::Kept, &mut Self::Called);
}

impl<W: Ticks, const F: usize, const T: usize, Kept: Blank, Called: Blank> Blank for Memory<W, F, T, Kept, Called> {
    const BLANK: Self =
        Self { flags: Many([0; F]), timers: Many([W::BLANK; T]), kept: Kept::BLANK, called: Called::BLANK };
}

impl<W: Ticks, const F: usize, const T: usize, Kept: Blank, Called: Lasting> Lasting for Memory<W, F, T, Kept, Called> {
    #[inline]
    fn age(&mut self, before: u64, dt: u64) {
        for timer in &mut self.timers.0 {
            *timer = W::unpack(*timer).aged(W::narrow(before), W::narrow(dt)).pack();
        }
        self.called.age(before, dt);
    }

    #[inline]
    fn succeed(&mut self, old: &Self) {
        self.called.succeed(&old.called);
    }
}

impl<W: Ticks, const F: usize, const T: usize, Kept: Blank, Called: Lasting> Store<W>
    for Memory<W, F, T, Kept, Called>
{
    type Kept = Kept;
    type Called = Called;

    #[inline(always)]
    fn flag(&self, index: u16) -> bool {
        let byte = index as usize / 8;
        byte < F && self.flags.0[byte] & 1 << (index % 8) != 0
    }

    #[inline(always)]
    fn set_flag(&mut self, index: u16, on: bool) {
        let (byte, bit) = (index as usize / 8, index % 8);
        if byte < F {
            self.flags.0[byte] = self.flags.0[byte] & !(1 << bit) | (on as u8) << bit;
        }
    }

    #[inline(always)]
    fn timer(&self, index: u16) -> W {
        if (index as usize) < T { W::unpack(self.timers.0[index as usize]) } else { W::ZERO }
    }

    #[inline(always)]
    fn set_timer(&mut self, index: u16, to: W) {
        if (index as usize) < T {
            self.timers.0[index as usize] = to.pack();
        }
    }

    #[inline(always)]
    fn split(&mut self) -> (&mut Kept, &mut Called) {
        (&mut self.kept, &mut self.called)
    }
}

/// Finds one subtree's memory among nested pairs, which hold an array for each type of subtree.
pub trait Path<S> {
    type Item;
    fn get(store: &mut S, index: u16) -> Option<&mut Self::Item>;
}

pub struct Here;
pub struct Left<P>(PhantomData<P>);
pub struct Right<P>(PhantomData<P>);

impl<T, const N: usize> Path<Many<T, N>> for Here {
    type Item = T;

    #[inline(always)]
    fn get(store: &mut Many<T, N>, index: u16) -> Option<&mut T> {
        store.0.get_mut(index as usize)
    }
}

impl<L, R, P: Path<L>> Path<(L, R)> for Left<P> {
    type Item = P::Item;

    #[inline(always)]
    fn get(store: &mut (L, R), index: u16) -> Option<&mut P::Item> {
        P::get(&mut store.0, index)
    }
}

impl<L, R, P: Path<R>> Path<(L, R)> for Right<P> {
    type Item = P::Item;

    #[inline(always)]
    fn get(store: &mut (L, R), index: u16) -> Option<&mut P::Item> {
        P::get(&mut store.1, index)
    }
}
