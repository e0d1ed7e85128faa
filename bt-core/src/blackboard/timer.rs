//! A named cooldown.

use crate::clock::{Clock, Stamp, Ticks};
use core::time::Duration;

/// A key that holds a cooldown, so that several nodes or agents can share it: `#[cooldown(5s, key = squad.grenade)]`.
///
/// It stores a time, so the trees that share it must share a clock: tick them with `tick_at`, or in one crowd.
///
/// ```
/// use bt_core::prelude::*;
///
/// #[derive(Blackboard, Default)]
/// struct Squad { grenade: Timer }
///
/// tree! {
///     struct Soldier(squad: &mut Board<Squad>, thrown: &mut u8) {
///         #[cooldown(5s, key = squad.grenade)]
///         *thrown += 1
///     }
/// }
///
/// let (mut squad, mut thrown, now) = (Board::new(Squad::default()), 0, Duration::from_secs(1));
/// Soldier::new().tick_at(now, &mut squad, &mut thrown);
/// Soldier::new().tick_at(now, &mut squad, &mut thrown);
/// assert_eq!(thrown, 1);
/// assert_eq!(squad.grenade.remaining(now), Duration::from_secs(5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timer<K: Clock = Duration> {
    pub(crate) ends: Option<Stamp<K>>,
}

impl<K: Clock> Timer<K> {
    /// A timer that is ready.
    pub const fn new() -> Self {
        Self { ends: None }
    }

    /// Makes it not ready for `length` from `now`.
    #[inline]
    pub fn start(&mut self, now: K, length: K) {
        self.ends = Some(now.ticks().plus(length.ticks().min(Ticks::HALF)).pack());
    }

    /// Makes it ready.
    pub fn clear(&mut self) {
        self.ends = None;
    }

    /// The time until it is ready.
    #[inline]
    pub fn remaining(&self, now: K) -> K {
        let (ends, now) = (self.ends.map(K::Ticks::unpack), now.ticks());
        K::from_ticks(ends.filter(|ends| !ends.passed(now)).map_or(Ticks::ZERO, |ends| ends.minus(now)))
    }

    /// Has it run out?
    #[inline]
    pub fn is_ready(&self, now: K) -> bool {
        self.remaining(now) == K::default()
    }
}

impl<K: Clock> super::probe::Probe<Timer<K>> {
    /// Applies `Ticks::aged` to a key that is a timer.
    #[inline]
    pub fn age(timer: &mut Timer<K>, before: u64, dt: u64) {
        timer.ends =
            timer.ends.map(|ends| K::Ticks::unpack(ends).aged(Ticks::narrow(before), Ticks::narrow(dt)).pack());
    }
}
