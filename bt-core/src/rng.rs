//! A tree's random numbers.

use core::convert::Infallible;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng, TryRng};

/// A tree's seeded generator, `cx.rng`: SplitMix64, the same on every platform and in every release.
///
/// It implements `rand_core`'s traits, so `rand`'s distributions work on it. It is not for secrets.
///
/// ```
/// use bt_core::Rng;
///
/// let (mut one, mut other) = (Rng::seeded(7), Rng::seeded(7));
/// assert_eq!(one.next_u32(), other.next_u32());
/// assert!(one.below(6) < 6);
/// assert!((0.0..1.0).contains(&one.unit()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Rng(pub(crate) u64);

impl Rng {
    /// A generator. Neighbouring seeds give unrelated streams.
    #[inline(always)]
    pub const fn seeded(seed: u64) -> Self {
        Self(seed)
    }

    /// Borrows the state as the library's generator, which has no `const` constructor to store it by.
    #[inline]
    fn draw<T>(&mut self, draw: impl FnOnce(&mut SplitMix64) -> T) -> T {
        let mut generator = SplitMix64::seed_from_u64(self.0);
        let drawn = draw(&mut generator);
        self.0 = u64::from_le_bytes(generator.state());
        drawn
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.draw(SplitMix64::next_u64)
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        (self.next_u64() >> 32) as u32
    }

    /// A number in `0..bound`, or 0 if that is empty.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// A number in `0.0..1.0`.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }
}

impl TryRng for Rng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.next_u32())
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.next_u64())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.draw(|generator| generator.try_fill_bytes(bytes))
    }
}
