//! Which agents are due, found without touching them.
//!
//! Each agent's wake time is kept a second time, rounded down to 16 bits of a coarse clock, in a dense array that the
//! processor compares many at a time. Rounding down can only wake an agent early, and an early tick does nothing.

use crate::clock::Ticks;

/// How many agents are compared at once.
pub(super) const WORD: usize = 64;

/// The furthest that an alarm is set ahead. A longer sleep is broken by one idle tick.
const FURTHEST: u16 = i16::MAX as u16 - 1;

/// The coarse clock. Its unit follows the length of a frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coarse {
    shift: u32,
}

impl Coarse {
    pub(super) const NEW: Self = Self { shift: 0 };

    /// Keeps a frame between 2 and 512 units long. True if the alarms that are set have lost their meaning.
    pub(super) fn fit<W: Ticks>(&mut self, dt: W) -> bool {
        let (units, most) = (dt.widen() >> self.shift, 8 * size_of::<W>() as u32 - u16::BITS);
        if dt == W::ZERO
            || (units >= 2 || self.shift == 0) && (units <= 512 || self.shift == most && units <= FURTHEST.into())
        {
            return false;
        }
        self.shift = dt.widen().ilog2().saturating_sub(4).min(most);
        true
    }

    #[inline(always)]
    pub(super) fn time<W: Ticks>(self, now: W) -> u16 {
        (now.widen() >> self.shift) as u16
    }

    /// The alarm for an agent that can sleep this long.
    #[inline(always)]
    pub(super) fn alarm<W: Ticks>(self, now: W, sleep: W) -> u16 {
        self.time(now.plus(sleep.min(W::narrow(u64::from(FURTHEST) << self.shift))))
    }
}

/// A bit for each of up to [`WORD`] values that is `wanted`.
#[inline(always)]
pub(super) fn bits<X: Copy>(values: &[X], wanted: impl Fn(X) -> bool) -> u64 {
    let gather = |values: &[X]| {
        values.iter().enumerate().fold(0, |bits, (index, &value)| bits | u64::from(wanted(value)) << index)
    };
    // With its length known, it compiles to a few vector instructions.
    match <&[X; WORD]>::try_from(values) {
        Ok(whole) => gather(whole),
        Err(_) => gather(values),
    }
}

#[inline(always)]
pub(super) fn rings(alarm: u16, time: u16) -> bool {
    time.wrapping_sub(alarm) as i16 >= 0
}
