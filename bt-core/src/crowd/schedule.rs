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

/// Up to [`WORD`] values, filled up with `rest`. With their number known, they compile to a few vector instructions.
#[inline(always)]
pub(super) fn word<X: Copy>(values: &[X], rest: X) -> [X; WORD] {
    values.first_chunk().copied().unwrap_or_else(|| {
        let mut word = [rest; WORD];
        word.iter_mut().zip(values).for_each(|(place, &value)| *place = value);
        word
    })
}

/// A bit for each byte, which is 0 or 1.
#[inline(always)]
pub(super) fn bits(bytes: &[u8; WORD]) -> u64 {
    let eights: [u64; 8] =
        core::array::from_fn(|eighth| u64::from_le_bytes(core::array::from_fn(|byte| bytes[8 * eighth + byte])));
    // The multiplication gathers the low bit of each byte in the top one.
    eights.iter().rev().fold(0, |bits, eight| bits << 8 | eight.wrapping_mul(0x0102_0408_1020_4080) >> 56)
}

#[inline(always)]
pub(super) fn rings(alarm: u16, time: u16) -> bool {
    time.wrapping_sub(alarm) as i16 >= 0
}
