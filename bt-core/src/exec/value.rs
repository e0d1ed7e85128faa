//! Conversions that the user's expressions go through. Each has a message for a value that does not fit.

use super::{ClockOf, Context, Eval, Scope};
use crate::Rng;
use crate::clock::{Clock, Ticks};
use core::time::Duration;

#[diagnostic::on_unimplemented(
    message = "a condition is a `bool`, not `{Self}`",
    label = "this must be `true` or `false`",
    note = "to test an `Option`, write `.is_some()`, or bind its value: `#[when(let Some(x) = bb.key)]`",
    note = "a check that takes several ticks is a task: make it the first step of a `sequence`"
)]
pub trait Condition {
    fn holds(self) -> bool;
}

#[diagnostic::do_not_recommend]
impl Condition for bool {
    #[inline(always)]
    fn holds(self) -> bool {
        self
    }
}

/// A `&Key<bool>` parameter.
#[diagnostic::do_not_recommend]
impl Condition for &bool {
    #[inline(always)]
    fn holds(self) -> bool {
        *self
    }
}

#[diagnostic::on_unimplemented(message = "a count is an integer, not `{Self}`", label = "this must be a whole number")]
pub trait Count {
    /// A negative count is zero.
    fn count(self) -> u32;
}

#[diagnostic::on_unimplemented(message = "a weight, score or chance is a number, not `{Self}`", label = "not a number")]
pub trait Number {
    fn number(self) -> f32;
}

macro_rules! numbers {
    ($($int:ty)*; $($float:ty)*) => {
        $(#[diagnostic::do_not_recommend] impl Count for $int {
            #[inline(always)]
            fn count(self) -> u32 {
                self.max(0).try_into().unwrap_or(u32::MAX)
            }
        })*
        numbers!($($int)* $($float)*);
    };
    ($($number:ty)*) => {
        $(#[diagnostic::do_not_recommend] impl Number for $number {
            #[inline(always)]
            fn number(self) -> f32 {
                self as f32
            }
        })*
    };
}

numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize; f32 f64);

/// What `?` can be used on in a leaf.
#[diagnostic::on_unimplemented(
    message = "`?` needs an `Option` or a `Result`, not `{Self}`",
    label = "this cannot fail"
)]
pub trait Fallible<T> {
    fn value(self) -> Option<T>;
}

#[diagnostic::do_not_recommend]
impl<T> Fallible<T> for Option<T> {
    #[inline(always)]
    fn value(self) -> Option<T> {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T, E> Fallible<T> for Result<T, E> {
    #[inline(always)]
    fn value(self) -> Option<T> {
        self.ok()
    }
}

/// What a literal such as `1.5s` becomes.
#[inline(always)]
pub const fn duration(secs: u64, nanos: u32) -> Duration {
    Duration::new(secs, nanos)
}

/// A duration that is written as a literal.
pub struct Lasts<const TICKS: u64>;

impl<C: Context, const TICKS: u64> Eval<C, ClockOf<C>> for Lasts<TICKS> {
    #[inline(always)]
    fn eval(_: Scope<'_, C>) -> Option<ClockOf<C>> {
        Some(Clock::from_ticks(Ticks::narrow(TICKS)))
    }
}

/// An even draw from `time - by` to `time + by`.
#[inline]
pub fn deviate<K: Clock>(time: K, by: K, rng: &mut Rng) -> K {
    K::from_ticks(time.ticks().deviate(by.ticks(), rng))
}

/// What a service's expression gives is of no use.
#[inline(always)]
pub fn discard<T>(_: T) {}
