//! A task's sleep.

use crate::clock::Ticks;
use crate::state::Blank;

/// Whether a task sleeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Doze<Stamp> {
    Awake,
    /// Until one of its keys is written.
    Asleep,
    /// The same, or until this time.
    Until(Stamp),
}

impl<Stamp> Blank for Doze<Stamp> {
    const BLANK: Self = Self::Awake;
}

/// Stores a [`Doze`], or nothing for a task that never sleeps.
pub trait Dozing<W: Ticks> {
    fn get(&self) -> Doze<W::Stamp>;
    fn set(&mut self, doze: Doze<W::Stamp>);
}

impl<W: Ticks> Dozing<W> for () {
    #[inline(always)]
    fn get(&self) -> Doze<W::Stamp> {
        Doze::Awake
    }

    #[inline(always)]
    fn set(&mut self, _: Doze<W::Stamp>) {}
}

impl<W: Ticks> Dozing<W> for Doze<W::Stamp> {
    #[inline(always)]
    fn get(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn set(&mut self, doze: Self) {
        *self = doze;
    }
}
