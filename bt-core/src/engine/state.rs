//! What a root tree stores.

use crate::clock::{Clock, Ticks};
use crate::exec::Shape;
use crate::state::{Blank, Flag, LaneOf, No, Pos, opaque};
use crate::{Rng, Tree};
use core::hash::{Hash, Hasher};
use core::{fmt, marker::PhantomData};

pub(crate) type TicksOf<S> = <<S as Shape>::Clock as Clock>::Ticks;

/// Everything that a root tree stores. It is one flat struct, so that nothing is padded.
#[derive(Clone)]
pub struct State<W, Cursors, Watched, Lane, Data, Memory, Rngs> {
    pub(crate) now: W,
    pub(crate) lane: Lane,
    pub(crate) data: Data,
    pub(crate) memory: Memory,
    pub(crate) rng: Rngs,
    /// The first time at which a tick must walk.
    pub(crate) wake: W,
    pub(crate) cursors: Cursors,
    /// What wakes the tree. Under `WALKS`, what the next walk must take for changed.
    pub(crate) watched: Watched,
    pub(crate) mode: u8,
}

/// A leaf wants every tick.
pub(crate) const BUSY: u8 = 1;
/// The next tick walks.
pub(crate) const WALKS: u8 = 2;
/// Only a write wakes the tree. `wake` is just there to age the timers.
pub(crate) const ENDLESS: u8 = 4;
/// The clock has been set.
pub(crate) const STARTED: u8 = 8;
/// The bits from here up hold the clock's epoch when the timers were last aged.
pub(crate) const EPOCH: u32 = 5;
pub(crate) const CLOCK_BITS: u8 = STARTED | !0 << EPOCH;

/// The root lane's `leaving` while a `stop` waits.
pub(crate) const STOPPING: Pos = 1;

pub(crate) type StateOf<S> = State<
    TicksOf<S>,
    <S as Shape>::Cursors,
    <S as Shape>::Watched,
    LaneOf<S>,
    <S as Shape>::Data,
    <S as Shape>::Memory,
    <<S as Shape>::Draws as Flag>::Rng,
>;

opaque! {
    /// The one field of a struct that `tree!` declares.
    Engine(StateOf<T::Shape>)
}

impl<W, C, M, L, D, Y, R> State<W, C, M, L, D, Y, R> {
    /// What decides how the tree goes on. The rest only saves work.
    fn essence(&self) -> (&W, &L, &D, &Y, &R) {
        (&self.now, &self.lane, &self.data, &self.memory, &self.rng)
    }
}

impl<W: PartialEq, C, M, L: PartialEq, D: PartialEq, Y: PartialEq, R: PartialEq> PartialEq
    for State<W, C, M, L, D, Y, R>
{
    fn eq(&self, other: &Self) -> bool {
        self.essence() == other.essence()
    }
}

impl<W: Eq, C, M, L: Eq, D: Eq, Y: Eq, R: Eq> Eq for State<W, C, M, L, D, Y, R> {}

impl<W: Hash, C, M, L: Hash, D: Hash, Y: Hash, R: Hash> Hash for State<W, C, M, L, D, Y, R> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.essence().hash(state);
    }
}

impl<W: fmt::Debug, C, M, L: fmt::Debug, D: fmt::Debug, Y: fmt::Debug, R> fmt::Debug for State<W, C, M, L, D, Y, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut state = f.debug_struct("State");
        state.field("now", &self.now).field("lane", &self.lane).field("tasks", &self.data);
        state.field("memory", &self.memory).finish_non_exhaustive()
    }
}

/// A tree that needs no seed.
#[diagnostic::on_unimplemented(
    message = "`{T}` draws random numbers, so it needs a seed",
    label = "write `{T}::seeded(n)`, with another `n` for each agent",
    note = "a service without `every` draws its period, and so do `deviation`, `random`, `shuffle`, `chance` and `cx.rng`"
)]
pub trait Seedless<T> {}

impl<T> Seedless<T> for No {}

impl<T: Tree> Engine<T> {
    /// `N` is inferred: 1 if the tree draws random numbers, and otherwise 0.
    #[inline]
    pub const fn seeded<const N: usize>(seed: u64) -> Self
    where
        <T::Shape as Shape>::Draws: Flag<Rng = [Rng; N]>,
    {
        let (mut rng, mut index) = ([const { Rng::seeded(0) }; N], 0);
        while index < N {
            rng[index] = Rng::seeded(seed);
            index += 1;
        }
        Self::with(rng)
    }

    #[inline]
    pub const fn unseeded() -> Self {
        Self::with(<T::Shape as Shape>::Draws::UNSEEDED)
    }

    #[inline]
    const fn with(rng: <<T::Shape as Shape>::Draws as Flag>::Rng) -> Self {
        let state = State {
            now: Ticks::ZERO,
            lane: Blank::BLANK,
            data: Blank::BLANK,
            memory: Blank::BLANK,
            rng,
            wake: Ticks::ZERO,
            cursors: Blank::BLANK,
            watched: Blank::BLANK,
            mode: WALKS,
        };
        Self(state, PhantomData)
    }
}
