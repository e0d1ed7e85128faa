//! The two clocks, and their arithmetic.
//!
//! Both count in a wrapping integer, so one set of rules serves both. A deadline of an active node is seen on the
//! first tick that reaches it ([`Ticks::reached`]), and may be any distance away. A timer that outlives a run can go
//! unseen, so it is compared by sign ([`Ticks::passed`]) and kept within range by [`Ticks::aged`].

use crate::Rng;
use core::{fmt::Debug, hash::Hash, time::Duration};

/// What a tree measures time in: [`Duration`], or `u32` ticks under `#[clock(u32)]`.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! { #[clock(u32)] struct Blink() { wait(10) } }
///
/// let mut blink = Blink::new();
/// blink.tick_at(u32::MAX - 4);
/// assert_eq!(blink.tick_at(4), Status::Running);
/// assert_eq!(blink.tick_at(5), Status::Success);
/// ```
pub trait Clock: Copy + Debug + Ord + Hash + Default + Send + Sync + 'static {
    #[doc(hidden)]
    type Ticks: Ticks;
    #[doc(hidden)]
    fn ticks(self) -> Self::Ticks;
    #[doc(hidden)]
    fn from_ticks(ticks: Self::Ticks) -> Self;
    /// The time from `earlier` to `self`, or zero if the clock went backwards.
    #[doc(hidden)]
    fn since(self, earlier: Self::Ticks) -> Self::Ticks;
}

impl Clock for Duration {
    type Ticks = u64;

    #[inline(always)]
    fn ticks(self) -> u64 {
        const NANOS: u64 = 1_000_000_000;
        if self.as_secs() < u64::MAX / NANOS { self.as_secs() * NANOS + self.subsec_nanos() as u64 } else { u64::MAX }
    }

    #[inline(always)]
    fn from_ticks(ticks: u64) -> Self {
        Self::from_nanos(ticks)
    }

    #[inline(always)]
    fn since(self, earlier: u64) -> u64 {
        self.ticks().saturating_sub(earlier)
    }
}

impl Clock for u32 {
    type Ticks = u32;

    #[inline(always)]
    fn ticks(self) -> u32 {
        self
    }

    #[inline(always)]
    fn from_ticks(ticks: u32) -> Self {
        ticks
    }

    #[inline(always)]
    fn since(self, earlier: u32) -> u32 {
        if earlier.passed(self) { self.minus(earlier) } else { 0 }
    }
}

/// A time at alignment 1, so that it causes no padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Packed<const BYTES: usize>([u8; BYTES]);

/// How a time of the clock `K` is stored.
pub type Stamp<K> = <<K as Clock>::Ticks as Ticks>::Stamp;

/// The integer that a clock counts in.
pub trait Ticks: Copy + Debug + Ord + Hash + Default + Send + Sync + 'static {
    type Stamp: Copy + Debug + Eq + Hash + Send + Sync;
    const ZERO: Self;
    const ONE: Self;
    /// As a duration: for ever.
    const MAX: Self;
    /// The longest cooldown or period.
    const HALF: Self;
    /// The longest sleep, and the furthest that a timer is left to fall behind.
    const EIGHTH: Self;
    const BLANK: Self::Stamp;

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn pack(self) -> Self::Stamp;
    fn unpack(stamp: Self::Stamp) -> Self;
    fn widen(self) -> u64;
    fn narrow(wide: u64) -> Self;
    /// Which eighth of its range the clock is in.
    fn epoch(self) -> u8;
    /// An even draw from `self - by` to `self + by`, clipped to the range.
    fn deviate(self, by: Self, rng: &mut Rng) -> Self;

    /// Did this deadline fall within the `dt` that led up to `now`?
    #[inline(always)]
    fn reached(self, now: Self, dt: Self) -> bool {
        now.minus(self) <= dt
    }

    /// Is this timer at or before `now`?
    #[inline(always)]
    fn passed(self, now: Self) -> bool {
        now.minus(self) <= Self::HALF
    }

    /// This timer, moved up if going on by `dt` from `before` leaves it more than an eighth of the range behind.
    #[inline]
    fn aged(self, before: Self, dt: Self) -> Self {
        let now = before.plus(dt);
        let stale = if self.passed(before) {
            dt > Self::EIGHTH || now.minus(self) > Self::EIGHTH
        } else {
            self.minus(before) <= dt && now.minus(self) > Self::EIGHTH
        };
        if stale { now.minus(Self::EIGHTH) } else { self }
    }
}

macro_rules! ticks {
    ($int:ty, $double:ty, $bytes:literal) => {
        #[allow(clippy::unnecessary_cast)]
        impl Ticks for $int {
            type Stamp = Packed<$bytes>;
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MAX: Self = <$int>::MAX;
            const HALF: Self = <$int>::MAX / 2;
            const EIGHTH: Self = <$int>::MAX / 8 + 1;
            const BLANK: Self::Stamp = Packed([0; $bytes]);

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn pack(self) -> Self::Stamp {
                Packed(self.to_le_bytes())
            }

            #[inline(always)]
            fn unpack(stamp: Self::Stamp) -> Self {
                Self::from_le_bytes(stamp.0)
            }

            #[inline(always)]
            fn widen(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn narrow(wide: u64) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn epoch(self) -> u8 {
                (self >> (Self::BITS - 3)) as u8
            }

            #[inline]
            fn deviate(self, by: Self, rng: &mut Rng) -> Self {
                let (low, high) = (self.saturating_sub(by), self.saturating_add(by));
                let fraction = (rng.next_u64() >> (64 - Self::BITS)) as $double;
                low + ((fraction * ((high - low) as $double + 1)) >> Self::BITS) as Self
            }
        }
    };
}

ticks!(u32, u64, 4);
ticks!(u64, u128, 8);
